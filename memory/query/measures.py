"""Totals, means, trends and free time. Units of one sort are converted, and currencies never."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from memory.notes.metrics import Point, adds_up
from memory.tasks.task import APPOINTMENT
from mind.plan import MONEY
from mind.query import Figure, Known, Measure, Query
from mind.text.units import converted, quantity_of, unit_of
from mind.times.periods import Span

PRESSURE, LOWER = "blood pressure", "diastolic"
_BOTH = re.compile(r"\d{2,3} ?(?:/|over) ?(\d{2,3})")

_OF: dict[Measure, Callable[[Sequence[float]], float]] = {
    "count": len,
    "sum": sum,
    "mean": fmean,
    "least": min,
    "most": max,
    "last": lambda values: values[-1],
    "trend": lambda values: values[-1] - values[0],
}

AN_APPOINTMENT_LASTS = dt.timedelta(minutes=45)
SHORTEST = dt.timedelta(minutes=30)
_THE_DAY = 9, 18
_MOST_DAYS = 14


def usual_measure(points: Sequence[Point], *, has_a_period: bool) -> Measure:
    last = points[-1]
    if last.name in MONEY or (has_a_period and adds_up(last.name, last.unit)):
        return "sum"
    return "mean" if has_a_period else "last"


def figures_of(points: Sequence[Point], measure: Measure, query: Query) -> list[Figure]:
    """One for each name, and for each unit that cannot be converted. `points` are oldest first."""
    lower = [point.value for point in points if point.name == LOWER]
    texted = (_BOTH.search(point.words) for point in points if point.name == PRESSURE)
    lower = lower or [float(both[1]) for both in texted if both]
    has_both = any(point.name == PRESSURE for point in points)
    series = defaultdict(list)
    for point in _with_units(points):
        unit = point.unit
        sort = quantity_of(unit) or unit
        if not (has_both and point.name == LOWER):
            series[point.name, "" if measure == "count" else sort].append(point)
    return [
        _figure(_in_one_unit(same, query.unit), measure, query, lower if name == PRESSURE else [])
        for (name, _sort), same in series.items()
    ]


def _with_units(points: Sequence[Point]) -> list[Point]:
    """Each in one spelling. A blank unit is that of its series, where the series has only one."""
    spelled = [p._replace(unit=unit_of(p.unit) or p.unit) for p in points]
    units = defaultdict[str, set[str]](set)
    for point in spelled:
        units[point.name] |= {point.unit} - {""}
    only = {name: own.pop() for name, own in units.items() if len(own) == 1}
    return [p if p.unit else p._replace(unit=only.get(p.name, "")) for p in spelled]


def _in_one_unit(points: list[Point], wanted: str) -> list[Point]:
    units = Counter(point.unit for point in points)
    quantities = set(map(quantity_of, units))
    if len(quantities) > 1 or "" in quantities:
        return points
    wanted = unit_of(wanted)
    unit = wanted if quantity_of(wanted) in quantities else units.most_common(1)[0][0]
    return [p._replace(value=converted(p.value, p.unit, unit), unit=unit) for p in points]


def _figure(points: list[Point], measure: Measure, query: Query, lower: list[float]) -> Figure:
    first, last, of = points[0], points[-1], _OF.get(measure, sum)
    is_summed = first.name in MONEY or adds_up(first.name, first.unit)
    by = query.by or ("category" if first.name in MONEY and measure == "sum" else None)
    if measure == "last" and is_summed and not last.entry:  # a day's steps come in many rows
        points, of = [point for point in points if point.at.date() == last.at.date()], sum
    groups = defaultdict(list)
    for point in points if by or measure == "trend" else ():
        groups[_group(point, by or "day")].append(point.value)
    ranks_totals = bool(query.by) and is_summed and measure in ("least", "most")
    within = of if measure not in ("trend", "mean") else sum if is_summed else fmean
    within = sum if ranks_totals else within
    parts = [(label, float(within(values))) for label, values in groups.items()]
    # "On average a week" is the mean of the weeks, and a trend runs from one group to the last.
    is_of_groups = ranks_totals or measure == "trend" or (measure == "mean" and query.by)
    values = [value for _, value in parts] if is_of_groups else [point.value for point in points]
    if by in ("category", "person"):
        parts.sort(key=lambda part: -part[1])
    one = None
    if ranks_totals:
        top = list(groups)[values.index(of(values))]
        own = [point for point in points if _group(point, by or "day") == top]
        first, last = own[0], own[-1]
    elif measure in ("least", "most", "last"):
        one = last if measure == "last" else points[values.index(of(values))]
    return Figure(
        first.name,
        of(values),
        "" if measure == "count" else first.unit,
        len(points),
        (one or first).at.date(),
        (one or last).at.date(),
        tuple(parts),
        of(lower) if len(lower) == len(points) and measure in ("mean", "last") else None,
        (one.words or one.category) if one and measure != "last" else "",
    )


def _group(point: Point, by: str) -> str:
    day = point.at.date()
    starts = {"day": day, "week": day - dt.timedelta(day.weekday()), "month": day.replace(day=1)}
    return str(starts.get(by) or (point.person if by == "person" else point.category))


def gaps_in(
    agenda: Sequence[Known], span: Span, now: dt.datetime
) -> Iterator[tuple[dt.datetime, dt.datetime]]:
    busy = sorted(filter(None, map(taken_by, agenda)))
    first, last = span.hours or _THE_DAY
    coming = now.replace(second=0, microsecond=0) + dt.timedelta(minutes=-now.minute % 5)
    for ahead in range(min((span.last - span.first).days + 1, _MOST_DAYS)):
        day = span.first + dt.timedelta(ahead)
        free = max(dt.datetime.combine(day, dt.time(max(first, _THE_DAY[0]))), coming)
        end = dt.datetime.combine(day, dt.time(last))
        for start, finish in (*busy, (end, end)):
            if min(start, end) - free >= SHORTEST:
                yield free, min(start, end)
            free = max(free, finish)


def taken_by(one: Known) -> tuple[dt.datetime, dt.datetime] | None:
    """A mere reminder takes no time, nor does an event that lasts all day."""
    if one.due is None or one.due.time is None or "free" in one.marks:
        return None
    if one.ends is None and APPOINTMENT not in one.marks:
        return None
    return one.due.start, one.ends or one.due.start + AN_APPOINTMENT_LASTS
