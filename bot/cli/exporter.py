"""`jotkeep export`."""

import datetime as dt
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.console import CommandError
from bot.settings import Settings
from bot.wiring import open_bot
from heartbeat.clock import SystemClock
from memory.errors import StorageError
from memory.owner import read_owner
from memory.plurals import counted
from memory.transfer.exporter import write_book, write_markdown, write_zip
from memory.vault.folder import Vault


async def export(
    settings: Settings,
    path: Annotated[
        str | None,
        typer.Argument(
            metavar="[PATH]", help="A file or a folder. Without it, markdown is printed."
        ),
    ] = None,
    as_zip: Annotated[
        bool, typer.Option("--zip", help="Every file as it is. A name in .zip implies it.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that exists.")] = False,
) -> None:
    as_zip = as_zip or (path or "").lower().endswith(".zip")
    if as_zip and path == "-":
        raise CommandError("A zip goes to a file: name one, or leave the - out.", 2)
    vault, clock = Vault(settings.vault), SystemClock()
    try:
        async with open_bot(settings, clock) as bot:
            await bot.writer.catch_up()
    except StorageError as error:  # the notes need no database, and this is when they are wanted
        if not settings.vault.is_dir():
            raise
        print(f"jotkeep: {error}. Exporting the vault as it stands.", file=sys.stderr)
    today = read_owner(vault, settings.defaults).local(clock.now()).date()
    if path in (None, "-") and not as_zip:
        return _print(vault, today)
    target = _target(
        path or ".", f"jotkeep-{today}.{'zip' if as_zip else 'md'}", vault, force=force
    )
    count = write_zip(vault, target) if as_zip else write_markdown(vault, target, today)
    print(f"Wrote {counted(count, 'file' if as_zip else 'note')} to {target}")
    return None


def _target(path: str, dated_name: str, vault: Vault, *, force: bool) -> Path:
    target = Path(os.path.expanduser(path))  # noqa: PTH111 (it never raises)
    try:
        if target.is_dir() or path.endswith("/"):
            target /= dated_name
        real = Path(os.path.realpath(target))
        if real.is_relative_to(vault.root.resolve()):
            raise CommandError(f"{real} is inside the vault. Name a place outside it.", 2)
        if not real.parent.is_dir():
            raise CommandError(f"There is no folder {target.parent}.", 2)
        if real.exists() and not real.is_file():
            raise CommandError(f"{target} is not an ordinary file. For standard output, use -.", 2)
        if real.exists() and not force:
            raise CommandError(f"{target} exists. Add --force to replace it.", 2)
        return real if target.is_symlink() else target
    except OSError as error:
        raise StorageError.of(target, error) from error


def _print(vault: Vault, today: dt.date) -> None:
    try:
        write_book(vault, sys.stdout.buffer, today)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # as after `| head`, which the command line ends on quietly
    except OSError as error:
        raise StorageError.of("standard output", error) from error
