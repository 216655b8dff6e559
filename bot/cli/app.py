"""What every command shares. Each imports its work when it runs, which keeps start-up short."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Annotated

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
TAKES_ANY_TEXT = {"ignore_unknown_options": True}


@app.callback()
def _before_any_command() -> None:
    os.umask(0o077)  # all that it makes, and that its git makes, is the owner's alone


def execute(command: Callable[["Settings"], Coroutine[None, None, None]]) -> None:
    from bot.channel import ChannelError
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
