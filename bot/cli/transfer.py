"""The commands that carry notes in and out."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.app import AsJson, app, execute


@app.command("import")
def import_folder(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A folder of markdown. It is only read.")
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the plan.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write the plan as JSON.")] = False,
) -> None:
    """Copy a folder of notes into the vault. Safe to repeat."""
    from bot.commands.transfer.importer import import_folder

    execute(lambda settings: import_folder(settings, folder, dry_run=dry_run, as_json=as_json))


@app.command()
def export(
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
    """Write all knowledge as one markdown file, or the vault as a zip."""
    from bot.commands.transfer.exporter import export

    execute(lambda settings: export(settings, path, as_zip=as_zip, force=force))


@app.command()
def compact() -> None:
    """Run the daily cycle now: sum up the days, and archive old logs."""
    from bot.commands.transfer.compact import compact

    execute(compact)


@app.command()
def sync(as_json: AsJson = False) -> None:
    """Pull from JOTKEEP_REMOTE, merge and push. Works while `run` is going."""
    from bot.commands.transfer.sync import sync

    execute(lambda settings: sync(settings, as_json=as_json))
