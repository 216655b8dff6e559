"""Background work that is scheduled by the owner's wall clock, and outlives restarts."""

import asyncio
import datetime as dt
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from memory.errors import InUseError, StorageError
from memory.state.database import Database

log = logging.getLogger(__name__)

# The first time that a job is due after the given one. It is asked anew at each tick, so a
# time that the owner edits takes effect at once.
Schedule = Callable[[dt.datetime], dt.datetime | None]

_ORIGIN = dt.datetime(2024, 1, 1)
_PUT_OFF_FOR = dt.timedelta(minutes=2)


@dataclass(frozen=True)
class Job:
    key: str
    schedule: Schedule
    work: Callable[[dt.datetime], Awaitable[None]]  # given the time that it was due at
    repeats_missed: bool = False  # each missed run is made in order; else they merge into one
    time_limit: dt.timedelta = dt.timedelta(minutes=2)
    runs_at_first_start: bool = True


def every(period: dt.timedelta) -> Schedule:
    """On the hour, the half hour and so on."""
    return lambda after: after + period - (after - _ORIGIN) % period


class Jobs:
    def __init__(self, database: Database, jobs: Sequence[Job], *, together: bool = False) -> None:
        self._database = database
        self._jobs = jobs
        self._together = together
        self._put_off: dict[str, dt.datetime] = {}

    async def run_due(self, wall: dt.datetime) -> None:
        """A job is marked done after its work, so work must be safe to do twice."""
        settled = dict(await self._database.rows("SELECT key, settled FROM jobs"))
        runs = (self._run(job, settled.get(job.key), wall) for job in self._jobs)
        if self._together:
            await asyncio.gather(*runs)
        else:
            for run in runs:
                await run

    def next_due(self, wall: dt.datetime) -> dt.datetime | None:
        return min(filter(None, (job.schedule(wall) for job in self._jobs)), default=None)

    async def _run(self, job: Job, stored: str | None, wall: dt.datetime) -> None:
        """A job that would change a note in use, or that finds the disk full, stays due."""
        if job.key in self._put_off and abs(wall - self._put_off[job.key]) < _PUT_OFF_FOR:
            return
        try:
            await self._catch_up(job, stored, wall)
        except (InUseError, StorageError):
            self._put_off[job.key] = wall

    async def _catch_up(self, job: Job, stored: str | None, wall: dt.datetime) -> None:
        settled = dt.datetime.fromisoformat(stored) if stored else None
        # When it lies ahead, summer time has ended or the owner has flown west.
        if settled is None or settled > wall:
            if job.runs_at_first_start:
                await _attempt(job, wall)
            await self._settle(job, wall)
            return
        while (due := job.schedule(settled)) and due <= wall:
            settled = due
            if not job.repeats_missed:
                while (later := job.schedule(due)) and later <= wall:
                    due = later
                settled = wall
            await _attempt(job, due)
            await self._settle(job, settled)

    async def _settle(self, job: Job, wall: dt.datetime) -> None:
        await self._database.run(
            "INSERT OR REPLACE INTO jobs VALUES (?, ?)", job.key, wall.isoformat()
        )


async def _attempt(job: Job, due: dt.datetime) -> None:
    """One job that fails or hangs never holds up the others. It tries again next period."""
    try:
        async with asyncio.timeout(job.time_limit.total_seconds()):
            await job.work(due)
    except InUseError:
        raise
    except TimeoutError:
        log.warning("The job %s ran out of time.", job.key)
    except Exception as error:
        if isinstance(error, StorageError) and error.full:
            raise
        log.exception("The job %s failed.", job.key)
