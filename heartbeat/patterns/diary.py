"""The days on which each cause and effect fell, by the calendar, tasks, measurements and chat."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from statistics import median

from heartbeat.clock import DAY
from heartbeat.patterns.mentions import (
    A_MEETING,
    EVENING,
    LEISURE,
    TITLED,
    day_of,
    is_about_the_owner,
    told_in,
)
from heartbeat.situation import LOOKS_BACK, Situation
from memory.cycles.patterns import Cause, Effect, Trace
from memory.log import Said
from memory.notes.metrics import Point
from memory.tasks.lookup import every_task
from memory.tasks.task import APPOINTMENT, Task
from memory.vault.markdown.entry import Entry
from mind.text.words import terms

_HOURS_IN = {"h": 1, "": 1, "min": 1 / 60}
_LONGEST, _A_FULL_NIGHT, _A_DIFFERENCE = 16, 7, 0.75  # hours
_A_RECORD, _MOST_NIGHTS = 7, 0.6  # nights, and their share of the days that they span

_HOUR = dt.timedelta(hours=1)
_LATE, _LATE_FOR_COFFEE = dt.time(20), dt.time(15)
_SMALL_HOURS, _LONGEST_MEETING = 4 * _HOUR, 12 * _HOUR
_MANY_MEETINGS, _SOME_MEETINGS, _MOST_OF_A_DAY = 5, 3, 5 * _HOUR
WORKOUTS = (
    *("run", "cycling", "swim", "bench press", "deadlift", "squats", "yoga", "gym"),
    *("workout", "exercise"),
)


def told(situation: Situation) -> Iterator[tuple[Cause | Effect, Trace]]:
    for said in situation.said:
        # A log is linked by its bare name, which still holds once it is archived.
        log = said.entry.path.rpartition("/")[2].removesuffix(".md")
        for what, day in told_in(said.text, said.at):
            yield what, Trace(day, log)


def _measured(
    situation: Situation, what: Cause | Effect, *names: str
) -> Iterator[tuple[Point, Trace]]:
    """The owner's own measurements of these names, above zero."""
    series = (points for (name, _unit), points in situation.series.items() if name in names)
    for point in (point for points in series for point in points if point.value > 0):
        if point.entry is None:
            is_tonight = names == ("sleep",) and point.has_a_time and point.at.hour >= EVENING
            yield point, Trace(point.at.date() + is_tonight * DAY)
            continue
        words = point.entry.text.partition(" · ")[2][:500]
        day = day_of(what, words, point.at, past=True)
        if day and is_about_the_owner(words) and _was_not_forwarded(situation, point.entry, words):
            yield point, Trace(day, point.entry.target)


def _was_not_forwarded(situation: Situation, entry: Entry, words: str) -> bool:
    is_typed_by_hand = not words or entry.id not in situation.touches
    return is_typed_by_hand or bool(_said_when_filing(situation, entry))


def _said_when_filing(situation: Situation, entry: Entry) -> list[Said]:
    """The owner's messages that an entry came from."""
    filed, held = situation.touches.get(entry.id or "", [])[:1], terms(entry.text[:500])
    return [said for said in situation.said if said.at in filed and terms(said.text[:2000]) & held]


@dataclass(frozen=True)
class Night:
    trace: Trace
    was: Effect | None  # None for an ordinary one


def nights(situation: Situation) -> dict[dt.date, Night]:
    """Each known night, by the morning after. The owner's words outweigh a number."""
    slept = _hours_slept(situation)
    usual = _usual({trace.day: hours for trace, hours in slept.items()})
    known = {trace.day: Night(trace, _judged(hours, usual)) for trace, hours in slept.items()}
    for what, trace in told(situation):
        if isinstance(what, Effect) and what.is_sleep:
            known[trace.day] = Night(trace, what)
    return known


def _hours_slept(situation: Situation) -> dict[Trace, float]:
    """A tracker lists a night in stretches, which add up. What was sent in chat comes last."""
    tracked: dict[Trace, float] = defaultdict(float)
    sent = {}
    for point, trace in _measured(situation, Effect.SHORT_SLEEP, "sleep"):
        hours = point.value * _HOURS_IN.get(point.unit, 0)
        if point.entry:
            sent[trace] = hours
        else:
            tracked[trace] += hours
    return {night: hours for night, hours in (tracked | sent).items() if 0 < hours <= _LONGEST}


def _usual(slept: dict[dt.date, float]) -> float:
    """The median, but at least a full night for someone who reports only some nights."""
    if not slept:
        return _A_FULL_NIGHT
    spanned = (max(slept) - min(slept)).days + 1
    is_a_record = len(slept) >= max(_A_RECORD, _MOST_NIGHTS * spanned)
    middle = median(slept.values())
    return middle if is_a_record else max(middle, _A_FULL_NIGHT)


def _judged(hours: float, usual: float) -> Effect | None:
    if abs(hours - usual) < _A_DIFFERENCE:
        return None
    return Effect.SHORT_SLEEP if hours < usual else Effect.GOOD_SLEEP


@dataclass(frozen=True)
class Sign:
    """One thing that shows a cause. It has a start if it is in the calendar or a task."""

    cause: Cause
    trace: Trace
    title: str = ""
    start: dt.datetime | None = None


@dataclass(frozen=True)
class _Slot:
    title: str
    start: dt.datetime
    end: dt.datetime
    is_a_meeting: bool
    task: Task | None = None

    @property
    def trace(self) -> Trace:
        """A call at one in the morning belongs to the evening before."""
        day = (self.start - self.is_a_meeting * _SMALL_HOURS).date()
        return Trace(day, self.task.entry.target if self.task and self.task.entry.id else "")


def signs(situation: Situation) -> Iterator[Sign]:
    """The most exact sources come first."""
    slots = [*_events(situation), *_tasks(situation)]
    for slot in slots:
        if (cause := _cause_in(slot)) and not _is_misdated(situation, slot, cause):
            yield Sign(cause, slot.trace, slot.title, slot.start)
    yield from _packed_days(slots)
    for cause, names in ((Cause.ALCOHOL, ("alcohol",)), (Cause.EXERCISE, WORKOUTS)):
        yield from (Sign(cause, trace) for _, trace in _measured(situation, cause, *names))
    for point, trace in _measured(situation, Cause.LATE_COFFEE, "coffee", "caffeine"):
        # In chat it is stamped with the time of telling, and may be the whole day's count.
        if not point.entry and point.has_a_time and point.at.time() >= _LATE_FOR_COFFEE:
            yield Sign(Cause.LATE_COFFEE, trace)
    yield from (Sign(what, trace) for what, trace in told(situation) if isinstance(what, Cause))
    for night in nights(situation).values():
        if night.was is Effect.SHORT_SLEEP:
            yield Sign(Cause.SHORT_SLEEP, night.trace)
    for stay in situation.owner.stays:
        yield from (Sign(Cause.TRAVEL, Trace(day)) for day in (stay.since, stay.until))


def _events(situation: Situation) -> Iterator[_Slot]:
    for event in situation.events:
        title = event.title[:200]
        start, end = situation.wall(event.start), situation.wall(event.end)
        is_held = event.busy and not event.all_day and start < end <= start + _LONGEST_MEETING
        yield _Slot(title, start, end, is_held and _is_work(title))


def _tasks(situation: Situation) -> Iterator[_Slot]:
    first, today = situation.today - LOOKS_BACK, situation.today
    for task in every_task(situation.vault):
        if not task.due or task.due.time is None or task.status == "-":
            continue
        title = task.text[:200]
        is_a_meeting = bool(A_MEETING.match(title)) and _is_work(title)
        days = {due.day for due in takewhile(lambda due: due.day <= today, task.occurrences())}
        if not task.is_open:
            days &= {task.due.day}
        elif not (is_a_meeting or APPOINTMENT in task.tags):
            days &= {today}  # a run that was never ticked is no run
        if task.repeat:  # ticking it moved its line on
            days |= {day for day, text in situation.done if text == task.text}
        for day in sorted(day for day in days if day >= first):
            start = dt.datetime.combine(day, task.due.time)
            yield _Slot(title, start, start + _HOUR * 0.75, is_a_meeting, task)


def _is_work(title: str) -> bool:
    return not (LEISURE.search(title) or any(phrase.search(title) for phrase in TITLED.values()))


def _cause_in(slot: _Slot) -> Cause | None:
    if slot.is_a_meeting:
        return Cause.LATE_WORK if slot.end >= dt.datetime.combine(slot.trace.day, _LATE) else None
    cause = next((cause for cause, phrase in TITLED.items() if phrase.search(slot.title)), None)
    return None if cause is Cause.LATE_COFFEE and slot.start.time() < _LATE_FOR_COFFEE else cause


def _is_misdated(situation: Situation, slot: _Slot, cause: Cause) -> bool:
    """Said afterwards, "call ran till 11pm" is filed as a task for the next 11pm to come."""
    said = _said_when_filing(situation, slot.task.entry) if slot.task else []
    days = {day for one in said for what, day in told_in(one.text, one.at) if what is cause}
    return slot.trace.day - DAY in days and slot.trace.day not in days


def _packed_days(slots: list[_Slot]) -> Iterator[Sign]:
    # By their start, so that one which is both an event and a task counts once.
    days: dict[dt.date, dict[dt.datetime, _Slot]] = defaultdict(dict)
    for slot in slots:
        if slot.is_a_meeting:
            days[slot.trace.day].setdefault(slot.start, slot)
    for meetings in days.values():
        spent = sum((slot.end - slot.start for slot in meetings.values()), dt.timedelta())
        if len(meetings) >= (_SOME_MEETINGS if spent >= _MOST_OF_A_DAY else _MANY_MEETINGS):
            # There is still something to drop until the last but one begins.
            start = sorted(meetings)[-2]
            yield Sign(Cause.PACKED_DAY, meetings[start].trace, start=start)
