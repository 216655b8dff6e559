"""Each sort of stored thing as a `Known`."""

import datetime as dt
from dataclasses import replace

from memory.notes.destinations import kind_of
from memory.notes.links import linking_to
from memory.owner import Owner
from memory.rules.rule import sentence_in
from memory.search.passages import Hit
from memory.state.sensed import Event
from memory.tasks.edits import is_far_off
from memory.tasks.lookup import is_on_the_desk
from memory.tasks.task import AHEAD, SKIP, Task, read_task
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import INFERRED
from mind.query import CALENDAR, Handle, Known
from mind.text.words import terms
from mind.times.when import Due

_FORWARDED = "(forwarded)"


def of_task(task: Task, now: dt.datetime, due: Due | None = None) -> Known:
    tags = (tag for tag in task.tags if not tag.startswith((AHEAD, SKIP)))
    marks = (task.repeat and task.repeat.words, task.priority, *tags)
    return Known(
        task.entry.handle,
        "item" if task.list_name else "task",
        task.text,
        due=due or task.due_as_of(now.date()),
        day=task.done_on,
        place=task.list_name or "",
        marks=tuple(mark for mark in marks if mark),
        repeats=task.repeat is not None,
        is_done=not task.is_open,
        is_far_off=bool(task.repeat) and is_far_off(task, now),
        is_others=task.entry.path == layout.MAIL or "(agent " in task.text,
    )


def of_entry(vault: Vault, entry: Entry, now: dt.datetime) -> Known:
    if task := read_task(entry):
        return of_task(task, now)
    rule = sentence_in(entry)
    kind = "rule" if rule else "check" if entry.path == layout.HEARTBEAT else kind_of(vault, entry)
    title = "".join(note.title for note in vault.documents([entry.path]))
    text = rule or entry.text
    is_others = _FORWARDED in text or INFERRED in text
    return Known(entry.handle, kind, text, day=entry.date, place=title, is_others=is_others)


def of_event(event: Event, owner: Owner) -> Known:
    start = owner.wall(event.start)
    return Known(
        Handle(CALENDAR, event.title),
        "event",
        event.title,
        due=Due(day=start.date()) if event.all_day else Due.at(start),
        ends=owner.wall(event.end),
        place=event.place,
        marks=() if event.busy else ("free",),
        repeats=event.repeats,
        is_others=True,
    )


def of_hit(vault: Vault, hit: Hit, now: dt.datetime) -> Known:
    """A line of a document or of prose has a handle too, though no entry stands behind it."""
    entry = entry_at(vault, hit.path, hit.start - 1, hit.text)
    is_own = entry is not None and entry.path == hit.path
    if entry and is_own and is_on_the_desk(entry.path) and (task := read_task(entry)):
        known = of_task(task, now)
        return replace(known, fit=hit.fit)
    is_others = hit.speaker not in (None, "me")
    return Known(
        entry.handle if entry and is_own else Handle(hit.path, "", hit.start - 1),
        "said" if hit.speaker else of_entry(vault, entry, now).kind if entry and is_own else "note",
        f"{hit.speaker}: {hit.text}" if is_others else hit.text,
        day=hit.date,
        place=hit.title,
        is_others=is_others or not is_own or _FORWARDED in hit.text,
        fit=hit.fit,
    )


def entry_at(vault: Vault, path: str, line: int, text: str) -> Entry | None:
    """The entry, or line of prose, that was found, if it still stands there."""
    if layout.within(path, layout.FILES) or not path.lower().endswith(".md"):
        return next(iter(linking_to(vault, path)), None)  # the note that it came with
    for note in vault.documents([path]):
        around = (e for e in note.entries if 0 <= line - e.line <= e.markdown.count("\n"))
        entry = next(around, None) or Entry(path, "".join(note.lines[line : line + 1]), line)
        if terms(entry.markdown) & terms(text):
            return entry
    return None
