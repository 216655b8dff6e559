"""Telegram's channel. Asking for later updates confirms earlier ones, so storing comes first."""

import datetime as dt
import json
import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from pathlib import Path

from telegram.error import TelegramError

from bot.channel import Outgoing
from bot.channels.health import Trouble
from bot.channels.receiver import Host, Receiver
from bot.channels.telegram.api import WEBHOOK, Api, diagnose, tap_of
from bot.channels.telegram.chat import OwnersChat
from bot.channels.telegram.marks import POLLED_AT
from bot.channels.telegram.pairing import Pairing
from bot.channels.telegram.translation import file_of, salvage, translate, translate_album
from bot.channels.telegram.update import Update, grouped
from bot.channels.telegram.versions import Versions
from bot.channels.text import Json
from bot.channels.timings import Timings
from handlers.conversation.incoming import Gap, Incoming, Message, NotFetched, Paired
from memory.errors import StorageError

_KEPT_FOR = dt.timedelta(hours=24)  # by Telegram. After longer away, the owner must be told.
_MARK_EVERY = dt.timedelta(minutes=1)
_JUST_NOW = dt.timedelta(seconds=30)

_log = logging.getLogger(__name__)


class TelegramChannel(Receiver[list[Update]]):
    name = "telegram"
    part = "Polling"
    keeps_messages = "for 24 hours"

    def __init__(
        self,
        host: Host,
        token: str,
        *,
        api_url: str | None,
        owner_id: int | None,
        commands: Sequence[tuple[str, str]],
        files: Path | None = None,
        timings: Timings | None = None,
    ) -> None:
        super().__init__(host, timings)
        self._commands = [(name.removeprefix("/"), meaning) for name, meaning in commands]
        self._api = Api(token, api_url, self.timings, files)
        self._pairing = Pairing(host.marks, owner_id, host.clock)
        self._chat = OwnersChat(self._api, self._pairing, self.health, self.timings)
        self._versions = Versions(self._api.ids, host.inbox)
        self._is_introduced = False
        self._link: str | None = None  # as last shown
        self._offset: int | None = None  # all before it may be confirmed
        self._unfinished: tuple[int, float] | None = None  # its last update, and when that came
        self._polled_at: dt.datetime | None = None  # as last marked

    def send(self, outgoing: Outgoing) -> AsyncIterator[str]:
        return self._chat.send(outgoing)

    async def show_typing(self) -> None:
        await self._chat.show_typing()

    async def tell(self, text: str) -> bool:
        return await self._chat.tell(text)

    async def download(self, file: Json) -> bytes | NotFetched:
        return await self._api.download(file)

    def diagnose(self, error: Exception) -> Trouble:
        return diagnose(error)

    async def mend(self, error: Exception) -> bool:
        if diagnose(error) == WEBHOOK:
            with suppress(TelegramError):  # the next poll leads here again
                await self._api.bot.delete_webhook(drop_pending_updates=False)
        return False

    async def close(self) -> None:
        await self._api.close()

    async def fetch(self, wait: float) -> list[Update]:
        if not self._is_introduced:
            await self._introduce()
        # An offset is used once. Kept, it would confirm unseen updates when ids start afresh.
        offset, self._offset = self._offset, None
        batch = await self._api.updates(offset, wait)
        return [Update.cleaned(raw, self._api.mask.hide) for raw in batch]

    async def take(self, batch: list[Update]) -> bool:
        now = self.host.clock.now()
        if await self._pairing.owner() is None:  # before anyone can claim a lapsed link
            await self._show_link(self._api.bot.username)
        await self._store_gap(now)
        groups = await self._sift(batch)
        # An unfinished paste or album stays with Telegram, where a crash cannot lose it.
        held = groups.pop() if groups and self._awaits_more(groups[-1][-1]) else None
        for parts in groups:
            await self._store_parts(parts)
            self._offset = parts[-1].id + 1
        if held:
            self._offset = held[0].id
        elif batch:
            self._offset = batch[-1].id + 1
        await self._mark_poll(now)
        return bool(groups)

    async def _introduce(self) -> None:
        username = await self._api.username()
        await self._show_link(username)
        if self._link is None:
            self.host.announce(f"Listening on Telegram as @{username}.")
        self._api.in_background(self._api.bot.set_my_commands(self._commands))
        self._is_introduced = True

    async def _show_link(self, username: str) -> None:
        link = await self._pairing.begin(username)
        if link and link != self._link:
            lapsed = "That link has lapsed, as each does after a day. " if self._link else ""
            self.host.announce(
                f"{lapsed}To make @{username} yours, open this link and press Start: {link}"
            )
        self._link = link

    async def _store_gap(self, now: dt.datetime) -> None:
        if self._polled_at is None and (marked := await self.host.marks.get(POLLED_AT)):
            self._polled_at = dt.datetime.fromisoformat(marked)
        since, until = self._polled_at, now - _KEPT_FOR
        if since and since < until and await self._pairing.owner() is not None:
            key = self._api.ids.key("gap", since.isoformat())
            await self.store(Gap(since=since, until=until), [key])

    async def _mark_poll(self, now: dt.datetime) -> None:
        if self._polled_at is None or abs(now - self._polled_at) >= _MARK_EVERY:
            # No message is at stake, so a full disk is no reason to alarm the owner here.
            with suppress(StorageError):
                await self.host.marks.set(POLLED_AT, now.isoformat())
                self._polled_at = now

    async def _sift(self, updates: Sequence[Update]) -> list[list[Update]]:
        """The owner's updates that are still to be stored, each paste and album together."""
        news = []
        for update in updates:
            sender = update.private_sender
            if sender is None or update.is_automatic:
                continue
            if await self._pairing.claim(sender, update.text):
                await self.store(Paired(topic=update.topic), [self._key(update)])
                await self._pairing.retire_code()
            elif sender != await self._pairing.owner():
                continue
            elif await self.host.inbox.has_seen(self._key(update)):
                self._answer_tap(update)  # a crash may have come between storing and answering
            else:
                news.append(update)
        groups = grouped(news)
        for first, *_ in groups:
            if not first.is_edit:
                self._chat.owner_wrote(first.message_id)
        return groups

    def _awaits_more(self, last: Update) -> bool:
        if not last.may_go_on:
            return False
        now = time.monotonic()
        if self._unfinished is None or self._unfinished[0] != last.id:
            self._unfinished = (last.id, now)
        return now - self._unfinished[1] < self.timings.paste_gap

    async def _store_parts(self, parts: Sequence[Update]) -> None:
        """Store one tap or message. Only StorageError keeps it from being stored."""
        first, now = parts[0], self.host.clock.now()
        keys = [self._key(part) for part in parts]
        try:
            if await self._versions.is_unchanged(first):
                return
            keys += await self._versions.keys(parts)
            incoming, files = await self._read(parts)
        except StorageError:
            raise
        except Exception as error:
            _log.info("Kept update %d untranslated (%s)", first.id, type(error).__name__)
            incoming, files = salvage(parts, self._api.ids, now), []
        self._chat.topic = first.topic
        # A backlog is no conversation, and its receipts have to keep to the limit.
        if not isinstance(incoming, Message) or now - incoming.sent_at < _JUST_NOW:
            self._chat.expect_answer()
        raw = json.dumps(first.raw if len(parts) == 1 else [part.raw for part in parts])
        await self.store(incoming.model_copy(update={"topic": first.topic}), keys, files, raw)
        self._answer_tap(first)

    async def _read(self, parts: Sequence[Update]) -> tuple[Incoming, list[Json]]:
        """With the files to download. Raises on an unexpected shape."""
        first, ids, username = parts[0], self._api.ids, self._api.bot.username
        if first.tap:
            return tap_of(first.tap["data"]), []
        if first.album:
            album = translate_album(parts, ids, username, await self._versions.album_of(first))
            return album, [{"file_id": one.part.handle} for one in album.attachments if one.part]
        message = translate(parts, ids, username)
        if await self._versions.edits_a_paste(first):
            # Under the paste's id, this one part would be refiled in place of the whole.
            message = message.model_copy(update={"platform_id": f"{message.platform_id}:part"})
        file = file_of(first.message)
        return message, [file] if file else []

    def _answer_tap(self, update: Update) -> None:
        """Stop the button's spinner. Telegram refuses an answer that comes late."""
        if query := update.tap.get("id"):
            self._api.in_background(self._api.bot.answer_callback_query(query))

    def _key(self, update: Update) -> str:
        return self._api.ids.key("update", update.fingerprint)
