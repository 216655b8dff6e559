"""Which columns of a table say when, what and how much."""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from heartbeat.senses.metrics import amounts, dates, names
from heartbeat.senses.metrics.names import Measure
from heartbeat.senses.metrics.tables import Table

_KIND = re.compile(r"(?:\w+ )?(?:type|metric|measure|measurement|activity|habit|variable)|name|typ")
_VALUE = re.compile(r"value|amount|qty|quantity|reading|result|count|wert|valor")
_UNIT = re.compile(r"units?|einheit|unidad")
_TIME = re.compile(r"(?:start )?time(?: of day)?|start|uhrzeit|zeit|hora|heure")
_START = re.compile(r"(?:start|from)\b.*|date|day")
_END = re.compile(r"(?:end|to|finish|wake)\b.*")
# Numbers that measure nothing, and times of day, which would pass for durations.
_NO_MEASURE = re.compile(
    r"(?:.* )?(?:id|version|offset|zone|timezone|latitude|longitude|notes?|comments?)"
    r"|(?:start|end|wake|woke|bed|bedtime|unnamed|source|device)\b.*"
    r"|year|month|week|day|weekday|index|row|no"
)


class Reading(NamedTuple):
    start: dt.datetime
    end: dt.datetime
    name: str
    value: float
    unit: str


class _Column(NamedTuple):
    heading: str
    label: str  # the heading as plain lower-case words
    cells: Sequence[str]

    def mostly(self, holds: Callable[[str], bool]) -> bool:
        filled = [cell for cell in self.cells if any(map(str.isdigit, cell))][:200]
        return bool(filled) and 2 * sum(map(holds, filled)) >= len(filled)


def readings_in(
    table: Table, file_name: str, zone: dt.tzinfo, day_first: bool
) -> tuple[list[Reading], list[str]]:
    """The readings, and what is wrong with the cells that were left out."""
    columns = [
        _Column(heading, " ".join(names.words_of(re.sub(r"[(\[].*", "", heading))), cells)
        for heading, cells in table.columns()
    ]
    dated = _dated(columns)
    if not dated:
        return [], []
    rest = [column for column in columns if column not in dated]
    clock = _clock(rest)
    blanks = [""] * len(table.rows)
    date = _labelled(_START, dated) or dated[0]
    starts = dates.read_dates(date.cells, clock.cells if clock else blanks, zone, day_first)
    last = _labelled(_END, dated)
    ends = dates.read_dates(last.cells, blanks, zone, day_first) if last else starts

    rest = [column for column in rest if column is not clock]
    numbers = (cell for column in rest for cell in column.cells)
    file_mark = amounts.decimal_mark(numbers) or ("," if table.delimiter == ";" else ".")
    readings, flaws = [], []
    for column, measures in _measured(rest, names.measure_of_file(file_name), bool(table.headings)):
        mark = amounts.decimal_mark(column.cells) or file_mark
        for row, (cell, measure) in enumerate(zip(column.cells, measures, strict=True)):
            amount = amounts.read_amount(cell, measure.name, measure.unit, mark)
            if amount and (start := starts[row]):
                readings.append(Reading(*_span(start, ends[row], measure), measure.name, *amount))
            elif amount and re.search(r"\d", date.cells[row]):
                flaws.append(f"line {table.lines[row]} has no date that can be read")
            elif starts[row] and re.search(r"\d", cell):
                flaws.append(f"line {table.lines[row]} has a number that cannot be read")
    return readings, flaws


def _dated(columns: Sequence[_Column]) -> list[_Column]:
    """A long number can pass for a date, so identifiers are left out and headed columns lead."""
    spelled = [c for c in columns if not c.label.endswith(" id") and c.mostly(dates.is_date)]
    headed = [column for column in columns if dates.is_date_heading(column.heading)]
    spelled.sort(key=lambda column: column not in headed)
    return spelled or [column for column in headed if column.mostly(dates.is_serial_date)][:1]


def _labelled(pattern: re.Pattern[str], columns: Sequence[_Column]) -> _Column | None:
    return next((column for column in columns if pattern.fullmatch(column.label)), None)


def _clock(columns: Sequence[_Column]) -> _Column | None:
    """Times of day, kept apart from their dates. Alone, the column would be the measurement."""
    numeric = [column for column in columns if column.mostly(amounts.is_amount)]
    for column in columns:
        is_headed_so = _TIME.fullmatch(column.label) or not column.heading
        is_time = is_headed_so and column.mostly(lambda cell: ":" in cell and dates.is_time(cell))
        fits_a_day = not any(re.match(r"(?:2[4-9]|[3-9]\d):", cell) for cell in column.cells)
        if is_time and fits_a_day and any(other is not column for other in numeric):
            return column
    return None


def _span(
    start: dates.When, end: dates.When | None, measure: Measure
) -> tuple[dt.datetime, dt.datetime]:
    if not start.has_time and not (end and end.has_time):
        return start.moment, start.moment + dt.timedelta(days=1)
    finish = max(start.moment, (end or start).moment)
    # A night belongs to the morning after, as it does when told in chat.
    return finish if measure.name == "sleep" else start.moment, finish


def _measured(
    columns: Sequence[_Column], file: Measure, has_headings: bool
) -> Iterator[tuple[_Column, list[Measure]]]:
    """Each column of amounts, with what each of its cells measures."""
    numeric = [
        column
        for column in columns
        if column.mostly(amounts.is_amount) and not _NO_MEASURE.fullmatch(column.label)
        if column.heading.strip("#") or not has_headings
    ]
    worded = [column for column in columns if not column.mostly(amounts.is_amount)]
    kind, unit = _labelled(_KIND, worded), _labelled(_UNIT, worded)
    if not has_headings:
        numeric = numeric[:1]
        unit = next((column for column in worded if any(map(names.unit_named, column.cells))), None)
        kind = next((c for c in worded if c is not unit and all(c.cells)), None)
    taken: set[tuple[str, str]] = set()
    for column in numeric:
        own = names.measure_in(column.heading)
        is_value = not column.heading or bool(_VALUE.fullmatch(column.label))
        if not own.name or (is_value and (kind or own.name != "reading")):
            own = own._replace(name=file.name, unit=own.unit or file.unit)
        elif own.name == "distance" and file.name in names.EXERCISES:
            own = own._replace(name=file.name)
        if (own.name, own.unit) in taken:
            own = own._replace(name=own.as_written or own.name)
        taken.add((own.name, own.unit))
        blanks = [""] * len(column.cells)
        has_unit = unit and (is_value or len(numeric) == 1)
        units = unit.cells if unit and has_unit else blanks
        pairs = list(zip(kind.cells if kind else blanks, units, strict=True))
        measures = {pair: _of_row(own, is_value, *pair) for pair in set(pairs)}
        yield column, [measures[pair] for pair in pairs]


def _of_row(column: Measure, is_value: bool, kind: str, unit: str) -> Measure:
    """In the long layout a row names its own measurement, and in a list of workouts its sport."""
    row = names.measure_in(kind)
    is_extent = column.name == "distance" or column.as_written.startswith("duration")
    if row.name and (is_value or (is_extent and row.name in names.EXERCISES)):
        column = row._replace(unit=row.unit or column.unit)
    return column._replace(unit=names.unit_named(unit) or column.unit)
