"""Which tasks and lists a vault holds."""

from functools import lru_cache
from pathlib import PurePosixPath

from memory.tasks.old import with_old_ones_aside
from memory.tasks.task import Task, read_task
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.gleaning import Gleaning, Sieve
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import CHECKBOX, Entry
from memory.vault.markdown.text import slug
from memory.words import stem


def tasks_in(document: Document) -> list[Task]:
    is_a_list = layout.within(document.path, layout.LISTS)
    if not (is_a_list or CHECKBOX.search(document.text)):
        return []
    likely = (entry for entry in document.entries if is_a_list or CHECKBOX.search(entry.markdown))
    return [task for entry in likely if (task := _read_once(entry, entry.line))]


@lru_cache(maxsize=8192)
def _read_once(entry: Entry, line: int) -> Task | None:
    """A note changes a line at a time. `line` is passed since entries compare without it."""
    return read_task(entry)


_desk = Sieve(lambda path: is_on_the_desk(path))
_every = Gleaning(tasks_in)
_open = Gleaning(lambda note: (task for task in tasks_in(note) if task.is_open))


def open_tasks(vault: Vault) -> list[Task]:
    return _on_the_desk(vault, _open)


def every_task(vault: Vault) -> list[Task]:
    """Every task and list item on the owner's desk."""
    return _on_the_desk(vault, _every)


def _on_the_desk(vault: Vault, tasks: Gleaning[Task]) -> list[Task]:
    return with_old_ones_aside(vault, list(tasks(vault, _desk(vault.paths(layout.DESK)))))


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
