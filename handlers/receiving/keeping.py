"""Logging a message, and keeping whatever came with it."""

from handlers.conversation.incoming import Message
from handlers.conversation.reply import Reply
from handlers.conversation.turn import Turn
from handlers.receiving import material
from handlers.receiving.taking_in import Taken
from memory.log import log_words
from mind.intents import Chat, Intent, Note


def log_message(turn: Turn, message: Message, taken: Taken) -> None:
    author = message.forwarded_from
    speaker = "me" if author is None else material.forwarder(author)
    sent = message.attachment
    words = f"({' '.join(filter(None, (sent.kind, sent.name, sent.details)))}) " if sent else ""
    if text := f"{'(edited) ' * message.edited}{words}{message.text}".strip():
        log_words(turn.vault, turn.now, text, speaker)


async def keep(
    turn: Turn, message: Message, taken: Taken, intents: list[Intent]
) -> tuple[list[Reply], list[Intent]]:
    """Its part of the receipt, and the intents that are still to be followed."""
    if message.attachment:
        # The caption is kept with the file, so only what else it asks for is left to do.
        rest: list[Intent] = [one for one in intents if not isinstance(one, Note | Chat)]
        return [material.keep_attachment(turn, message, message.attachment)], rest
    if material.is_material(message):
        return turn.noting(Note(text=message.text), [material.keep_text(turn, message)]), []
    return [], intents
