"""`jotkeep backup` and `jotkeep restore`."""

import asyncio
import gzip
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Annotated

import typer

from bot.backup.restore import in_the_way, unpack, unused_files
from bot.backup.snapshot import BackupError, pack
from bot.console import CommandError
from bot.home import LOCKS, STATE, private_file
from bot.pulse import run_lock
from bot.settings import Settings
from memory.errors import StorageError
from memory.writer.lock import SharedLock

_STREAM = Path("-")


async def backup(
    settings: Settings,
    file: Annotated[Path, typer.Argument(help="A new .tar.gz, or - for standard output.")],
) -> None:
    home, vault = settings.home, settings.vault
    with _explained("Nothing was saved", file):
        if not ((home / STATE).is_file() and vault.is_dir()):
            missing, name = (vault, "VAULT") if (home / STATE).is_file() else (home / STATE, "HOME")
            raise BackupError(f"There is no {missing}. Is JOTKEEP_{name} right?")
        with _new_file(file, vault) as output, tempfile.TemporaryFile(dir=home) as tar:
            async with SharedLock(home / LOCKS / "writer"):
                remarks = await asyncio.to_thread(pack, home, vault, tar)
            # Compressing is the slow part, and the bot need not wait for it.
            tar.seek(0)
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=output) as compressed:
                shutil.copyfileobj(tar, compressed)
            output.flush()
    for remark in remarks:
        print(remark, file=sys.stderr)
    if file != _STREAM:
        print(f"Saved {file}. It holds your notes and any secrets in config.toml: keep it private.")


@contextmanager
def _new_file(file: Path, vault: Path) -> Iterator[IO[bytes]]:
    if file == _STREAM:
        if sys.stdout.isatty():
            raise BackupError("Standard output is a terminal. Send it to a file or a program.")
        # Not sys.stdout's own buffer, which would fail once more when Python exits.
        with os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as output:
            yield output
        return
    if os.path.lexists(file):
        raise BackupError(f"{file} exists already. Name a new file.")
    if not file.parent.is_dir():
        raise BackupError(f"There is no folder {file.parent}.")
    if file.resolve().is_relative_to(vault.resolve()):
        raise BackupError(f"{file} is inside the vault, where no secret belongs.")
    if not os.access(file.parent, os.W_OK):
        raise BackupError(f"You may not write in {file.parent.absolute()}.")
    with private_file(file) as output:
        yield output


async def restore(
    settings: Settings,
    file: Annotated[
        Path, typer.Argument(help="What `backup` wrote, or - for standard input.", readable=False)
    ],
) -> None:
    """The vault goes where this machine's settings say, and never where the archive does."""
    home, vault = settings.home, settings.vault
    with (
        _explained("Nothing was restored", file),
        nullcontext(sys.stdin.buffer) if file == _STREAM else file.open("rb") as source,
    ):
        if source.isatty():
            raise BackupError("Standard input is a terminal. Give it the backup with <.")
        if home.resolve().is_relative_to(vault.resolve()):
            raise BackupError("The home is inside the vault. Restore them to separate folders.")
        lock = run_lock(home)
        if not await lock.acquire(wait=False):
            raise BackupError(f"jotkeep is running on {home}. Stop it first.")
        try:
            unused = unused_files(home, vault)
            if taken := in_the_way(home, vault, unused):
                raise BackupError(
                    f"{taken} is in the way. Move the old home and vault aside, or set "
                    "JOTKEEP_HOME and JOTKEEP_VAULT to new folders."
                )
            manifest = unpack(source, home, vault, unused)
        finally:
            lock.release()
    print(f"Restored the home to {home} and the vault to {vault}.")
    if manifest.vault != str(vault.resolve()):
        print(f"When the backup was made, the vault was at {manifest.vault!r}.")


@contextmanager
def _explained(outcome: str, file: Path) -> Iterator[None]:
    try:
        yield
    except BackupError as error:
        raise CommandError(f"{outcome}. {error}") from error
    except OSError as error:
        cause = StorageError.of(
            error.filename or ("the stream" if file == _STREAM else file), error
        )
        raise CommandError(f"{outcome}. {cause}.") from error
