"""Background work that comes round on the owner's wall clock, and outlives restarts."""

import asyncio
import datetime as dt
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from memory.state.database import Database

log = logging.getLogger(__name__)


class AfterDowntime(Enum):
    ONCE = auto()  # the missed runs merge into one
    EACH = auto()  # every missed period has its run, in order


@dataclass(frozen=True)
class Job:
    key: str
    period: dt.timedelta
    work: Callable[[dt.datetime], Awaitable[None]]  # given the time that it was due at
    after_downtime: AfterDowntime = AfterDowntime.ONCE
    time_limit: dt.timedelta = dt.timedelta(minutes=2)


class Jobs:
    def __init__(self, database: Database, jobs: Sequence[Job]) -> None:
        self._database = database
        self._jobs = jobs

    async def run_due(self, wall: dt.datetime) -> None:
        """A job is marked done after its work, so work must be safe to do twice."""
        for job, due in await self._schedule(wall):
            while due <= wall:
                if job.after_downtime is AfterDowntime.ONCE:
                    due += (wall - due) // job.period * job.period
                await _attempt(job, due)
                due += job.period
                await self._database.run(
                    "INSERT OR REPLACE INTO jobs VALUES (?, ?)", job.key, due.isoformat()
                )

    async def _schedule(self, wall: dt.datetime) -> list[tuple[Job, dt.datetime]]:
        stored = dict(await self._database.rows("SELECT key, due FROM jobs"))
        schedule = []
        for job in self._jobs:
            due = dt.datetime.fromisoformat(stored[job.key]) if job.key in stored else wall
            # More than a period away, the clock has been set back or the owner has flown west.
            schedule.append((job, due if due <= wall + job.period else wall))
        return schedule


async def _attempt(job: Job, due: dt.datetime) -> None:
    """One job that fails or hangs never holds up the others. It tries again next period."""
    try:
        async with asyncio.timeout(job.time_limit.total_seconds()):
            await job.work(due)
    except TimeoutError:
        log.warning("The job %s ran out of time.", job.key)
    except Exception:
        log.exception("The job %s failed.", job.key)
