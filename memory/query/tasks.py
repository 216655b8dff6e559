"""Which tasks and list items a query means, and in what order."""

import datetime as dt
from collections.abc import Sequence

from memory.notes.links import links_to
from memory.notes.subjects import people_called, project_called
from memory.tasks.edits import steps_of
from memory.tasks.lookup import list_path
from memory.tasks.task import APPOINTMENT, BIRTHDAY, PROMISED, SOMEDAY, WAITING, Task, read_task
from memory.vault.folder import Vault
from memory.vault.markdown.document import name_in
from memory.vault.markdown.entry import Entry
from mind.query import Query
from mind.text.words import terms
from mind.times.periods import Span
from mind.times.when import Due

_BIRTHDAYS_AHEAD = dt.timedelta(days=7)
_SOON = dt.timedelta(days=3)


def selected(
    vault: Vault, tasks: Sequence[Task], query: Query, span: Span | None, today: dt.date
) -> list[tuple[Task, Due | None]]:
    """Each with its turn in the span. The query's words are left to the caller."""
    if query.steps_of:
        parent = Entry.of(query.steps_of)
        own = {step.entry for step in steps_of(vault, parent)}
        tasks = [t for t in tasks if t.entry in own] if own else _on_its_subject(tasks, parent)
    if query.list:
        path = list_path(vault, query.list)
        tasks = [task for task in tasks if task.entry.path == path]
    elif "item" not in query.kinds:  # an item with a day is on that day's agenda
        tasks = [task for task in tasks if not task.list_name or (task.due and _is_by_day(query))]
    elif "task" not in query.kinds:
        tasks = [task for task in tasks if task.list_name]
    if query.project:
        tasks = _of_project(vault, tasks, query.project)
    if query.person:
        notes, name = people_called(vault, query.person), terms(query.person)
        tasks = [
            t for t in tasks if name <= terms(t.text) or any(links_to(t.entry, n) for n in notes)
        ]
    turns = [(task, _turn(task, query, span, today)) for task in tasks if _has(task, query, today)]
    turns = [(task, due) for task, due in turns if due or not span]
    if query.order == "urgent":
        turns = [one for one in turns if {WAITING, BIRTHDAY}.isdisjoint(one[0].tags)]
    if query.status == "done":
        return sorted(turns, key=lambda one: one[0].done_on or dt.date.min)
    if query.list or query.steps_of or "task" not in query.kinds:
        return turns  # as the owner wrote them
    day = span.first if span else today
    turns.sort(key=lambda one: urgency(one[0], day, one[1] if span else None))
    if query.order == "urgent":
        turns.sort(key=lambda one: not _is_pressing(one[0], today))
    return turns


def is_late(task: Task, today: dt.date) -> bool:
    due = task.due_as_of(today)
    return due is not None and due.day < today and APPOINTMENT not in task.tags


def urgency(
    task: Task, today: dt.date, turn: Due | None = None
) -> tuple[bool, bool, bool, dt.datetime, bool, int]:
    """What is due by today, then what is important, then by date; what waits on others last."""
    due = turn or task.due_as_of(today)
    pressing = due is not None and due.day <= today
    is_over = due is not None and due.day < today and APPOINTMENT in task.tags
    return (
        is_over,  # nothing is left to do about last week's appointment
        not pressing,
        pressing or task.priority != "high",
        due.start if due else dt.datetime.max,
        WAITING in task.tags,
        {"high": 0, None: 1, "low": 2}[task.priority],
    )


def _is_by_day(query: Query) -> bool:
    return query.status == "overdue" or (bool(query.period) and query.status == "open")


def _on_its_subject(tasks: Sequence[Task], parent: Entry) -> list[Task]:
    """A word that opens both is a verb, as a rule: "book the hall" is no part of "book the MOT"."""
    text = task.text if (task := read_task(parent)) else parent.body
    subject, opening = terms(text), terms(text.partition(" ")[0])
    return [
        one
        for one in tasks
        if one.entry != parent
        and (subject - (opening & terms(one.text.partition(" ")[0])))
        & terms(" ".join((one.text, *one.tags)))
    ]


def _of_project(vault: Vault, tasks: Sequence[Task], name: str) -> list[Task]:
    note = project_called(vault, name)
    tags = [name, *([name_in(note)] if note else [])]
    return [
        task
        for task in tasks
        if any(map(task.is_under, tags))
        or (note and (task.entry.path == note or links_to(task.entry, note)))
    ]


def _has(task: Task, query: Query, today: dt.date) -> bool:
    match query.status:
        case "any":
            return True
        case "done":
            return not task.is_open
        case "overdue":
            return SOMEDAY not in task.tags and is_late(task, today)
        case "waiting" | "promised" | "someday" as tag:
            return tag in task.tags and (tag == SOMEDAY or SOMEDAY not in task.tags)
    if query.words or query.steps_of or query.list:  # what is named is found wherever it is put
        return True
    is_far = BIRTHDAY in task.tags and not task.first_within(today, today + _BIRTHDAYS_AHEAD)
    return SOMEDAY not in task.tags and (bool(query.period) or not is_far)


def _turn(task: Task, query: Query, span: Span | None, today: dt.date) -> Due | None:
    if span is None:
        return task.due_as_of(today)
    if not task.is_open:
        return Due(day=task.done_on) if task.done_on and span.holds(task.done_on) else None
    is_an_agenda = "event" in query.kinds
    if is_an_agenda and span.holds(today) and is_late(task, today):
        return task.due_as_of(today)
    due = task.first_within(span.first, span.last)
    if due and span.hours and not (span.is_open_at(due.time) if due.time else is_an_agenda):
        return None
    return due


def _is_pressing(task: Task, today: dt.date) -> bool:
    due = task.due_as_of(today)
    is_soon = due is not None and due.day <= today + _SOON and not task.repeat
    return is_soon or task.priority == "high" or PROMISED in task.tags
