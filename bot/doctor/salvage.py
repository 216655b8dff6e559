"""A new state.db in place of a damaged one, with what is in flight and can still be read.

What was delivered is left behind: with some of its rows missing, a button could act on the wrong
turn.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from bot.channels.telegram.marks import OWNER
from heartbeat.reminders import WATCHING_SINCE
from memory.forget.state import PENDING
from memory.state.database import DAMAGED, SIDE_FILES, Database
from memory.writer.lock import SharedLock
from memory.writer.writer import HELD_BY_A_MERGE

_MARKS = f"name IN {(OWNER, WATCHING_SINCE, HELD_BY_A_MERGE, PENDING)} OR name GLOB 'merge:*'"
# A table, and a way to its rows. Where there are two, either may go round the damage.
_WANTED = (
    ("inbox", "* FROM inbox INDEXED BY inbox_by_state WHERE state = 'waiting'"),
    ("inbox", "* FROM inbox NOT INDEXED WHERE state = 'waiting' ORDER BY id DESC"),
    ("journal", "* FROM journal WHERE state IN ('planned', 'written')"),
    ("journal", "* FROM journal NOT INDEXED WHERE state != 'committed' ORDER BY id DESC"),
    ("marks", f"* FROM marks WHERE {_MARKS}"),
    ("marks", f"* FROM marks WHERE name = '{OWNER}'"),
    *((table, f"* FROM {table}") for table in ("seen", "reminders", "spend")),
)


async def salvage(path: Path) -> None:
    new, kept = path.with_name(f"new-{path.name}"), path.with_name(DAMAGED)
    path.with_name("locks").mkdir(mode=0o700, exist_ok=True)
    async with SharedLock(path.with_name("locks") / "writer"):
        new.unlink(missing_ok=True)
        async with Database.open(new) as database, database.transaction():
            for table, row in _readable(path):
                places = ", ".join("?" * len(row))
                await database.run(f"INSERT OR IGNORE INTO {table} VALUES ({places})", *row)
            await database.run("UPDATE journal SET inbox = NULL")  # its turn's number is free again
        for suffix in ("", *SIDE_FILES):
            Path(f"{kept}{suffix}").unlink(missing_ok=True)
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
        new.rename(path)


def _readable(path: Path) -> list[tuple[str, tuple[Any, ...]]]:
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as damaged:
        # Without it, SQLite reads nothing of a file that is shorter than its header says.
        with suppress(sqlite3.Error):
            damaged.execute("PRAGMA writable_schema = ON")
        return [(table, row) for table, query in _WANTED for row in _rows(damaged, query)]


def _rows(damaged: sqlite3.Connection, query: str) -> Iterator[tuple[Any, ...]]:
    """As many as come before the damage."""
    count = 0
    try:
        for row in damaged.execute(f"SELECT {query}"):
            count += 1
            yield row
    except sqlite3.Error:
        # Python reads one row ahead, and drops the row in hand when that fails.
        with suppress(sqlite3.Error):
            yield from damaged.execute(f"SELECT {query} LIMIT 1 OFFSET {count}").fetchall()
