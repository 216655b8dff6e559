"""The readings of all files as one record: each measure in one unit, and each day counted once."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence

from heartbeat.senses.metrics.rows import Reading, midnight_of
from memory.notes.metrics import adds_up, is_of_a_night
from memory.state.sensed import Measurement
from mind.text.units import SECONDS_IN, converted, quantity_of

_DAY = dt.timedelta(days=1)
# A watch and a phone both count these, and an export may repeat a row. Two coffees are two.
_TRACKED = ("steps", "distance", "energy", "floors", "flights", "sleep", "burned", "active")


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
    return (
        total if is_of_a_night(last.name) else total._replace(start=midnight, end=midnight + _DAY)
    )
