"""The command line. Exit status: 0 fine, 1 failed, 2 wrong usage or settings."""

import asyncio
import io
import logging
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from bot.settings import Settings

app = typer.Typer(
    help="A second memory that you text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

AsJson = Annotated[bool, typer.Option("--json", help="Read and write JSON Lines.")]
# A message may start with a dash, as a bullet does.
_TAKES_ANY_TEXT = {"ignore_unknown_options": True}


@app.command()
def run() -> None:
    """Run the bot: on Telegram when a token is set, else in this terminal."""
    from bot.commands.run import run

    _execute(run)


@app.command()
def chat(
    as_json: AsJson = False,
    clock: Annotated[
        str | None, typer.Option(metavar="TIME", help="Rehearse, with the clock standing at TIME.")
    ] = None,
) -> None:
    """Talk to the bot on standard input and output."""
    from bot.commands.chat import chat

    _execute(lambda settings: chat(settings, as_json=as_json, start=clock))


@app.command(context_settings=_TAKES_ANY_TEXT)
def say(text: Annotated[list[str], typer.Argument(help="The message, or - to read it.")]) -> None:
    """Send one message. Works while `run` is going."""
    from bot.commands.chat import say

    _execute(lambda settings: say(settings, " ".join(text)))


@app.command(context_settings=_TAKES_ANY_TEXT)
def parse(
    text: Annotated[list[str] | None, typer.Argument(help="Without it, lines are read.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show how a message is understood. Changes nothing."""
    from bot.commands.parse import parse

    _execute(lambda settings: parse(settings, " ".join(text) if text else None, as_json=as_json))


@app.command()
def index() -> None:
    """Bring the search index fully up to date."""
    from bot.commands.search import index

    _execute(index)


@app.command(context_settings=_TAKES_ANY_TEXT)
def search(
    query: Annotated[list[str] | None, typer.Argument(help="Without it, lines are read.")] = None,
    most: Annotated[int, typer.Option("-k", min=1, max=1000, help="How many hits.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Search the vault."""
    from bot.commands.search import search

    text = " ".join(query) if query else None
    _execute(lambda settings: search(settings, text, most=most, as_json=as_json))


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

    _execute(lambda settings: dream(settings, curator, as_json=as_json))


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

    _execute(lambda settings: voice(settings, paths or [], me or []))


@app.command()
def status(as_json: AsJson = False) -> None:
    """Show what is stored, what is waiting and what has been spent."""
    from bot.commands.status import status

    _execute(lambda settings: status(settings, as_json=as_json))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal without emoji must not end a turn
    app()


def _execute(command: Callable[["Settings"], Coroutine[None, None, None]]) -> None:
    from bot.channels.channel import ChannelError
    from bot.commands.failure import CommandError
    from bot.settings import SettingsError, load_settings
    from memory.errors import StorageError

    try:
        settings = load_settings()
        _start_logging(settings.without_secrets)
        asyncio.run(command(settings))
    except CommandError as error:
        _fail(error, error.status)
    except (SettingsError, ChannelError) as error:
        _fail(error, 2)
    except StorageError as error:
        _fail(error, 1)


def _fail(error: Exception, status: int) -> None:
    print(f"jotkeep: {error}", file=sys.stderr)
    raise typer.Exit(status)


def _start_logging(without_secrets: Callable[[str], str]) -> None:
    class Discreet(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return without_secrets(super().format(record))

    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # It reports each tick that a sleeping laptop missed, which is what ticking is there for.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
