"""The first half of a turn: what a message asks for. It may be slow, and changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from handlers.conversation.actions import Action, Help, Leave, Show, Undo
from handlers.conversation.answers import by_label, read_answer
from handlers.conversation.incoming import Message
from handlers.conversation.offers import Offer
from handlers.receiving.taking_in import Taken, take_in
from handlers.talking import read_command
from memory.search.search import Search
from mind.intents import Intent, Note
from mind.interface import MAX_CHARACTERS, Context, Mind, Understanding
from mind.perception.choosing import Perception


@dataclass(frozen=True)
class Faculties:
    mind: Mind
    perception: Perception
    search: Search


@dataclass(frozen=True)
class Reading:
    taken: Taken
    actions: Sequence[Action] = ()
    understanding: Understanding | None = None  # only if a mind was asked

    @property
    def model_calls(self) -> int:
        return self.taken.model_calls + (
            self.understanding.model_calls if self.understanding else 0
        )

    @property
    def intents(self) -> Sequence[Intent]:
        return self.understanding.intents if self.understanding else ()


def is_bare_look(text: str) -> bool:
    """A command such as /tasks says nothing that is worth a line in the log."""
    command = read_command(text)
    return len(text.split()) == 1 and (isinstance(command, Show) or command == Help())


async def read(
    message: Message,
    context: Context,
    replied: Offer | None,
    recent: Sequence[Offer],
    using: Faculties,
) -> Reading:
    taken = await take_in(message, context, using.perception)
    if not (text := taken.words).strip():
        return Reading(taken)
    if command := read_command(text):
        # As a reply to a receipt, /undo means that receipt.
        own = by_label(replied.reply, "Undo") if replied and command == Undo() else None
        actions = [own.action if own else command]
    else:  # a caption was not written in answer to anything
        actions = (
            []
            if message.attachment and message.text
            else read_answer(text, replied, recent, context)
        )
    if actions:
        # Editing an "undo" must not take back one more turn.
        return Reading(
            taken, [Leave()] if message.edited and isinstance(actions[0], Undo) else actions
        )
    return Reading(taken, understanding=await understand(text, context, using.mind))


async def understand(text: str, context: Context, mind: Mind) -> Understanding:
    if len(text) > MAX_CHARACTERS:
        return Understanding([Note(text=text, said=text)])
    return await mind.understand(text, context) if text.strip() else Understanding([])
