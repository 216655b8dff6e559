"""Adding, rewriting and ticking tasks and list items."""

import datetime as dt
from dataclasses import replace
from itertools import islice

from memory.tasks.finding import list_path
from memory.tasks.task import SKIP, Task
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line, escape_task
from mind.times.when import Due

# Pills taken at 07:50 are today's 08:00 ones. Any earlier, they are more likely yesterday's.
_EARLY = dt.timedelta(hours=2)


def unfiled(text: str, path: str = layout.INBOX) -> Task:
    return Task(Entry(path, ""), escape_task(text))


def add(vault: Editor, task: Task) -> Task:
    path = task.entry.path
    vault.start(path, "# Birthdays" if path == layout.BIRTHDAYS else "# Inbox")
    return replace(task, entry=vault.add(path, task.body))


def start_list(vault: Editor, name: str) -> str:
    path = list_path(vault, name)
    title = path.rpartition("/")[2].removesuffix(".md").replace("-", " ").capitalize()
    vault.start(path, f"# {escape_line(title)}")
    return path


def save(vault: Editor, task: Task) -> Task:
    return replace(task, entry=vault.replace(task.entry, task.body))


def reworded(task: Task, text: str) -> Task:
    if not task.list_name:
        text = text[:1].upper() + text[1:]
    task, tags = replace(task, description=escape_task(text)), task.tags
    for tag in tags:
        task = task.tagged(tag)
    return task


def complete(vault: Editor, task: Task, now: dt.datetime, meant: dt.datetime | None = None) -> Task:
    """Tick a task. A repeat moves on instead: past `now`, and past the occurrence that is meant."""
    first = next(task.occurrences(), None)
    if task.repeat and task.due and first:
        early = _EARLY if first.time and task.repeat.unit != "hour" else dt.timedelta()
        through = max(now, meant or now + early, first.start)
        series = replace(task, repeat=task.repeat.anchored(task.due.day))
        if task.from_completion:
            series = task.at(Due(day=now.date(), time=first.time))
            through = max(now, Due(day=now.date(), time=first.time).start)
        if following := next((due for due in series.occurrences() if due.start > through), None):
            for tag in task.tags:
                if tag.startswith(SKIP) and tag < f"{SKIP}{following.day}":
                    series = series.tagged(tag, present=False)
            return save(vault, series.at(following))
    return save(vault, replace(task, status="x", done_on=now.date()))


def is_far_off(task: Task, now: dt.datetime) -> bool:
    """Whether a repeat's next turn is over half a period away, as just after it was ticked."""
    match list(islice(task.occurrences(), 2)):
        case [first, second] if task.repeat and first.day > now.date():
            return first.start - now > (second.start - first.start) / 2
    return False
