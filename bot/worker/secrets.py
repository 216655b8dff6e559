"""Putting a message's secrets away before anything reads it."""

from typing import TypeVar

from bot.wiring import Bot
from handlers.conversation.errands import AgentCall
from handlers.conversation.incoming import Message

Worded = TypeVar("Worded", Message, AgentCall)

_WORDS = ("text", "quoted", "caption", "details", "said", "did", "reason")  # and no ids


def without_secrets(incoming: Worded, bot: Bot, earlier: str = "", *, keep: bool = True) -> Worded:
    """The bot's own credentials are struck. `earlier` is the message that this one may complete."""

    def clean(name: str, value: object) -> object:
        if isinstance(value, dict):
            return {field: clean(field, part) for field, part in value.items()}
        if isinstance(value, tuple):
            return tuple(clean(name, part) for part in value)
        if type(value) is not str:
            return value
        text = bot.settings.without_secrets(value)
        if name not in _WORDS:
            return text
        # What is replied to is not filed, so its secrets need no place of their own.
        if name == "quoted" or not keep:
            return bot.secrets.masked(text)
        return bot.secrets.hidden(text, earlier)

    return incoming.model_validate(clean("", incoming.model_dump()))
