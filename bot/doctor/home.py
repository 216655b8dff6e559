"""The home folder: who can read it, and the room that is left."""

import os
import shlex
import shutil
import stat
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from bot.doctor.finding import Finding, Fix
from bot.home import CONFIG
from bot.pulse import RUNNING
from bot.settings import Settings
from heartbeat.clock import SystemClock
from memory.state.database import Database
from memory.vault.folder import Vault
from memory.writer.lock import SharedLock
from memory.writer.writer import Writer

STATE, INDEX = "state.db", "index.db"
_LEAST_FREE_MB = 200
_PRIVATE = {CONFIG: "your keys", STATE: "your messages", INDEX: "your notes"}


def permissions(home: Path) -> Iterator[Finding]:
    finding = partial(Finding, "permissions")
    if not os.access(nearest(home), os.W_OK | os.X_OK) or not nearest(home).is_dir():
        advice = "Run jotkeep as the user who owns it, or set JOTKEEP_HOME."
        yield finding("problem", f"Nothing can be written in {nearest(home)}.", advice)
        return
    for name, holds in _PRIVATE.items():
        file = home / name
        if name == INDEX and not (home.exists() and home.stat().st_mode & 0o077):
            continue  # nobody else can reach it
        if file.is_file() and stat.S_IMODE(file.stat().st_mode) & 0o077:
            yield finding(
                "problem",
                f"{name} is open to other users, and is where {holds} are kept.",
                f"chmod 600 {shlex.quote(str(file))}",
                Fix(f"Made {name} yours alone.", partial(_make_private, file)),
            )
        elif file.is_file() and name == CONFIG:
            yield finding("ok", f"Only you can read {name}.")


async def _make_private(file: Path) -> None:
    file.chmod(0o600)


def disk(*folders: Path) -> Iterator[Finding]:
    by_device = {folder.stat().st_dev: folder for folder in map(nearest, reversed(folders))}
    for folder in by_device.values():
        megabytes = shutil.disk_usage(folder).free >> 20
        if megabytes < _LEAST_FREE_MB:
            advice = "Make room. On a full disk reminders ring, but messages wait."
            yield Finding("disk", "problem", f"Only {megabytes} MB are free for {folder}.", advice)
        else:
            yield Finding("disk", "ok", f"{megabytes / 1024:,.1f} GB are free for {folder}.")


def nearest(folder: Path) -> Path:
    """The folder, or the one that it would be made in."""
    return next(one for one in (folder, *folder.parents) if os.path.exists(one))  # noqa: PTH110


async def is_running(home: Path) -> bool:
    if not os.access(home / "locks", os.X_OK):
        return False
    lock = home / "locks" / RUNNING
    # Asking would make the file.
    return os.access(lock, os.W_OK) and await SharedLock(lock).is_held()


@asynccontextmanager
async def open_state(home: Path) -> AsyncIterator[Database]:
    """Unlike opening the bot, this leaves the vault alone."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    async with Database.open(home / STATE) as database:
        yield database


@asynccontextmanager
async def open_writer(settings: Settings) -> AsyncIterator[Writer]:
    """It shares its lock with a running bot's."""
    async with open_state(settings.home) as database:
        (settings.home / "locks").mkdir(mode=0o700, exist_ok=True)
        lock = SharedLock(settings.home / "locks/writer")
        yield Writer(Vault(settings.vault), database, lock, SystemClock().now)
