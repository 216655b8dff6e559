"""The connection to the Bot API, the ids of its messages, and what its errors mean."""

import asyncio
import datetime as dt
import logging
import re
import warnings
from collections.abc import Coroutine
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from telegram import Bot, File
from telegram.error import (
    BadRequest,
    Conflict,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
    TimedOut,
)
from telegram.request import HTTPXRequest

from bot.channel import ChannelError
from bot.channels.health import (
    CAN_WRITE,
    RATE_LIMITED,
    REFUSED,
    RIVAL,
    STALLED,
    UNREACHABLE,
    Trouble,
)
from bot.channels.text import Json
from bot.channels.timings import Timings
from handlers.conversation.incoming import MAX_FILE_BYTES, NotFetched, Tap

_TELEGRAM = "https://api.telegram.org"
# Named on every poll, or Telegram keeps whatever the token's last user asked for.
_WANTED_UPDATES = ("message", "edited_message", "callback_query")
# The token is part of every URL, and the libraries log URLs.
# A filter sees only the records of its own logger, not those of the logger's children.
_LOGGERS = (
    "httpx",
    "httpcore.connection",
    "httpcore.http11",
    "httpcore.proxy",
    "telegram.Bot",
)

WEBHOOK = Trouble(
    "A webhook was taking this bot's Telegram messages. Removing it, and keeping those that wait."
)
BLOCKED = Trouble(
    "The owner has blocked the bot in Telegram. Its messages wait until it is unblocked.", CAN_WRITE
)
NO_CHAT = Trouble(
    "The bot cannot write to its owner yet. Open it in Telegram and press Start;"
    " if TELEGRAM_OWNER_ID is set, check it.",
    CAN_WRITE,
)


@dataclass(frozen=True)
class Ids:
    """Each bot numbers from scratch, so one bot's numbers must never pass for another's."""

    bot: str

    def platform_id(self, message_id: int) -> str:
        return f"{self.bot}:{message_id}"

    def message_id(self, platform_id: str | None) -> int | None:
        """None for a message in another bot's chat."""
        match = re.match(rf"{re.escape(self.bot)}:(\d+)", platform_id or "")
        return int(match[1]) if match else None

    def key(self, *names: object) -> str:
        """What the inbox knows a redelivery by."""
        return ":".join(map(str, ("telegram", self.bot, *names)))


def callback_data(offer: int, button: int) -> str:
    return f"{offer}:{button}"


def tap_of(data: str) -> Tap:
    match = re.fullmatch(r"(\d{1,18}):(\d{1,4})", data)
    if not match:
        raise ValueError("not one of jotkeep's buttons")
    return Tap(offer=int(match[1]), button=int(match[2]))


class TokenMask(logging.Filter):
    def __init__(self, token: str) -> None:
        super().__init__()
        self._spellings = (token, quote(token))

    def hide(self, text: str) -> str:
        """The length stays the same, since a message's links are found by position."""
        for spelling in self._spellings:
            text = text.replace(spelling, "*" * len(spelling))
        return text

    def cover_logs(self) -> None:
        for name in _LOGGERS:
            logging.getLogger(name).addFilter(self)
        # It logs each error page of a proxy whole, with a traceback. Those can echo the URL.
        logging.getLogger("telegram.request.BaseRequest").disabled = True

    def uncover_logs(self) -> None:
        for name in _LOGGERS:
            logging.getLogger(name).removeFilter(self)

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self.hide(record.getMessage()), None
        return True


class Api:
    def __init__(
        self, token: str, url: str | None, timings: Timings, files: Path | None = None
    ) -> None:
        self._files = files
        self._token = token.strip()
        self._url = (url or _TELEGRAM).strip().rstrip("/")
        self._timings = timings
        self._request: HTTPXRequest | None = None
        self._background: set[asyncio.Task[object]] = set()
        self.ids = Ids(self._token.partition(":")[0])
        self.mask = TokenMask(self._token)

    @cached_property
    def bot(self) -> Bot:
        """Built on first use, which is when a malformed setting raises ChannelError."""
        _check_token(self._token)
        _check_url(self._url)
        wait = self._timings.answer
        try:
            self._request = HTTPXRequest(
                connect_timeout=wait, read_timeout=wait, write_timeout=wait
            )
        except (OSError, RuntimeError, ValueError):
            raise ChannelError(
                "Telegram cannot be reached with this machine's proxy or certificate settings."
                " Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE."
            ) from None
        self.mask.cover_logs()
        warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")  # see updates()
        warnings.filterwarnings("ignore", ".*`retry_after` will be")  # diagnose() takes either
        return Bot(
            self._token,
            base_url=f"{self._url}/bot",
            base_file_url=f"{self._url}/file/bot",
            request=self._request,
            get_updates_request=self._request,  # a second client would slow the start
        )

    async def username(self) -> str:
        try:
            return (await self.bot.get_me()).username or ""
        except InvalidToken:
            raise self._rejected() from None

    async def updates(self, offset: int | None, wait: float) -> list[Json]:
        """Confirm all before `offset`, and fetch what follows.

        As plain JSON: `Bot.get_updates` fails a whole batch for one update that it cannot parse,
        and would do so on every poll.
        """
        question = {"offset": offset, "timeout": int(wait), "allowed_updates": _WANTED_UPDATES}
        limit = wait + self._timings.answer
        try:
            async with asyncio.timeout(limit):
                batch = await self.bot.do_api_request("getUpdates", question, read_timeout=None)
        except InvalidToken as error:
            # The library raises this for a 404 too, which is more likely a proxy's bad moment.
            if "unauthorized" in str(error.__cause__).lower():
                raise self._rejected() from None
            raise
        if not isinstance(batch, list):
            raise TelegramError("Not a list of updates")
        return [raw for raw in batch if isinstance(raw, dict) and "update_id" in raw]

    async def download(self, described: Json) -> bytes | NotFetched:
        """A self-hosted server only saves a file. It takes a proxy, or its folder, to get it."""
        if described.get("file_size", 0) > MAX_FILE_BYTES:
            return "too-large"
        try:
            file = await self.bot.get_file(described["file_id"])
        except BadRequest as error:
            if "too big" in error.message.lower():
                return "too-large"
            raise
        if (file.file_size or 0) > MAX_FILE_BYTES:  # --local has no limit of its own
            return "too-large"
        try:
            if saved := self._saved(file):
                return await asyncio.to_thread(saved.read_bytes)
            # The library itself reads a path that exists, as a server gives with --local.
            return bytes(await file.download_as_bytearray())
        except (InvalidToken, PermissionError):  # the first is a 404
            if self._url == _TELEGRAM:
                raise
            return "not-served"

    def _saved(self, file: File) -> Path | None:
        if self._files is None:
            return None
        path = (file.file_path or "").removeprefix(f"{self.bot.base_file_url}/")
        # A bot's folder is named after its token, with a tilde where a name can hold no colon.
        for folder in (self._token, self._token.replace(":", "~")):
            saved = self._files / folder / path.rpartition(f"/{folder}/")[2]
            if saved.resolve().is_relative_to(self._files.resolve()) and saved.is_file():
                return saved
        return None

    def in_background(self, call: Coroutine[Any, Any, object]) -> None:
        """Make a call that nothing waits for and whose failure is harmless."""
        task = asyncio.create_task(call)
        self._background.add(task)
        task.add_done_callback(self._forget)

    async def close(self) -> None:
        for task in self._background:
            task.cancel()
        await asyncio.gather(*self._background, return_exceptions=True)
        if self._request:
            await self._request.shutdown()
        self.mask.uncover_logs()

    def _forget(self, task: asyncio.Task[object]) -> None:
        self._background.discard(task)
        if not task.cancelled():
            task.exception()  # looked at, so that asyncio does not log it

    def _rejected(self) -> ChannelError:
        advice = "Copy it again from @BotFather"
        if self._url != _TELEGRAM:
            advice += ", and check that TELEGRAM_API_URL is the server's root, without /bot"
        return ChannelError(f"Telegram rejects the token in TELEGRAM_BOT_TOKEN. {advice}.")


def _check_token(token: str) -> None:
    if not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
        raise ChannelError(
            "TELEGRAM_BOT_TOKEN is not a bot token. It should be digits, a colon and a long code,"
            " exactly as @BotFather gave it."
        )


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        sound = False
    if not sound or re.search(r"[\s?#{}]", url):
        raise ChannelError(
            "TELEGRAM_API_URL is not a server's address. It should look like http://localhost:8081."
        )


class UnreachableError(Exception):
    """Nothing that speaks the Bot API answered."""


@dataclass(frozen=True)
class Identity:
    username: str
    has_webhook: bool


async def identify(token: str, url: str | None) -> Identity:
    """It never polls, which would take a running bot's messages.

    Raises ChannelError for a wrong setting, and UnreachableError.
    """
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


def diagnose(error: Exception) -> Trouble:
    said = str(error).lower()
    match error:
        case RetryAfter(retry_after=wait):
            seconds = wait.total_seconds() if isinstance(wait, dt.timedelta) else float(wait)
            return replace(RATE_LIMITED, wait=seconds)
        case Conflict():
            return WEBHOOK if "webhook" in said else RIVAL
        case Forbidden() if "blocked by the user" in said:
            return BLOCKED
        case Forbidden() | BadRequest() if "chat not found" in said or "initiate" in said:
            return NO_CHAT
        case Forbidden() | BadRequest():
            return REFUSED
        case TimedOut():
            return STALLED
    return UNREACHABLE
