"""`jotkeep chat --json`: the same chat, for programs."""

import datetime as dt
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, model_validator

from bot.channel import BadInputError, Outgoing, message_id
from bot.channels.terminal.lines import Json, Moment, Text, instant_of, intent_json
from bot.channels.terminal.session import Session
from bot.worker.queue import Outcome
from heartbeat.clock import StandingClock
from memory.errors import StorageError


class ChatLine(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Text | None = None
    reply_to: Text | None = None
    file: Path | None = None
    id: Text | None = None  # the caller's own name for this message
    edit: Text | None = None  # the `id` of the message that this replaces
    press: Text | None = None
    message: Text | None = None
    at: Moment | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        says = self.text is not None or self.file is not None
        if says and self.press is not None:
            raise ValueError("A line either says something or presses a button, not both.")
        if not (says or self.press or self.at):
            raise ValueError("A line needs text, file, press or at.")
        return self


async def answer_line(session: Session, line: ChatLine) -> Json:
    try:
        await session.tick()
    except StorageError:
        if line.text is None and line.file is None:
            raise  # a message is taken in all the same, and its answer says what is wrong
    if line.at:
        await _move_clock(session, line.at)
    outcome = Outcome(0)
    if line.press:
        outcome = await session.press(line.press, line.message)
    elif line.text is not None or line.file:
        outcome = await session.say(
            line.text or "",
            reply_to=line.reply_to,
            file=line.file,
            name=line.edit or line.id,
            edited=line.edit is not None,
        )
    return {
        "messages": [_message_json(outgoing) for outgoing in session.take_unread()],
        "intents": [intent_json(intent, path) for intent, path in outcome.followed],
        "model_calls": outcome.model_calls,
    }


async def _move_clock(session: Session, at: dt.datetime) -> None:
    bot = session.bot
    if not isinstance(bot.clock, StandingClock):
        raise BadInputError("“at” needs a rehearsal: start with --clock.")
    instant = instant_of(at, bot.owner, bot.clock.now())
    if instant < bot.clock.now():
        raise BadInputError(f"The clock stands at {bot.now:%Y-%m-%dT%H:%M} and cannot go back.")
    await session.advance(bot.clock, instant)


def _message_json(outgoing: Outgoing) -> Json:
    return {
        "id": message_id(outgoing.message),
        "kind": outgoing.kind,
        "at": f"{outgoing.at:%Y-%m-%dT%H:%M}",
        "text": outgoing.plain,
        "buttons": [label for row in outgoing.buttons for label in row],
        **({"file": str(outgoing.file)} if outgoing.file else {}),
    }
