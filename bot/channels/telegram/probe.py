"""Asking Telegram about a token. It never polls, which would take a running bot's messages."""

from dataclasses import dataclass

from telegram.error import InvalidToken, TelegramError

from bot.channels.telegram.api import Api
from bot.channels.telegram.timings import Timings


class UnreachableError(Exception):
    """Nothing that speaks the Bot API answered."""


@dataclass(frozen=True)
class Identity:
    username: str
    has_webhook: bool


async def identify(token: str, url: str | None) -> Identity:
    """Raises ChannelError for a wrong setting, and UnreachableError."""
    api = Api(token, url, Timings())
    try:
        return Identity(await api.username(), await _has_webhook(api))
    except (TelegramError, KeyError, TypeError, AttributeError):  # these, for another API's JSON
        raise UnreachableError from None
    finally:
        await api.close()


async def _has_webhook(api: Api) -> bool:
    try:
        return bool((await api.bot.get_webhook_info()).url)
    except InvalidToken:  # a 404: a proxy may pass on only the methods that a bot needs
        return False
