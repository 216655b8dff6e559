"""Keeping the index the same as the files, whoever changed them."""

import hashlib
import logging
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from stat import S_ISREG

from memory import documents
from memory.search.passages import Passage, read_document, read_note
from memory.search.store import Store, Version
from memory.vault import layout
from memory.vault.conflicts import is_marked
from memory.vault.folder import MAX_NOTE_BYTES, Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.encoding import readable

_INSTRUCTIONS = ("AGENTS.md", "CLAUDE.md", layout.HEARTBEAT)
# Two writes within one tick of the file system's clock leave the same time stamp.
_SETTLED_NANOSECONDS = 50_000_000
_TRANSACTION_SECONDS = 0.25  # other processes wait this long for their turn
_SECRETS = layout.SECRETS.rpartition("/")[2]
_GONE = Version("", "")

_Contents = tuple[str, list[Passage]]

log = logging.getLogger(__name__)


class Indexer:
    def __init__(self, vault: Vault) -> None:
        self._root = vault.root
        self._vault = vault
        # A long PDF takes seconds, which no query should have to wait out.
        self._extractor = ThreadPoolExecutor(1, "documents")
        self._extractions: dict[str, tuple[Version, Future[_Contents]]] = {}

    def update(self, store: Store, should_stop: Callable[[], bool] = lambda: False) -> bool:
        """Index each note that changed, and start on each such document. False if stopped early."""
        known, present = store.versions(), dict(self._stamps())
        changed = [
            path
            for path, stamp in present.items()
            if not stamp or stamp != known.get(path, _GONE).stamp
        ]
        changed += known.keys() - present.keys()
        while changed:
            deadline = time.monotonic() + _TRANSACTION_SECONDS
            with store.writing():
                while changed and time.monotonic() < deadline:
                    path = changed.pop()
                    self._update_file(store, path, present.get(path), known.get(path, _GONE))
                    if changed and should_stop():
                        return False
        return True

    def collect(self, store: Store, patience: float | None) -> bool:
        """Index the documents that have been read by then. False if some are still being read."""
        wait([future for _, future in self._extractions.values()], patience)
        for path, (version, future) in list(self._extractions.items()):
            if future.done():
                with store.writing():
                    # It may have been replaced or removed while it was being read.
                    if self._digest(path) == version.digest:
                        store.put(path, version, *future.result())
                del self._extractions[path]
        return not self._extractions

    def close(self) -> None:
        self._extractor.shutdown(wait=False, cancel_futures=True)

    def _update_file(self, store: Store, path: str, stamp: str | None, known: Version) -> None:
        is_note = path.lower().endswith(".md")
        started = self._extractions.get(path)
        if stamp is None:
            return store.remove(path)
        if started and stamp and started[0].stamp == stamp:
            return None
        content = self._content(path) if is_note else b""
        digest = hashlib.sha256(content).hexdigest() if is_note else self._digest(path)
        version = Version(stamp, digest)
        if digest == known.digest:
            store.restamp(path, version)
        elif is_note:
            store.put(path, version, *read_note(Document(path, content)))
        elif not started or started[0].digest != digest:
            store.remove(path)
            self._extractions[path] = version, self._extractor.submit(self._extract, path)
        return None

    def _content(self, path: str) -> bytes:
        """One file that cannot be read must not hide all the others."""
        file = self._root / path
        try:
            return file.read_bytes() if file.stat().st_size <= MAX_NOTE_BYTES else b""
        except OSError:
            return b""

    def _digest(self, path: str) -> str:
        try:
            with (self._root / path).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        except OSError:
            return "unreadable"

    def _extract(self, path: str) -> _Contents:
        try:
            return read_document(path, readable(documents.text_of(self._root / path)))
        except (documents.UnreadableError, OSError) as error:
            log.info("%s is not searched: %s", path, error)
        except Exception:  # or it would pass for damage to the index, on every query
            log.exception("%s could not be read.", path)
        return "", []

    def _stamps(self) -> Iterator[tuple[str, str]]:
        notes = (p for p in self._vault.paths() if not (p in _INSTRUCTIONS or layout.is_ledger(p)))
        for path in (*notes, *self._documents()):
            try:
                status = os.stat(f"{self._root}/{path}")  # noqa: PTH116 (a Path doubles the time)
            except OSError:
                continue
            settled = abs(time.time_ns() - status.st_ctime_ns) > _SETTLED_NANOSECONDS
            stamp = f"{status.st_ctime_ns} {status.st_mtime_ns} {status.st_size} {status.st_ino}"
            if S_ISREG(status.st_mode):
                yield path, stamp if settled else ""

    def _documents(self) -> Iterator[str]:
        suffixes = tuple(suffix for suffix in documents.SUFFIXES if suffix != ".md")
        for folder, below, names in os.walk(self._root / layout.DESK):
            below[:] = filter(_is_shown, below)
            for name in names:
                if name.lower().endswith(suffixes) and _is_shown(name):
                    yield Path(folder, name).relative_to(self._root).as_posix()


def _is_shown(name: str) -> bool:
    is_hidden = name.startswith(".") or name == _SECRETS or is_marked(name)
    return not is_hidden and readable(name) == name
