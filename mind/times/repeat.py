"""A repeat on the wall clock, as an RRULE and in the words of Obsidian's Tasks plugin."""

import datetime as dt
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Annotated, Literal, Self

from dateutil.relativedelta import relativedelta
from dateutil.rrule import rrulestr
from pydantic import Field, ValidationError

from mind.times.names import MONTHS, WEEKDAYS
from mind.value import Value

Unit = Literal["hour", "day", "week", "month", "year"]

WORKING_DAYS = (0, 1, 2, 3, 4)
LAST = -1

_FREQUENCIES = {
    "hour": "HOURLY",
    "day": "DAILY",
    "week": "WEEKLY",
    "month": "MONTHLY",
    "year": "YEARLY",
}
_PHRASE = re.compile(r"every (?:(\d{1,3}|other) )?(?:(hour|day|week|month|year)s?\b)?(.*)")


class Repeat(Value):
    unit: Unit
    interval: int = Field(default=1, ge=1, le=999)
    weekdays: tuple[Annotated[int, Field(ge=0, le=6)], ...] = ()  # 0 is Monday
    # In a monthly repeat: the day of the month or, with a weekday, which of them. LAST is -1.
    nth: int | None = Field(default=None, ge=LAST, le=31)
    until: dt.date | None = None  # its last day

    @classmethod
    def from_words(cls, words: str) -> Self | None:
        """Read `every 2 weeks on Friday` and its like; None for anything else."""
        words = " ".join(words.lower().split()).removesuffix(" when done")
        rule, ends, end = words.partition(" until ")
        phrase, until = _PHRASE.fullmatch(rule), _date(end)
        if phrase is None or (ends and until is None):
            return None
        count, unit, rest = phrase.groups()
        weekdays: list[int] = []
        nth = None
        for word in re.findall(r"\w+", rest):
            if word in ("weekday", "weekdays"):
                weekdays += WORKING_DAYS
            elif (weekday := _weekday(word)) is not None:
                weekdays.append(weekday)
            elif unit == "month" and (number := re.fullmatch(r"([1-9]\d?)(st|nd|rd|th)?", word)):
                nth = int(number[1])
            elif unit == "month" and word == "last":
                nth = LAST
            elif word not in ("on", "the", "and", "day"):
                return None
        try:
            return cls(
                unit=unit or ("week" if weekdays else None),
                interval=2 if count == "other" else int(count or 1),
                weekdays=tuple(sorted(set(weekdays))),
                nth=nth,
                until=until,
            )
        except ValidationError:
            return None

    @property
    def words(self) -> str:
        if (end := self.until) is None:
            return self._rule_words
        return f"{self._rule_words} until {MONTHS[end.month - 1]} {end.day}, {end.year}"

    @property
    def _rule_words(self) -> str:
        if (self.unit, self.interval, self.weekdays) == ("week", 1, WORKING_DAYS):
            return "every weekday"
        every = f"every {self.interval} {self.unit}s" if self.interval > 1 else f"every {self.unit}"
        days = ", ".join(WEEKDAYS[day] for day in self.weekdays)
        which = f"the {_ordinal(self.nth)}" if self.nth else ""
        return f"{every} on {f'{which} {days}'.strip()}" if days or which else every

    @property
    def rrule(self) -> str:
        parts = [f"FREQ={_FREQUENCIES[self.unit]}"]
        if self.interval > 1:
            parts.append(f"INTERVAL={self.interval}")
        if self.weekdays:
            which = min(self.nth, 5) if self.nth else ""
            days = (f"{which}{WEEKDAYS[day][:2].upper()}" for day in self.weekdays)
            parts.append(f"BYDAY={','.join(days)}")
        elif self.nth and self.nth > 28:
            # "On the 31st" must not skip the shorter months: take the latest day that exists.
            parts.append(f"BYMONTHDAY={','.join(map(str, range(28, self.nth + 1)))};BYSETPOS=-1")
        elif self.nth:
            parts.append(f"BYMONTHDAY={self.nth}")
        if self.until:
            # To its last second, or that day's own occurrence would fall outside.
            parts.append(f"UNTIL={self.until.isoformat().replace('-', '')}T235959")
        return ";".join(parts)

    def anchored(self, day: dt.date) -> Self:
        """Name the day of the month where a short month would otherwise drag it back for good."""
        if self.unit == "month" and not self.nth and not self.weekdays and day.day > 28:
            return self.model_copy(update={"nth": day.day})
        return self

    def occurrences(self, start: dt.datetime) -> Iterator[dt.datetime]:
        """Wall-clock times from `start` on, itself included when it fits the rule."""
        if self.unit == "year" and (start.month, start.day) == (2, 29):
            years = range(0, dt.MAXYEAR - start.year, self.interval)
            rounds = (start + relativedelta(years=passed) for passed in years)
            return takewhile(lambda each: each.date() <= (self.until or dt.date.max), rounds)
        return iter(rrulestr(self.anchored(start.date()).rrule, dtstart=start))

    def next_after(self, start: dt.datetime, moment: dt.datetime) -> dt.datetime | None:
        return next((later for later in self.occurrences(start) if later > moment), None)


def _date(words: str) -> dt.date | None:
    """Either "january 9, 2027" or "2027-01-09", whatever the machine's locale."""
    try:
        if named := re.fullmatch(r"([a-z]{3,}) (\d\d?)(?:st|nd|rd|th)?,? (\d{4})", words):
            month = [name.lower().startswith(named[1]) for name in MONTHS].index(True) + 1
            return dt.date(int(named[3]), month, int(named[2]))
        return dt.date.fromisoformat(words)
    except ValueError:
        return None


def _weekday(word: str) -> int | None:
    names = (name.lower() + "s" for name in WEEKDAYS)
    return next((n for n, name in enumerate(names) if name.startswith(word) and word[2:]), None)


def _ordinal(number: int) -> str:
    if number == LAST:
        return "last"
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number if number < 20 else number % 10, "th")
    return f"{number}{suffix}"
