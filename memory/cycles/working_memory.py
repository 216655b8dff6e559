"""AGENTS.md: right now, the active context, and where things are."""

import datetime as dt
from collections.abc import Iterator, Sequence

from memory.cycles.context import PassContext
from memory.cycles.days import listed_days, themes_in, with_themes
from memory.cycles.indexes import link_to_note
from memory.cycles.sections import with_lines, without_empty
from memory.cycles.usage import TOP, Usage
from memory.notes import projects, subjects
from memory.notes.links import label_for
from memory.tasks.task import BIRTHDAY, WAITING, Task
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.text import INFERRED, escape_line

MOST_LINES = 100
RIGHT_NOW, ACTIVE, WHERE = "Right now", "Active context", "Where things are"

_MOST_WHERE = 15
_RECENTLY = dt.timedelta(days=14)


def keep_working_memory(context: PassContext, usage: Usage) -> None:
    """Rewrites the bot's lines in AGENTS.md, and drops some if it would be too long."""
    page = context.vault.read(layout.AGENTS) or Document(layout.AGENTS, b"# Working memory\n")
    ranked = sorted(usage.rows, key=lambda path: (-usage.rows[path].weight, path))
    hot, known = (
        context.vault.documents([path for path in ranked if usage.rows[path].level == level])
        for level in (TOP, TOP - 1)
    )
    now = _right_now(context)
    active = [_in_context(note) for note in hot]
    where = [link_to_note(note) for note in known[:_MOST_WHERE]]
    while True:
        kept = with_lines(page, RIGHT_NOW, now, "now", above=WHERE)
        kept = with_lines(kept, ACTIVE, active, "hot", above=WHERE)
        kept = without_empty(with_lines(kept, WHERE, where, "where"), ACTIVE)
        if len(kept.lines) <= MOST_LINES or not (spare := where or active or now):
            return context.vault.write(layout.AGENTS, kept.content)
        spare.pop()


def in_mind(vault: Vault) -> list[str]:
    """The active context as it stands in the file, for a model."""
    entries = (entry for page in vault.documents([layout.AGENTS]) for entry in page.entries)
    hot = (entry for entry in entries if (entry.id or "").startswith("hot-"))
    return [entry.text.partition(" · Read ")[0] for entry in hot]


def _right_now(context: PassContext) -> list[str]:
    tasks = [task for task in context.tasks if BIRTHDAY not in task.tags]
    dated = [(due.day, task) for task in tasks if (due := task.due_as_of(context.today))]
    dated.sort(key=lambda pair: pair[0])
    late = [task for day, task in dated if day < context.today and not task.repeat]
    coming = [f"{_named([task])} ({day})" for day, task in dated if day >= context.today]
    waiting = [task for task in tasks if WAITING in task.tags]
    under_way = list(_under_way(context))[:3]
    lines = [
        _last_conversation(context),
        f"Open tasks: {len(tasks)}" + (f" · Late: {_named(late)}" if late else ""),
        f"Next: {'; '.join(coming[:2]) or 'nothing is due'}",
        under_way and f"Under way: {', '.join(under_way)}",
        waiting and f"Waiting: {_named(waiting)}",
    ]
    return [line for line in lines if line]


def _last_conversation(context: PassContext) -> str:
    listed = listed_days(context.vault)
    if day := max(listed.keys() & context.active_days, default=None):
        return f"Last conversation: {day}{with_themes(themes_in(listed[day]))}"
    return "No conversation yet"


def _named(tasks: Sequence[Task]) -> str:
    return "; ".join(escape_line(label_for(task.entry, 60)) for task in tasks[:2])


def _under_way(context: PassContext) -> Iterator[str]:
    vault = context.vault
    days = {
        note: subjects.day_of(vault, note.path, subjects.LAST_ACTIVITY) or dt.date.min
        for note in vault.documents(subjects.named(vault, subjects.PROJECT))
    }
    for note in sorted(days, key=lambda note: days[note], reverse=True):
        is_recent = context.today - days[note] <= _RECENTLY
        if is_recent and (projects.status_of(vault, note.path) or "active") == "active":
            yield link_to_note(note)


def _in_context(note: Document) -> str:
    """A note's line, with its newest fact, or its first if none is dated."""
    facts = [
        e
        for e in note.text_lines
        if not (subjects.is_an_activity_date(e) or e.text.endswith(INFERRED))
    ]
    dated = sorted((entry for entry in facts if entry.date), key=lambda entry: entry.stamp)
    key = dated[-1:] or facts[:1]
    fact = "".join(f": {escape_line(label_for(entry, 120))}" for entry in key)
    when = f"when {escape_line(note.title[:60])} comes up"
    if layout.is_named(note.path, subjects.PERSON):
        when = f"before meeting or writing to {escape_line(note.title[:60])}"
    elif layout.is_named(note.path, subjects.PROJECT):
        when = f"before working on {escape_line(note.title[:60])}"
    return f"{link_to_note(note)}{fact} · Read {when}"
