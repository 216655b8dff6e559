"""Adding, rewriting and ticking tasks and list items."""

import datetime as dt
from dataclasses import replace
from itertools import takewhile

from memory.tasks.finding import list_path
from memory.tasks.task import Task
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.entry import Entry
from memory.vault.text import escape_line, escape_task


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
    if task.repeat and task.due:
        through = max(now, meant or _nearest(task, now), task.due.start)
        if following := next((due for due in task.occurrences() if due.start > through), None):
            anchored = replace(task, repeat=task.repeat.anchored(task.due.day))
            return save(vault, anchored.at(following))
    return save(vault, replace(task, status="x", done_on=now.date()))


def _nearest(task: Task, now: dt.datetime) -> dt.datetime:
    """Pills taken at 07:50 are today's 08:00 ones, not yesterday's."""
    begun = takewhile(lambda due: due.day <= now.date(), task.occurrences())
    return min((due.start for due in begun), key=lambda start: abs(start - now), default=now)
