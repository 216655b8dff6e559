"""Running a sense, storing what it yields, and knowing when it has gone stale."""

import asyncio
import datetime as dt
import logging
from collections.abc import Sequence

from heartbeat.senses.sense import Changes, Sense, SenseError
from memory.state.database import Database
from memory.state.marks import Marks
from memory.state.sensed import Sensed
from mind.value import Value

log = logging.getLogger(__name__)

TIME_LIMIT = dt.timedelta(seconds=20)


class Health(Value):
    name: str
    cursor: str | None = None
    synced: dt.datetime | None = None  # on the wall clock
    problem: str | None = None
    is_down: bool = False  # else the problem is with a part only


class Senses:
    def __init__(self, database: Database, senses: Sequence[Sense]) -> None:
        self.senses = senses
        self._database = database
        self._marks = Marks(database)
        self._sensed = Sensed(database)

    async def run(self, sense: Sense, now: dt.datetime) -> None:
        health = await self._health_of(sense)
        try:
            async with asyncio.timeout(TIME_LIMIT.total_seconds()):
                changes = await sense.changes(health.cursor, now)
        except Exception as error:
            down = {"problem": _cause_of(sense, error), "is_down": True}
            await self._marks.update(_mark(sense), health.model_copy(update=down).model_dump_json())
        else:
            await self._store(sense, changes, health, now)

    async def health(self) -> list[Health]:
        return [await self._health_of(sense) for sense in self.senses]

    async def drop_those_turned_off(self) -> None:
        async with self._database.transaction():
            for name in await self._sensed.keep_only([sense.name for sense in self.senses]):
                await self._marks.clear(f"sense:{name}")

    async def _store(self, sense: Sense, changes: Changes, was: Health, now: dt.datetime) -> None:
        # With nothing new, what was unreadable before still is.
        is_unchanged = changes.cursor == was.cursor and not was.is_down
        problem = changes.problem or (was.problem if is_unchanged else None)
        synced = now.replace(tzinfo=None)
        health = Health(name=sense.name, cursor=changes.cursor, synced=synced, problem=problem)
        async with self._database.transaction():
            await self._sensed.store(sense.name, changes.items, changes.replacing)
            await self._marks.set(_mark(sense), health.model_dump_json())

    async def _health_of(self, sense: Sense) -> Health:
        stored = await self._marks.get(_mark(sense))
        return Health.model_validate_json(stored) if stored else Health(name=sense.name)


def _mark(sense: Sense) -> str:
    return f"sense:{sense.name}"


def _cause_of(sense: Sense, error: Exception) -> str:
    if isinstance(error, SenseError):
        return str(error)
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    # Only its type: the text of an error may hold a private address.
    log.error("The sense %s failed with %s.", sense.name, type(error).__name__)
    return "something went wrong inside me"
