"""Which tasks ring when. The task's line is the schedule; the database knows only what has rung."""

import datetime as dt
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from heartbeat.hours import Hours, read_hours
from memory.owner import Owner
from memory.state.database import Database
from memory.state.marks import Marks
from memory.state.raised import digest_of
from memory.tasks.lookup import everywhere_since, is_on_the_desk, open_tasks
from memory.tasks.task import APPOINTMENT, BIRTHDAY, SOMEDAY, Task, read_task
from memory.vault.change import Edit
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from mind.times.when import Due

WATCHING_SINCE = "reminders:since"
LATE_AFTER = dt.timedelta(minutes=5)
# An unanswered reminder comes back after each of these waits, and then no more.
_COMEBACKS = (dt.timedelta(minutes=30), dt.timedelta(hours=3))
_ALL_DAY_COMEBACKS = (dt.timedelta(hours=9),)

# Rows as they are stored, each by a digest of its key, which may hold the owner's words.
States = dict[str, tuple[str, int, str | None]]


@dataclass(frozen=True)
class Reminder:
    task: Task
    due: Due
    set_for: dt.datetime | None = None  # the instant of a snooze or an "in 20 minutes"


class _Ring(NamedTuple):
    at: dt.datetime  # on the wall clock
    due: Due


class _State(NamedTuple):
    settled: dt.datetime = dt.datetime.min
    rings: int = 0
    again_at: dt.datetime | None = None  # an instant: a snooze is not moved by travel


class Reminders:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._marks = Marks(database)
        self._unsaved: dict[tuple[str, str], _State] = {}

    async def take_due(self, vault: Vault, owner: Owner, now: dt.datetime) -> list[Reminder]:
        """What rings now. This process counts it as rung, even if `saving` then fails."""
        hours, wall = read_hours(vault), owner.wall(now)
        reminders = []
        watched = await self._watched(vault, owner, now)
        lapsed = _lapsed([task for task, _ in watched], hours, wall)
        for task, state in watched:
            latest, _ = _around(task, hours, wall)
            is_snoozed = state.again_at and not state.rings
            if latest and task in lapsed and not is_snoozed:
                if latest.at > state.settled or state.again_at:
                    self._unsaved[_key(task)] = _State(max(latest.at, state.settled), state.rings)
                continue
            if latest and latest.at > state.settled:
                reminders.append(Reminder(task, latest.due))
                state = _State(latest.at)
            elif state.again_at and state.again_at <= now:
                due = latest.due if latest else next(task.occurrences(), Due.at(wall))
                reminders.append(Reminder(task, due, None if state.rings else state.again_at))
            else:
                continue
            back = _comeback(reminders[-1], state.rings, hours, owner, now)
            self._unsaved[_key(task)] = _State(state.settled, state.rings + 1, back)
        return sorted(reminders, key=lambda reminder: reminder.due.start)

    @asynccontextmanager
    async def saving(self, now: dt.datetime) -> AsyncIterator[None]:
        """The transaction that notes what has rung, and in which it is put in the outbox."""
        async with self._database.transaction():
            if await self._marks.get(WATCHING_SINCE) is None:
                await self._marks.set(WATCHING_SINCE, now.isoformat())
            for key, state in self._unsaved.items():
                await self._write(key, state)
            yield
        self._unsaved.clear()

    async def next_due(self, vault: Vault, owner: Owner, now: dt.datetime) -> dt.datetime | None:
        hours, instants = read_hours(vault), []
        for task, state in await self._watched(vault, owner, now):
            _, coming = _around(task, hours, owner.wall(now))
            instants += [state.again_at, coming and owner.instant(coming.at, now)]
        return min((instant for instant in instants if instant and instant > now), default=None)

    async def expect(
        self, task: Task, vault: Vault, owner: Owner, now: dt.datetime, exactly: dt.datetime | None
    ) -> None:
        """A time has just been set: what lies before `now` was not missed, and must not ring."""
        if (due := task.due) is None:
            return
        wall = owner.wall(now).replace(second=0, microsecond=0)
        latest, _ = _around(task, read_hours(vault), wall)
        if exactly and not (task.repeat or task.ahead or APPOINTMENT in task.tags):
            # A wait is real time, whatever travel or the hour that repeats does to the wall clock.
            state = _State(due.start, again_at=exactly)
        elif latest and APPOINTMENT in task.tags and due.time is not None and due.start >= wall:
            # Too close for notice ahead of time, so it rings at the time itself.
            state = _State(wall, again_at=exactly or owner.instant(due.start, now))
        else:
            state = _State(wall - dt.timedelta(seconds=1))
        await self._store(task, state, "IGNORE")

    async def follow(self, edits: Sequence[Edit]) -> None:
        """A task that is filed anew or gains an id, at the same time, has rung as it had."""
        was = {
            _key(task)[1]: task
            for edit in reversed(edits)
            if (task := _task_in(edit.path, edit.before))
        }
        for task in (_task_in(edit.path, edit.after) for edit in edits):
            if task and (old := was.get(_key(task)[1])) and _key(old) != _key(task):
                for row in await self._database.rows(
                    f"{_SELECT} WHERE task = ? AND schedule = ?", *_key(old)
                ):
                    await self._store(task, _state(*row[2:]))

    async def snooze(self, task: Task, until: dt.datetime, wall: dt.datetime) -> None:
        await self._store(task, _State(wall, again_at=until))

    async def waits(self, after: dt.datetime) -> States:
        """The snoozes and comebacks that are still to come then."""
        return {
            _name(task, schedule): (settled, rings, again_at)
            for task, schedule, settled, rings, again_at in await self._database.rows(_SELECT)
            if again_at and dt.datetime.fromisoformat(again_at) > after
        }

    async def rewind(self, wall: dt.datetime, waits: States) -> States:
        """As if nothing had rung since then, when these were waiting. Gives what it replaced."""
        later = await self._database.rows(f"{_SELECT} WHERE settled > ?", wall.isoformat())
        unrung: States = {_name(*row[:2]): (wall.isoformat(), 0, None) for row in later}
        return await self.restore(unrung | waits)

    async def restore(self, states: States) -> States:
        """Gives what it replaced."""
        replaced = {}
        for task, schedule, *stored in await self._database.rows(_SELECT):
            name = _name(task, schedule)
            if name in states and states[name] != tuple(stored):
                replaced[name] = (stored[0], stored[1], stored[2])
                await self._write((task, schedule), _state(*states[name]))
        return replaced

    async def _watched(
        self, vault: Vault, owner: Owner, now: dt.datetime
    ) -> list[tuple[Task, _State]]:
        tasks: dict[tuple[str, str], Task] = {}
        for task in (task for task in open_tasks(vault) if task.alarm or task.day):
            if _key(task) in tasks and task.text != tasks[_key(task)].text:
                # A line that was copied and reworded has the other's id, so its words must serve.
                task = replace(task, entry=replace(task.entry, markdown=f"- {task.entry.body}"))
            tasks[_key(task)] = task
        if not tasks:
            return []
        rows = {(row[0], row[1]): row[2:] for row in await self._database.rows(_SELECT)}
        since = await self._marks.get(WATCHING_SINCE)
        # Checkboxes that were overdue before the bot came do not ring.
        inherited = _State(owner.wall(dt.datetime.fromisoformat(since) if since else now))
        outside = _State(max(inherited.settled, everywhere_since(vault) or dt.datetime.min))

        def state_of(key: tuple[str, str], task: Task) -> _State:
            if key in rows:
                return _state(*rows[key])
            if not is_on_the_desk(task.entry.path):
                return outside
            return _State() if task.entry.id else inherited

        return [
            (task, self._unsaved.get(key) or state_of(key, task))
            for key, task in tasks.items()
            if SOMEDAY not in task.tags
        ]

    async def _store(self, task: Task, state: _State, if_known: str = "REPLACE") -> None:
        if if_known == "REPLACE":
            self._unsaved.pop(_key(task), None)
        await self._write(_key(task), state, if_known)

    async def _write(self, key: tuple[str, str], state: _State, if_known: str = "REPLACE") -> None:
        await self._database.run(
            f"INSERT OR {if_known} INTO reminders VALUES (?, ?, ?, ?, ?)",
            *key,
            state.settled.isoformat(),
            state.rings,
            state.again_at and state.again_at.isoformat(),
        )


_SELECT = "SELECT task, schedule, settled, rings, again_at FROM reminders"


def _key(task: Task) -> tuple[str, str]:
    """A new time is a new reminder, and going back to the old time does not ring it twice."""
    alarm, day = None, task.day
    if task.alarm and task.alarm.time is not None:
        alarm, day = task.alarm.start, task.deadline
    elif task.alarm:
        day = day or task.alarm.day
    return task.entry.id or task.text, f"{alarm} {day} {task.repeat and task.repeat.rrule}"


def _name(task: str, schedule: str) -> str:
    return digest_of(f"{task} {schedule}")


def _task_in(path: str, markdown: str | None) -> Task | None:
    task = read_task(Entry(path, markdown)) if markdown else None
    return task if task and task.due else None


def _state(settled: str, rings: int, again_at: str | None) -> _State:
    again = dt.datetime.fromisoformat(again_at) if again_at else None
    return _State(dt.datetime.fromisoformat(settled), rings, again)


def _rings(task: Task, hours: Hours) -> Iterator[_Ring]:
    notice = hours.notice if APPOINTMENT in task.tags else dt.timedelta()
    if (alarm := task.alarm) and task.due and task.due.time is None and alarm.day < task.due.day:
        yield _Ring(dt.datetime.combine(alarm.day, alarm.time or hours.morning), task.due)
    for due in task.occurrences():
        at = dt.datetime.combine(due.day, hours.morning) if due.time is None else due.start - notice
        early = (at if due.time is None else due.start) - task.ahead if task.ahead else at
        yield from (_Ring(moment, due) for moment in sorted({early, at}))


def _around(task: Task, hours: Hours, wall: dt.datetime) -> tuple[_Ring | None, _Ring | None]:
    """The latest ring by now, and the next. Those missed in between are never rung."""
    rings = _rings_of_day(task, hours, wall.date())
    past = [ring for ring in rings if ring.at <= wall]
    return past[-1] if past else None, next((ring for ring in rings if ring.at > wall), None)


def _lapsed(tasks: Sequence[Task], hours: Hours, wall: dt.datetime) -> set[Task]:
    """A twice-daily task is two lines. One lapses when the other falls due."""
    turns = sorted(
        (
            (ring.due.start, task)
            for task in tasks
            if task.repeat and (ring := _around(task, hours, wall)[0])
            if ring.due.time is not None and ring.due.start <= wall
        ),
        key=lambda turn: turn[0],
    )
    newest = {(task.entry.path, task.text): at for at, task in turns}
    return {task for at, task in turns if at < newest[task.entry.path, task.text]}


@lru_cache(maxsize=8192)
def _rings_of_day(task: Task, hours: Hours, day: dt.date) -> list[_Ring]:
    """The day's rings, with the one before and the one after. Cached: an old repeat is slow."""
    rings: list[_Ring] = []
    for ring in _rings(task, hours):
        rings = [ring] if ring.at.date() < day else [*rings, ring]
        if ring.at.date() > day:
            break
    return rings


def _comeback(
    reminder: Reminder, rings: int, hours: Hours, owner: Owner, now: dt.datetime
) -> dt.datetime | None:
    task, due = reminder.task, reminder.due
    if APPOINTMENT in task.tags and due.time is not None:
        starts = owner.instant(due.start, now)
        return starts if starts > now else None
    if due.start > owner.wall(now) and reminder.set_for is None:
        return None  # it was only notice, and the reminder itself is still to come
    waits = _ALL_DAY_COMEBACKS if due.time is None else _COMEBACKS
    if rings >= len(waits):
        return None
    wall = owner.wall(now + waits[rings])
    awake = hours.after_quiet(wall)
    if awake == wall:
        return now + waits[rings]
    return None if BIRTHDAY in task.tags else owner.instant(awake, now)
