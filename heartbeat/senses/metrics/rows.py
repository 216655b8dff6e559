"""What a row's figures come to: which are readings at all, and the time that they belong to."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from heartbeat.senses.metrics.names import is_never_zero
from memory.notes.metrics import is_of_a_night
from mind.text.units import SECONDS_IN
from mind.times.written import Stamp

_DAY = dt.timedelta(days=1)
_MORNING, _EVENING = 9, 18
_LONGEST_NAP_H = 3
_COLDEST_BODY = 30
_STAGES = ("light sleep", "core sleep", "deep sleep", "rem sleep")
_SIGNS_OF_LIFE = ("heart rate", "resting heart rate", "calories burned", "energy burned")


class Figure(NamedTuple):
    name: str
    value: float
    unit: str


class Row(NamedTuple):
    start: Stamp
    end: Stamp | None
    figures: list[Figure]
    source: str
    is_a_nap: bool | None  # None if the table does not say


class Reading(NamedTuple):
    start: dt.datetime
    end: dt.datetime
    name: str
    value: float
    unit: str
    source: str = ""  # the device that counted it


def readings_of(rows: Sequence[Row]) -> list[Reading]:
    figures = [figure for row in rows for figure in row.figures]
    gaps = set(filter(is_never_zero, {figure.name for figure in figures}))
    if all(f.value >= _COLDEST_BODY for f in figures if f.name == "temperature" and f.value):
        gaps.add("temperature")  # a body's, and not the weather's
    # Where each row is a stretch of sleep, its pulse and its scores are the morning's too.
    slept = sum(any(f.value and f.name in ("sleep", *_STAGES) for f in r.figures) for r in rows)
    is_of_sleep = 2 * slept >= len(rows) and any(row.end and row.figures[1:] for row in rows)
    return [one for row in rows if _was_worn(row) for one in _readings(row, gaps, is_of_sleep)]


def _was_worn(row: Row) -> bool:
    """With no pulse, 0 steps are those of a watch in a drawer."""
    return any(f.value for f in row.figures) or all(
        f.name not in _SIGNS_OF_LIFE for f in row.figures
    )


def _readings(row: Row, gaps: set[str], is_of_sleep: bool) -> Iterator[Reading]:
    given = {one.name for one in row.figures if one.value}  # 45 minutes of weights have no distance
    figures = [one for one in row.figures if one.value > 0 or one.name not in gaps]
    figures = [one for one in figures if one.value or one.name not in given]
    asleep = next((one.value for one in figures if one.name == "sleep"), None)
    stages = [one for one in figures if one.name in _STAGES and one.unit in SECONDS_IN]
    named = {one.name for one in stages}
    if asleep is None and "deep sleep" in named and named & {"light sleep", "core sleep"}:
        asleep = sum(one.value * SECONDS_IN[one.unit] for one in stages) / 3600
        figures.append(Figure("sleep", asleep, "h"))
    if asleep is not None and _is_a_nap(row, asleep):
        others = [one for one in figures if not (is_of_sleep or is_of_a_night(one.name))]
        figures, is_of_sleep = [*others, Figure("nap", asleep * 60, "min")], False
    for figure in figures:
        start, end = _span(row, is_of_sleep or is_of_a_night(figure.name))
        yield Reading(start, end, figure.name, figure.value, figure.unit, row.source)


def _is_a_nap(row: Row, hours: float) -> bool:
    if row.is_a_nap is not None:
        return row.is_a_nap
    is_by_day = row.start.has_time and _MORNING <= row.start.moment.hour <= _EVENING
    return is_by_day and hours < _LONGEST_NAP_H


def _span(row: Row, is_a_night: bool) -> tuple[dt.datetime, dt.datetime]:
    start, end = row.start, row.end or row.start
    finish = max(start.moment, end.moment)
    if not (start.has_time or end.has_time):
        day = finish if is_a_night else start.moment
        return day, day + _DAY
    if not is_a_night:
        return start.moment, finish
    # A night belongs to the morning after, as it does when told in chat.
    if finish.hour < _EVENING or row.end is None:
        return finish, finish
    morning = midnight_of(finish) + _DAY
    return morning, morning + _DAY


def midnight_of(moment: dt.datetime) -> dt.datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)
