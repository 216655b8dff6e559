"""The days that a period comes to. Unless it is read as ahead, "in March" is the last March."""

import calendar
import datetime as dt
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from mind.text.numbers import A_COUNT, count_of
from mind.times.finder import find_time
from mind.times.holidays import holiday_in
from mind.times.names import A_MONTH, A_WEEKDAY, MONTH_STEMS, WEEKDAY_STEMS

_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}

_MONTH = rf"(?P<month>{A_MONTH})\b"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_AND_YEAR = rf"(?:(?:, ?| | of ){_YEAR})"
_COUNT = rf"(?P<count>{A_COUNT})"
_UNIT = r"(?P<unit>day|week|month|year)s?"
_LEAD = r"(?P<lead>in|during|last|this|since|of|early|late|mid|before|after|between)"
_SHIFT = re.compile(
    rf"\b(?:(?:{_COUNT} )?(?P<unit>day|week|month|weekend|\w+day)s? )?"
    r"(?P<way>before|after|since|until|by) (?:the )?$"
)
_RANGE = re.compile(r" ?(?:and|to|until|-|–) ?")

EARLIEST = dt.date(2000, 1, 1)  # where "all time" starts

_OVER = "(?:(?:for|over|in) )?"
# Other words for a period that can be read.
_PLAINER = {
    r"(?:of |for )?all time|ever|(?:to|till?|until) (?:date|now)": f"since {EARLIEST}",
    rf"{_OVER}(?:the |my )?(?:whole |entire )?(week|month|year)(?: to date)?": r"this \1",
    r"(?:my|the(?: rest of the| whole)?) day": "today",
    r"ytd": "this year",
    r"lately|recently|these days": "the last 14 days",
    r"(this|last|next) wk": r"\1 week",
    r"the (week|month) just gone": r"last \1",
    rf"{_OVER}the (week|month) ahead": r"next 1 \1s",
    rf"{_OVER}(?:the )?(?:(?:next|coming) fortnight|fortnight ahead)": "next 2 weeks",
    r"(?:between now and|(?:from )?now (?:to|till?|until)) (.+)": r"until \1",
}
_DATES = re.compile(r"(\d{4}-\d\d-\d\d)(?: to (\d{4}-\d\d-\d\d))?")
_AHEAD = re.compile(rf"(?i)(?:the )?(?:next|coming) ({A_COUNT}) (day|week|month)s")
_DAYS_IN = {"day": 1, "week": 7, "month": 30}
_PART = re.compile(r"(?i)\b(?:(?:this|in the) )?(morning|afternoon|evening|tonight)(?:'?s)?\b")
_HOURS = {"morning": (5, 12), "afternoon": (12, 18), "evening": (17, 23), "tonight": (17, 23)}
_A_WAIT = re.compile(r"(?i)(?:for )?(\d{1,3}(?:\.\d)?|an?) ?(m|h|d|w)[a-z]*")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


class QueryError(ValueError):
    """A period that cannot be read."""


@dataclass(frozen=True)
class Period:
    first: dt.date
    last: dt.date
    yearly: bool = False  # no year was named, so the same days of an earlier year may be meant

    def years_earlier(self, years: int) -> "Period":
        back = relativedelta(years=years)
        return Period(self.first - back, self.last - back)


def take_period(text: str, today: dt.date) -> tuple[Period | None, str]:
    """The period that a text names, and the text without those words."""
    if (found := find_period(text, today)) is None:
        return None, text
    period, start, end = found
    return period, f"{text[:start]} {text[end:]}"


def split_period(text: str, today: dt.date) -> tuple[str, str]:
    """The words that name a period, and the others."""
    _period, start, end = find_period(text, today) or (None, 0, 0)
    return text[start:end], f"{text[:start]} {text[end:]}".strip()


def find_period(text: str, today: dt.date) -> tuple[Period, int, int] | None:
    if (found := _find(text, today)) is None:
        return None
    period, start, end = found
    if other := _find(f"{text[:start]}{'_' * (end - start)}{text[end:]}", today):
        second, second_start, second_end = other
        if _RANGE.fullmatch(text[min(end, second_end) : max(start, second_start)]):
            period = _spanning(*((period, second) if start < second_start else (second, period)))
            start, end = min(start, second_start), max(end, second_end)
    if shift := _SHIFT.search(text[:start].lower()):
        period, start = _shifted(period, shift, today), shift.start()
    return period, start, end


def _find(text: str, today: dt.date) -> tuple[Period, int, int] | None:
    """The most exactly named period, and where its words start and end."""
    for pattern, read in _PATTERNS:
        for found in pattern.finditer(text):
            parts = {name: part.lower() for name, part in found.groupdict().items() if part}
            try:
                period = read(parts, today)
            except (ValueError, OverflowError):  # 31 February
                continue
            keeps_lead = parts.get("lead") in ("since", "before", "after", "and", "to", "until")
            return period, found.end("lead") + 1 if keeps_lead else found.start(), found.end()
    return None


def _spanning(opening: Period, closing: Period) -> Period:
    """In "between 3 May and 9 May 2023", one end takes its year from the other."""
    if opening.yearly:
        opening = opening.years_earlier(opening.first.year - closing.first.year)
        opening = opening.years_earlier(opening.first > closing.last)
    elif closing.yearly:
        closing = closing.years_earlier(closing.first.year - opening.first.year)
        closing = closing.years_earlier(-(opening.first > closing.last))
    return Period(min(opening.first, closing.first), max(opening.last, closing.last))


def _shifted(period: Period, shift: re.Match[str], today: dt.date) -> Period:
    """As in "since March" or "the week before 3 May"."""
    unit = shift["unit"]
    days = {"day": 1, "month": 31}.get(unit, 7) * count_of(shift["count"] or "1")
    reach = dt.timedelta(days=days if unit else 36_500)
    if shift["way"] in ("since", "after"):
        first = period.first if shift["way"] == "since" else period.last + dt.timedelta(days=1)
        return Period(first, period.last + reach if unit else max(today, first))
    last = period.first - dt.timedelta(days=1) if shift["way"] == "before" else period.last
    return replace(period, first=period.first - reach, last=last)


def _around(day: dt.date, unit: str) -> Period:
    """The calendar's day, week, month or year that holds a day."""
    if unit == "week":
        monday = day - dt.timedelta(days=day.weekday())
        return Period(monday, monday + dt.timedelta(days=6))
    if unit == "month":
        length = calendar.monthrange(day.year, day.month)[1]
        return Period(day.replace(day=1), day.replace(day=length))
    if unit == "quarter":
        first = day.replace(month=day.month - (day.month - 1) % 3, day=1)
        return Period(first, first + relativedelta(months=3, days=-1))
    if unit == "year":
        return Period(dt.date(day.year, 1, 1), dt.date(day.year, 12, 31))
    return Period(day, day)


def _back(today: dt.date, count: int, unit: str) -> dt.date:
    months = {"month": 1, "quarter": 3, "year": 12}.get(unit, 0)
    days = {"day": 1, "week": 7, "fortnight": 14}.get(unit, 0)
    return today - relativedelta(months=count * months, days=count * days)


def _on_the_calendar(parts: dict[str, str], today: dt.date) -> Period:
    named = parts.get("month", "1")
    month = int(named) if named.isdecimal() else MONTH_STEMS.index(named[:3]) + 1
    day = int(parts.get("day", 1))
    unit = "day" if "day" in parts else "month" if "month" in parts else "year"
    if "year" in parts:
        return _around(dt.date(int(parts["year"]), month, day), unit)
    lead = parts.get("lead")
    to_come = (month, day) > (today.month, today.day) or (lead, month) == ("last", today.month)
    year = today.year - to_come
    while (month, day) == (2, 29) and not calendar.isleap(year):
        year -= 1
    period = _around(dt.date(year, month, day), unit)
    return replace(period, yearly=lead not in ("last", "this"))


def _season(parts: dict[str, str], today: dt.date) -> Period:
    first = dt.date(int(parts.get("year", today.year)), _SEASONS[parts["season"]], 1)
    period = Period(first, first + relativedelta(months=3, days=-1))
    if "year" in parts:
        return period
    while (period.last if parts["lead"] == "last" else period.first) > today:
        period = period.years_earlier(1)
    return replace(period, yearly=parts["lead"] != "this")


def _weekday(parts: dict[str, str], today: dt.date) -> Period:
    weekend = parts["weekday"] == "weekend"
    since = (today.weekday() - (5 if weekend else WEEKDAY_STEMS.index(parts["weekday"][:3]))) % 7
    if parts.get("which") == "last" and since <= weekend:
        since += 7
    first = today - dt.timedelta(days=since)
    return Period(first, first + dt.timedelta(days=weekend))


def _day_of_the_month(parts: dict[str, str], today: dt.date) -> Period:
    day = int(parts.get("day", 1))
    return _around(_back(today, day > today.day, "month").replace(day=day), "day")


def _holiday(parts: dict[str, str], today: dt.date) -> Period:
    days = (holiday_in(year, parts["holiday"]) for year in (today.year, today.year - 1))
    return _around(next(day for day in days if day <= today), "day")


def _named_day(parts: dict[str, str], today: dt.date) -> Period:
    name = parts["name"]
    back = 2 if "before" in name else 1 if name in ("yesterday", "last night", "ayer") else 0
    return _around(_back(today, back, "day"), "day")


def _up_to_now(parts: dict[str, str], today: dt.date) -> Period:
    return Period(_back(today, count_of(parts.get("count", "1")), parts["unit"]), today)


def _ago(parts: dict[str, str], today: dt.date) -> Period:
    return _around(_back(today, count_of(parts["count"]), parts["unit"]), parts["unit"])


def _this_or_last(parts: dict[str, str], today: dt.date) -> Period:
    return _around(_back(today, parts["which"] != "this", parts["unit"]), parts["unit"])


_SEASON = rf"(?P<season>{'|'.join(_SEASONS)})"
_Reader = Callable[[dict[str, str], dt.date], Period]
# The most exact first. A bare month needs a word before it, since May and June are also people.
_READERS: dict[str, _Reader] = {
    rf"{_YEAR}-(?P<month>\d\d)(?:-(?P<day>\d\d))?": _on_the_calendar,
    rf"{_DAY} (?:of )?{_MONTH}{_AND_YEAR}": _on_the_calendar,
    rf"{_MONTH} (?:the )?{_DAY}{_AND_YEAR}": _on_the_calendar,
    rf"{_DAY} (?:of )?{_MONTH}": _on_the_calendar,
    rf"{_MONTH} (?:the )?{_DAY}": _on_the_calendar,
    rf"{_MONTH}{_AND_YEAR}": _on_the_calendar,
    rf"{_LEAD} {_MONTH}(?!['’])": _on_the_calendar,
    rf"from {_MONTH}(?= to | until )": _on_the_calendar,
    rf"(?<=_ )(?P<lead>and|to|until) {_MONTH}": _on_the_calendar,  # after a period, blanked out
    rf"{_SEASON}{_AND_YEAR}": _season,
    rf"(?P<lead>last|this|in the|during the|over the) {_SEASON}": _season,
    rf"(?P<lead>in|during|since|before|after) {_YEAR}": _on_the_calendar,
    r"(?P<name>(?:the )?day before yesterday|yesterday|last night|today|this morning|ayer|hoy)": (
        _named_day
    ),
    rf"(?:the )?(?:last|past) {_COUNT} {_UNIT}": _up_to_now,
    rf"(?:the last|(?:the )?past) {_UNIT}(?! of)": _up_to_now,
    r"(?:the |this )?(?:last|past) (?P<unit>fortnight)": _up_to_now,
    rf"{_COUNT} {_UNIT} ago": _ago,
    r"(?P<which>this|last|previous) (?P<unit>week|month|quarter|year)": _this_or_last,
    rf"(?P<which>last|on|this|at the|over the) (?P<weekday>weekend|{A_WEEKDAY})": (_weekday),
    rf"(?<=since )(?P<weekday>{A_WEEKDAY})": _weekday,
    r"(?<=since the )(?:first|(?P<day>\d\d?)(?:st|nd|rd|th))(?! \w)": _day_of_the_month,
    r"(?<=since )(?P<holiday>christmas|easter|new year)(?! \w)": _holiday,
}
_PATTERNS = [(re.compile(rf"\b{one}\b", re.IGNORECASE), read) for one, read in _READERS.items()]


class Span(NamedTuple):
    first: dt.date
    last: dt.date
    part: str = ""  # of each day

    @property
    def hours(self) -> tuple[int, int] | None:
        return _HOURS.get(self.part)

    @property
    def words(self) -> str:
        """They mean the same days whenever they are read."""
        return f"{self.first} to {self.last} {self.part}".strip()

    def holds(self, day: dt.date) -> bool:
        return self.first <= day <= self.last

    def is_open_at(self, time: dt.time) -> bool:
        return self.hours is None or self.hours[0] <= time.hour < self.hours[1]


def read_span(words: str, now: dt.datetime, *, day_first: bool, ahead: bool) -> Span:
    """With `ahead`, "Friday" is the one to come. Raises QueryError."""
    part = found[1].lower() if (found := _PART.search(words)) else ""
    rest, today = _PART.sub("", words).strip(" ,?") or "today", now.date()
    for other, plain in _PLAINER.items():
        if same := re.fullmatch(other, rest, re.IGNORECASE):
            rest = same.expand(plain)
    try:
        if dates := _DATES.fullmatch(rest):
            first, last = map(dt.date.fromisoformat, (dates[1], dates[2] or dates[1]))
            return Span(first, last, part)
    except ValueError:
        raise QueryError(words) from None
    if coming := _AHEAD.fullmatch(rest):
        count = count_of(coming[1])
        return Span(today, today + dt.timedelta(count * _DAYS_IN[coming[2].lower()]), part)
    readers = (_days_ahead, _days_behind) if ahead else (_days_behind, _days_ahead)
    for lead in ("", "in ", "on "):
        for read in readers:
            if days := read(lead + rest, now, day_first):
                return Span(*days, part)
            if lead == "" and not ahead:
                break  # "March" is the last one, which takes its "in"
    raise QueryError(words)


def end_of(span: str, now: dt.datetime, *, day_first: bool) -> dt.datetime | None:
    """On the wall clock: of "3h", "until monday", "today". A day ends the quiet as it begins."""
    wall = now.replace(tzinfo=None)
    if wait := _A_WAIT.fullmatch(f"{span}h" if span.isdecimal() else span.strip()):
        count = float(wait[1]) if wait[1][0].isdigit() else 1
        return wall + dt.timedelta(**{_UNITS[wait[2].lower()]: count})
    if re.fullmatch(r"(?i)(?:for )?(?:today|the (?:rest of the )?day)", span.strip()):
        return dt.datetime.combine(wall.date() + dt.timedelta(days=1), dt.time())
    words = re.sub(r"(?i)^for ", "in ", re.sub(r"(?i)^(?:until|till?) ", "", span.strip()))
    for phrase in (words, f"at {words}"):
        found = find_time(phrase, now, day_first=day_first)
        if found and found.when.due and not found.rest.strip() and found.when.due.start > wall:
            return found.when.due.start
    return None


def _days_ahead(words: str, now: dt.datetime, day_first: bool) -> tuple[dt.date, dt.date] | None:
    found = find_time(words, now, day_first=day_first)
    if not (found and found.when.due) or re.search(r"\d", found.rest):
        return None
    when, first = found.when, found.when.due.day
    last = max([when.until or first, *(due.day for due in when.also)])
    return now.date() if re.match(r"(?i)by|before|until", words) else first, last


def _days_behind(words: str, now: dt.datetime, _day_first: bool) -> tuple[dt.date, dt.date] | None:
    period, _rest = take_period(words, now.date())
    return (period.first, period.last) if period else None
