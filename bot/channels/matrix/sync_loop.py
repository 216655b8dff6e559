"""The sync loop. Its token moves on only when all that a sync brought is on disk."""

import asyncio
import json
import logging
import secrets
import time
from collections.abc import Awaitable, Callable

from bot import pulse
from bot.channel import ChannelError
from bot.channels.health import Backoff
from bot.channels.matrix.api import Json, MatrixError, object_at, path
from bot.channels.matrix.intake import Intake
from bot.channels.matrix.link import Link
from bot.channels.matrix.progress import (
    Locked,
    Progress,
    Room,
    after,
    has_others,
    is_invitation,
    is_private,
    news_of,
)
from bot.channels.matrix.session import signed_out
from bot.channels.matrix.troubles import diagnose, wait_asked
from heartbeat.clock import Clock
from memory.errors import StorageError

_log = logging.getLogger(__name__)

_NOTHING = {"not_types": ["*"]}
_FILTER = json.dumps(
    {
        "presence": _NOTHING,
        "account_data": _NOTHING,
        "room": {"timeline": {"limit": 50}, "ephemeral": _NOTHING, "account_data": _NOTHING},
    }
)
_KEY_AWAITED_FOR = 30 * 24 * 3600


class Syncer:
    def __init__(
        self,
        link: Link,
        intake: Intake,
        clock: Clock,
        *,
        introduce: Callable[[], None],
        tend: Callable[[], Awaitable[bool]],
        warn_owner: Callable[[StorageError], Awaitable[bool]],
    ) -> None:
        self._link = link
        self._intake = intake
        self._clock = clock
        self._introduce = introduce
        self._tend = tend
        self._warn_owner = warn_owner
        self._backoff = Backoff(link.timings.shortest_retry, link.timings.longest_retry)
        self._owner_warned = False

    async def run(self) -> None:
        pulse.alive("Syncing with Matrix")
        link, wait = (
            self._link,
            0.0,
        )  # at the start and after trouble, learn at once that all is well
        while True:
            try:
                if not link.is_open:
                    await link.open()
                    self._introduce()
                await self._sync(wait)
                await self._note_success()
                is_settled = await self._tend()
                wait = link.timings.long_poll if is_settled else link.timings.late_key / 2
            except ChannelError:
                raise
            except Exception as error:
                wait = 0
                await self._report(error)
                await asyncio.sleep(wait_asked(error) or self._backoff.seconds())

    async def _sync(self, wait: float) -> None:
        link, started = self._link, time.monotonic()
        before = link.ledger.progress
        sync = await self._fetch(before, wait)
        await link.health.working("polling")
        link.keys.take_in(sync)
        progress = before.model_copy(deep=True, update={"since": sync["next_batch"]})
        if object_at(sync, "to_device").get("events") or not wait:
            await self._unlock(progress)
        for section in ("join", "leave"):
            for room, update in object_at(sync, "rooms", section).items():
                await self._read(room, update, before, progress)
                if section == "leave":
                    progress.rooms.pop(room, None)
        progress.invitations += filter(None, map(self._if_the_owners, _invitations(sync)))
        if any(is_private(room.readers, link.account) for room in progress.rooms.values()):
            progress.may_invite = False
            # After any first messages, which must not pass for answers to the welcome.
            await self._intake.welcome()
        progress.last_room = link.last_room
        await link.ledger.save(progress)
        if wait and not sync.get("rooms"):
            await asyncio.sleep(started + link.timings.shortest_poll - time.monotonic())

    async def _fetch(self, progress: Progress, wait: float) -> Json:
        timings = self._link.timings
        # A first sync is never held. Its odd timeout keeps Synapse from repeating an earlier one.
        timeout = int(wait * 1000) if progress.since else secrets.randbelow(5000)
        try:
            sync: Json = await self._link.api.get(
                path("sync"),
                seconds=wait + timings.answer if wait else timings.catching_up,
                since=progress.since,
                timeout=timeout,
                filter=_FILTER,
            )
        except MatrixError as error:
            if error.status == 400 and error.is_final:  # the homeserver no longer knows the token
                progress.since = None
            raise
        return sync

    async def _read(self, name: str, update: Json, before: Progress, progress: Progress) -> None:
        link, now = self._link, self._clock.now().timestamp()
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
            if not (has_others(readers, account) or await self._intake.take(name, event)):
                progress.locked.append(Locked(room=name, event=event, since=now))
            pulse.alive("Syncing with Matrix")

    async def _unlock(self, progress: Progress) -> None:
        oldest = self._clock.now().timestamp() - _KEY_AWAITED_FOR
        progress.locked = [
            one
            for one in progress.locked
            if not await self._intake.take(one.room, one.event)
            and (one.since > oldest or not one.is_told)
        ]

    def _if_the_owners(self, invitation: tuple[str, Json]) -> str | None:
        room, event = invitation
        account = self._link.account
        is_theirs = is_invitation(event, account.user) and event.get("sender") == account.owner
        return room if is_theirs else None

    async def _note_success(self) -> None:
        pulse.alive("Syncing with Matrix")
        await self._link.health.working("storing")
        self._backoff.reset()
        self._owner_warned = False

    async def _report(self, error: Exception) -> None:
        link, trouble = self._link, diagnose(error)
        if isinstance(error, MatrixError) and error.code == "M_UNKNOWN_TOKEN":
            if not (error.has_expired and link.account.password):
                raise signed_out(link.account) from None
            link.is_open = False
            return
        _log.info("A sync failed: %s", type(error).__name__)
        pulse.failing("Syncing with Matrix", trouble.problem)
        if isinstance(error, StorageError):
            await link.health.failing("storing", trouble)
            self._owner_warned = self._owner_warned or await self._warn_owner(error)
        else:
            await link.health.failing("polling", trouble)


def _invitations(sync: Json) -> list[tuple[str, Json]]:
    return [
        (room, event)
        for room, update in object_at(sync, "rooms", "invite").items()
        for event in object_at(update, "invite_state").get("events", ())
    ]
