"""What is done when the clock goes back, because it was ahead or because it is behind.

Which of the two cannot be known. So whatever is now stored in the future is set aside, and it is
put back if the clock leaps forward again to where it was.
"""

import datetime as dt
from dataclasses import dataclass

from pydantic import TypeAdapter

from heartbeat.reminders import WATCHING_SINCE, Reminders, States
from heartbeat.senses.records import KEPT_UNTIL
from memory.owner import Owner
from memory.state.database import Database
from memory.state.marks import Marks
from mind.value import Value

SEEN, _LEAPS, SETBACKS = "clock:seen", "clock:leaps", "clock:setbacks"  # marks
SLACK = dt.timedelta(minutes=5)
_MINUTE = dt.timedelta(minutes=1)
_LEAPS_KEPT = 30
_TIMED = {"jobs": "settled", "raised": "at", "spend": "day"}  # by the wall clock


class Seen(Value):
    first: dt.datetime
    last: dt.datetime  # to the minute
    is_rehearsal: bool


class _Leap(Value):
    """A time that the bot has not seen. Mostly it was off or asleep."""

    start: dt.datetime
    end: dt.datetime
    waits: States  # the snoozes and comebacks that were ahead at its start


class Setback(Value):
    was: dt.datetime
    to: dt.datetime
    leapt_at: dt.datetime | None  # the clock had leapt over `to`, so it was most likely ahead
    reminders: States
    rows: dict[str, list[list[str | int | None]]]  # by table
    marks: dict[str, str]


_leaps, setbacks_in = TypeAdapter(list[_Leap]), TypeAdapter(list[Setback])


@dataclass
class ClockWatch:
    database: Database
    reminders: Reminders
    minute: dt.datetime | None = None  # up to which this process has stored what it saw

    async def see(self, now: dt.datetime, owner: Owner, *, is_rehearsal: bool) -> Setback | None:
        """Call it in a transaction, before anything is stored under this time."""
        marks, minute, setback = Marks(self.database), minute_of(now), None
        stored = await marks.get(SEEN)
        seen = Seen.model_validate_json(stored) if stored else None
        if seen and abs(minute - seen.last) > SLACK:
            leaps = _leaps.validate_json(await marks.get(_LEAPS) or "[]")
            setbacks = setbacks_in.validate_json(await marks.get(SETBACKS) or "[]")
            if minute < seen.last:
                over = next((leap for leap in leaps if leap.start <= minute < leap.end), None)
                setback = await self._set_aside(seen.last, minute, over, owner)
                setbacks.append(setback)
                leaps = [leap for leap in leaps if leap.end <= minute]
            else:
                start = await self._put_back(setbacks, seen.last, minute)
                setbacks = [one for one in setbacks if one.was - SLACK > minute]
                leaps.append(
                    _Leap(start=start, end=minute, waits=await self.reminders.waits(start))
                )
            await marks.set(_LEAPS, _leaps.dump_json(leaps[-_LEAPS_KEPT:]).decode())
            await marks.update(SETBACKS, setbacks_in.dump_json(setbacks).decode())
        first = min(seen.first, minute) if seen else minute
        latest = Seen(first=first, last=minute, is_rehearsal=is_rehearsal)
        await marks.update(SEEN, latest.model_dump_json())
        return setback

    async def _set_aside(
        self, was: dt.datetime, to: dt.datetime, over: _Leap | None, owner: Owner
    ) -> Setback:
        """Work goes on from the last time that was really seen, as after any downtime."""
        database, marks = self.database, Marks(self.database)
        resumed = (over.start if over else to) + _MINUTE - dt.timedelta.resolution
        wall, rows, instants = owner.wall(resumed), {}, {}
        for table, column in _TIMED.items():
            later = f"FROM {table} WHERE {column} > ?"
            rows[table] = await database.rows(f"SELECT * {later}", wall.isoformat())
            await database.run(f"DELETE {later}", wall.isoformat())
        jobs = [(key, wall.isoformat()) for key, _ in rows["jobs"]]
        await database.run_many("INSERT INTO jobs VALUES (?, ?)", jobs)
        for name in (WATCHING_SINCE, KEPT_UNTIL):
            if (instant := await marks.get(name)) and dt.datetime.fromisoformat(instant) > resumed:
                instants[name] = instant
                await marks.set(name, resumed.isoformat())
        states = await self.reminders.rewind(wall, over.waits if over else {})
        leapt_at = over.start if over else None
        return Setback(
            was=was, to=to, leapt_at=leapt_at, reminders=states, rows=rows, marks=instants
        )

    async def _put_back(
        self, setbacks: list[Setback], last: dt.datetime, now: dt.datetime
    ) -> dt.datetime:
        """Undo those that a leap makes up for. Gives the latest time that has then been seen."""
        passed = (one for one in reversed(setbacks) if one.was - SLACK <= now)
        undone = [one for one in passed if one.was - one.to - SLACK <= now - last]
        for setback in undone:
            await self.reminders.restore(setback.reminders)
            for table, rows in setback.rows.items():
                for row in rows:
                    # The number of what was raised may have been given out again.
                    values = [None, *row[1:]] if table == "raised" else row
                    places = ", ".join("?" * len(row))
                    await self.database.run(f"REPLACE INTO {table} VALUES ({places})", *values)
            for name, instant in setback.marks.items():
                await Marks(self.database).set(name, instant)
        return max([last, *(one.was for one in undone)])


def minute_of(instant: dt.datetime) -> dt.datetime:
    return instant.replace(second=0, microsecond=0)
