"""Matrix's channel. The sync token moves on only when all that a sync brought is on disk."""

import asyncio
import json
import re
import secrets
from collections.abc import AsyncIterator
from typing import Self

from bot import pulse
from bot.channel import Outgoing
from bot.channels.health import Trouble
from bot.channels.matrix.api import MatrixError, diagnose, path
from bot.channels.matrix.buttons import UNKNOWN, is_a_sign, label_of, tap_of
from bot.channels.matrix.chat import OwnersChat
from bot.channels.matrix.events import REACTION, Ref, related, relation_of
from bot.channels.matrix.link import Link
from bot.channels.matrix.marks import CONTROLS
from bot.channels.matrix.progress import (
    Locked,
    Progress,
    Room,
    after,
    has_others,
    is_invitation,
    news_of,
)
from bot.channels.matrix.rooms import RoomKeeper
from bot.channels.matrix.session import Account, signed_out
from bot.channels.matrix.translation import (
    answered_by,
    content_of,
    download,
    files_in,
    is_said,
    translate,
)
from bot.channels.receiver import Host, Receiver
from bot.channels.text import Json, map_strings, object_at, well_formed
from bot.channels.timings import Timings
from bot.process import cancel
from bot.wiring import Bot
from handlers.commands import read_command
from handlers.conversation.buttons import Help
from handlers.conversation.incoming import Message, NotFetched, Paired, Tap
from handlers.skills.calls import read_call
from mind.scene import Scene

_NOTHING = {"not_types": ["*"]}
_FILTER = json.dumps(
    {
        "presence": _NOTHING,
        "account_data": _NOTHING,
        "room": {"timeline": {"limit": 50}, "ephemeral": _NOTHING, "account_data": _NOTHING},
    }
)
_KEY_AWAITED_FOR = 30 * 24 * 3600


class MatrixChannel(Receiver[Json]):
    name = "matrix"
    part = "Syncing with Matrix"
    controls = CONTROLS
    timings = Timings(burst=10, between_messages=5)  # Synapse's default limit, reactions included

    def __init__(self, host: Host, bot: Bot, timings: Timings | None = None) -> None:
        super().__init__(host, timings)
        self._bot = bot
        self._link = Link(bot, self.health, self.timings)
        self._chat = OwnersChat(self._link)
        self._rooms = RoomKeeper(self._link, self._chat)
        self._has_untried_keys = True  # which may open a locked message

    async def __aenter__(self) -> Self:
        self._reacting = asyncio.create_task(self._chat.reactions.run())
        return self

    async def close(self) -> None:
        await cancel([self._reacting])
        await self._link.close()

    def send(self, outgoing: Outgoing) -> AsyncIterator[str]:
        return self._chat.send(outgoing)

    async def show_typing(self) -> None:
        await self._chat.show_typing()

    async def tell(self, text: str) -> bool:
        return await self._chat.tell(text)

    async def download(self, file: Json) -> bytes | NotFetched:
        return await download(self._link.api, file)

    def diagnose(self, error: Exception) -> Trouble:
        return diagnose(error)

    async def mend(self, error: Exception) -> bool:
        """A session that has only expired is logged in again."""
        if not (isinstance(error, MatrixError) and error.code == "M_UNKNOWN_TOKEN"):
            return False
        if not (error.has_expired and self._link.account.password):
            raise signed_out(self._link.account) from None
        self._link.is_open = False
        return True

    async def tend(self) -> float:
        is_settled = await self._rooms.tend()
        return self.timings.long_poll if is_settled else self.timings.late_key / 2

    async def fetch(self, wait: float) -> Json:
        link = self._link
        if not link.is_open:
            await link.open()
            self.host.announce(f"Listening on Matrix as {link.account.user}.")
        since = link.progress.since
        # A first sync is never held. Its odd timeout keeps Synapse from repeating an earlier one.
        timeout = int(wait * 1000) if since else secrets.randbelow(5000)
        seconds = wait + self.timings.answer if wait else self.timings.catching_up
        try:
            sync: Json = await link.api.get(
                path("sync"), seconds=seconds, since=since, timeout=timeout, filter=_FILTER
            )
        except MatrixError as error:
            if error.status == 400 and error.is_final:  # the homeserver no longer knows the token
                link.progress.since = None
            raise
        return sync

    async def take(self, batch: Json) -> bool:
        link, before = self._link, self._link.progress
        self._has_untried_keys |= bool(object_at(batch, "to_device").get("events"))
        link.keys.take_in(batch)
        progress = before.model_copy(deep=True, update={"since": batch["next_batch"]})
        if self._has_untried_keys:
            await self._unlock(progress)
        for section in ("join", "leave"):
            for room, update in object_at(batch, "rooms", section).items():
                await self._read(room, update, before, progress)
                if section == "leave":
                    progress.rooms.pop(room, None)
        progress.invitations += _owners_invitations(batch, link.account)
        if link.private_rooms(progress):
            progress.may_invite = False
            # After any first messages, which must not pass for answers to the welcome.
            await self.store(Paired(), [self._key(link.account.owner)])
        progress.last_room = link.last_room
        await link.save(progress)
        self._has_untried_keys = False
        return bool(batch.get("rooms"))

    async def _read(self, name: str, update: Json, before: Progress, progress: Progress) -> None:
        link, now = self._link, self.host.clock.now().timestamp()
        account = link.account
        room = progress.rooms.setdefault(name, Room())
        was_with_owner = account.owner in room.readers
        changes = (object_at(update, part).get("events", ()) for part in ("state", "timeline"))
        room.readers = after(room.readers, (event for events in changes for event in events))
        if not has_others(room.readers, account):
            room.is_warned = False
        elif before.since is None:
            room.is_warned = True  # a group that the account was in already is left in peace
        if not (was_with_owner or account.owner in room.readers or before.since):
            return
        news = await news_of(link.api, name, update, before, account.user, now)
        readers = after(room.readers, reversed(news), undoing=True)
        for event in news:
            readers = after(readers, [event])
            if event.get("sender") != account.owner or "state_key" in event:
                continue
            link.events.remember(name, event)
            if not (has_others(readers, account) or await self._take_event(name, event)):
                progress.locked.append(Locked(room=name, event=event, since=now))
            pulse.alive(self.part)

    async def _unlock(self, progress: Progress) -> None:
        oldest = self.host.clock.now().timestamp() - _KEY_AWAITED_FOR
        progress.locked = [
            one
            for one in progress.locked
            if not await self._take_event(one.room, one.event)
            and (one.since > oldest or not one.is_told)
        ]

    async def _take_event(self, room: str, sent: Json) -> bool:
        """False if it has to wait for its key. Only the disk or the network makes this raise."""
        link, key = self._link, self._key(sent["event_id"])
        if await self.host.inbox.has_seen(key):
            return True
        if (event := link.keys.decrypt(room, sent)) is None:
            return False
        event = map_strings(event, well_formed)
        if event.get("type") == REACTION and (tap := await self._tap(room, event)):
            link.last_room = room
            await self.store(tap, [key])
        elif is_said(event) and (message := await self._message(room, event)):
            link.last_room = room
            if not message.edited:
                link.last_message = message.platform_id
            # A message of an odd shape is kept as "other".
            has_files = any(one.kind not in ("other", "location") for one in message.attachments)
            await self.store(message, [key], files_in(content_of(event)) if has_files else ())
        return True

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
        elif await self._bot.inbox.latest_version(
            "matrix", Ref(room, event["event_id"]).platform_id
        ):
            return None  # its edit was decrypted first
        answered = answered_by(first)
        replied = await events.get(Ref(room, answered)) if answered else {}
        # What the bot said is known better from its own record, without the buttons.
        quoted = replied if replied.get("sender") == event["sender"] else {}
        message = translate(room, event, first, map_strings(quoted, well_formed))
        message = message.model_copy(
            update={"text": self._bot.settings.without_secrets(message.text)}
        )
        if re.match(r"!\w", message.text) and self._is_command(command := f"/{message.text[1:]}"):
            message = message.model_copy(update={"text": command})
        # As its label and not as a tap, so that nothing typed can send a mail.
        if is_a_sign(message.text.strip()) and not (message.attachment or message.edited):
            message = await self._as_label(message)
        return message

    async def _as_label(self, sign: Message) -> Message:
        """A button's emoji as its label, in a reply so that it cannot pass for a new message."""
        shown = sign.reply_to or await self._last_sent()
        if not (shown and (offer := await self._bot.outbox.sent_as(shown))):
            return sign
        label = label_of(sign.text.strip(), offer.reply)
        return sign.model_copy(update={"text": label, "reply_to": shown}) if label else sign

    async def _last_sent(self) -> str | None:
        for offer in await self._bot.offers.recent(self.name):
            if parts := await self._bot.outbox.parts_of(offer.id):
                return parts[0]
        return None

    def _is_command(self, text: str) -> bool:
        """So that "!important: call mum" stays a message."""
        vault, now = self._bot.vault, self._bot.now
        command = read_command(
            text, Scene(now), vault, is_a_skill=bool(read_call(text, vault, now))
        )
        return not (isinstance(command, Help) and command.unknown)

    def _key(self, name: str) -> str:
        return f"matrix:{self._link.account.user}:{name}"


def _owners_invitations(sync: Json, account: Account) -> list[str]:
    return [
        room
        for room, update in object_at(sync, "rooms", "invite").items()
        for event in object_at(update, "invite_state").get("events", ())
        if is_invitation(event, account.user) and event.get("sender") == account.owner
    ]
