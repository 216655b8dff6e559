"""The commands for whoever keeps the bot running."""

import os
import signal
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.app import AsJson, app, execute


@app.callback()
def _before_any_command(context: typer.Context) -> None:
    if context.invoked_subcommand in ("run", "mcp"):
        # While it is still loading there is nothing to finish, and being stopped is no failure.
        signal.signal(signal.SIGTERM, lambda *_: os._exit(0))


@app.command()
def status(
    as_json: AsJson = False,
    check: Annotated[
        bool, typer.Option("--check", help="Only fail if no bot is running, or it has stalled.")
    ] = False,
    within: Annotated[
        int,
        typer.Option(metavar="SECONDS", min=2, help="For --check: the silence that is a stall."),
    ] = 120,
) -> None:
    """Show what is stored, what is waiting and what has been spent."""
    if check:
        from bot.commands import check as checking

        execute(lambda settings: checking.check(settings, within=within, as_json=as_json))
    else:
        from bot.commands.status import status

        execute(lambda settings: status(settings, as_json=as_json))


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new .tar.gz, or - for standard output.")],
) -> None:
    """Save the vault, its history, the state and the settings. Works while `run` is going."""
    from bot.commands.transfer.backup import backup

    execute(lambda settings: backup(settings, file))


@app.command()
def restore(
    file: Annotated[
        Path, typer.Argument(help="What `backup` wrote, or - for standard input.", readable=False)
    ],
) -> None:
    """Unpack a backup into an empty home. Overwrites nothing."""
    from bot.commands.transfer.backup import restore

    execute(lambda settings: restore(settings, file))
