"""The days that a query's period comes to, looking ahead or back."""

import datetime as dt
import re
from typing import NamedTuple

from mind.query import QueryError
from mind.text.numbers import A_COUNT, count_of
from mind.times.finder import find_time
from mind.times.periods import take_period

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
    readers = (_ahead, _back) if ahead else (_back, _ahead)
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


def _ahead(words: str, now: dt.datetime, day_first: bool) -> tuple[dt.date, dt.date] | None:
    found = find_time(words, now, day_first=day_first)
    if not (found and found.when.due) or re.search(r"\d", found.rest):
        return None
    when, first = found.when, found.when.due.day
    last = max([when.until or first, *(due.day for due in when.also)])
    return now.date() if re.match(r"(?i)by|before|until", words) else first, last


def _back(words: str, now: dt.datetime, _day_first: bool) -> tuple[dt.date, dt.date] | None:
    period, _rest = take_period(words, now.date())
    return (period.first, period.last) if period else None
