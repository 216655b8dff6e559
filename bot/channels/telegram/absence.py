"""Telegram keeps a message for 24 hours. After longer away, the owner must know."""

import datetime as dt
from contextlib import suppress

from bot.channels.telegram.api import Ids
from bot.channels.telegram.marks import POLLED_AT
from bot.channels.telegram.pairing import Pairing
from bot.inbox import Inbox
from handlers.conversation.incoming import Gap
from heartbeat.clock import Clock
from memory.errors import StorageError
from memory.state.marks import Marks

_KEPT_FOR = dt.timedelta(hours=24)
_MARK_EVERY = dt.timedelta(minutes=1)


class Absence:
    def __init__(
        self, ids: Ids, inbox: Inbox, marks: Marks, pairing: Pairing, clock: Clock
    ) -> None:
        self._ids = ids
        self._inbox = inbox
        self._marks = marks
        self._pairing = pairing
        self._clock = clock
        self._polled_at: dt.datetime | None = None
        self._checked_at = clock.now()

    async def report_gap(self) -> None:
        """Call when a poll returns, before storing what it brought."""
        self._checked_at = self._clock.now()
        if self._polled_at is None and (marked := await self._marks.get(POLLED_AT)):
            self._polled_at = dt.datetime.fromisoformat(marked)
        since, until = self._polled_at, self._checked_at - _KEPT_FOR
        if since is None or since >= until or await self._pairing.owner() is None:
            return
        key = self._ids.key("gap", since.isoformat())
        if not await self._inbox.has_seen(key):
            await self._inbox.receive("telegram", Gap(since=since, until=until), keys=[key])

    async def caught_up(self) -> None:
        """Call once what the poll brought is stored."""
        if self._polled_at is None or abs(self._checked_at - self._polled_at) >= _MARK_EVERY:
            # No message is at stake, so a full disk is no reason to alarm the owner here.
            with suppress(StorageError):
                await self._marks.set(POLLED_AT, self._checked_at.isoformat())
                self._polled_at = self._checked_at
