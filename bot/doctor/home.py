"""The home folder: who can read it, and the room that is left."""

import os
import shlex
import shutil
import stat
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from bot.doctor.finding import Finding, Fix, Ok, Problem
from bot.home import CONFIG, INDEX, LOCKS, STATE, make_home, make_private_folder
from bot.settings import Settings
from heartbeat.clock import SystemClock
from memory.state.database import Database
from memory.vault.folder import Vault
from memory.writer.lock import SharedLock
from memory.writer.writer import Writer

_LEAST_FREE_MB = 200
_PRIVATE = {CONFIG: "your keys", STATE: "your messages", INDEX: "your notes"}


def permissions(home: Path) -> Iterator[Finding]:
    if not os.access(nearest(home), os.W_OK | os.X_OK) or not nearest(home).is_dir():
        advice = "Run jotkeep as the user who owns it, or set JOTKEEP_HOME."
        yield Problem(f"Nothing can be written in {nearest(home)}.", advice)
        return
    for name, holds in _PRIVATE.items():
        file = home / name
        if name == INDEX and not (home.exists() and home.stat().st_mode & 0o077):
            continue  # nobody else can reach it
        if file.is_file() and stat.S_IMODE(file.stat().st_mode) & 0o077:
            yield Problem(
                f"{name} is open to other users, and is where {holds} are kept.",
                f"chmod 600 {shlex.quote(str(file))}",
                Fix(f"Made {name} yours alone.", partial(_make_private, file)),
            )
        elif file.is_file() and name == CONFIG:
            yield Ok(f"Only you can read {name}.")


async def _make_private(file: Path) -> None:
    file.chmod(0o600)


def disk(*folders: Path) -> Iterator[Finding]:
    by_device = {folder.stat().st_dev: folder for folder in map(nearest, reversed(folders))}
    for folder in by_device.values():
        megabytes = shutil.disk_usage(folder).free >> 20
        if megabytes < _LEAST_FREE_MB:
            advice = "Make room. On a full disk reminders ring, but messages wait."
            yield Problem(f"Only {megabytes} MB are free for {folder}.", advice)
        else:
            yield Ok(f"{megabytes / 1024:,.1f} GB are free for {folder}.")


def nearest(folder: Path) -> Path:
    """The folder, or the one that it would be made in."""
    return next(one for one in (folder, *folder.parents) if os.path.exists(one))  # noqa: PTH110


@asynccontextmanager
async def open_state(home: Path) -> AsyncIterator[Database]:
    """Unlike opening the bot, this leaves the vault alone."""
    make_private_folder(home)
    async with Database.open(home / STATE) as database:
        yield database


@asynccontextmanager
async def open_writer(settings: Settings) -> AsyncIterator[Writer]:
    """It shares its lock with a running bot's."""
    make_home(settings.home)
    async with open_state(settings.home) as database:
        lock = SharedLock(settings.home / LOCKS / "writer")
        yield Writer(Vault(settings.vault), database, lock, SystemClock().now)
