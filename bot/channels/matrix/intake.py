"""Puts what the owner sent in the inbox, once."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from bot import pulse
from bot.channels.downloads import discard, with_files
from bot.channels.matrix.api import Json
from bot.channels.matrix.buttons import UNKNOWN, is_a_sign, tap_of
from bot.channels.matrix.events import REACTION, Ref, related, relation_of
from bot.channels.matrix.link import Link
from bot.channels.matrix.translation import (
    answered_by,
    content_of,
    download,
    files_in,
    is_said,
    translate,
)
from bot.channels.text import map_strings, well_formed
from bot.inbox import Inbox
from handlers.conversation.incoming import Incoming, Message, Paired, Tap
from memory.errors import StorageError


class Intake:
    def __init__(
        self,
        link: Link,
        inbox: Inbox,
        *,
        is_command: Callable[[str], bool],
        as_label: Callable[[Message], Awaitable[Message]],
        without_secrets: Callable[[str], str],
    ) -> None:
        self._link = link
        self._inbox = inbox
        self._is_command = is_command
        self._as_label = as_label
        self._without_secrets = without_secrets

    async def take(self, room: str, sent: Json) -> bool:
        """False if it has to wait for its key. Only the disk or the network makes this raise."""
        key = self._key(sent["event_id"])
        if await self._inbox.has_seen(key):
            return True
        if (event := self._link.keys.decrypt(room, sent)) is None:
            return False
        event = map_strings(event, well_formed)
        incoming: Incoming | None = None
        if event.get("type") == REACTION:
            incoming = await self._tap(room, event)
        elif is_said(event):
            incoming = await self._message(room, event)
        if incoming:
            self._link.last_room = room
            if isinstance(incoming, Message) and not incoming.edited:
                self._link.last_message = incoming.platform_id
            await self._store(incoming, key)
        return True

    async def welcome(self) -> None:
        if not await self._inbox.has_seen(key := self._key(self._link.account.owner)):
            await self._store(Paired(), key)

    async def _store(self, incoming: Incoming, key: str) -> None:
        try:
            await self._inbox.receive("matrix", incoming, keys=[key])
        except StorageError:
            discard(incoming.attachments if isinstance(incoming, Message) else ())
            raise

    async def _tap(self, room: str, reaction: Json) -> Tap | None:
        if (target := related(reaction, "m.annotation")) is None:
            return None
        message = await self._link.events.get(Ref(room, target))
        if message.get("sender") != self._link.account.user:
            return None
        if "ciphertext" in content_of(message):  # an earlier device of the bot's sent it
            return UNKNOWN
        return tap_of(message, str(relation_of(reaction).get("key")))

    async def _message(self, room: str, event: Json) -> Message | None:
        events, first = self._link.events, event
        if edited := related(event, "m.replace"):
            first = await events.get(Ref(room, edited)) or event
            if first.get("sender") != event["sender"]:
                return None
        elif await self._inbox.latest_version("matrix", Ref(room, event["event_id"]).platform_id):
            return None  # its edit was decrypted first
        answered = answered_by(first)
        replied = await events.get(Ref(room, answered)) if answered else {}
        # What the bot said is known better from its own record, without the buttons.
        quoted = replied if replied.get("sender") == event["sender"] else {}
        message = translate(room, event, first, map_strings(quoted, well_formed))
        message = message.model_copy(update={"text": self._without_secrets(message.text)})
        # Clients keep a leading slash for their own commands.
        if re.match(r"!\w", message.text) and self._is_command(command := f"/{message.text[1:]}"):
            message = message.model_copy(update={"text": command})
        # As its label and not as a tap, so that nothing typed can send a mail.
        if is_a_sign(message.text.strip()) and not (message.attachment or message.edited):
            message = await self._as_label(message)
        return await self._with_files(message, files_in(content_of(event)))

    async def _with_files(self, message: Message, files: list[Json]) -> Message:
        # A message of an odd shape is kept as "other".
        if not files or all(one.kind in ("other", "location") for one in message.attachments):
            return message
        timings = self._link.timings
        with pulse.excused("Syncing with Matrix", 3 * timings.transfer * len(files)):
            fetch = partial(download, self._link.api, timings=timings)
            return await with_files(message, files, fetch, self._inbox)

    def _key(self, name: str) -> str:
        return f"matrix:{self._link.account.user}:{name}"
