"""A project's note: its status, deadline and last activity."""

import datetime as dt

from memory.notes import links, subjects
from memory.tasks.task import read_task
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.inherited import inherited
from memory.vault.markdown.entry import Entry

DEADLINE, STATUS = "Deadline", "Status"


def status_of(vault: Vault, path: str) -> str | None:
    return subjects.detail(vault, path, STATUS)


def set_status(vault: Editor, path: str, status: str) -> None:
    if not subjects.set_status(vault, path, status):
        subjects.set_detail(vault, path, STATUS, status)


def record_activity(vault: Editor, entry: Entry, today: dt.date) -> None:
    """In each project that the entry is in, is tagged with, or links to."""
    task = read_task(entry)
    own = entry.path if subjects.is_a(vault, entry.path, subjects.PROJECT) else None
    tagged = subjects.project_called(vault, task.project) if task and task.project else None
    for path in filter(None, (own, tagged, *links.linked(vault, entry, subjects.PROJECT))):
        # A mere mention adds no line to a note that the owner already had.
        is_spared = path != own and path in inherited(vault)
        if not is_spared or subjects.detail(vault, path, subjects.LAST_ACTIVITY):
            subjects.note_day(vault, path, subjects.LAST_ACTIVITY, today)
