"""`jotkeep chat` and `jotkeep say`."""

import datetime as dt
import signal
import sys
from functools import partial
from typing import Annotated

import typer

from bot.channel import BadInputError, WaitingError
from bot.channels.matrix import marks as matrix
from bot.channels.telegram import marks as telegram
from bot.channels.terminal.chat import Chat, show
from bot.channels.terminal.lines import answer_json_lines, instant_of, read_moment
from bot.channels.terminal.script import ChatLine, answer_line
from bot.channels.terminal.session import Session
from bot.cli import AsJson
from bot.console import CommandError
from bot.process import stop_on
from bot.settings import Settings
from bot.wiring import open_bot
from heartbeat.clock import Clock, StandingClock, SystemClock
from memory.errors import StorageError
from memory.owner import read_owner
from memory.vault.folder import Vault
from memory.vault.markdown.encoding import read_text


async def chat(
    settings: Settings,
    as_json: AsJson = False,
    start: Annotated[
        str | None,
        typer.Option("--clock", metavar="TIME", help="Rehearse, with the clock standing at TIME."),
    ] = None,
) -> None:
    clock: Clock = SystemClock() if start is None else StandingClock(_instant(settings, start))
    async with open_bot(settings, clock) as bot:
        for platform, owner in (("Telegram", telegram.OWNER), ("Matrix", matrix.OWNER)):
            if start is not None and await bot.marks.get(owner):
                raise CommandError(
                    f"This home is paired with {platform}, and a rehearsal would ring its real "
                    "reminders. Set JOTKEEP_HOME to another folder.",
                    status=2,
                )
        bot.load_encoders()
        session = Session(bot, always_ticks=start is not None)
        if as_json:
            await answer_json_lines(
                ChatLine, partial(answer_line, session), stop_on(signal.SIGTERM)
            )
        else:
            await Chat(session).hold()


async def say(
    settings: Settings,
    text: Annotated[list[str], typer.Argument(help="The message, or - to read it.")],
) -> None:
    message = read_text(sys.stdin.buffer.read()) if text == ["-"] else " ".join(text)
    try:
        async with open_bot(settings) as bot:
            bot.load_encoders()
            session = Session(bot)
            stop_on(signal.SIGTERM)  # all that is left to do is this turn, which is finished
            outcome = await session.say(message)
    except BadInputError as error:
        raise CommandError(str(error), status=2) from error
    except WaitingError as error:
        raise CommandError(str(error)) from error
    except StorageError as error:
        raise CommandError(f"That was not saved: {error}.") from error
    for outgoing in session.take_unread():
        show(outgoing, numbered=False)
    if outcome.parked:
        raise CommandError("The message was not filed.")


def _instant(settings: Settings, typed: str) -> dt.datetime:
    try:
        moment = read_moment(typed)
    except ValueError as error:
        raise CommandError(f"--clock: {error}", status=2) from None
    owner = read_owner(Vault(settings.vault), settings.defaults)
    return instant_of(moment, owner, near=moment.replace(tzinfo=dt.UTC))
