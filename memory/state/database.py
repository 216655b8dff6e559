"""One connection to state.db, shared by every coroutine of a process."""

import asyncio
import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from memory.errors import StorageError
from memory.state.migrations import MIGRATIONS

SIDE_FILES = ("-wal", "-shm")  # what SQLite adds to the name
DAMAGED = "damaged-state.db"  # one that `doctor --fix` has set aside
_BUSY_SECONDS = 30

_RESERVE_BYTES = 1 << 20
_LOW_BYTES = 4 * _RESERVE_BYTES


class Database:
    def __init__(self, path: Path, connection: aiosqlite.Connection) -> None:
        self.path = path
        self.is_damaged = False  # as far as this process has run into it
        self._inode = _inode_of(path)
        self._connection = connection
        self._lock = asyncio.Lock()
        self._holder: asyncio.Task[Any] | None = None

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Self]:
        try:
            _make_if_missing(path)
            connection = await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
        except OSError as error:
            raise StorageError.of(path, error) from error
        except sqlite3.Error as error:
            raise _storage_error(path, error) from error
        try:
            database = cls(path, connection)
            with suppress(StorageError):  # on a full disk, this failure frees the reserve
                await database.value("PRAGMA user_version")
            await database.value("PRAGMA secure_delete = ON")  # so that Forget leaves no trace
            await database._migrate()
            yield database
        finally:
            await connection.close()

    @property
    def is_gone(self) -> bool:
        """Deleted or replaced since it was opened. It works on, but only until it is closed."""
        return _inode_of(self.path) != self._inode

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        """All or nothing. Inside another transaction of the same task, it joins that one."""
        if self._holder is asyncio.current_task():
            yield
            return
        async with self._exclusive():
            try:
                await self._connection.execute("BEGIN IMMEDIATE")
                yield
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise

    async def run(self, sql: str, *values: object) -> int:
        """Execute one statement, and give the id of the row that it inserted."""
        async with self._exclusive():
            return (await self._connection.execute(sql, values)).lastrowid or 0

    async def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        async with self._exclusive():
            await self._connection.executemany(sql, rows)

    async def rows(self, sql: str, *values: object) -> list[Any]:
        async with self._exclusive():
            return list(await self._connection.execute_fetchall(sql, values))

    async def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(sql, *values)
        return rows[0][0] if rows else None

    @asynccontextmanager
    async def _exclusive(self) -> AsyncIterator[None]:
        # Coroutines that share a connection would commit, and see, each other's half-done work.
        if self._holder is asyncio.current_task():
            yield
            return
        async with self._lock:
            self._holder = asyncio.current_task()
            try:
                yield
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise
            except sqlite3.DatabaseError as error:
                self.is_damaged |= _is_damage(error)
                if (failure := _storage_error(self.path, error)).full:
                    _spend_reserve(self.path)
                    with suppress(sqlite3.Error):  # a short log makes the reserve last
                        await self._connection.execute_fetchall("PRAGMA wal_autocheckpoint = 20")
                raise failure from error
            finally:
                self._holder = None

    async def _migrate(self) -> None:
        if await self.value("PRAGMA user_version") == len(MIGRATIONS):
            return
        await self.value("PRAGMA journal_mode = WAL")
        async with self.transaction():
            version = await self.value("PRAGMA user_version")
            if version > len(MIGRATIONS):
                raise StorageError(self.path, "a newer jotkeep wrote it; upgrade to open it")
            for migration in MIGRATIONS[version:]:
                if callable(migration):
                    await migration(self)
                    continue
                # executescript() would commit, leaving a half-made schema after a crash.
                for statement in migration.split(";\n"):
                    await self.run(statement)
            await self.run(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _make_if_missing(path: Path) -> None:
    # Looked for first, so that those of a database which another process has just made are safe.
    side_files = [file for suffix in SIDE_FILES if (file := Path(f"{path}{suffix}")).exists()]
    if not path.exists():
        for file in side_files:  # a bot may still be using them with the one that was deleted
            file.unlink(missing_ok=True)
        path.touch(mode=0o600)  # it holds the owner's messages, so it is theirs alone to read


def _inode_of(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_ino
    return None


def _is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _storage_error(path: Path, error: sqlite3.Error) -> StorageError:
    name = getattr(error, "sqlite_errorname", "")
    if name in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"):
        return StorageError(path, "the disk is full", full=True)
    if name == "SQLITE_IOERR_WRITE":  # which is also what a quota gives
        return StorageError(path, "the disk is full or failing", full=True)
    if _is_damage(error):
        advice = "stop jotkeep and run `jotkeep doctor --fix` (no note is in it)"
        return StorageError(path, f"it is damaged; {advice}")
    return StorageError(path, str(error))


def keep_reserve(database: Path) -> None:
    """Keeps a file to delete on a full disk, so that state.db can still note what has rung."""
    file = _reserve_file(database)
    if not (file.exists() or is_full(database.parent)):
        with suppress(OSError):
            file.write_bytes(os.urandom(_RESERVE_BYTES))  # zeros may be compressed to nothing


def _spend_reserve(database: Path) -> None:
    with suppress(OSError):
        _reserve_file(database).unlink()


def is_full(folder: Path) -> bool:
    """Whether the disk is full, or so nearly that only the reserve is left."""
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _LOW_BYTES
    return False


def _reserve_file(database: Path) -> Path:
    return database.with_name("reserve")
