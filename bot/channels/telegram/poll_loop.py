"""The polling loop. Asking for later updates confirms the earlier ones, so storing comes first."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from telegram.error import TelegramError

from bot import pulse
from bot.channel import ChannelError
from bot.channels.health import Backoff, Health
from bot.channels.telegram import albums, pastes
from bot.channels.telegram.absence import Absence
from bot.channels.telegram.api import Api
from bot.channels.telegram.intake import Intake
from bot.channels.telegram.timings import Timings
from bot.channels.telegram.troubles import RIVAL, WEBHOOK, diagnose, not_storing, wait_asked
from bot.channels.telegram.update import Update
from memory.errors import StorageError

_log = logging.getLogger(__name__)


class Poller:
    def __init__(
        self,
        api: Api,
        intake: Intake,
        absence: Absence,
        health: Health,
        timings: Timings,
        *,
        introduce: Callable[[], Awaitable[None]],
        renew_link: Callable[[], Awaitable[None]],
        warn_owner: Callable[[StorageError], Awaitable[bool]],
    ) -> None:
        self._api = api
        self._intake = intake
        self._absence = absence
        self._health = health
        self._timings = timings
        self._introduce = introduce
        self._renew_link = renew_link
        self._warn_owner = warn_owner
        self._offset: int | None = None  # all before it may be confirmed
        self._unfinished: tuple[int, float] | None = None  # its last update, and when that came
        self._backoff = Backoff(timings.shortest_retry, timings.longest_retry)
        self._last_conflict: float | None = None
        self._owner_warned = False

    async def run(self) -> None:
        pulse.alive("Polling")
        introduced = False
        wait = 0  # at the start and after trouble, learn at once that all is well
        while True:
            try:
                if not introduced:
                    await self._introduce()
                    introduced = True
                await self._poll(wait)
                wait = self._timings.long_poll
            except ChannelError:
                raise
            except Exception as error:
                wait = 0
                await self._report(error)
                await asyncio.sleep(wait_asked(error) or self._backoff.seconds())

    async def _poll(self, wait: int) -> None:
        started = time.monotonic()
        # An offset is used once. Kept, it would confirm unseen updates when ids start afresh.
        offset, self._offset = self._offset, None
        batch = await self._api.updates(offset, wait)
        await self._health.working("polling")
        await self._renew_link()  # before anyone can claim a lapsed one
        await self._absence.report_gap()
        stored = await self._store([Update.cleaned(raw, self._api.mask.hide) for raw in batch])
        await self._absence.caught_up()
        await self._note_success()
        if wait and not stored:
            await asyncio.sleep(started + self._timings.shortest_poll - time.monotonic())

    async def _store(self, updates: list[Update]) -> bool:
        """Store a batch, moving the offset behind what is safe. Says whether there was news."""
        groups = await self._intake.sift(updates)
        # An unfinished paste or album stays with Telegram, where a crash cannot lose it.
        held = groups.pop() if groups and self._awaits_more(groups[-1][-1]) else None
        for parts in groups:
            with pulse.excused("Polling", len(parts) * self._timings.download):
                await self._intake.store(parts)
            self._offset = parts[-1].id + 1
        if held:
            self._offset = held[0].id
        elif updates:
            self._offset = updates[-1].id + 1
        return bool(groups)

    def _awaits_more(self, last: Update) -> bool:
        if not (pastes.may_go_on(last) or albums.may_go_on(last)):
            return False
        now = time.monotonic()
        if self._unfinished is None or self._unfinished[0] != last.id:
            self._unfinished = (last.id, now)
        return now - self._unfinished[1] < self._timings.paste_gap

    async def _note_success(self) -> None:
        pulse.alive("Polling")
        await self._health.working("storing")
        self._owner_warned = False
        # Two pollers take turns to cut each other off, so one good poll proves nothing.
        conflict = self._last_conflict
        if conflict is None or time.monotonic() - conflict >= self._timings.rival_gone:
            await self._health.working("sharing")
            self._backoff.reset()

    async def _report(self, error: Exception) -> None:
        if isinstance(error, StorageError):
            pulse.failing("Polling", not_storing(error).problem)
            await self._health.failing("storing", not_storing(error))
            self._owner_warned = self._owner_warned or await self._warn_owner(error)
            return
        _log.info("A poll failed: %s", self._api.mask.hide(repr(error)))
        trouble = diagnose(error)
        pulse.failing("Polling", trouble.problem)
        await self._health.failing("sharing" if trouble is RIVAL else "polling", trouble)
        if trouble is RIVAL:
            self._last_conflict = time.monotonic()
        elif trouble is WEBHOOK:
            with suppress(TelegramError):  # the next poll leads here again
                await self._api.bot.delete_webhook(drop_pending_updates=False)
