"""The first half of a turn: what a message asks for. It may be slow, and changes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from handlers.conversation.actions import Action, Help, Leave, Show, Undo
from handlers.conversation.answers import by_label, read_answer
from handlers.conversation.context import related_to
from handlers.conversation.incoming import Message
from handlers.conversation.offers import Offer
from handlers.recalling.asking import needs_a_search
from handlers.recalling.finding import Finding, look_for, look_into
from handlers.receiving.taking_in import Taken, take_in
from handlers.talking import read_command, read_request
from memory.search.search import Search
from memory.vault.folder import Vault
from mind.intents import Ask, Intent, Note, Remove
from mind.interface import MAX_CHARACTERS, Context, Mind, Trouble, Understanding
from mind.perception.choosing import Perception

_LINES_A_LOOK_UP = 5
_NOTHING = Understanding(())


@dataclass(frozen=True)
class Faculties:
    mind: Mind
    perception: Perception
    search: Search
    vault: Vault


@dataclass(frozen=True)
class Reading:
    taken: Taken
    actions: Sequence[Action] = ()
    understanding: Understanding = _NOTHING
    findings: Mapping[str, Finding] = field(default_factory=dict)  # by question
    looked_up: Sequence[str] = ()  # the notes that the mind asked to see

    @property
    def intents(self) -> Sequence[Intent]:
        return self.understanding.intents

    @property
    def model_calls(self) -> int:
        answering = sum(finding.answer.model_calls for finding in self.findings.values())
        return self.taken.model_calls + self.understanding.model_calls + answering

    @property
    def trouble(self) -> Trouble | None:
        answering = (finding.answer.trouble for finding in self.findings.values())
        return self.understanding.trouble or next(filter(None, answering), None)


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
    if text != message.text:  # it was spoken
        context = replace(context, related=related_to(text, using.vault))
    looked_up: list[str] = []

    async def look_up(query: str) -> list[str]:
        hits = await using.search.evidence(query, context.now.date(), _LINES_A_LOOK_UP)
        looked_up.extend(hit.path for hit in hits)
        return [f"{hit.date or ''} {hit.title}: {hit.text}".strip() for hit in hits]

    if request := read_request(text):
        understanding = Understanding([request])
    elif actions := _actions_in(text, message, context, replied, recent):
        return Reading(taken, actions)
    else:
        understanding = await understand(text, replace(context, look_up=look_up), using.mind)
    findings = {}
    for intent in understanding.intents:
        if isinstance(intent, Ask) and needs_a_search(using.vault, intent):
            findings[intent.text] = await look_into(intent, context, using.search, using.mind)
        elif isinstance(intent, Remove) and intent.forget and intent.text.strip():
            findings[intent.text] = await look_for(intent.text, context, using.search)
    return Reading(taken, (), understanding, findings, looked_up)


async def understand(text: str, context: Context, mind: Mind) -> Understanding:
    if len(text) > MAX_CHARACTERS:
        return Understanding([Note(text=text, said=text)])
    return await mind.understand(text, context) if text.strip() else Understanding([])


def _actions_in(
    text: str, message: Message, context: Context, replied: Offer | None, recent: Sequence[Offer]
) -> list[Action]:
    if command := read_command(text):
        # As a reply to a receipt, /undo means that receipt.
        own = by_label(replied.reply, "Undo") if replied and command == Undo() else None
        actions = [own.action if own else command]
    elif message.attachment and message.text:  # a caption was not written in answer to anything
        return []
    else:
        actions = read_answer(text, replied, recent, context)
    # Editing an "undo" must not take back one more turn.
    return [Leave() if message.edited and isinstance(one, Undo) else one for one in actions]
