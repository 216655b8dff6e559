"""Puts what the owner sent in the inbox, once, and lets everything else pass."""

import datetime as dt
import json
import logging
from collections.abc import Sequence
from functools import partial

from bot.channels.downloads import discard, with_files
from bot.channels.telegram import albums, pastes
from bot.channels.telegram.api import Api, tap_of
from bot.channels.telegram.chat import OwnersChat
from bot.channels.telegram.pairing import Pairing
from bot.channels.telegram.timings import Timings
from bot.channels.telegram.translation import download, file_of, salvage, translate
from bot.channels.telegram.update import Json, Update
from bot.channels.telegram.versions import Versions
from bot.inbox import Inbox
from handlers.conversation.incoming import Incoming, Message, Paired
from heartbeat.clock import Clock
from memory.errors import StorageError

_log = logging.getLogger(__name__)
_JUST_NOW = dt.timedelta(seconds=30)


class Intake:
    def __init__(
        self,
        api: Api,
        inbox: Inbox,
        pairing: Pairing,
        chat: OwnersChat,
        clock: Clock,
        timings: Timings,
    ) -> None:
        self._api = api
        self._inbox = inbox
        self._pairing = pairing
        self._chat = chat
        self._clock = clock
        self._timings = timings
        self._versions = Versions(api.ids, inbox)
        self._albums = albums.Albums(api, inbox)

    async def sift(self, updates: Sequence[Update]) -> list[list[Update]]:
        """The owner's updates that are still to be stored, each paste and album together."""
        news = []
        for update in updates:
            sender = update.private_sender
            if sender is None or update.is_automatic:
                continue
            if await self._pairing.claim(sender, update.text):
                await self._welcome(update)
            elif sender != await self._pairing.owner():
                continue
            elif await self._inbox.has_seen(self._key(update)):
                self._answer_tap(update)  # a crash may have come between storing and answering
            else:
                news.append(update)
        groups = _grouped(news)
        for first, *_ in groups:
            if not first.is_edit:
                self._chat.owner_wrote(first.message_id)
        return groups

    async def store(self, parts: Sequence[Update]) -> None:
        """Store one tap or message. Only StorageError keeps it from being stored."""
        keys = [self._key(part) for part in parts]
        try:
            if await self._versions.is_unchanged(parts[0]):
                return
            keys += await self._versions.keys(parts)
            incoming = await self._read(parts)
        except StorageError:
            raise
        except Exception as error:
            _log.info("Kept update %d untranslated (%s)", parts[0].id, type(error).__name__)
            incoming = salvage(parts, self._api.ids, self._clock.now())
        incoming = incoming.model_copy(update={"topic": parts[0].topic})
        self._chat.topic = parts[0].topic
        raw = json.dumps(parts[0].raw if len(parts) == 1 else [part.raw for part in parts])
        # A backlog is no conversation, and its receipts have to keep to the limit.
        if not isinstance(incoming, Message) or self._clock.now() - incoming.sent_at < _JUST_NOW:
            self._chat.expect_answer()
        try:
            await self._inbox.receive("telegram", incoming, keys=keys, raw=raw)
        except StorageError:
            discard(incoming.attachments if isinstance(incoming, Message) else ())
            raise
        self._answer_tap(parts[0])

    async def _read(self, parts: Sequence[Update]) -> Incoming:
        first = parts[0]
        if first.tap:
            return tap_of(first.tap["data"])
        if first.album:
            album = await self._albums.read(parts)
            files = [{"file_id": one.part.handle} for one in album.attachments if one.part]
            return await self._with_files(album, files)
        message = translate(parts, self._api.ids, self._api.bot.username)
        if await self._versions.edits_a_paste(first):
            # Under the paste's id, this one part would be refiled in place of the whole.
            message = message.model_copy(update={"platform_id": f"{message.platform_id}:part"})
        file = file_of(first.message)
        return await self._with_files(message, [file]) if file else message

    async def _with_files(self, message: Message, files: Sequence[Json]) -> Message:
        fetch = partial(download, self._api, timings=self._timings)
        return await with_files(message, files, fetch, self._inbox)

    async def _welcome(self, update: Update) -> None:
        if not await self._inbox.has_seen(self._key(update)):
            await self._inbox.receive(
                "telegram", Paired(topic=update.topic), keys=[self._key(update)]
            )
        await self._pairing.retire_code()

    def _answer_tap(self, update: Update) -> None:
        """Stop the button's spinner. Telegram refuses an answer that comes late."""
        if query := update.tap.get("id"):
            self._api.in_passing(self._api.bot.answer_callback_query(query))

    def _key(self, update: Update) -> str:
        return self._api.ids.key("update", update.fingerprint)


def _grouped(updates: Sequence[Update]) -> list[list[Update]]:
    groups: list[list[Update]] = []
    for update in updates:
        last = groups[-1][-1] if groups else None
        if last and (pastes.continues(last, update) or albums.continues(last, update)):
            groups[-1].append(update)
        else:
            groups.append([update])
    return groups
