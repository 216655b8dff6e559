"""Writing to the owner's chat."""

import asyncio
import itertools
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

from telegram import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    Message,
    ReplyParameters,
)
from telegram.constants import ChatAction, ParseMode
from telegram.error import BadRequest, TelegramError

from bot.channel import ChannelError, Outgoing, TryLaterError, UndeliverableError
from bot.channels.health import Health
from bot.channels.telegram.api import NO_CHAT, Api, callback_data, diagnose
from bot.channels.telegram.pairing import Pairing
from bot.channels.text import Part, split, well_formed
from bot.channels.timings import Pace, Timings
from memory.errors import StorageError

_Result = TypeVar("_Result")

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class OwnersChat:
    def __init__(self, api: Api, pairing: Pairing, health: Health, timings: Timings) -> None:
        self._api = api
        self._pairing = pairing
        self._health = health
        self._pace = Pace(timings.burst, timings.between_messages)
        self._owners_newest = 0
        self.topic: int | None = None  # where the owner last wrote or tapped

    def owner_wrote(self, message_id: int) -> None:
        self._owners_newest = max(self._owners_newest, message_id)

    def expect_answer(self) -> None:
        """One answer for each thing the owner does is a conversation, not a burst."""
        self._pace.allow_one_more()

    async def send(self, outgoing: Outgoing) -> AsyncIterator[str]:
        chat = await self._id()
        parts = split(outgoing.plain, len(outgoing.title))
        if not parts:
            raise UndeliverableError("Telegram takes no empty message")
        ids = self._api.ids
        earlier = [number for old in outgoing.replaces if (number := ids.message_id(old))]
        for index, part in enumerate(parts[outgoing.parts_sent :], outgoing.parts_sent):
            keyboard = _keyboard(outgoing) if index == len(parts) - 1 else None
            async with self._attempt():
                if index < len(earlier) and await self._edit(chat, earlier[index], part, keyboard):
                    message_id = earlier[index]
                else:
                    # The parts after it follow it down the chat, to be read in order.
                    del earlier[index:]
                    quote = self._quote(outgoing.answers) if index == 0 else None
                    message_id = await self._post(chat, part, outgoing.topic, keyboard, quote)
            yield ids.platform_id(message_id)
        if outgoing.file and outgoing.file.is_file() and outgoing.parts_sent <= len(parts):
            async with self._attempt():
                bot, is_a_picture = self._api.bot, outgoing.file.suffix == ".png"
                send = bot.send_photo if is_a_picture else bot.send_document
                post = partial(send, chat, outgoing.file.read_bytes(), filename=outgoing.file.name)
                sent = await _in_topic(outgoing.topic, post)
            yield ids.platform_id(sent.message_id)
        for left_over in earlier[len(parts) :]:
            with suppress(TelegramError):
                await self._api.bot.delete_message(chat, left_over)

    async def tell(self, text: str) -> bool:
        """Write without the outbox, for when nothing can be stored. Says whether it went."""
        try:
            chat = await self._id()
            for part in split(text):
                async with self._attempt():
                    await self._post(chat, part, self.topic)
        except (TryLaterError, UndeliverableError):
            return False
        return True

    async def show_typing(self) -> None:
        with suppress(TryLaterError, ChannelError):
            chat = await self._id()
            typing = self._api.bot.send_chat_action(chat, ChatAction.TYPING, self.topic)
            self._api.in_background(typing)

    async def _id(self) -> int:
        with suppress(StorageError):
            if (owner := await self._pairing.owner()) is not None:
                return owner
        raise TryLaterError

    @asynccontextmanager
    async def _attempt(self) -> AsyncIterator[None]:
        """One paced request."""
        if wait := self._pace.reserve(time.monotonic()):
            await asyncio.sleep(wait)
        async with self._health.sending():
            try:
                yield
            except BadRequest as error:
                if diagnose(error) == NO_CHAT:
                    raise
                raise UndeliverableError(self._api.mask.hide(error.message)) from None

    async def _post(
        self,
        chat: int,
        part: Part,
        topic: int | None,
        keyboard: InlineKeyboardMarkup | None = None,
        quote: ReplyParameters | None = None,
    ) -> int:
        post = partial(
            _in_topic,
            topic,
            self._api.bot.send_message,
            chat_id=chat,
            reply_markup=keyboard,
            reply_parameters=quote,
            link_preview_options=_NO_PREVIEW,
        )
        return (await _as_html_or_plain(post, part)).message_id

    async def _edit(
        self, chat: int, message_id: int, part: Part, keyboard: InlineKeyboardMarkup | None
    ) -> bool:
        """False when the message has been deleted or can no longer be edited."""
        edit = partial(
            self._api.bot.edit_message_text,
            chat_id=chat,
            message_id=message_id,
            reply_markup=keyboard,
            link_preview_options=_NO_PREVIEW,
        )
        try:
            await _as_html_or_plain(edit, part)
        except BadRequest as error:
            return "not modified" in error.message.lower()
        return True

    def _quote(self, answers: str | None) -> ReplyParameters | None:
        """Right under the message that it answers, a quote would only repeat it."""
        message_id = self._api.ids.message_id(answers)
        if message_id is None or message_id == self._owners_newest:
            return None
        return ReplyParameters(message_id, allow_sending_without_reply=True)


async def _in_topic(
    topic: int | None, send: Callable[..., Awaitable[Message]], **fields: object
) -> Message:
    """Or in the chat itself, if the topic has been deleted."""
    try:
        return await send(message_thread_id=topic, **fields)
    except BadRequest as error:
        if topic is None or not re.search("thread|topic", error.message, re.I):
            raise
    return await send(**fields)


async def _as_html_or_plain(write: Callable[..., Awaitable[_Result]], part: Part) -> _Result:
    try:
        return await write(text=part.html, parse_mode=ParseMode.HTML)
    except BadRequest as error:
        if "entities" not in error.message.lower():
            raise
    return await write(text=part.plain)


def _keyboard(outgoing: Outgoing) -> InlineKeyboardMarkup | None:
    numbers = itertools.count()

    def button(label: str) -> InlineKeyboardButton:
        data = callback_data(outgoing.offer, next(numbers))
        return InlineKeyboardButton(well_formed(label), callback_data=data)

    rows = [[button(label) for label in row] for row in outgoing.buttons if row]
    return InlineKeyboardMarkup(rows) if rows else None
