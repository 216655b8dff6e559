"""Puts what the owner sent in the inbox, once, and lets everything else pass."""

import asyncio
import json
import logging
from collections.abc import Sequence

from bot.channels.telegram.api import Api
from bot.channels.telegram.ids import tap_of
from bot.channels.telegram.pairing import Pairing
from bot.channels.telegram.receiving import pastes
from bot.channels.telegram.receiving.attachments import download, file_of
from bot.channels.telegram.receiving.translation import salvage, translate
from bot.channels.telegram.receiving.update import Update
from bot.channels.telegram.receiving.versions import Versions
from bot.channels.telegram.sending.chat import OwnersChat
from bot.channels.telegram.timings import Timings
from bot.inbox import Inbox
from handlers.conversation.incoming import Incoming, Message, Paired
from heartbeat.clock import Clock
from memory.errors import StorageError

_log = logging.getLogger(__name__)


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

    async def sift(self, updates: Sequence[Update]) -> list[list[Update]]:
        """The owner's updates that are still to be stored, with the parts of a paste together."""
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
        groups = pastes.group(news)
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
        raw = json.dumps(parts[0].raw if len(parts) == 1 else [part.raw for part in parts])
        self._chat.expect_answer()
        try:
            await self._inbox.receive("telegram", incoming, keys=keys, raw=raw)
        except StorageError:
            _discard_download(incoming)  # the next try fetches it again
            raise
        self._answer_tap(parts[0])

    async def _read(self, parts: Sequence[Update]) -> Incoming:
        first = parts[0]
        if first.tap:
            return tap_of(first.tap["data"])
        message = translate(parts, self._api.ids, self._api.bot.username)
        if await self._versions.edits_a_paste(first):
            # Under the paste's id, this one part would be refiled in place of the whole.
            message = message.model_copy(update={"platform_id": f"{message.platform_id}:part"})
        return await self._with_file(message, first)

    async def _with_file(self, message: Message, update: Update) -> Message:
        file = file_of(update.message)
        if not file or message.attachment is None:
            return message
        content = await download(self._api, file, self._timings)
        if isinstance(content, bytes):
            path = await asyncio.to_thread(self._inbox.spool, content)
            attachment = message.attachment.model_copy(update={"file": path})
        else:
            attachment = message.attachment.model_copy(update={"problem": content})
        return message.model_copy(update={"attachment": attachment})

    async def _welcome(self, update: Update) -> None:
        if not await self._inbox.has_seen(self._key(update)):
            await self._inbox.receive("telegram", Paired(), keys=[self._key(update)])
        await self._pairing.retire_code()

    def _answer_tap(self, update: Update) -> None:
        """Stop the button's spinner. Telegram refuses an answer that comes late."""
        if query := update.tap.get("id"):
            self._api.in_passing(self._api.bot.answer_callback_query(query))

    def _key(self, update: Update) -> str:
        return self._api.ids.key("update", update.fingerprint)


def _discard_download(incoming: Incoming) -> None:
    if isinstance(incoming, Message) and incoming.attachment and incoming.attachment.file:
        incoming.attachment.file.unlink(missing_ok=True)
