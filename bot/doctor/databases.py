"""state.db and index.db, opened so that not a byte changes, also under a running bot."""

import datetime as dt
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from bot.channels.matrix import marks as matrix
from bot.channels.telegram.marks import OWNER, PROBLEM
from bot.doctor.finding import Finding, Fix
from bot.doctor.home import INDEX, STATE, open_writer
from bot.doctor.salvage import salvage
from bot.settings import Settings
from heartbeat.setbacks import SEEN, SETBACKS, SLACK, Seen, setbacks_in
from memory.plurals import counted
from memory.state.database import DAMAGED
from memory.state.migrations import MIGRATIONS
from memory.writer.history import under_way
from memory.writer.writer import HELD_BY_A_MERGE

_SECONDS = 10
# Nothing ever takes a message out of the park but Retry, and the owner may have typed it again.
_PARKED_MATTERS = dt.timedelta(days=7)
_PASSING = ("SQLITE_BUSY", "SQLITE_INTERRUPT", "SQLITE_READONLY")


def state(home: Path, settings: Settings | None, *, running: bool) -> Iterator[Finding]:
    finding, path = partial(Finding, STATE), home / STATE
    if not path.exists():
        yield finding("ok", "The first start will make it.")
        return
    # Read in the usual way, a database at rest would be left with two side files.
    at_rest = not path.with_name(f"{STATE}-wal").exists()
    try:
        with closing(_opened(path, "immutable=1" if at_rest else "mode=ro")) as database:
            version = _sound_version(database)
            if version > len(MIGRATIONS):
                yield finding("problem", "A newer jotkeep wrote it.", "Upgrade jotkeep.")
                return
            yield finding("ok", "It is sound.")
            if version:
                yield from _parked(database)
                yield from _clock(database)
            if version and settings:
                yield from _unfinished(database, settings, running)
                yield from _telegram(database, settings)
                yield from _troubles(database, settings) if running else ()
    except sqlite3.Error as error:
        yield _unreadable(STATE, error) or _damaged(path, running)


def _damaged(path: Path, running: bool) -> Finding:
    advice = (
        "Stop the bot, and run `jotkeep doctor --fix`. No note is in it. Waiting messages and "
        "pairing are kept as far as they can be read; you lose old buttons and Undo."
    )
    done = f"Made a new {STATE} from what could be read. The old one, {DAMAGED}*, can be deleted."
    fix = None if running else Fix(done, partial(salvage, path))
    return Finding(STATE, "problem", "It is damaged.", advice, fix)


def index(home: Path) -> Iterator[Finding]:
    from memory.search.store import FORMAT

    path = home / INDEX
    if not path.exists():
        yield Finding(INDEX, "ok", "It will be built when it is needed.")
        return
    try:
        with closing(_opened(path, "mode=ro")) as database:
            version = _sound_version(database)
        fault = None if version in (0, FORMAT) else "An older jotkeep wrote it."
        if version > FORMAT:
            fault = "A newer jotkeep wrote it."
    except sqlite3.Error as error:
        if unreadable := _unreadable(INDEX, error):
            yield unreadable
            return
        fault = "It is damaged."
    if fault is None:
        yield Finding(INDEX, "ok", "It is sound.")
        return
    fix = Fix(f"Deleted {INDEX}, which is built again from the vault.", partial(_delete, path))
    yield Finding(INDEX, "problem", fault, "Delete it: it is built again from the vault.", fix)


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


def _unreadable(name: str, error: sqlite3.Error) -> Finding | None:
    """For the errors that are no sign of damage."""
    code = getattr(error, "sqlite_errorname", "")
    if code.startswith(_PASSING):
        return Finding(name, "note", "It is in use or large, and was not checked.", "Try later.")
    if code.startswith(("SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_PERM")):
        advice = "Check that it is a file that you may read and write."
        return Finding(name, "problem", "It cannot be opened.", advice)
    return None


def _parked(database: sqlite3.Connection) -> Iterator[Finding]:
    rows = database.execute("SELECT received_at FROM inbox WHERE state = 'parked'").fetchall()
    if not rows:
        yield Finding("messages", "ok", "None is parked.")
        return
    latest = max(dt.datetime.fromisoformat(at).astimezone(dt.UTC) for (at,) in rows)
    yield Finding(
        "messages",
        "problem" if dt.datetime.now(dt.UTC) - latest < _PARKED_MATTERS else "note",
        f"{counted(len(rows), 'parked message')} could not be filed, "
        f"the latest on {latest.astimezone():%Y-%m-%d}.",
        "The words are in that day's log. Mend the cause, and press Retry under the bot's notice.",
    )


def _clock(database: sqlite3.Connection) -> Iterator[Finding]:
    marks = dict(database.execute("SELECT name, value FROM marks WHERE name GLOB 'clock:*'"))
    now = dt.datetime.now(dt.UTC)
    if SEEN in marks and (seen := Seen.model_validate_json(marks[SEEN])).last > now + SLACK:
        yield Finding(
            "clock",
            "note" if seen.is_rehearsal and seen.first > now else "problem",
            f"The bot last ran at {seen.last.astimezone():%Y-%m-%d %H:%M}, which by this "
            "machine's clock is still to come.",
            "Check the clock. If it is right, the next start brings reminders and jobs back to it.",
        )
    for setback in setbacks_in.validate_json(marks.get(SETBACKS, "[]"))[-1:]:
        if setback.was > now and abs(now - setback.to) < _PARKED_MATTERS:
            was, to = (f"{at.astimezone():%Y-%m-%d %H:%M}" for at in (setback.was, setback.to))
            text = f"The clock went back from {was} to {to}, and the bot has followed it."
            yield Finding("clock", "note", text, "Check that it is right now.")


def _unfinished(
    database: sqlite3.Connection, settings: Settings, running: bool
) -> Iterator[Finding]:
    async def finish() -> None:
        async with open_writer(settings) as writer:
            await writer.catch_up()

    (count,) = database.execute("SELECT count(*) FROM journal WHERE state = 'planned'").fetchone()
    if count and not running:
        text = f"A crash left {counted(count, 'change')} half written."
        fix = Fix("Finished the change that a crash had cut short.", finish)
        yield Finding(STATE, "problem", text, "The next start finishes it.", fix)
    is_held = database.execute("SELECT 1 FROM marks WHERE name = ?", [HELD_BY_A_MERGE]).fetchall()
    if is_held and not (running or under_way(settings.vault / ".git")):
        text = "What was filed during a merge is uncommitted, and an abort may have taken it away."
        fix = Fix("Wrote and committed what was filed during the merge.", finish)
        yield Finding(STATE, "problem", text, "The next start writes it again.", fix)


def _telegram(database: sqlite3.Connection, settings: Settings) -> Iterator[Finding]:
    if settings.telegram_token is None:
        return
    marks = dict(database.execute("SELECT name, value FROM marks WHERE name GLOB 'telegram:*'"))
    if not (settings.telegram_owner or marks.get(OWNER)):
        advice = "Open the link that `jotkeep run` prints, and press Start."
        yield Finding("telegram", "note", "The bot has no owner yet.", advice)


def _troubles(database: sqlite3.Connection, settings: Settings) -> Iterator[Finding]:
    """Only the bot that listens can see a rival, or that it is blocked or has no room."""
    for platform in settings.platforms:
        mark = {"telegram": PROBLEM, "matrix": matrix.PROBLEM}[platform]
        for (problem,) in database.execute("SELECT value FROM marks WHERE name = ?", [mark]):
            text, _, advice = problem.partition(". ")
            yield Finding(platform, "problem", f"The running bot says: {text}.", advice)
