"""Which tasks and lists a vault holds, which were old when imported, and what got done."""

import datetime as dt
import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from memory.log import things_done
from memory.tasks.plugin import Plugin, last_plugin, plugin_of
from memory.tasks.task import BIRTHDAY, SOMEDAY, Task, read_task
from memory.vault import layout
from memory.vault.cache import Cache, PathFilter, once_per_note
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import CHECKBOX, Entry
from memory.vault.markdown.text import short, slug
from mind.text.words import stem

EVERYWHERE_FILE = ".jotkeep-all-tasks"
_OPENING = "# Checkboxes outside user/ count as tasks, since this time. Delete this file to stop."
# What the bot keeps for itself, and what has been put away.
_NO_TASKS_IN = (
    *(layout.DESK, layout.LOGS, layout.IDENTITY, layout.LEARNING),
    *(layout.SKILLS, layout.ARCHIVE, layout.DIGESTS),
)

OLD_TASKS_FILE = ".jotkeep-old-tasks"
_OLD_OPENING = (
    "# Digests of imported checkboxes that count as #someday. Delete this file to wake them."
)
_REPEAT_LAPSES = dt.timedelta(days=7)


def tasks_in(document: Document, plugin: Plugin | None = None) -> list[Task]:
    is_a_list = layout.within(document.path, layout.LISTS)
    if not (is_a_list or CHECKBOX.search(document.text)):
        return []
    likely = (entry for entry in document.entries if is_a_list or CHECKBOX.search(entry.markdown))
    shown = (entry for entry in likely if entry.line not in document.hidden_lines)
    plugin = plugin or last_plugin()
    return [task for entry in shown if (task := _read_once(entry, entry.line, plugin))]


@lru_cache(maxsize=8192)
def _read_once(entry: Entry, line: int, plugin: Plugin) -> Task | None:
    """A note changes a line at a time. `line` is passed since entries compare without it."""
    return read_task(entry, plugin)


class _Caches(NamedTuple):
    desk: Cache[Task]
    outside: Cache[Task]


@lru_cache(maxsize=4)
def _caches(plugin: Plugin, *, only_open: bool) -> _Caches:
    def wanted(note: Document) -> list[Task]:
        return [task for task in tasks_in(note, plugin) if task.is_open or not only_open]

    def with_the_filter(note: Document) -> list[Task]:
        return [task for task in wanted(note) if plugin.filter in task.entry.body]

    return _Caches(Cache(wanted), Cache(with_the_filter))


_desk = PathFilter(lambda path: is_on_the_desk(path))
_outside = PathFilter(lambda path: _is_outside(path))


def open_tasks(vault: Vault) -> list[Task]:
    return _counted(vault, _caches(plugin_of(vault), only_open=True))


def every_task(vault: Vault) -> list[Task]:
    """Every task and list item, ticked or not."""
    return _counted(vault, _caches(plugin_of(vault), only_open=False))


def _counted(vault: Vault, caches: _Caches) -> list[Task]:
    tasks = list(caches.desk(vault, _desk(vault.paths(layout.DESK))))
    if everywhere_since(vault):
        tasks += caches.outside(vault, _outside(vault.paths()))
    return _with_old_ones_aside(vault, tasks)


def uncounted(vault: Vault) -> list[Task]:
    """The open checkboxes outside user/ that would be tasks if the owner said so."""
    if everywhere_since(vault):
        return []
    return list(_caches(plugin_of(vault), only_open=True).outside(vault, _outside(vault.paths())))


def count_everywhere(vault: Editor, now: dt.datetime) -> None:
    vault.write(EVERYWHERE_FILE, f"{_OPENING}\n{now:%Y-%m-%d %H:%M}\n".encode())
    vault.summary = "Count the checkboxes outside user/ as tasks"


def everywhere_since(vault: Vault) -> dt.datetime | None:
    """When, on the wall clock, the owner had the checkboxes outside user/ counted."""
    for page in vault.documents([EVERYWHERE_FILE]):
        with suppress(ValueError):
            return dt.datetime.strptime(page.text.strip()[-16:], "%Y-%m-%d %H:%M")
        return dt.datetime.min
    return None


def holds_tasks(vault: Vault, path: str) -> bool:
    return is_on_the_desk(path) or (_is_outside(path) and everywhere_since(vault) is not None)


def _is_outside(path: str) -> bool:
    is_the_bots = layout.is_ledger(path) or path in layout.INSTRUCTIONS
    return not (is_the_bots or layout.within(path, *_NO_TASKS_IN) or layout.is_a_template(path))


def is_on_the_desk(path: str) -> bool:
    """Whether it is under user/, and no received file or draft. A checkbox there is a task."""
    return layout.within(path, layout.DESK) and not layout.within(path, layout.FILES, layout.DRAFTS)


def list_names(vault: Vault) -> dict[str, str]:
    """The path of each list, by its name."""
    paths = vault.paths(layout.LISTS)
    return {PurePosixPath(path).stem.replace("-", " ").lower(): path for path in paths}


def list_path(vault: Vault, name: str) -> str:
    """Where a list is or would be. "Book" finds `Books.md`, and "groceries" the shopping list."""
    known = {_list_key(known): path for known, path in list_names(vault).items()}
    key = _list_key(name)
    if key not in known and key in map(_list_key, ("", "groceries", "grocery", "shop")):
        name, key = "shopping", _list_key("shopping")
    return known.get(key) or f"{layout.LISTS}/{slug(name)}.md"


def is_same_list(one: str, other: str) -> bool:
    return _list_key(one) == _list_key(other)


def _list_key(name: str) -> str:
    return "".join(stem(word) for word in slug(name).split("-") if word != "list")


def is_old(task: Task, now: dt.datetime) -> bool:
    if not task.is_open or {BIRTHDAY, SOMEDAY} & set(task.tags):
        return False
    if (due := task.due) is None:
        return not task.list_name
    if task.repeat:
        return due.start < now - _REPEAT_LAPSES
    return due.day < now.date() or (due.time is not None and due.start < now)


def set_aside(vault: Editor, tasks: Sequence[Task]) -> None:
    """Records them as old. Their lines are not changed."""
    if tasks:
        lines = (_OLD_OPENING, *sorted(_digests(vault) | set(map(_digest, tasks))))
        vault.write(OLD_TASKS_FILE, "".join(f"{line}\n" for line in lines).encode())


def _with_old_ones_aside(vault: Vault, tasks: list[Task]) -> list[Task]:
    if not (old := _digests(vault)):
        return tasks
    return [task.tagged(SOMEDAY) if _digest(task) in old else task for task in tasks]


def _digests(vault: Vault) -> frozenset[str]:
    return next(map(_digests_in, vault.documents([OLD_TASKS_FILE])), frozenset())


@once_per_note
def _digests_in(page: Document) -> frozenset[str]:
    return frozenset(page.lines) - {_OLD_OPENING}


def _digest(task: Task) -> str:
    """With its note's name: moving the line to another note wakes it, and moving the note not."""
    line = f"{task.entry.path.rpartition('/')[2]} {task.entry.markdown.strip()}"
    return hashlib.blake2b(line.encode(), digest_size=6).hexdigest()


def done_between(vault: Vault, first: dt.date, last: dt.date) -> list[tuple[dt.date, str]]:
    """Oldest first, and without what was merely bought off a list."""
    tasks = every_task(vault)
    items = {short(task.text) for task in tasks if task.list_name}
    # The log knows of repeats and of lines since deleted, and the lines of ticks made by hand.
    logged = [deed for deed in things_done(vault, first, last) if deed[1] not in items]
    ticked = [
        (task.done_on, short(task.text)) for task in tasks if task.done_on and not task.list_name
    ]
    return sorted({*logged, *(one for one in ticked if first <= one[0] <= last)})
