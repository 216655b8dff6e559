"""Dates and times of day as they are written in files: in notes, names and columns of a table."""

import calendar
import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mind.times.names import A_MONTH, MONTH_STEMS

_MONTHS = {
    spelling: number
    for number, spellings in enumerate(
        (
            *("jan ene gen", "feb fév fev", "mar mär mrz", "apr abr avr", "may mai mag mei"),
            *("jun juin giu", "jul juil lug", "aug ago aoû", "sep set", "oct okt ott out"),
            *("nov", "dec dez dic déc"),
        ),
        start=1,
    )
    for spelling in spellings.split()
}
_MONTH = rf"(?P<name>(?P<month>{'|'.join(_MONTHS)})[^\W\d]*)\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_CLOCK = (
    r"(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?|(?= ?[ap]))"
    r" ?(?:(?P<half>[ap])\.? ?m\.?)? ?(?P<zone>z|utc|gmt)?(?P<offset>[+-]\d\d?(?::?\d\d)?)?"
    r"(?: [a-z]{3,4})?"
)
_DATES = (
    r"(?P<year>\d{4})[-/.] ?(?P<month>\d\d?)[-/.] ?(?P<day>\d\d?)",
    rf"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<then>\d\d?)(?P=mark) ?{_YEAR}",
    rf"{_DAY}(?:[-/ ]| de | of )?{_MONTH}(?:[-/ ]|, | de )?{_YEAR}",
    rf"{_MONTH}[- ]{_DAY}(?:[- ]|, ?){_YEAR}",
)

_WEEKDAY = re.compile(r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? ", re.IGNORECASE)
_LINKED = re.compile(r"^\[\[([^\[\]|]{8,20})\]\]")  # to that day's note
_OPENING_DATES = [re.compile(rf"{date}(?!\d)", re.IGNORECASE) for date in _DATES]
_OPENING_TIME = re.compile(
    r"(?:T|,? ?at |, ?|@ ?)?(?P<hour>\d\d?)(?:[:.h](?P<minute>\d\d)(?::\d\d)?)?"
    r"(?: ?(?P<half>[ap])\.? ?m\b\.?)?",
    re.IGNORECASE,
)
_IN_DIGITS = re.compile(r"(?<!\d)(\d{4})[-._](\d\d)[-._](\d\d)(?!\d)")

_NTH = r"(?:st|nd|rd|th)?"
NAMED_DATE = re.compile(
    rf"""(?<![\w/.-])(?:\d{{4}}-\d\d-\d\d
    | \d\d?{_NTH}\ (?:of\ )?{A_MONTH}(?:,?\ 20\d\d)?
    | {A_MONTH}\ \d\d?{_NTH}(?![:.]\d)(?:,?\ 20\d\d)?
    | (?:{A_MONTH}|q[1-4]|spring|summer|autumn|fall)\ (?:of\ )?20\d\d
    | (?:(?<=\bin\ )|(?<=\bfor\ )|(?<=\bby\ )|(?<=\bto\ )
       |(?<=\bof\ )|(?<=early\ )|(?<=late\ )){A_MONTH}
    | \d\d?/\d\d?/20\d\d)(?![\w/])""",
    re.IGNORECASE | re.VERBOSE,
)
_LAST_MONTH_OF = {"q1": 3, "q2": 6, "q3": 9, "q4": 12, "spr": 5, "sum": 8, "aut": 11, "fal": 11}
# With no year and no date of writing, a day is taken to be the nearer one, and rather to come.
_LONGEST_LOOK_BACK = dt.timedelta(days=135)

_TIME = re.compile(_CLOCK, re.IGNORECASE)
_CELLS = [
    re.compile(rf"(?:[^\W\d]{{2,10}}\.?,? )??{date}\.?(?:(?:t|,? |,? at |_){_CLOCK})?", re.I)
    for date in (*_DATES, r"(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)")
]
_UNIX = re.compile(r"([12]\d{9})(?:\d{3}){0,3}(?:\.\d+)?")
_SERIAL = re.compile(r"[345]\d{4}(?:[.,]\d+)?")  # a spreadsheet's count of days
_SERIAL_ZERO = dt.datetime(1899, 12, 30)
_HEADING = re.compile(
    r"(?:\w+[ _])?(?:date|day|time|timestamp|datetime|when|datum|fecha|día|data|jour|start|from)"
    r"(?:[ _/]?(?:time|date))?(?: ?\(.*\))?",
    re.IGNORECASE,
)


class Stamp(NamedTuple):
    moment: dt.datetime
    has_time: bool


def read_day(text: str) -> tuple[dt.date | None, str]:
    """The date that the text opens with, if it reads the same in every country, and the rest."""
    words = _LINKED.sub(r"\1", text)
    if weekday := _WEEKDAY.match(words):
        words = words[weekday.end() :]
    found = next(filter(None, (date.match(words) for date in _OPENING_DATES)), None)
    if found is None or not 1900 < int(found["year"]) < 3000:
        return None, text
    parts, days = found.groupdict(""), set()
    for day_first in (True, False):
        with suppress(ValueError):
            days.add(_day_of(parts, day_first))
    if len(days) != 1 or not re.fullmatch(A_MONTH, parts.get("name", "may").lower()):
        return None, text
    return days.pop(), words[found.end() :].strip()


def read_time(text: str) -> tuple[dt.time | None, str]:
    """The time that the text opens with, and the rest."""
    if (found := _OPENING_TIME.match(text)) is None or not (found["minute"] or found["half"]):
        return None, text
    hour, minute, _ = _time_of(found.groupdict(""))
    if hour > 23 or minute > 59:
        return None, text
    return dt.time(hour, minute), text[found.end() :].strip()


def day_in(text: str, *, last: bool = False) -> dt.date | None:
    """The first date in digits, as a stamp, a heading or a file's name has it."""
    if found := _IN_DIGITS.findall(text):
        with suppress(ValueError):
            return dt.date(*map(int, found[-1 if last else 0]))
    return None


def last_day_named(text: str, written: dt.date | None, today: dt.date) -> dt.date | None:
    """A month counts by its last day, and 4/3/2027 by the later of its readings."""
    since = written or today - _LONGEST_LOOK_BACK
    days = (_day_named(found[0].lower(), since) for found in NAMED_DATE.finditer(text))
    return max(filter(None, days), default=None)


def is_date_heading(heading: str) -> bool:
    return bool(_HEADING.fullmatch(heading))


def is_date(cell: str) -> bool:
    return bool(_parts(cell) or _UNIX.fullmatch(cell))


def is_serial_date(cell: str) -> bool:
    return bool(_SERIAL.fullmatch(cell))


def is_time(cell: str) -> bool:
    return bool(_TIME.fullmatch(cell))


def has_a_time(cell: str) -> bool:
    return _is_past_midnight(cell, _parts(cell))


def read_dates(
    cells: Sequence[str], times: Sequence[str], zone: dt.tzinfo, day_first: bool
) -> list[Stamp | None]:
    """`times` is a column of its own, or blanks. One 13th settles the order for every date."""
    spelled = [_parts(cell) for cell in cells]
    unordered = [parts for parts in spelled if parts and "first" in parts]
    days_lead = sum(int(parts["first"]) > 12 for parts in unordered)
    months_lead = sum(int(parts["then"]) > 12 for parts in unordered)
    if days_lead != months_lead:
        day_first = days_lead > months_lead
    for parts, time in zip(spelled, times, strict=True):
        if parts and not parts["hour"] and (clock := _TIME.fullmatch(time)):
            parts.update(clock.groupdict(""))
    # Exports stamp a whole day with its midnight, but among hours it is the first of them.
    pairs = list(zip(cells, spelled, strict=True))
    by_day = 2 * sum(_is_past_midnight(*pair) for pair in pairs) < sum(map(bool, cells))
    dates: list[Stamp | None] = []
    for cell, parts in pairs:
        try:
            dates.append(
                _spelled(parts, zone, day_first, by_day) if parts else _counted(cell, zone, by_day)
            )
        except (ValueError, OverflowError):
            dates.append(None)
    return dates


def _is_past_midnight(cell: str, parts: dict[str, str] | None) -> bool:
    if parts:
        return any(_time_of(parts))
    unix = _UNIX.fullmatch(cell)
    return unix is not None and int(unix[1]) % 86400 > 0


def _time_of(parts: dict[str, str]) -> tuple[int, int, int]:
    hour, minute, second = (int(parts.get(name) or 0) for name in ("hour", "minute", "second"))
    if parts["half"] and hour <= 12:
        hour = hour % 12 + (12 if parts["half"].lower() == "p" else 0)
    return hour, minute, second


def _parts(cell: str) -> dict[str, str] | None:
    if len(cell) < 6:
        return None
    found = next(filter(None, (spelling.fullmatch(cell) for spelling in _CELLS)), None)
    return found.groupdict("") if found else None


def _spelled(parts: dict[str, str], zone: dt.tzinfo, day_first: bool, by_day: bool) -> Stamp:
    midnight = dt.datetime.combine(_day_of(parts, day_first), dt.time(), zone)
    if not 1900 <= midnight.year < 2200:
        raise ValueError(midnight.year)
    hour, minute, second = _time_of(parts)
    if not parts["hour"] or (by_day and not (hour or minute or second)):
        return Stamp(midnight, has_time=False)
    moment = midnight.replace(hour=hour, minute=minute, second=second, tzinfo=_zone(parts) or zone)
    return Stamp(moment.astimezone(zone), has_time=True)


def _zone(parts: dict[str, str]) -> dt.tzinfo | None:
    if not (offset := parts["offset"].replace(":", "")):
        return dt.UTC if parts["zone"] else None
    hours, minutes = (offset[1:-2], offset[-2:]) if len(offset) > 3 else (offset[1:], "0")
    ahead = dt.timedelta(hours=int(hours), minutes=int(minutes))
    return dt.timezone(-ahead if offset[0] == "-" else ahead)


def _counted(cell: str, zone: dt.tzinfo, by_day: bool) -> Stamp | None:
    if unix := _UNIX.fullmatch(cell):
        moment = dt.datetime.fromtimestamp(int(unix[1]), dt.UTC)
        is_a_day = by_day and moment.time() == dt.time()
        moment = moment.replace(tzinfo=zone) if is_a_day else moment.astimezone(zone)
    elif is_serial_date(cell):
        seconds = round(float(cell.replace(",", ".")) * 86400)
        moment = (_SERIAL_ZERO + dt.timedelta(seconds=seconds)).replace(tzinfo=zone)
    else:
        return None
    return Stamp(moment, has_time=moment.time() != dt.time())


def _day_of(parts: dict[str, str], day_first: bool) -> dt.date:
    if "first" not in parts:
        day, month = parts["day"], parts["month"]
    elif day_first:
        day, month = parts["first"], parts["then"]
    else:
        month, day = parts["first"], parts["then"]
    year = int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0)
    return dt.date(year, _MONTHS.get(month.lower()) or int(month), int(day))


def _day_named(date: str, since: dt.date) -> dt.date | None:
    numbers = [int(number) for number in re.findall(r"(?<!q)\d+", date)]
    with suppress(ValueError, OverflowError):
        if "-" in date:
            return dt.date(numbers[0], numbers[1], numbers[2])
        if "/" in date:
            low, high = sorted(numbers[:2])
            return dt.date(numbers[2], *((high, low) if high <= 12 else (low, high)))
        months = {name: n for n, name in enumerate(MONTH_STEMS, start=1)} | _LAST_MONTH_OF
        month = next(number for name, number in months.items() if name in date)
        day = next((number for number in numbers if number < 100), None)
        years = [number for number in numbers if number >= 100] or [since.year, since.year + 1]
        days = [dt.date(year, month, day or calendar.monthrange(year, month)[1]) for year in years]
        return next((one for one in days if one >= since), days[-1])
    return None
