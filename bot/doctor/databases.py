"""state.db and index.db. Looking at them changes no byte, also under a running bot."""

import datetime as dt
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from bot.channels.matrix import marks as matrix
from bot.channels.telegram.marks import OWNER, PROBLEM
from bot.doctor.finding import Finding, Fix, Note, Ok, Problem
from bot.doctor.home import open_writer
from bot.home import INDEX, LOCKS, STATE, make_home
from bot.settings import Settings
from heartbeat.reminders import WATCHING_SINCE
from heartbeat.setbacks import SEEN, SETBACKS, SLACK, Seen, setbacks_in
from memory.forget.state import PENDING
from memory.plurals import counted
from memory.state.database import DAMAGED, SIDE_FILES, Database
from memory.state.migrations import MIGRATIONS
from memory.writer.history import under_way
from memory.writer.lock import SharedLock
from memory.writer.writer import HELD_BY_A_MERGE

_SECONDS = 10
# Nothing ever takes a message out of the park but Retry, and the owner may have typed it again.
_PARKED_MATTERS = dt.timedelta(days=7)
_PASSING = ("SQLITE_BUSY", "SQLITE_INTERRUPT", "SQLITE_READONLY")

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


def state(home: Path, settings: Settings | None, *, running: bool) -> Iterator[Finding]:
    path = home / STATE
    if not path.exists():
        yield Ok("The first start will make it.")
        return
    # Read in the usual way, a database at rest would be left with two side files.
    at_rest = not path.with_name(f"{STATE}-wal").exists()
    try:
        with closing(_opened(path, "immutable=1" if at_rest else "mode=ro")) as database:
            version = _sound_version(database)
            if version > len(MIGRATIONS):
                yield Problem("A newer jotkeep wrote it.", "Upgrade jotkeep.")
                return
            yield Ok("It is sound.")
            if not version:
                return
            marks = dict(database.execute("SELECT name, value FROM marks"))
            yield from _parked(database)
            yield from _clock(marks)
            if settings:
                yield from _unfinished(database, marks, settings, running)
                yield from _platforms(marks, settings, running)
    except sqlite3.Error as error:
        yield _unreadable(error) or _damaged(path, running)


def _damaged(path: Path, running: bool) -> Finding:
    advice = (
        "Stop the bot, and run `jotkeep doctor --fix`. No note is in it. Waiting messages and "
        "pairing are kept as far as they can be read; you lose old buttons and Undo."
    )
    done = f"Made a new {STATE} from what could be read. The old one, {DAMAGED}*, can be deleted."
    fix = None if running else Fix(done, partial(_salvage, path))
    return Problem("It is damaged.", advice, fix)


def index(home: Path) -> Iterator[Finding]:
    from memory.search.store import FORMAT

    path = home / INDEX
    if not path.exists():
        yield Ok("It will be built when it is needed.")
        return
    try:
        with closing(_opened(path, "mode=ro")) as database:
            version = _sound_version(database)
        fault = None if version in (0, FORMAT) else "An older jotkeep wrote it."
        if version > FORMAT:
            fault = "A newer jotkeep wrote it."
    except sqlite3.Error as error:
        if unreadable := _unreadable(error):
            yield unreadable
            return
        fault = "It is damaged."
    if fault is None:
        yield Ok("It is sound.")
        return
    fix = Fix(f"Deleted {INDEX}, which is built again from the vault.", partial(_delete, path))
    yield Problem(fault, "Delete it: it is built again from the vault.", fix)


async def _delete(path: Path) -> None:
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
    path.unlink(missing_ok=True)


def _opened(path: Path, way: str) -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.as_uri()}?{way}", uri=True, timeout=3)
    deadline = time.monotonic() + _SECONDS
    database.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
    return database


def _sound_version(database: sqlite3.Connection) -> int:
    if database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _unreadable(error: sqlite3.Error) -> Finding | None:
    """For the errors that are no sign of damage."""
    code = getattr(error, "sqlite_errorname", "")
    if code.startswith(_PASSING):
        return Note("It is in use or large, and was not checked.", "Try later.")
    if code.startswith(("SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_PERM")):
        advice = "Check that it is a file that you may read and write."
        return Problem("It cannot be opened.", advice)
    return None


def _parked(database: sqlite3.Connection) -> Iterator[Finding]:
    rows = database.execute("SELECT received_at FROM inbox WHERE state = 'parked'").fetchall()
    if not rows:
        yield Ok("None is parked.", check="messages")
        return
    latest = max(dt.datetime.fromisoformat(at).astimezone(dt.UTC) for (at,) in rows)
    yield (Problem if dt.datetime.now(dt.UTC) - latest < _PARKED_MATTERS else Note)(
        f"{counted(len(rows), 'parked message')} could not be filed, "
        f"the latest on {latest.astimezone():%Y-%m-%d}.",
        "The words are in that day's log. Mend the cause, and press Retry under the bot's notice.",
        check="messages",
    )


def _clock(marks: dict[str, str]) -> Iterator[Finding]:
    now = dt.datetime.now(dt.UTC)
    if SEEN in marks and (seen := Seen.model_validate_json(marks[SEEN])).last > now + SLACK:
        yield (Note if seen.is_rehearsal and seen.first > now else Problem)(
            f"The bot last ran at {seen.last.astimezone():%Y-%m-%d %H:%M}, which by this "
            "machine's clock is still to come.",
            "Check the clock. If it is right, the next start brings reminders and jobs back to it.",
            check="clock",
        )
    for setback in setbacks_in.validate_json(marks.get(SETBACKS, "[]"))[-1:]:
        if setback.was > now and abs(now - setback.to) < _PARKED_MATTERS:
            was, to = (f"{at.astimezone():%Y-%m-%d %H:%M}" for at in (setback.was, setback.to))
            text = f"The clock went back from {was} to {to}, and the bot has followed it."
            yield Note(text, "Check that it is right now.", check="clock")


def _unfinished(
    database: sqlite3.Connection, marks: dict[str, str], settings: Settings, running: bool
) -> Iterator[Finding]:
    async def finish() -> None:
        async with open_writer(settings) as writer:
            await writer.catch_up()

    (count,) = database.execute("SELECT count(*) FROM journal WHERE state = 'planned'").fetchone()
    if count and not running:
        text = f"A crash left {counted(count, 'change')} half written."
        fix = Fix("Finished the change that a crash had cut short.", finish)
        yield Problem(text, "The next start finishes it.", fix)
    if HELD_BY_A_MERGE in marks and not (running or under_way(settings.vault / ".git")):
        text = "What was filed during a merge is uncommitted, and an abort may have taken it away."
        fix = Fix("Wrote and committed what was filed during the merge.", finish)
        yield Problem(text, "The next start writes it again.", fix)


def _platforms(marks: dict[str, str], settings: Settings, running: bool) -> Iterator[Finding]:
    if settings.telegram_token and not (settings.telegram_owner or marks.get(OWNER)):
        advice = "Open the link that `jotkeep run` prints, and press Start."
        yield Note("The bot has no owner yet.", advice, check="telegram")
    # Only the bot that listens can see a rival, or that it is blocked or has no room.
    for platform in settings.platforms if running else ():
        if problem := marks.get({"telegram": PROBLEM, "matrix": matrix.PROBLEM}[platform]):
            yield Problem.of(f"The running bot says: {problem}", platform)


async def _salvage(path: Path) -> None:
    """Makes a new state.db from what is in flight and can still be read.

    What was delivered is left out: with some of its rows missing, a button could act on the wrong
    turn.
    """
    new, kept = path.with_name(f"new-{path.name}"), path.with_name(DAMAGED)
    make_home(path.parent)
    async with SharedLock(path.parent / LOCKS / "writer"):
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
