"""`jotkeep parse`: how a message is understood. It changes nothing."""

from collections.abc import Sequence
from functools import partial

from pydantic import BaseModel

from bot.channel import Terminal
from bot.channels.terminal.lines import (
    Json,
    Moment,
    Text,
    answer_json_lines,
    instant_of,
    intent_json,
    standard_input,
    write_json,
)
from bot.cli import AsJson, TextOrLines
from bot.settings import Settings
from bot.wiring import Bot, open_bot
from handlers.capture.attachments import kept_unread
from handlers.conversation.buttons import Operation
from handlers.conversation.incoming import Message
from handlers.conversation.offers import Conversation
from handlers.planner import read
from memory.rules.enforcement import Ruled
from mind.plan import Note


class ParseLine(BaseModel):
    text: Text
    at: Moment | None = None


async def parse(settings: Settings, text: TextOrLines = None, as_json: AsJson = False) -> None:
    async with open_bot(settings) as bot:
        bot.encoder.load()
        if text:
            (write_json if as_json else _show)(await _parsed(bot, ParseLine(text=" ".join(text))))
        elif as_json:
            await answer_json_lines(ParseLine, partial(_parsed, bot))
        else:
            async for line in standard_input():
                _show(await _parsed(bot, ParseLine(text=line)))


async def _parsed(bot: Bot, line: ParseLine) -> Json:
    owner, now = bot.owner, bot.clock.now()
    text = bot.secrets.hidden(bot.settings.without_secrets(line.text), keep=False)
    sent_at = instant_of(line.at, owner, now) if line.at else now
    message = Message(sent_at=sent_at, text=text)
    talk = Conversation(await bot.offers.recent(Terminal.name))
    reading = await read(message, talk, bot.dependencies)
    trouble = {"trouble": reading.trouble.value} if reading.trouble else {}
    plan = kept_unread(message, reading.plan) or reading.plan
    things = [_thing(one, reading.ruled) for one in plan]
    # A meeting's heading is no thing of its own: each thing under it names the meeting.
    if things[1:] and isinstance(heading := plan[0], Note) and heading.meeting:
        things = [one | {"meeting": heading.text} for one in things[1:]]
    return {"intents": things, **trouble}


def _thing(operation: Operation, bound: Sequence[Ruled]) -> Json:
    rules = [rule.text for one in bound if one.intent == operation for rule in one.rules]
    return intent_json(operation) | ({"rules": rules} if rules else {})


def _show(parsed: Json) -> None:
    for intent in parsed["intents"]:
        kind, text = intent.pop("kind"), " ".join(intent.pop("text").split())
        print(
            f"{kind:<9}{text}", *(f"{name}: {value}" for name, value in intent.items()), sep=" · "
        )
    if "trouble" in parsed:
        print(f"(read by the built-in rules: {parsed['trouble']})")
