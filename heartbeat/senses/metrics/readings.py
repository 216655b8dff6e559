"""From rows to measurements: what is a reading, when it was, and what a day adds up to."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from heartbeat.clock import DAY, midnight_of
from heartbeat.senses.metrics.names import is_never_zero
from memory.notes.metrics import adds_up, is_of_a_night
from memory.state.sensed import Measurement
from mind.text.units import SECONDS_IN, converted, quantity_of
from mind.times.written import Stamp

_MORNING, _EVENING = 9, 18
_LONGEST_NAP_H = 3
_COLDEST_BODY = 30
_STAGES = ("light sleep", "core sleep", "deep sleep", "rem sleep")
_SIGNS_OF_LIFE = ("heart rate", "resting heart rate", "calories burned", "energy burned")

# A watch and a phone both count these, and an export may repeat a row. Two coffees are two.
_TRACKED = ("steps", "distance", "energy", "floors", "flights", "sleep", "burned", "active")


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
        return day, day + DAY
    if not is_a_night:
        return start.moment, finish
    # A night belongs to the morning after, as it does when told in chat.
    if finish.hour < _EVENING or row.end is None:
        return finish, finish
    morning = midnight_of(finish) + DAY
    return morning, morning + DAY


def measurements_of(files: Sequence[Sequence[Reading]]) -> list[Measurement]:
    """The oldest file first: where exports overlap, the latest one counts."""
    days: dict[tuple[str, str, dt.date], list[Reading]] = {}
    units = _units([one for readings in files for one in readings])
    for readings in files:
        own = defaultdict(list)
        for one in (_converted(reading, units) for reading in readings):
            own[one.name, one.unit, one.start.date()].append(one)
        for day, newer in own.items():
            first, last = min(one.start for one in newer), max(one.end for one in newer)
            apart = [
                old
                for old in days.get(day, [])
                if old.start > last or (old.start < first and old.end <= first)
            ]
            days[day] = apart + newer
    found = [one for readings in days.values() for one in _of_a_day(readings)]
    return sorted(found, key=lambda one: one.start)


def _units(readings: Sequence[Reading]) -> dict[tuple[str, str], str]:
    """The latest unit of each measure, but minutes for a mix of durations and for many seconds."""
    units: dict[tuple[str, str], str] = {}
    for one in sorted(readings, key=lambda one: one.start):
        if quantity := quantity_of(one.unit):
            key = one.name, quantity
            is_mixed = one.unit in SECONDS_IN and units.get(key, one.unit) != one.unit
            is_long = one.unit in ("s", "ms") and one.value * SECONDS_IN[one.unit] >= 600
            units[key] = "min" if is_mixed or is_long else one.unit
    return units


def _converted(one: Reading, units: dict[tuple[str, str], str]) -> Reading:
    unit = units.get((one.name, quantity_of(one.unit)), one.unit)
    return one._replace(value=converted(one.value, one.unit, unit), unit=unit)


def _of_a_day(readings: list[Reading]) -> Iterator[Measurement]:
    if len(readings) > 1 and adds_up(readings[0].name, readings[0].unit):
        readings = [_total(readings)]
    for number, (start, end, name, value, unit, _) in enumerate(readings, start=1):
        yield Measurement(
            key=f"{name}|{unit}|{start.date()}|{number}",
            start=start,
            end=end,
            name=name,
            value=round(value, 2 if name == "sleep" else 3),
            unit=unit,
        )


def _total(readings: list[Reading]) -> Reading:
    last = max(readings, key=lambda one: one.start)
    is_tracked = any(word in _TRACKED for word in last.name.split())
    by_source: dict[str, float] = defaultdict(float)
    for one in dict.fromkeys(readings) if is_tracked else readings:
        by_source[one.source if is_tracked else ""] += one.value
    total, midnight = last._replace(value=max(by_source.values())), midnight_of(last.start)
    return total if is_of_a_night(last.name) else total._replace(start=midnight, end=midnight + DAY)
