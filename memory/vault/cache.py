"""Taking one thing, such as the tasks, from thousands of notes without reading them each time."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import wraps
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from memory.vault.folder import Stamp, Vault
from memory.vault.markdown.document import Document

T = TypeVar("T")

# Up to this many notes are all checked every time. Of more, those that have given nothing are
# checked when their folder changes, which any write but an edit in place does, and now and then.
FEW = 500
LOOKS_AGAIN_SECONDS = 20


@dataclass
class _Extracted(Generic[T]):
    paths: list[str] = field(default_factory=list)
    folders: dict[str, list[str]] = field(default_factory=dict)
    stamps: dict[str, Stamp | None] = field(default_factory=dict)  # of notes and of folders
    by_note: dict[str, list[T]] = field(default_factory=dict)  # of those that ever gave any
    together: list[T] | None = None
    looked_at: float = 0


class Cache(Generic[T]):
    """Keeps what `extract` found in each note, but not the note, until the note changes."""

    def __init__(self, extract: Callable[[Document], Iterable[T]]) -> None:
        self._extract = extract
        self._by_vault: WeakKeyDictionary[Vault, _Extracted[T]] = WeakKeyDictionary()

    def __call__(self, vault: Vault, paths: list[str]) -> list[T]:
        """In the order of the notes. The list is shared with later callers."""
        known = self._by_vault.setdefault(vault.on_disk, _Extracted())
        for path in _to_check(vault, paths, known):
            stamp = vault.stamp(path)
            if stamp is None or stamp != known.stamps[path]:
                found = [one for note in vault.documents([path]) for one in self._extract(note)]
                known.stamps[path] = stamp
                if found or path in known.by_note:
                    known.by_note[path], known.together = found, None
        if known.together is None:
            giving = filter(known.by_note.__contains__, paths)
            known.together = [one for path in giving for one in known.by_note[path]]
        return known.together


class PathFilter:
    """Picks paths by a test of the path alone, which is made once for each."""

    def __init__(self, is_wanted: Callable[[str], bool]) -> None:
        self._is_wanted = is_wanted
        self._last: tuple[list[str], list[str]] = [], []

    def __call__(self, paths: list[str]) -> list[str]:
        """The list is shared with later callers."""
        before, picked = self._last
        if paths is not before:
            known, wanted = set(before), set(picked)
            picked = [p for p in paths if p in wanted or (p not in known and self._is_wanted(p))]
            self._last = paths, picked
        return picked


def _to_check(vault: Vault, paths: list[str], known: _Extracted[T]) -> Iterable[str]:
    is_another_set = paths is not known.paths and paths != known.paths
    known.paths = paths
    if is_another_set:
        known.stamps = {path: known.stamps.get(path) for path in paths}
        known.by_note = {path: known.by_note[path] for path in known.by_note.keys() & paths}
        known.folders, known.together = defaultdict(list), None
        for path in paths:
            known.folders[path.rpartition("/")[0]].append(path)
    if len(paths) <= FEW:
        return paths
    wanted = {*known.by_note, *(path for path in vault.edited if path in known.stamps)}
    for folder, notes in known.folders.items():
        stamp = vault.stamp(folder)
        if stamp is None or stamp != known.stamps.get(folder):
            known.stamps[folder] = stamp
            wanted.update(notes)
    if time.monotonic() - known.looked_at > LOOKS_AGAIN_SECONDS:
        known.looked_at = time.monotonic()
        return paths
    return wanted


def once_per_note(read: Callable[[Document], T]) -> Callable[[Document], T]:
    """Keeps the result for as long as that version of the note is in memory."""
    results: WeakKeyDictionary[Document, T] = WeakKeyDictionary()

    @wraps(read)
    def cached(note: Document) -> T:
        if note not in results:
            results[note] = read(note)
        return results[note]

    return cached
