"""The running bot's sign of life, which `jotkeep status --check` reads.

Silence is counted in beats and not by a clock, so the time that a machine sleeps is no stall.
"""

import asyncio
import json
import os
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from bot.home import LOCKS, make_home
from memory.errors import StorageError
from memory.writer.lock import SharedLock

Part = Literal["Polling", "Syncing with Matrix", "The tick"]

RUNNING = "run"  # the lock that `jotkeep run` holds

BEAT_SECONDS = 1.0
LONG_WORK_SECONDS = 30 * 60  # for a pass or a long recording, beside the model's own time limit
_SECOND_LOOK_SECONDS = 1.5
_RECORD_BYTES = 4096


@dataclass
class _Watch:
    silent: float = 0  # seconds since it last did its work
    excused: float = 0  # how many of them are accounted for
    cause: str = ""


_watches: ContextVar[dict[Part, _Watch]] = ContextVar("watches")


def alive(part: Part) -> None:
    """It has done its work once more. From the first call on, it is expected to go on."""
    watch = _watch(part)
    watch.silent, watch.cause = 0, ""


def failing(part: Part, cause: str) -> None:
    _watch(part).cause = cause[:200]


@contextmanager
def excused(part: Part, seconds: float) -> Iterator[None]:
    """Around long work that the part has to wait for."""
    watch = _watch(part)
    watch.excused += seconds
    silent = watch.silent
    try:
        yield
    finally:
        watch.excused -= seconds
        watch.silent = min(silent, watch.silent)


def _watch(part: Part) -> _Watch:
    return _watches.get({}).setdefault(part, _Watch())


def run_lock(home: Path) -> SharedLock:
    """The lock that `jotkeep run` holds. This makes the home, if there is none."""
    make_home(home)
    return SharedLock(home / LOCKS / RUNNING)


async def is_running(home: Path) -> bool:
    """Makes no file, not even the lock's."""
    lock = home / LOCKS / RUNNING
    return os.access(lock, os.W_OK) and await SharedLock(lock).is_held()


@asynccontextmanager
async def beating(home: Path) -> AsyncIterator[None]:
    """For the holder of the run lock. Tasks that are started inside report to this pulse."""
    watches: dict[Part, _Watch] = {}

    async def keep_beating() -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            for watch in watches.values():
                watch.silent += BEAT_SECONDS
            _write(home, watches)

    token = _watches.set(watches)
    _write(home, watches)
    task = asyncio.create_task(keep_beating())
    try:
        yield
    finally:
        task.cancel()
        _watches.reset(token)


def _write(home: Path, watches: dict[Part, _Watch]) -> None:
    parts = {part: asdict(watch) for part, watch in watches.items()}
    record = json.dumps({"at": time.time(), "parts": parts}).encode().ljust(_RECORD_BYTES)
    # In place and at one size: replacing or truncating a file makes some file systems flush it.
    with suppress(OSError):  # the check then finds no sign of life
        descriptor = os.open(_file(home), os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            os.write(descriptor, record)
        finally:
            os.close(descriptor)


def _file(home: Path) -> Path:
    return home / LOCKS / "pulse"


async def find_problem(home: Path, within: float) -> str | None:
    """Why the bot is not well, in one line. One that is starting or waking gets a moment."""
    deadline = time.monotonic() + _SECOND_LOOK_SECONDS
    while (problem := await _look(home, within)) and time.monotonic() < deadline:
        await asyncio.sleep(0.1)
    return problem


async def _look(home: Path, within: float) -> str | None:
    try:
        if not ((home / LOCKS).is_dir() and await run_lock(home).is_held()):
            return f"No bot is running on {home}."
        record = json.loads(_file(home).read_bytes())
    except (FileNotFoundError, ValueError):
        return "The bot gives no sign of life. Is its disk full?"
    except OSError as error:
        raise StorageError.of(home, error) from error
    if (age := abs(time.time() - record["at"])) > within:
        return f"The bot is frozen: it has given no sign of life for {age:.0f} seconds."
    for part, fields in record["parts"].items():
        watch = _Watch(**fields)
        if watch.silent - watch.excused > within:
            return f"{part} has stalled for {watch.silent:.0f} seconds. {watch.cause}".strip()
    return None
