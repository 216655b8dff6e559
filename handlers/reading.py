"""The first half of a turn: what a message asks for. It may be slow, and changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from handlers.conversation.actions import Action, Help, Leave, Show, Undo
from handlers.conversation.answers import by_label, read_answer
from handlers.conversation.incoming import Message
from handlers.conversation.offers import Offer
from handlers.filing.material import is_material
from handlers.talking import read_command
from mind.intents import Intent, Note
from mind.interface import MAX_CHARACTERS, Context, Mind, Understanding


@dataclass(frozen=True)
class Reading:
    actions: Sequence[Action] = ()
    understanding: Understanding | None = None  # only if a mind was asked

    @property
    def intents(self) -> Sequence[Intent]:
        return self.understanding.intents if self.understanding else ()


def is_bare_look(text: str) -> bool:
    """A command such as /tasks says nothing that is worth a line in the log."""
    command = read_command(text)
    return len(text.split()) == 1 and (isinstance(command, Show) or command == Help())


async def read(
    message: Message, context: Context, replied: Offer | None, recent: Sequence[Offer], mind: Mind
) -> Reading:
    if is_material(message) or not message.text.strip():
        return Reading()
    if command := read_command(message.text):
        # As a reply to a receipt, /undo means that receipt.
        own = by_label(replied.reply, "Undo") if replied and command == Undo() else None
        actions = [own.action if own else command]
    else:  # a caption was not written in answer to anything
        actions = [] if message.attachment else read_answer(message.text, replied, recent, context)
    if actions:
        # Editing an "undo" must not take back one more turn.
        return Reading([Leave()] if message.edited and isinstance(actions[0], Undo) else actions)
    return Reading(understanding=await understand(message.text, context, mind))


async def understand(text: str, context: Context, mind: Mind) -> Understanding:
    if len(text) > MAX_CHARACTERS:
        return Understanding([Note(text=text, said=text)])
    return await mind.understand(text, context) if text.strip() else Understanding([])
