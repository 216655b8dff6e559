"""The commands that study what is stored."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.app import TAKES_ANY_TEXT, AsJson, app, execute


@app.command()
def index() -> None:
    """Bring the search index fully up to date."""
    from bot.commands.search import index

    execute(index)


@app.command(context_settings=TAKES_ANY_TEXT)
def search(
    query: Annotated[list[str] | None, typer.Argument(help="Without it, lines are read.")] = None,
    most: Annotated[int, typer.Option("-k", min=1, max=1000, help="How many hits.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Search the vault."""
    from bot.commands.search import search

    text = " ".join(query) if query else None
    execute(lambda settings: search(settings, text, most=most, as_json=as_json))


@app.command()
def dream(
    curator: Annotated[
        Literal["rot", "lint"],
        typer.Argument(help="rot: notes against the news. lint: against each other."),
    ],
    as_json: AsJson = False,
) -> None:
    """Run a curator and print what it proposes. Applies nothing."""
    from bot.commands.dream import dream

    execute(lambda settings: dream(settings, curator, as_json=as_json))


@app.command()
def voice(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="An mbox, .eml files, Telegram's result.json, or folders of them. "
            "Without one, the Sent folder is read.",
        ),
    ] = None,
    me: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS_OR_NAME", help="Who you are there. May be repeated."),
    ] = None,
) -> None:
    """Measure how you write, so that drafts sound like you."""
    from bot.commands.voice import voice

    execute(lambda settings: voice(settings, paths or [], me or []))
