"""The one source of the time, and the tick that asks what is due."""

import asyncio
import datetime as dt
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

DAY = dt.timedelta(days=1)


class Clock(Protocol):
    def now(self) -> dt.datetime:
        """The present instant, in UTC."""


class SystemClock:
    def now(self) -> dt.datetime:
        return dt.datetime.now(dt.UTC)


@dataclass
class StandingClock:
    """The clock of a rehearsal, which moves only when it is set."""

    instant: dt.datetime

    def now(self) -> dt.datetime:
        return self.instant.astimezone(dt.UTC)


TICK_SECONDS = 2.0


def midnight_of(moment: dt.datetime) -> dt.datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


async def tick_forever(tick: Callable[[], Awaitable[None]]) -> None:
    """A long timer overshoots when a laptop sleeps, so this one is short."""
    from apscheduler.schedulers.asyncio import AsyncIOScheduler

    due = asyncio.Event()

    async def wake() -> None:
        due.set()

    scheduler = AsyncIOScheduler(timezone=dt.UTC)
    scheduler.add_job(wake, "interval", seconds=TICK_SECONDS, misfire_grace_time=None)
    scheduler.start()
    try:
        # The work runs here and not in the scheduler, so ticks never overlap and stop with us.
        while True:
            await due.wait()
            due.clear()
            await tick()
    finally:
        scheduler.shutdown(wait=False)
