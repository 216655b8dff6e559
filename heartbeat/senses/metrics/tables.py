"""The tables in a file's text, without the titles, notes and totals around them."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from heartbeat.senses.metrics.amounts import is_amount
from heartbeat.senses.metrics.names import unit_named
from mind.times.written import is_date, is_date_heading

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)
_SUMMARY = re.compile(r"(?:grand |sub)?(?:totals?|sum|summe|gesamt|average|avg|mean)\W*", re.I)
_WRAPPED_AS_TEXT = re.compile(r'^="(.*)"$|^\'(?=[\d-])')
_SAMPLED_LINES = 200

Columns = Sequence[tuple[str, Sequence[str]]]

_STRAVA = {
    "Elapsed Time": "Elapsed Time (s)",
    "Moving Time": "Moving Time (s)",
    "Average Speed": "Speed (m/s)",
    "Max Speed": "Max Speed (m/s)",
    "Elevation Gain": "Elevation Gain (m)",
    "Elevation Loss": "Elevation Loss (m)",
}
_SAMSUNG_PREFIX = re.compile(r"com\.samsung\.s?health\.(?:\w+\.)*")
_SAMSUNG = {
    "weight": "Weight (kg)",
    "body_fat": "Body fat (%)",
    "distance": "Distance (m)",
    "speed": "Speed (m/s)",
    "calorie": "Active calories",
    "duration": "Active time (ms)",
    "sleep_duration": "Sleep (min)",
    "total_rem_duration": "REM sleep (min)",
    "total_light_duration": "Light sleep (min)",
    "mean": "Mean pressure",
}
_SAMSUNG_SPORTS = {"1001": "walk", "1002": "run", "11007": "cycling", "14001": "swim"}


class UnreadableError(Exception):
    """The text names the cause in a few words for the owner."""


@dataclass
class Table:
    delimiter: str
    headings: list[str]  # none in a bare file
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # where each row is in the file

    def columns(self, file_name: str) -> Columns:
        """Each column's heading and cells, with the units that some apps leave out."""
        cells = list(zip_longest(*self.rows, fillvalue=""))
        columns = list(zip([*self.headings, *[""] * len(cells)], cells, strict=False))
        headings = [heading for heading, _ in columns]
        if {"Activity ID", "Activity Date", "Elapsed Time"} <= set(headings):
            return _of_strava(columns, is_in_metres=headings.count("Distance") > 1)
        if any(map(_SAMSUNG_PREFIX.match, [file_name, *headings])):
            return [_of_samsung(heading, cells, file_name) for heading, cells in columns]
        return (
            _of_whoop(columns) if {"Cycle start time", "Sleep onset"} <= set(headings) else columns
        )


def tables_in(text: str) -> list[Table]:
    """Usually one, but Fitbit puts several in a file. Empty if it has no rows yet."""
    if "\0" in text.rstrip("\0"):
        raise UnreadableError("not a text file; export it as CSV")
    text = re.sub(r"\r+\n?", "\n", text).strip("\0\x1a\ufeff")
    if declared := _DECLARED.match(text):
        delimiter, text = declared[1], "\n" + text[declared.end() :]  # lines keep their numbers
    else:
        sample = text.split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES]
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(candidate, sample))
    tables = [Table(delimiter, [])]
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            _place([_plain(cell) for cell in row], reader.line_num, tables)
    except (csv.Error, ValueError):
        raise UnreadableError(f"line {reader.line_num} is not CSV") from None
    headed = [table for table in tables if table.headings and table.rows]
    return headed or [table for table in tables if table.rows]


def _plain(cell: str) -> str:
    return _WRAPPED_AS_TEXT.sub(r"\1", " ".join(cell.split()))


def _fit(delimiter: str, lines: list[str]) -> tuple[int, int]:
    """The right delimiter sets a date apart on most lines; decimal commas do not."""
    split = [line.split(delimiter) for line in lines if delimiter in line]
    return sum(any(is_date(cell.strip('" ')) for cell in row) for row in split), len(split)


def _place(row: list[str], line: int, tables: list[Table]) -> None:
    table, filled = tables[-1], [cell for cell in row if cell]
    if not filled or _SUMMARY.fullmatch(filled[0]):
        return
    if any(is_date(cell) or is_amount(cell) for cell in filled):
        table.rows.append(row)
        table.lines.append(line)
    elif table.headings and not table.rows and all(unit_named(c.strip("()[]")) for c in filled):
        pairs = zip_longest(table.headings, row, fillvalue="")
        table.headings = [f"{heading} ({unit})" if unit else heading for heading, unit in pairs]
    elif row != table.headings and _starts_a_table(row, table):
        tables.append(Table(table.delimiter, row))


def _starts_a_table(words: list[str], current: Table) -> bool:
    if not any(words[1:]):
        return False  # a title
    if any(map(is_date_heading, words)):
        return True
    # Otherwise, once a table has begun, words are a note within it.
    return len(current.rows) < 2 and not any(map(is_date_heading, current.headings))


def _of_whoop(columns: Columns) -> Columns:
    """A cycle may have no sleep in it."""
    cells = dict(columns)
    pairs = zip(cells["Sleep onset"], cells["Cycle start time"], strict=True)
    return [*(cells | {"Sleep onset": [onset or start for onset, start in pairs]}).items()]


def _of_strava(columns: Columns, is_in_metres: bool) -> Columns:
    """Some headings come twice: first in the account's units, then in metres and seconds."""
    last = dict(columns)
    last["Activity Date"] = [cell and f"{cell} UTC" for cell in last["Activity Date"]]
    if is_in_metres:
        last["Distance (km)"] = [
            f"{float(cell) / 1000:.4f}" if re.fullmatch(r"\d+(?:\.\d+)?", cell) else cell
            for cell in last.pop("Distance")
        ]
    return [(_STRAVA.get(heading, heading), cells) for heading, cells in last.items()]


def _of_samsung(heading: str, cells: Sequence[str], file_name: str) -> tuple[str, Sequence[str]]:
    field = _SAMSUNG_PREFIX.sub("", heading)
    if field == "exercise_type":
        return field, [_SAMSUNG_SPORTS.get(cell, "workout") for cell in cells]
    if field == "count":
        return "Steps" if "step" in f"{heading} {file_name}" else "Repetitions", cells
    return _SAMSUNG.get(field, field), cells
