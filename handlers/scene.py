"""Building the scene that a mind reads a message in."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import replace
from heapq import nsmallest

from handlers.conversation import buttons
from handlers.conversation.offers import Conversation, Offer
from handlers.conversation.reply import Reply
from handlers.dependencies import Dependencies
from handlers.mail.contacts import contacts_in
from memory.cycles.usage import note_weights
from memory.cycles.working_memory import in_mind
from memory.notes import subjects
from memory.owner import Owner
from memory.query.finder import Finder
from memory.query.rows import of_entry, of_task
from memory.rules.rule import Confidence, Rule
from memory.rules.rulebook import Rulebook, character_in
from memory.tasks.lookup import open_tasks
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.document import name_in
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import short
from mind import plan
from mind.interface import MAX_CHARACTERS
from mind.query import Known
from mind.rules.demands import FileAt, Subject, sentence_of
from mind.scene import Awaited, Choice, Guidance, Scene, Sent
from mind.text.words import sharing_words

_ALIKE = 12
_EXAMPLES = 3  # of a habit
_IN_A_TURN = ("filing", "times", "replies")
_AWAITED: dict[str, Awaited] = {
    "change": "time",
    "correct": "correction",
    "snooze": "snooze",
    "reason": "reason",
    "settle": "wording",
    "address": "address",
    "revise": "text",
    "introduce": "introduction",
}


def scene_for(text: str, sent_at: dt.datetime, vault: Vault, owner: Owner) -> Scene:
    """Without a conversation, as for a pass."""
    book, standing, text = Rulebook(vault), note_weights(vault), text[:MAX_CHARACTERS]

    def in_order(prefix: str) -> list[str]:
        paths = sorted(subjects.named(vault, prefix), key=lambda path: -standing.get(path, 0))
        return [name_in(path) for path in paths]

    tasks = open_tasks(vault) if text else []
    alike = sharing_words(text, tasks, lambda task: task.text)[:_ALIKE]
    soonest = nsmallest(_ALIKE, tasks, key=lambda t: t.due.start if t.due else dt.datetime.max)
    rules = book.in_scope(book.names.project_in(text))
    rules.sort(key=lambda rule: rule.confidence is not Confidence.HIGH)
    return Scene(
        now=owner.local(sent_at),
        day_first=owner.day_first,
        language=owner.locale.partition("_")[0],
        people=in_order(subjects.PERSON),
        projects=in_order(subjects.PROJECT),
        lists=book.names.lists,
        alike=[of_task(task, owner.wall(sent_at)) for task in alike],
        soonest=[of_task(task, owner.wall(sent_at)) for task in soonest],
        in_mind=in_mind(vault),
        rules=[_guidance(rule, book) for rule in rules if _is_for_the_mind(rule)],
        soul="".join(map(character_in, vault.documents([layout.SOUL]))),
        owner="".join(note.text for note in vault.documents([layout.OWNER])),
    )


def scene_in(talk: Conversation, text: str, finder: Finder, using: Dependencies) -> Scene:
    async def contacts() -> Callable[[str], bool]:
        return (await contacts_in(finder.vault, using.database, finder.at, using.own)).is_known

    return replace(
        scene_for(text, finder.at, finder.vault, finder.owner),
        recent=[_sent(offer, finder) for offer in talk.recent],
        replied=_sent(talk.replied, finder) if talk.replied else None,
        quoted=talk.quoted,
        memory=finder,
        contacts=contacts,
    )


def _sent(offer: Offer, finder: Finder) -> Sent:
    reply, nudge = offer.reply, offer.reply.nudge

    def known(entries: Sequence[Entry]) -> list[Known]:
        return [of_entry(finder.vault, entry, finder.now) for entry in entries]

    return Sent(
        offer.id,
        reply.kind,
        "\n".join(filter(None, (reply.title, reply.text))),
        age=finder.at - offer.at,
        turn=offer.turn,
        said=offer.said,
        about=known(reply.about),
        numbered=known(reply.numbered),
        choices=[
            Choice(one.label, one.english, one.action.kind, one.yes, number)
            for number, row in enumerate(reply.buttons)
            for one in row
        ],
        awaits=_awaited(reply),
        asked_of=known(
            buttons.entries_of(reply.asks) if isinstance(reply.asks, plan.Targeted) else ()
        ),
        subject=nudge.subject if nudge else _subject(reply),
        project=nudge.project if nudge else None,
        nudge=nudge.kind.name.lower() if nudge else None,
        draft=reply.draft,
        is_final=reply.is_final,
        is_list=reply.is_list,
    )


def _awaited(reply: Reply) -> Awaited | None:
    if isinstance(reply.asks, plan.Alteration) and reply.asks.to_kind == "person":
        return "name"
    return _AWAITED[reply.asks.kind] if reply.asks else None


def _subject(reply: Reply) -> str:
    if isinstance(reply.asks, plan.Introduce):
        return reply.asks.question
    return reply.asks.name if isinstance(reply.asks, buttons.Address) else ""


def _guidance(rule: Rule, book: Rulebook) -> Guidance:
    """Words cannot tell which messages one of the owner's own rules or habits touches on."""
    if not rule.inferred:
        return replace(rule.guidance, always=True)
    if not isinstance(rule.demand, FileAt):
        return rule.guidance
    examples = (short(one.text, 60) for one in book.habit_of(rule).examples[-_EXAMPLES:])
    like = Subject(like=tuple(examples))
    text = sentence_of(replace(rule.demand, subject=like)) if like.like else rule.text
    return replace(rule.guidance, text=text, is_enforced=False)


def _is_for_the_mind(rule: Rule) -> bool:
    """One on trial is left to code where it can be, so that the receipt can say it was applied."""
    is_on_trial = rule.demand and rule.confidence is Confidence.LOW
    if is_on_trial and not isinstance(rule.demand, FileAt):
        return False
    return rule.area in _IN_A_TURN or not (rule.inferred or rule.demand)
