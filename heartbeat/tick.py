"""The live tick. Long timers overshoot when a laptop sleeps, so a short one asks what is due."""

import asyncio
import datetime as dt
from collections.abc import Awaitable, Callable

TICK_SECONDS = 2.0


async def tick_forever(tick: Callable[[], Awaitable[None]]) -> None:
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
