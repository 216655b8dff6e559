"""Syncing with JOTKEEP_REMOTE: now, and in the background."""

import asyncio
import datetime as dt
import logging

from bot.wiring import Bot
from bot.worker.forget import finish_forgetting, forget_in_history
from handlers.status.sync import word_cause, word_clashes, word_refusal
from handlers.wording.language import speaking
from heartbeat.clock import StandingClock
from heartbeat.hours import read_hours
from heartbeat.jobs import Job, Jobs, every
from memory.state.sync_status import (
    SyncStatus,
    save_status,
    status_for,
    take_clashes,
    untold_clashes,
)
from memory.sync.address import Address
from memory.sync.exchange import Exchange, Outcome

log = logging.getLogger(__name__)

PERIOD = dt.timedelta(minutes=3)
WAIT_SECONDS = 2.0  # after which a sync goes on by itself, and the tick with its other work
_WAITS_AFTER_DOWNTIME = 4  # further ones: over ssh, a pull takes several seconds

_TOLD = "told:sync"


async def sync_now(bot: Bot, address: Address, *, pushes: bool = True) -> Outcome:
    """After any other that is under way, in this process or another."""
    await finish_forgetting(bot)
    await forget_in_history(bot)
    async with bot.lock("sync"):
        outcome = await Exchange(address, bot.vault.root, bot.writer, bot.database).run(
            pushes=pushes
        )
        status = SyncStatus(remote=address.url, synced=bot.wall)
        if error := outcome.error:
            last = await status_for(bot.marks, address.url)
            status = last.model_copy(update={"cause": error.cause, "detail": error.detail})
        async with bot.database.transaction():
            await save_status(bot.marks, status)
            if error is None:
                await bot.marks.clear(_TOLD)
    return outcome


async def sync_status(bot: Bot, address: Address) -> str:
    status = await status_for(bot.marks, address.url)
    last = f"synced {status.synced:%Y-%m-%dT%H:%M}" if status.synced else "not synced yet"
    if status.cause is None:
        return last
    state = "offline" if status.cause.passes else "refused"
    return f"{last}; {state}: {word_cause(status.cause, status.detail)}"


class SyncJob:
    def __init__(self, bot: Bot, address: Address, channel: str) -> None:
        self._bot, self._address, self._channel = bot, address, channel
        self._jobs = Jobs(bot.database, [Job("sync", every(PERIOD), self._start)])
        self._task: asyncio.Task[None] | None = None
        self._last_awake: dt.datetime | None = None
        self._waking = asyncio.Lock()

    async def pull_after_downtime(self, wall: dt.datetime) -> None:
        """Before the bot speaks: what fell due meanwhile may have been ticked off elsewhere."""
        async with self._waking:
            if self._last_awake is None or wall - self._last_awake > PERIOD:
                earlier = self._task
                await self._jobs.run_due(wall)
                if self._task and self._task is not earlier:
                    await asyncio.wait([self._task], timeout=WAIT_SECONDS * _WAITS_AFTER_DOWNTIME)
            self._last_awake = wall

    async def tick(self, wall: dt.datetime) -> None:
        await self.pull_after_downtime(wall)
        await self._jobs.run_due(wall)
        if not read_hours(self._bot.vault).quiet.covers(wall):
            await self._tell()

    async def _start(self, _due: dt.datetime) -> None:
        if self._task is None or self._task.done():
            self._task = self._bot.in_background(self._sync())
            await asyncio.wait([self._task], timeout=WAIT_SECONDS)

    async def _sync(self) -> None:
        # What is said in a rehearsal, under made-up dates, must not leave the machine by itself.
        is_rehearsal = isinstance(self._bot.clock, StandingClock)
        try:
            await sync_now(self._bot, self._address, pushes=not is_rehearsal)
        except Exception:
            log.exception("A sync failed.")

    async def _tell(self) -> None:
        """Also of what `jotkeep sync` met, whose output nobody may have read."""
        bot = self._bot
        status = await status_for(bot.marks, self._address.url)
        cause = status.cause
        if cause and (cause.passes or await bot.marks.get(_TOLD) == cause):
            cause = None
        if not (cause or await untold_clashes(bot.marks)):
            return
        async with bot.database.transaction():
            with speaking(bot.owner.locale):
                if clashes := await take_clashes(bot.marks):
                    await bot.tell(self._channel, [word_clashes(clashes)])
                if cause and await bot.marks.update(_TOLD, cause):
                    await bot.tell(self._channel, [word_refusal(cause, status.detail)])
