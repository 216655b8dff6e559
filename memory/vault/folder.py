"""Reading the vault. The files are the truth, so every read checks them."""
# A Path takes longer to make than its file to look at, and its parts are never freed.
# ruff: noqa: PTH116, PTH123

import hashlib
import os
import time
from collections import OrderedDict
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from memory.errors import StorageError
from memory.vault import layout
from memory.vault.conflicts import original_of
from memory.vault.markdown.document import Document
from memory.vault.markdown.encoding import readable

MAX_NOTE_BYTES = 50 * 1024 * 1024
_CACHED_DOCUMENTS = 256
# Two writes within one tick of the file system's clock leave the same time stamp.
_SETTLED_NANOSECONDS = 50_000_000

Stamp = int
OutsideGit = Literal["link", "repository", "ignored"]

_A_SAVE_TAKES_SECONDS = 0.5


class _Listing(NamedTuple):
    stamp: Stamp | None
    notes: list[str]
    folders: list[str]
    copies: dict[str, Stamp | None]  # one that is written over may become a note of its own


class Vault:
    def __init__(self, root: Path, *, keeps_all: bool = False) -> None:
        """`keeps_all` is for a short life in which every note is read several times."""
        self.root = root
        self._prefix = f"{root}/"
        self._keeps_all = keeps_all
        self._documents: OrderedDict[str, tuple[Stamp | None, Document]] = OrderedDict()
        # What the listings have come across. After `paths()`, that is all there is.
        self.conflicts: dict[str, str] = {}  # each copy's original
        self.outside_git: dict[str, OutsideGit] = {}
        self._listings: dict[str, _Listing] = {}
        self._trees: dict[str, tuple[list[list[str]], list[str]]] = {}

    @property
    def on_disk(self) -> "Vault":
        """Without the edits that are not written yet."""
        return self

    @property
    def edited(self) -> Collection[str]:
        """The files that read otherwise here than on disk."""
        return ()

    def stamp(self, path: str) -> Stamp | None:
        """It is another once the file or folder has changed. None: there is no telling."""
        try:
            return _stamp(os.stat(self._prefix + path))
        except OSError:
            return None

    def read(self, path: str) -> Document | None:
        """A note by its path in the vault, or None if there is none."""
        known_stamp, document = self._documents.pop(path, (None, None))
        try:
            stamp, size = None, 0
            with suppress(FileNotFoundError, NotADirectoryError):  # perhaps only for a moment
                status = os.stat(self._prefix + path)
                stamp, size = _stamp(status), status.st_size
            if document is None or stamp is None or stamp != known_stamp:
                if size > MAX_NOTE_BYTES:
                    raise StorageError(path, f"it is larger than {MAX_NOTE_BYTES >> 20} MB")
                if (content := read_saved(self._prefix + path)) is None:
                    return None
                if document is None or content != document.content:
                    document = Document(path, content)
        except OSError as error:
            raise StorageError.of(path, error) from error
        self._documents[path] = stamp, document
        if len(self._documents) > _CACHED_DOCUMENTS and not self._keeps_all:
            self._documents.popitem(last=False)
        return document

    def paths(self, folder: str = "") -> list[str]:
        """Every note in and below a folder. Hidden files and conflict copies are not notes.

        It is the same list for as long as it is right, so leave it as it is.
        """
        listing = self._list(folder)
        parts = [listing.notes, *map(self.paths, listing.folders)]
        if folder not in self._trees or self._trees[folder][0] != parts:
            self._trees[folder] = parts, [path for part in parts for path in part]
        return self._trees[folder][1]

    def documents(self, paths: list[str]) -> list[Document]:
        """Those that can be read: one bad file must not hide all the others."""
        found = []
        for path in paths:
            try:
                document = self.read(path)
            except StorageError:
                continue
            if document is not None:
                found.append(document)
        return found

    def notes_among(self, listed: list[str]) -> list[str]:
        """Of files and of folders, which end in a slash: those with a note that belongs in git."""
        notes = {path for path in self.paths() if not _is_local(path)}
        folders = {path[: path.rfind("/") + 1] for path in notes}
        return [
            path.removesuffix("/")
            for path in listed
            if path in notes or (path.endswith("/") and any(f.startswith(path) for f in folders))
        ]

    def fingerprint(self) -> str:
        """It changes when any note does. No note is read for it."""
        digest = hashlib.sha256()
        for path in self.paths():
            with suppress(OSError):
                status = os.stat(self._prefix + path)
                digest.update(f"{path} {status.st_mtime_ns} {status.st_size}".encode())
        return digest.hexdigest()

    def _list(self, folder: str) -> _Listing:
        stamp, known = self.stamp(folder), self._listings.get(folder)
        if known and stamp and known.stamp == stamp and self._are_unchanged(known.copies):
            return known
        self._drop_what_was_seen(folder)
        try:
            with os.scandir(self.root / folder) as scan:
                children = {f"{folder}/{one.name}" if folder else one.name: one for one in scan}
        except OSError:
            return _Listing(None, [], [], {})
        listing = self._listings[folder] = _Listing(stamp, [], [], {})
        for path, child in sorted(children.items()):
            if child.name.startswith(".") or readable(child.name) != child.name:
                continue
            if path == layout.SECRETS:
                continue
            if child.is_dir(follow_symlinks=False) or self._leads_elsewhere(child):
                listing.folders.append(path)
            elif not child.name.lower().endswith(".md"):
                continue
            elif original := original_of(self.root, path, children):
                self.conflicts[path], listing.copies[path] = original, self.stamp(path)
            else:
                listing.notes.append(path)
            if child.is_symlink() and not _is_local(f"{path}/") and self._leads_out(child):
                self.outside_git[path] = "link"
        is_a_repository = f"{folder}/.git" in children and not _is_local(f"{folder}/")
        if is_a_repository and (listing.notes or listing.folders):
            self.outside_git[f"{folder}/"] = "repository"
        return listing

    def _are_unchanged(self, stamps: dict[str, Stamp | None]) -> bool:
        return all(stamp and stamp == self.stamp(path) for path, stamp in stamps.items())

    def _drop_what_was_seen(self, folder: str) -> None:
        """In a folder that is to be listed anew, and in any that is gone."""
        for seen in (self.conflicts, self.outside_git):
            for path in list(seen):
                if path.rpartition("/")[0] == folder or not os.path.lexists(self._prefix + path):
                    del seen[path]

    def _leads_out(self, link: os.DirEntry[str]) -> bool:
        target = Path(os.path.realpath(link.path))
        return os.path.exists(target) and not target.is_relative_to(self.root.resolve())  # noqa: PTH110

    def _leads_elsewhere(self, child: os.DirEntry[str]) -> bool:
        """A link to a folder is followed, unless that would show a note twice or go in a circle."""
        if not child.is_symlink() or not Path(child.path).is_dir():
            return False
        target, root = Path(child.path).resolve(), self.root.resolve()
        around = (root, Path(child.path).parent.resolve())
        return not target.is_relative_to(root) and not any(p.is_relative_to(target) for p in around)


def _stamp(status: os.stat_result) -> Stamp | None:
    if time.time_ns() - status.st_ctime_ns < _SETTLED_NANOSECONDS:
        return None
    return hash((status.st_ctime_ns, status.st_size, status.st_ino))


def _is_local(path: str) -> bool:
    """Under a folder whose name says that it is meant to stay out of git."""
    return ".local/" in path


def read_saved(file: str) -> bytes | None:
    """None if there is no such file. An empty or absent one gets a moment to be written."""
    deadline = time.monotonic() + _A_SAVE_TAKES_SECONDS
    while True:
        try:
            with open(file, "rb") as opened:
                content: bytes | None = opened.read()
        except (FileNotFoundError, NotADirectoryError):
            content = None
        # Vim and Emacs first rename the old file to this.
        sign = f"{file}~" if content is None else file
        if content or time.monotonic() > deadline or not _has_just_changed(sign):
            return content
        time.sleep(0.005)


def _has_just_changed(file: str) -> bool:
    with suppress(OSError):
        return time.time() - os.stat(file).st_ctime < _A_SAVE_TAKES_SECONDS
    return False
