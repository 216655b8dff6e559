"""Which tasks and lists a vault holds."""

from functools import lru_cache
from pathlib import PurePosixPath
from weakref import WeakKeyDictionary

from memory.tasks.old import with_old_ones_aside
from memory.tasks.task import Task, read_task
from memory.vault import layout
from memory.vault.document import Document
from memory.vault.entry import Entry
from memory.vault.folder import Vault
from memory.vault.text import slug
from memory.words import stem

_read: WeakKeyDictionary[Document, list[Task]] = WeakKeyDictionary()


def tasks_in(document: Document) -> list[Task]:
    if document not in _read:
        tasks = (_read_once(entry, entry.line) for entry in document.entries)
        _read[document] = [task for task in tasks if task]
    return _read[document]


@lru_cache(maxsize=8192)
def _read_once(entry: Entry, line: int) -> Task | None:
    """A note changes a line at a time. `line` is passed since entries compare without it."""
    return read_task(entry)


def open_tasks(vault: Vault) -> list[Task]:
    return [task for task in every_task(vault) if task.is_open]


def every_task(vault: Vault) -> list[Task]:
    """Every task and list item on the owner's desk."""
    notes = vault.documents(list(filter(is_on_the_desk, vault.paths(layout.DESK))))
    return with_old_ones_aside(vault, [task for note in notes for task in tasks_in(note)])


def is_on_the_desk(path: str) -> bool:
    """Whether a checkbox there is a task. A received file's are not the owner's."""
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
