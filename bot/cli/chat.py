"""The commands that hold a conversation, or a part of one."""

from typing import Annotated

import typer

from bot.cli.app import TAKES_ANY_TEXT, AsJson, app, execute


@app.command()
def run() -> None:
    """Run the bot: on Telegram and Matrix where they are set up, else in this terminal."""
    from bot.commands.run import run

    execute(run)


@app.command()
def chat(
    as_json: AsJson = False,
    clock: Annotated[
        str | None, typer.Option(metavar="TIME", help="Rehearse, with the clock standing at TIME.")
    ] = None,
) -> None:
    """Talk to the bot on standard input and output."""
    from bot.commands.chat import chat

    execute(lambda settings: chat(settings, as_json=as_json, start=clock))


@app.command(context_settings=TAKES_ANY_TEXT)
def say(text: Annotated[list[str], typer.Argument(help="The message, or - to read it.")]) -> None:
    """Send one message. Works while `run` is going."""
    from bot.commands.chat import say

    execute(lambda settings: say(settings, " ".join(text)))


@app.command(context_settings=TAKES_ANY_TEXT)
def parse(
    text: Annotated[list[str] | None, typer.Argument(help="Without it, lines are read.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show how a message is understood. Changes nothing."""
    from bot.commands.parse import parse

    execute(lambda settings: parse(settings, " ".join(text) if text else None, as_json=as_json))


@app.command()
def mcp() -> None:
    """Serve the memory to a coding agent, over MCP on standard input and output."""
    from bot.commands.mcp import mcp

    execute(mcp)
