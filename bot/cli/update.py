"""The command that brings shipped skills and templates up to date."""

from typing import Annotated

import typer

from bot.cli.app import app, execute


@app.command()
def update(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the plan.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Bring shipped skills and templates up to date. What you have edited stays."""
    from bot.commands.update import update

    execute(lambda settings: update(settings, dry_run=dry_run, asks=not yes))
