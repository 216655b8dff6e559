"""A cell's number and unit: "8,432", "72,5 kg", "7:30", "7h 30m", "120/80"."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from heartbeat.senses.metrics.names import Measure, unit_named, usual_unit
from memory.notes.metrics import EXERCISES
from mind.text.units import SECONDS_IN

_AMOUNT = re.compile(
    r"[~£$€]? ?(?P<number>[-+−]?(?:\d{1,3}(?:[ '’]\d{3}){1,4}(?:[.,]\d+)?|[.,]?\d[\d.,]{0,24})"
    r"(?:e[-+]?\d\d?)?)(?: ?/ ?(?P<lower>\d+))?"
    r" ?(?P<unit>[^\W\d]{1,10}(?:/[a-z]+)?\.?|%|°[cf]|[£$€])?",
    re.IGNORECASE,
)
_CLOCK = re.compile(
    r"(\d{1,3})[:'’′]([0-5]\d)(?::([0-5]\d))?(?:[.,]\d+)?(?:\"|''|″)?"
    r"(?: ?(h|hrs?|min|(?:min)?/\w+))?"
)
_SPOKEN = re.compile(
    r"(?:pt)?(?:(\d{1,4}) ?h(?:rs?|ours?)?,? ?)?(?:(\d{1,4}) ?(?:m(?:ins?|inutes?)?|$) ?)?"
    r"(?:(\d\d?) ?s(?:ecs?)?)?",
    re.IGNORECASE,
)
_STONES = re.compile(r"(\d\d?) ?st(?:one)? ?(\d\d?(?:\.\d)?) ?(?:lbs?)?", re.IGNORECASE)
_EITHER_WAY = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_PACE = re.compile(r"\b(?:pace|gap|speed|split)\b")
_TIME_IN_BED = re.compile(r"(?:(?:deep|rem|light|core) )?sleep|time in bed|bedtime|awake time")

_ALWAYS_WHOLE = ("steps", "calories")
_NEVER_THOUSANDS = ("h", "kg", "lb", "st", "km", "mi", "l")


class Style(NamedTuple):
    """What the rest of a table tells of how one column is written."""

    mark: str = "."  # settles what "1.234" means
    has_hours: bool = False  # some cells are like "1h 12m", so "14m" is no distance
    has_seconds: bool = False  # some cells are like "1:05:10", so "45:00" is minutes
    pace: str = "min/km"
    sleep: str = ""  # the unit of a night's bare numbers


def unit_of_sleep(cells: Sequence[str], mark: str) -> str:
    """By the longer nights, or a nap of 20 minutes would be one of 20 hours."""
    numbers = (_number(cell, "sleep", "", mark) for cell in cells)
    values = sorted(number[0] for number in numbers if number and number[0] and not number[1])
    long = values[len(values) * 3 // 4] if values else 0
    return next((unit for unit, each in SECONDS_IN.items() if long * each <= 86400), "ms")


def is_amount(cell: str) -> bool:
    return bool(
        _AMOUNT.fullmatch(cell) or _STONES.fullmatch(cell) or _duration(cell, "", "", Style())
    )


def lower_of(cell: str) -> float | None:
    """The 80 of "120/80"."""
    found = _AMOUNT.fullmatch(cell)
    return float(found["lower"]) if found and found["lower"] else None


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that these cells show to be the decimal one, if any does."""
    for cell in cells:
        found = _AMOUNT.fullmatch(cell)
        if found and (mark := _own_mark(found["number"])):
            return mark
    return None


def read_amounts(
    cells: Sequence[str], measures: Sequence[Measure], file: Style
) -> list[tuple[float, str] | None]:
    style = file._replace(
        mark=decimal_mark(cells) or file.mark,
        has_hours=any("h" in cell and _SPOKEN.fullmatch(cell) for cell in cells),
        has_seconds=any(cell.count(":") == 2 for cell in cells),
    )
    pairs = zip(cells, measures, strict=True)
    read = [_amount(cell, one.name, one.unit, style) if cell else None for cell, one in pairs]
    units = {amount[1] for amount in read if amount} - {""}
    if not units or len({one.name for one in measures}) > 1:
        return read
    # A bare number has its neighbours' unit. Among durations, only 0 is sure to.
    unit, is_sure = min(units), len(units) == 1 and units.isdisjoint(SECONDS_IN)
    return [one and (one[0], one[1] or (unit if is_sure or not one[0] else "")) for one in read]


def _amount(cell: str, name: str, unit: str, style: Style) -> tuple[float, str] | None:
    """`unit` is the heading's."""
    if stones := _STONES.fullmatch(cell):
        return round(int(stones[1]) + float(stones[2]) / 14, 2), "st"
    amount = _duration(cell, name, unit, style) or _number(cell, name, unit, style.mark)
    if amount is None:
        return None
    value, unit = amount
    if unit == "m" and (style.has_hours or name in ("sleep", "nap", "meditation")):
        unit = "min"
    if not unit and _TIME_IN_BED.fullmatch(name):
        unit = style.sleep
    if name == "sleep" and unit in SECONDS_IN:
        return value * SECONDS_IN[unit] / 3600, "h"
    return value, unit or usual_unit(name)


def _own_mark(number: str) -> str | None:
    marks = re.findall(r"[.,]", number)
    if not marks or _EITHER_WAY.fullmatch(number):
        return None
    if marks.count(marks[-1]) > 1:
        return "," if marks[-1] == "." else "."
    return str(marks[-1])


def _number(cell: str, name: str, unit: str, mark: str) -> tuple[float, str] | None:
    if not (found := _AMOUNT.fullmatch(cell)):
        return None
    number, unit = found["number"], unit_named(found["unit"] or "") or unit
    if not _EITHER_WAY.fullmatch(number):
        mark = _own_mark(number) or mark
    elif name in _ALWAYS_WHOLE:
        mark = "," if "." in number else "."
    elif unit in _NEVER_THOUSANDS or (name in ("weight", "sleep") and not unit):
        mark = number[-4]
    grouping = "," if mark == "." else "."
    if re.search(rf"\{grouping}(?!\d{{3}}|\d\d\{grouping})", number):
        return None  # "7..5" or "1.2.3"
    digits = re.sub(rf"[ '’{grouping}]", "", number).replace(mark, ".").replace("−", "-")
    try:
        value = float(digits)
    except ValueError:
        return None
    return (value * 1000 if (found["unit"] or "").lower() == "k" and not unit else value), unit


def _duration(cell: str, name: str, unit: str, style: Style) -> tuple[float, str] | None:
    is_brief = name.partition(" ")[0] in (*EXERCISES, "meditation", "nap")
    if clock := _CLOCK.fullmatch(cell):
        hours, minutes, seconds = (int(part or 0) for part in clock.groups()[:3])
        stated = unit_named(clock[4] or "") or unit
        is_a_pace = stated.startswith("min/") or _PACE.search(name)
        # A run of "25:30" is minutes and seconds, and one of "1:05" hours and minutes.
        is_short = style.has_seconds or (is_brief and hours > 4)
        in_minutes = is_a_pace or stated == "min" or (stated != "h" and is_short)
        if not clock[3] and name != "sleep" and in_minutes:
            hours, minutes, seconds = 0, hours, minutes
        if is_a_pace:
            usual = "min/100m" if name.startswith("swim") else style.pace
            return hours * 60 + minutes + seconds / 60, stated if "min/" in stated else usual
    elif (spoken := _SPOKEN.fullmatch(cell)) and sum(map(bool, spoken.groups())) > 1:
        hours, minutes, seconds = (int(part or 0) for part in spoken.groups())
    else:
        return None
    if unit not in SECONDS_IN:
        unit = "min" if is_brief or style.has_seconds else "h"
    return (hours * 3600 + minutes * 60 + seconds) / SECONDS_IN[unit], unit
