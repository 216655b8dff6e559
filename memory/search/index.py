"""Queries the index, and rebuilds its file if it is damaged. It blocks, and is for one thread."""

import datetime as dt
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from memory.cycles.usage import note_weights
from memory.errors import StorageError
from memory.search.evidence import evidence
from memory.search.indexer import Indexer
from memory.search.passages import Hit, Trait
from memory.search.question import Query, read_query
from memory.search.ranking import Ranking
from memory.search.store import Outline, Store
from memory.search.vectors import Vectors, drop_unused
from memory.vault import layout
from memory.vault.folder import Vault
from mind.encoder import Encoder

T = TypeVar("T")

_BUSY_SECONDS = 3
_DOCUMENT_SECONDS = 2  # how long a query waits for new documents to be read
_IN_MEMORY_SECONDS = 60  # before the file is tried again
# These say that the file cannot be used just now. Any other error says that it is damaged.
_OUT_OF_REACH = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}
# Damage that SQLite does not notice shows as rows that do not fit one another.
_FAULTS = (sqlite3.DatabaseError, LookupError, ValueError, TypeError)

log = logging.getLogger(__name__)


class Backlog(NamedTuple):
    done: int
    lines: int
    finished: bool


class Index:
    def __init__(self, root: Path, path: Path, encoder: Encoder) -> None:
        self._path = path
        self._encoder = encoder
        self._vault = Vault(root)  # its own, since the bot's belongs to another thread
        self._indexer = Indexer(self._vault)
        self._store: Store | None = None
        self._vectors: Vectors | None = None
        self._inode: int | None = None
        self._in_memory_until: float | None = None
        self._trouble = ""
        self._at_rest: Outline | None = None  # for which nothing was left to do

    def find(self, text: str, today: dt.date, most: int, embedding: int) -> list[Hit]:
        return self._answer(read_query(text, today), Ranking.hits, most, embedding)

    def evidence(self, text: str, today: dt.date, most: int, embedding: int) -> list[Hit]:
        return self._answer(read_query(text, today), evidence, most, embedding)

    def notes_on(self, text: str, today: dt.date, most: int) -> list[str]:
        def look(store: Store) -> list[str]:
            self._indexer.update(store)
            with store.reading():
                outline = store.outline()
                if not outline.size:
                    return []
                is_a_note = [not layout.within(path, layout.LOGS) for path in outline.paths]
                allowed = np.array(is_a_note)[outline.file]
                best = self._ranking(store, read_query(text, today)).best(None, allowed, most)
                return list(dict.fromkeys(outline.paths[at] for at in outline.file[best]))[:most]

        return self._using(look)

    def advance(self, should_stop: Callable[[], bool]) -> Backlog:
        """Do some of what is left to do: keywords first, then vectors."""
        return self._using(lambda store: self._advance(store, should_stop))

    def check(self) -> None:
        self._using(Store.check)

    def require_file(self) -> None:
        if self._in_memory_until is not None:
            raise StorageError(self._path, self._trouble, full="full" in self._trouble)

    def purge(self) -> None:
        def scrub(store: Store) -> None:
            self._indexer.update(store)
            drop_unused(store)
            store.scrub()

        self._disconnect()
        if not self._path.exists():
            return
        self._using(scrub)
        if self._in_memory_until is not None:  # a file that cannot be rewritten can still go
            self._delete_file()
            if self._path.exists():
                self.require_file()
        self._disconnect()

    def close(self) -> None:
        self._indexer.close()
        self._disconnect()

    def _answer(
        self,
        query: Query,
        choose: Callable[[Ranking, Vectors | None, int], list[Hit]],
        most: int,
        embedding: int,
    ) -> list[Hit]:
        def answer(store: Store) -> list[Hit]:
            self._indexer.update(store)
            self._indexer.collect(store, _DOCUMENT_SECONDS)
            if vectors := self._vectors_of(store):
                self._embed_likeliest(store, vectors, query, embedding)
            with store.reading():
                return (
                    choose(self._ranking(store, query), vectors, most)
                    if store.outline().size
                    else []
                )

        return self._using(answer)

    def _ranking(self, store: Store, query: Query) -> Ranking:
        return Ranking(store, query, note_weights(self._vault))

    def _embed_likeliest(self, store: Store, vectors: Vectors, query: Query, most: int) -> None:
        """Of the lines without a vector, encode those that keywords favour, then the newest."""
        with store.reading():
            outline = store.outline()
            missing = vectors.missing()
            if len(missing) > most:
                lacking = np.isin(outline.places["meaning"], missing)
                wanted = lacking & ~outline.having(Trait.NO_EVIDENCE)
                likely = self._ranking(store, query).best(None, wanted, most)[:most]
                rest = missing[np.isin(missing, outline.places["meaning"][wanted])][:most]
                missing = np.append(outline.places["meaning"][likely], rest)
        vectors.add(list(dict.fromkeys(missing.tolist()))[:most])

    def _advance(self, store: Store, should_stop: Callable[[], bool]) -> Backlog:
        if not self._indexer.update(store, should_stop):
            return Backlog(0, 0, finished=False)
        all_read = self._indexer.collect(store, patience=0.02)
        outline, vectors = store.outline(), self._vectors_of(store)
        # Vectors that cannot be kept are not worth minutes of work.
        if vectors and outline is not self._at_rest and self._in_memory_until is None:
            missing = vectors.missing()
            if left := len(missing) - vectors.add(missing, should_stop):
                return Backlog(outline.size - left, outline.size, finished=False)
            vectors.drop_other_encoders()
            drop_unused(store)
            vectors.recount()
            self._at_rest = outline
        return Backlog(outline.size, outline.size, finished=all_read)

    def _vectors_of(self, store: Store) -> Vectors | None:
        if self._vectors is None and self._encoder.ready:
            self._vectors = Vectors(store, self._encoder)
        return self._vectors

    def _using(self, work: Callable[[Store], T]) -> T:
        """Do some work on the file; else on a new file; else on a copy in memory."""
        for may_rebuild in (True, False):
            try:
                return work(self._opened())
            except _FAULTS as error:
                log.info("The index cannot be used: %r", error)
                self._trouble = str(error)
                self._disconnect()
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                if code in _OUT_OF_REACH or not may_rebuild:
                    break
                self._delete_file()
        return work(self._in_memory())

    def _opened(self) -> Store:
        if self._in_memory_until is None:
            outdated = self._inode != _inode_of(self._path)  # deleted, or rebuilt by another
        else:
            outdated = time.monotonic() > self._in_memory_until
        if self._store is None or outdated:
            self._disconnect()
            # A rollback journal and not a write-ahead log: it leaves no side file with old lines
            # in it, and the file can be deleted under a running bot.
            connection = sqlite3.connect(self._path, _BUSY_SECONDS, isolation_level=None)
            self._inode = _inode_of(self._path)
            try:
                connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")
                self._store = Store(connection)
            except _FAULTS:
                connection.close()
                raise
        return self._store

    def _in_memory(self) -> Store:
        connection = sqlite3.connect(":memory:", isolation_level=None)
        uri = f"{self._path.absolute().as_uri()}?mode=ro"
        try:
            with closing(sqlite3.connect(uri, timeout=0, uri=True)) as file:
                # Holding it for reading first, since a backup would wait for a lock for ever.
                file.execute("BEGIN")
                if file.execute("PRAGMA quick_check").fetchall() == [("ok",)]:
                    file.backup(connection)
            self._store = Store(connection)
        except _FAULTS:
            self._store = Store(sqlite3.connect(":memory:", isolation_level=None))
        self._in_memory_until = time.monotonic() + _IN_MEMORY_SECONDS
        return self._store

    def _delete_file(self) -> None:
        if _inode_of(self._path) == self._inode:  # else another process has made a new one
            for suffix in ("-journal", ""):
                with suppress(OSError):
                    Path(f"{self._path}{suffix}").unlink()

    def _disconnect(self) -> None:
        if self._store:
            self._store.db.close()
        self._store = self._vectors = self._in_memory_until = None


def _inode_of(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
