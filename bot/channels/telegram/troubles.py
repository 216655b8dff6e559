"""What can go wrong with Telegram, in plain words. A server's own words are never shown."""

import datetime as dt
from functools import partial

from telegram.error import BadRequest, Conflict, Forbidden, RetryAfter, TimedOut

from bot.channels.health import Trouble
from memory.errors import StorageError

_passing = partial(Trouble, recovery="Telegram is working again.")

UNREACHABLE = _passing("Telegram cannot be reached. Trying again until it can.")
STALLED = _passing("Telegram has stopped answering. Reconnecting.")
RATE_LIMITED = _passing("Telegram asks the bot to slow down. Waiting as long as it says.")
REFUSED = _passing("Telegram, or a proxy on the way, refuses the bot's requests. Trying again.")
RIVAL = Trouble(
    "Another program is polling Telegram with this bot's token and may take its messages."
    " Stop that program, or give this one a bot of its own.",
    "The other program has stopped polling Telegram.",
)
WEBHOOK = _passing(
    "A webhook was taking this bot's Telegram messages. Removing it, and keeping those that wait."
)
BLOCKED = Trouble(
    "The owner has blocked the bot in Telegram. Its messages wait until it is unblocked.",
    "The bot can write to its owner again.",
)
NO_CHAT = Trouble(
    "The bot cannot write to its owner yet. Open it in Telegram and press Start;"
    " if TELEGRAM_OWNER_ID is set, check it.",
    BLOCKED.recovery,
)


def diagnose(error: Exception) -> Trouble:
    said = str(error).lower()
    match error:
        case RetryAfter():
            return RATE_LIMITED
        case Conflict():
            return WEBHOOK if "webhook" in said else RIVAL
        case Forbidden() if "blocked by the user" in said:
            return BLOCKED
        case Forbidden() | BadRequest() if "chat not found" in said or "initiate" in said:
            return NO_CHAT
        case Forbidden() | BadRequest():
            return REFUSED
        case TimedOut() | TimeoutError():
            return STALLED
    return UNREACHABLE


def not_storing(error: StorageError) -> Trouble:
    return Trouble(
        f"Messages cannot be stored ({error}). Telegram keeps them for 24 hours.",
        "Messages are being stored again.",
    )


def wait_asked(error: Exception) -> float | None:
    """The seconds that Telegram named in a 429."""
    if not isinstance(error, RetryAfter):
        return None
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, dt.timedelta) else float(wait)
