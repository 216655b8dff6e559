"""Which columns of a table say when, what and how much."""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from heartbeat.senses.metrics import amounts, names
from heartbeat.senses.metrics.names import Measure
from heartbeat.senses.metrics.readings import Figure, Reading, Row, readings_of
from heartbeat.senses.metrics.tables import Table
from memory.notes.metrics import EXERCISES
from mind.times import written

# Where there are several patterns, the first that fits a column wins.
_KIND = (
    r"(?:activity|workout|exercise|sport) type|sport",
    r"(?!source|device|meal)(?:\w+ )?(?:type|metric|measure|measurement|activity|habit|variable)",
    r"(?:activity |exercise )?name|typ|exercise|workout",
)
_START = (
    r"date|day(?: time)?",
    r"(?!cycle |bedtime )(?:.* )?(?:start|from)\b.*|sleep onset",
    r"(?!creat|updat|modif|wake|end|cycle end).*",
)
_END = (r"wake\b.*", r"(?!cycle |bedtime )(?:.* )?(?:end|to|finish)\b.*")
_VALUE = re.compile(r"value|amount|qty|quantity|reading|result|count|actual|wert|valor")
_UNIT = r"units?|einheit|unidad"
_SOURCE = r"(?:data )?(?:source|device)(?: ?(?:name|uuid|id))?"
_NAP = r"(?:is )?nap"
_MAIN_SLEEP = r"(?:is )?main sleep"
_YES, _NO = ("true", "yes", "y", "1", "x"), ("false", "no", "n", "0")
_TIME = re.compile(r"(?:start )?time(?: of day)?|start|uhrzeit|zeit|hora|heure")
# Numbers that measure nothing, and times of day, which would pass for durations.
_NO_MEASURE = re.compile(
    r"(?:.* )?(?:id|ver|version|type|offset|zone|timezone|latitude|longitude|notes?|comments?)"
    r"|(?:start|end|wake|woke|bed|bedtime|unnamed|source|device)\b.*"
    r"|year|month|week|day|weekday|index|row|no"
)


class _Column(NamedTuple):
    heading: str
    label: str  # the heading as plain lower-case words
    cells: Sequence[str]

    def mostly(self, holds: Callable[[str], bool]) -> bool:
        filled = [cell for cell in self.cells if any(map(str.isdigit, cell))][:200]
        return bool(filled) and 2 * sum(map(holds, filled)) >= len(filled)


def readings_in(
    table: Table, file_name: str, zone: dt.tzinfo, day_first: bool
) -> tuple[list[Reading], list[str]] | None:
    """The readings, and what is wrong with the cells that were left out. None without either."""
    columns = [
        _Column(heading, " ".join(names.words_of(re.sub(r"[(\[].*", "", heading))), cells)
        for heading, cells in table.columns(file_name)
    ]
    dated = _dated(columns)
    if not dated:
        return None
    rest = [column for column in columns if column not in dated]
    date = _labelled(dated, *_START) or dated[0]
    clock = None if date.mostly(written.has_a_time) else _clock(rest)
    blanks = [""] * len(table.rows)
    starts = written.read_dates(date.cells, clock.cells if clock else blanks, zone, day_first)
    ends: list[written.Stamp | None] = [None] * len(starts)
    if last := _labelled(dated, *_END):
        ends = written.read_dates(last.cells, blanks, zone, day_first)
    if last or "start" in date.label:
        ends = [end or start for start, end in zip(starts, ends, strict=True)]
    source = _labelled(rest, _SOURCE)
    is_timed = any(start and start.has_time for start in starts)
    # With one row a day, "Nap: yes" only says that there was one too.
    flag, naps = _naps(rest) if is_timed or len(set(starts)) < len(starts) else (None, {})

    rest = [column for column in rest if column not in (clock, flag)]
    file = names.measure_of_file(file_name)
    measured = list(_measured(rest, file, bool(table.headings), is_timed))
    file_style = _style(measured, "," if table.delimiter == ";" else ".")
    figures: list[list[Figure]] = [[] for _ in starts]
    flaws = []
    for column, measures in measured:
        for row, amount in enumerate(amounts.read_amounts(column.cells, measures, file_style)):
            cell, name = column.cells[row], measures[row].name
            if amount and starts[row]:
                figures[row].append(Figure(name, *amount))
                if name == "blood pressure" and (lower := amounts.lower_of(cell)):
                    figures[row].append(Figure("diastolic", lower, amount[1]))
            elif amount and re.search(r"\d", date.cells[row]):
                flaws.append(f"line {table.lines[row]} has no date that can be read")
            elif starts[row] and re.search(r"\d", cell):
                flaws.append(f"line {table.lines[row]} has a number that cannot be read")
    rows = [
        Row(start, ends[row], figures[row], source.cells[row] if source else "", naps.get(row))
        for row, start in enumerate(starts)
        if start and figures[row]
    ]
    if not rows and not flaws:
        return None
    return readings_of(rows), flaws


def _style(measured: Sequence[tuple[_Column, list[Measure]]], usual_mark: str) -> amounts.Style:
    cells = (cell for column, _ in measured for cell in column.cells)
    mark = amounts.decimal_mark(cells) or usual_mark
    nights = [
        cell
        for column, measures in measured
        for cell, measure in zip(column.cells, measures, strict=True)
        if measure.name == "sleep"
    ]
    stated = {one.unit for _, measures in measured for one in measures if one.name == "sleep"}
    is_in_miles = any(
        measures[0].unit in ("mi", "mph") or column.mostly(lambda cell: cell.endswith(" mi"))
        for column, measures in measured
    )
    return amounts.Style(
        mark,
        pace="min/mi" if is_in_miles else "min/km",
        sleep=max(stated) or amounts.unit_of_sleep(nights, mark) if nights else "",
    )


def _naps(columns: Sequence[_Column]) -> tuple[_Column | None, dict[int, bool]]:
    """The column that says which rows are naps, and what it says. One of lengths is a measure."""
    for pattern, marks in ((_NAP, _YES), (_MAIN_SLEEP, _NO)):
        column = _labelled(columns, pattern)
        cells = [cell.lower() for cell in column.cells] if column else []
        if column and len(columns) > 1 and set(cells) <= {"", *_YES, *_NO}:
            return column, {row: cell in marks for row, cell in enumerate(cells)}
    kind = _labelled(columns, *_KIND)
    kinds = enumerate(kind.cells if kind else ())
    return None, {row: True for row, cell in kinds if "nap" in cell.lower()}


def _dated(columns: Sequence[_Column]) -> list[_Column]:
    """A long number can pass for a date, so identifiers are left out and headed columns lead."""
    spelled = [c for c in columns if not c.label.endswith(" id") and c.mostly(written.is_date)]
    headed = [column for column in columns if written.is_date_heading(column.heading)]
    spelled.sort(key=lambda column: column not in headed)
    return spelled or [column for column in headed if column.mostly(written.is_serial_date)][:1]


def _labelled(columns: Sequence[_Column], *patterns: str) -> _Column | None:
    fitting = (c for pattern in patterns for c in columns if re.fullmatch(pattern, c.label))
    return next(fitting, None)


def _clock(columns: Sequence[_Column]) -> _Column | None:
    """Times of day, kept apart from their dates. Alone, the column would be the measurement."""
    numeric = [column for column in columns if column.mostly(amounts.is_amount)]
    for column in columns:
        is_headed_so = _TIME.fullmatch(column.label) or not column.heading
        is_time = is_headed_so and column.mostly(lambda cell: ":" in cell and written.is_time(cell))
        fits_a_day = not any(re.match(r"(?:2[4-9]|[3-9]\d):", cell) for cell in column.cells)
        if is_time and fits_a_day and any(other is not column for other in numeric):
            return column
    return None


def _measured(
    columns: Sequence[_Column], file: Measure, has_headings: bool, is_timed: bool
) -> Iterator[tuple[_Column, list[Measure]]]:
    """Each column of amounts, with what each of its cells measures."""
    numeric = [
        column
        for column in columns
        if column.mostly(amounts.is_amount) and not _NO_MEASURE.fullmatch(column.label)
        if column.heading.strip("#") or not has_headings
    ]
    worded = [column for column in columns if not column.mostly(amounts.is_amount)]
    kind, unit = _labelled(worded, *_KIND), _labelled(worded, _UNIT)
    if not has_headings:
        numeric = numeric[:1]
        unit = next((column for column in worded if any(map(names.unit_named, column.cells))), None)
        kind = next((c for c in worded if c is not unit and all(c.cells)), None)
    sports = {cell: names.sport_in(cell) for cell in set(kind.cells)} if kind else {}
    lists_workouts = not any(map(_is_value, numeric)) and (
        not set(sports.values()).isdisjoint((*EXERCISES, "sleep"))
        or bool(kind and re.match(r"activity|workout|exercise|sport", kind.label))
    )
    unnamed = Measure("distance", "", "") if lists_workouts else file
    for column, own in zip(numeric, _named(numeric, unnamed, kind is not None), strict=True):
        is_value = _is_value(column)
        blanks = [""] * len(column.cells)
        units = unit.cells if unit and (is_value or len(numeric) == 1) else blanks
        pairs = list(zip(kind.cells if kind else blanks, units, strict=True))
        measures = {}
        for cell, stated in set(pairs):
            # In the long layout a row names its own measurement, and among workouts its sport.
            one, row = own, names.measure_in(cell)
            if row.name and is_value:
                one = row._replace(unit=row.unit or own.unit)
            elif lists_workouts and own.name == "distance":
                one = own._replace(name=sports[cell] or file.name)
            elif lists_workouts and is_timed:  # a run's pulse is not the day's
                words = dict.fromkeys(f"{sports[cell]} {own.name}".split())
                one = own._replace(name=" ".join(words))
            measures[cell, stated] = one._replace(unit=names.unit_named(stated) or one.unit)
        yield column, [measures[pair] for pair in pairs]


def _is_value(column: _Column) -> bool:
    return not column.heading or bool(_VALUE.fullmatch(column.label))


def _named(columns: Sequence[_Column], file: Measure, has_kinds: bool) -> list[Measure]:
    """No two get the same name and unit."""
    headings = {column.heading.lower() for column in columns}
    measures = []
    for column in columns:
        opposite = column.heading.lower().replace("min", "max", 1)
        own = names.measure_in(column.heading, opposite in headings - {column.heading.lower()})
        if not own.name or (_is_value(column) and (has_kinds or own.name != "reading")):
            own = own._replace(name=file.name, unit=own.unit or file.unit)
        elif own.name == "distance" and file.name in EXERCISES:
            own = own._replace(name=file.name)
        elif own.name in ("min", "max"):
            own = own._replace(name=f"{own.name} {file.name}")
        elif own.name == "light" and file.name == "sleep":
            own = own._replace(name="light sleep")
        measures.append(own)
    # Beside another pulse the resting one gives way, and a duration does beside a distance.
    late = [bool(re.search("resting|duration|^time", one.as_written)) for one in measures]
    taken: set[tuple[str, str]] = set()
    for at in sorted(range(len(measures)), key=lambda at: late[at]):
        own, cells = measures[at], columns[at].cells[:200]
        read = amounts.read_amounts(cells, [own] * len(cells), amounts.Style(sleep="h"))
        key = own.name, next((amount[1] for amount in read if amount), own.unit)
        if key in taken:
            name = re.sub("^(?:average|avg) (?=resting)", "", own.as_written)
            measures[at] = own._replace(name=name or own.name)
        taken.add(key)
    return measures
