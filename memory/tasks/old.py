"""Checkboxes that were old when they were imported. They count as #someday until they change."""

import datetime as dt
import hashlib
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from memory.tasks.task import BIRTHDAY, SOMEDAY, Task
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document

OLD_TASKS_FILE = ".jotkeep-old-tasks"
_OPENING = "# Digests of imported checkboxes that count as #someday. Delete this file to wake them."
_REPEAT_LAPSES = dt.timedelta(days=7)

_read: WeakKeyDictionary[Document, frozenset[str]] = WeakKeyDictionary()


def is_old(task: Task, now: dt.datetime) -> bool:
    if not task.is_open or {BIRTHDAY, SOMEDAY} & set(task.tags):
        return False
    if (due := task.due) is None:
        return not task.list_name
    if task.repeat:
        return due.start < now - _REPEAT_LAPSES
    return due.day < now.date() or (due.time is not None and due.start < now)


def set_aside(vault: Editor, tasks: Sequence[Task]) -> None:
    """Their own lines stay as they were written."""
    if tasks:
        lines = (_OPENING, *sorted(_digests(vault) | set(map(_digest, tasks))))
        vault.write(OLD_TASKS_FILE, "".join(f"{line}\n" for line in lines).encode())


def with_old_ones_aside(vault: Vault, tasks: list[Task]) -> list[Task]:
    if not (old := _digests(vault)):
        return tasks
    return [task.tagged(SOMEDAY) if _digest(task) in old else task for task in tasks]


def _digests(vault: Vault) -> frozenset[str]:
    for page in vault.documents([OLD_TASKS_FILE]):
        if page not in _read:
            _read[page] = frozenset(page.lines) - {_OPENING}
        return _read[page]
    return frozenset()


def _digest(task: Task) -> str:
    """With its note's name: moving the line to another note wakes it, and moving the note not."""
    line = f"{task.entry.path.rpartition('/')[2]} {task.entry.markdown.strip()}"
    return hashlib.blake2b(line.encode(), digest_size=6).hexdigest()
