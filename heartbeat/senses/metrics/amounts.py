"""A cell's number and unit: "8,432", "72,5 kg", "7:30", "7h 30m", "120/80"."""

import re
from collections.abc import Iterable

from heartbeat.senses.metrics.names import EXERCISES, unit_named, usual_unit

_AMOUNT = re.compile(
    r"[~£$€]? ?(?P<number>[-+−]?(?:\d{1,3}(?:[ '’]\d{3}){1,4}(?:[.,]\d+)?|[.,]?\d[\d.,]{0,24})"
    r"(?:e[-+]?\d\d?)?)(?: ?/ ?\d+)? ?(?P<unit>[^\W\d]{1,10}(?:/[a-z]+)?\.?|%|°[cf]|[£$€])?",
    re.IGNORECASE,
)
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?(?: ?(h|hrs?|min))?")
_SPOKEN = re.compile(
    r"(?:pt)?(?:(\d{1,4}) ?h(?:rs?|ours?)?,? ?)?(?:(\d{1,4}) ?(?:m(?:ins?|inutes?)?|$) ?)?"
    r"(?:(\d\d?) ?s(?:ecs?)?)?",
    re.IGNORECASE,
)
_STONES = re.compile(r"(\d\d?) ?st(?:one)? ?(\d\d?(?:\.\d)?) ?(?:lbs?)?", re.IGNORECASE)
_EITHER_WAY = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_SECONDS_IN = {"h": 3600, "min": 60, "s": 1, "ms": 0.001}
_ALWAYS_WHOLE = ("steps", "calories")
_NEVER_THOUSANDS = ("h", "kg", "lb", "st", "km", "mi", "l")


def is_amount(cell: str) -> bool:
    return bool(_AMOUNT.fullmatch(cell) or _STONES.fullmatch(cell) or _duration(cell, "", ""))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that these cells show to be the decimal one, if any does."""
    for cell in cells:
        found = _AMOUNT.fullmatch(cell)
        if found and (mark := _own_mark(found["number"])):
            return mark
    return None


def read_amount(cell: str, name: str, unit: str, mark: str) -> tuple[float, str] | None:
    """`unit` is the heading's, and `mark` settles what "1.234" means."""
    if stones := _STONES.fullmatch(cell):
        return round(int(stones[1]) + float(stones[2]) / 14, 2), "st"
    amount = _duration(cell, name, unit) or _number(cell, name, unit, mark)
    if amount is None:
        return None
    value, unit = amount
    if name == "sleep":
        unit = "min" if unit == "m" else unit or _likely_unit_of_sleep(value)
        if unit in _SECONDS_IN:
            return round(value * _SECONDS_IN[unit] / 3600, 2), "h"
    return round(value, 3), unit or usual_unit(name)


def _likely_unit_of_sleep(value: float) -> str:
    return next((unit for unit, each in _SECONDS_IN.items() if value * each <= 86400), "ms")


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


def _duration(cell: str, name: str, unit: str) -> tuple[float, str] | None:
    is_brief = name in (*EXERCISES, "meditation", "nap")
    if clock := _CLOCK.fullmatch(cell):
        hours, minutes, seconds = (int(part or 0) for part in clock.groups()[:3])
        stated = unit_named(clock[4] or "") or unit
        # A run of "25:30" is minutes and seconds, and one of "1:05" hours and minutes.
        in_minutes = stated == "min" or (is_brief and stated != "h" and hours > 4)
        if not clock[3] and name != "sleep" and in_minutes:
            hours, minutes, seconds = 0, hours, minutes
    elif (spoken := _SPOKEN.fullmatch(cell)) and sum(map(bool, spoken.groups())) > 1:
        hours, minutes, seconds = (int(part or 0) for part in spoken.groups())
    else:
        return None
    if unit not in _SECONDS_IN:
        unit = "min" if is_brief else "h"
    return (hours * 3600 + minutes * 60 + seconds) / _SECONDS_IN[unit], unit
