"""Working out which stored thing the owner means, or asking."""

from collections.abc import Callable

from handlers.conversation.actions import Apply, Leave, Tending
from handlers.conversation.reply import Button, Reply, button
from handlers.conversation.turn import Turn
from handlers.wording.entries import describe, short, text_of
from handlers.wording.language import _, ngettext
from memory.recall import filed_entries
from memory.tasks.finding import list_path, open_tasks
from memory.tasks.task import Task, read_task
from memory.vault.entry import Entry
from memory.words import Matches, matching
from mind.intents import Altering, Done, Remove

_CHOICES = 8


def meant(turn: Turn, intent: Tending) -> Matches[Entry]:
    if not intent.text.strip():
        return Matches(_spoken_of(turn, intent), [])
    if intent.text.isdecimal():
        listed = next((offer.reply.numbered for offer in turn.shown if offer.reply.numbered), ())
        if 1 <= int(intent.text) <= len(listed):
            return Matches([listed[int(intent.text) - 1]], [])
    tasks = matching(intent.text, in_scope(turn, intent), lambda task: task.text)
    sure, near = [task.entry for task in tasks.sure], [task.entry for task in tasks.near]
    if sure or isinstance(intent, Done):
        return Matches(_narrowed(sure, _on_day_named(intent)), near)
    others = [entry for entry in filed_entries(turn.vault) if read_task(entry) is None]
    notes = matching(intent.text, others, text_of).sure
    # A note holds many words, so finding a few in it is not enough to delete it unasked.
    return Matches([], notes + near) if isinstance(intent, Remove) else Matches(notes, near)


def in_scope(turn: Turn, intent: Tending) -> list[Task]:
    tasks = open_tasks(turn.vault)
    if not intent.list:
        return tasks
    path = list_path(turn.vault, intent.list)
    return [task for task in tasks if task.entry.path == path]


def ask_which(turn: Turn, entries: list[Entry], then: Tending) -> Reply:
    offered = entries[:_CHOICES]
    lines = [
        f"{n}. {describe(turn.vault, entry, turn.today)}" for n, entry in enumerate(offered, 1)
    ]
    if more := len(entries) - len(offered):
        lines.append(ngettext("…and 1 more.", "…and {count} more.", more))
    questions = {"done": _("Tick off which?"), "remove": _("Drop which?")}
    rows = numbered_buttons(offered, then, yes=len(offered) == 1)
    return Reply(
        kind="answer",
        title=questions.get(then.kind, _("Change which?")),
        text="\n".join(lines),
        buttons=(*rows, (button("None of these", Leave()),)),
        numbered=tuple(offered),
    )


def numbered_buttons(
    entries: list[Entry], intent: Tending, *, yes: bool = False
) -> list[tuple[Button, ...]]:
    sign = "✓ " if isinstance(intent, Done) else ""
    return [
        (Button(label=f"{sign}{n}. {short(text_of(entry), 32)}", action=action, yes=yes),)
        for n, entry in enumerate(entries, 1)
        for action in [Apply(intent=intent, entries=(entry,))]
    ]


def _spoken_of(turn: Turn, intent: Tending) -> list[Entry]:
    """What "that" is: filed earlier in this message, else the last thing spoken of."""
    shown = (offer.reply.about or offer.reply.numbered for offer in turn.shown)
    last = tuple(turn.filed[-1:]) or next((about for about in shown if about), ())
    entries = [found for entry in last if (found := turn.vault.locate(entry))]
    if isinstance(intent, Altering) and intent.swap:
        wrong = intent.swap[0].casefold()
        return [entry for entry in entries if wrong in text_of(entry).casefold()]
    if isinstance(intent, Done):
        return [entry for entry in entries if read_task(entry)]
    if isinstance(intent, Altering) and (intent.when or intent.priority or intent.someday):
        return _narrowed(entries, lambda task: not task.list_name)
    return entries


def _on_day_named(intent: Tending) -> Callable[[Task], bool]:
    """In "drop Friday's gym" the day says which. In "move gym to Friday" it does not."""
    due = intent.when.due if intent.when and not isinstance(intent, Altering) else None
    return lambda task: due is None or task.first_within(due.day, due.day) is not None


def _narrowed(entries: list[Entry], fits: Callable[[Task], bool]) -> list[Entry]:
    return [entry for entry in entries if (task := read_task(entry)) and fits(task)] or entries
