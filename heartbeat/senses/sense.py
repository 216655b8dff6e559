"""What every sense is, and how one is run, stored and known to have failed."""

import asyncio
import datetime as dt
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from memory.state.database import Database
from memory.state.marks import Marks
from memory.state.sensed import Item, Sensed
from mind.value import Value

ALL_TIME = (dt.datetime(1900, 1, 1, tzinfo=dt.UTC), dt.datetime(9000, 1, 1, tzinfo=dt.UTC))

log = logging.getLogger(__name__)

TIME_LIMIT = dt.timedelta(seconds=20)


class SenseError(Exception):
    """The text names the cause in a few words for the owner, and never holds a secret."""


@dataclass(frozen=True)
class Changes:
    items: Sequence[Item] = ()  # each replaces the stored one with its key
    cursor: str | None = None  # what the next call is given
    # Stored items that start within this span, and are not among `items`, are gone.
    replacing: tuple[dt.datetime, dt.datetime] | None = None
    problem: str | None = None  # a part could not be read, and the rest could


class Sense(Protocol):
    """It changes nothing, anywhere, and never blocks the event loop."""

    @property
    def name(self) -> str:
        """Unique, and safe to show: "calendar", "calendar 2", "screenpipe"."""

    async def changes(self, cursor: str | None, now: dt.datetime) -> Changes:
        """What is new since `cursor`. `now` is in the owner's zone. Raises SenseError."""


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
