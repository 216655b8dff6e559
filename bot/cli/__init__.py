"""The command line. Exit status: 0 fine, 1 failed, 2 wrong usage or settings.

A command is a function in this folder, whose parameters are its options. Its module is imported
only when it is run, which keeps start-up short.
"""

import asyncio
import inspect
import io
import logging
import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot.console import CommandError

# The module and function of each, and its line in --help.
COMMANDS = {
    "run": (
        "run.run",
        "Run the bot: on Telegram and Matrix where they are set up, else in this terminal.",
    ),
    "chat": ("chat.chat", "Talk to the bot on standard input and output."),
    "say": ("chat.say", "Send one message. Works while `run` is going."),
    "parse": ("parse.parse", "Show how a message is understood. Changes nothing."),
    "mcp": (
        "mcp.mcp",
        "Serve the memory to a coding agent, over MCP on standard input and output.",
    ),
    "setup": (
        "setup.setup",
        "Set up Telegram, a model, mail and calendars: by questions, or by flags.\n\n"
        "A SECRET may be given as env:NAME, file:PATH or - (a pipe), which keeps it out of `ps`.",
    ),
    "doctor": (
        "doctor.doctor",
        "Check the settings, connections, databases and vault, and say how to mend them.",
    ),
    "status": ("status.status", "Show what is stored, what is waiting and what has been spent."),
    "backup": (
        "backup.backup",
        "Save the vault, its history, the state and the settings. Works while `run` is going.",
    ),
    "restore": ("backup.restore", "Unpack a backup into an empty home. Overwrites nothing."),
    "index": ("search.index", "Bring the search index fully up to date."),
    "search": ("search.search", "Search the vault."),
    "dream": ("dream.dream", "Run a curator and print what it proposes. Applies nothing."),
    "voice": ("voice.voice", "Measure how you write, so that drafts sound like you."),
    "import": ("importer.import_folder", "Copy a folder of notes into the vault. Safe to repeat."),
    "export": (
        "exporter.export",
        "Write all knowledge as one markdown file, or the vault as a zip.",
    ),
    "compact": (
        "compact.compact",
        "Run the daily cycle now: sum up the days, and archive old logs.",
    ),
    "sync": ("sync.sync", "Pull from JOTKEEP_REMOTE, merge and push. Works while `run` is going."),
    "update": (
        "update.update",
        "Bring shipped skills and templates up to date. What you have edited stays.",
    ),
}
_TAKE_ANY_TEXT = ("say", "parse", "search")  # a message may start with a dash, as a bullet does

AsJson = Annotated[bool, typer.Option("--json", help="Read and write JSON Lines.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show the plan.")]
TextOrLines = Annotated[list[str] | None, typer.Argument(help="Without it, lines are read.")]


class _LazyCommands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _listed, rest = super().resolve_command(ctx, args)
        return name, name and _load(name), rest


app = typer.Typer(
    cls=_LazyCommands,
    help="A second memory that you text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _name, (_, _purpose) in COMMANDS.items():
    app.command(_name, help=_purpose)(lambda: None)  # enough to list it


def main() -> None:
    os.umask(0o077)  # all that it makes, and that its git makes, is the owner's alone
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal without emoji must not end a turn
    app()


def _load(name: str) -> object:
    if name in ("run", "mcp"):
        # While it is still loading there is nothing to finish, and being stopped is no failure.
        signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    place, purpose = COMMANDS[name]
    module, function = place.split(".")
    work = getattr(import_module(f"bot.cli.{module}"), function)

    def command(**options: object) -> None:
        _execute(work, options)

    # Typer reads the options from the signature, and the settings are not one of them.
    options = [one for one in inspect.signature(work).parameters.values() if one.name != "settings"]
    command.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
    command.__annotations__ = {one.name: one.annotation for one in options}
    alone = typer.Typer(add_completion=False)
    parsing = {"ignore_unknown_options": name in _TAKE_ANY_TEXT}
    alone.command(name, help=purpose, context_settings=parsing)(command)
    return typer.main.get_command(alone)


def _execute(work: Callable[..., object], options: dict[str, object]) -> None:
    """`setup` and `doctor` take no settings, since they must run when those do not load."""
    from bot.channel import ChannelError
    from bot.settings import SettingsError, load_settings
    from memory.errors import StorageError

    try:
        if "settings" in inspect.signature(work).parameters:
            options["settings"] = settings = load_settings()
            _start_logging(settings.without_secrets)
        else:
            logging.disable()  # there is no telling which words are secrets
        if inspect.iscoroutine(running := work(**options)):
            asyncio.run(running)
    except (CommandError, SettingsError, ChannelError, StorageError) as error:
        print(f"jotkeep: {error}", file=sys.stderr)
        usual = 1 if isinstance(error, StorageError) else 2
        raise typer.Exit(error.status if isinstance(error, CommandError) else usual) from None
    finally:
        logging.disable(logging.NOTSET)


def _start_logging(without_secrets: Callable[[str], str]) -> None:
    class Discreet(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return without_secrets(super().format(record))

    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # It reports each tick that a sleeping laptop missed, which is what ticking is there for.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
