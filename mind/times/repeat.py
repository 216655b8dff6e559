"""A repeat on the wall clock, as an RRULE and in the words of Obsidian's Tasks plugin."""

import datetime as dt
import re
from collections.abc import Iterator
from typing import Annotated, Literal, Self

from dateutil.rrule import rrulestr
from pydantic import Field, ValidationError

from mind.text.numbers import ORDINALS
from mind.times.names import MONTHS, WEEKDAYS
from mind.times.written import read_day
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
_PLACE = re.compile(r"\b(?:([1-9]\d?)(?:st|nd|rd|th)?|(first|second|third))\b( last)?|\blast\b")
_Nth = Annotated[int, Field(ge=-5, le=31)]


class Repeat(Value):
    unit: Unit
    interval: int = Field(default=1, ge=1, le=999)
    weekdays: tuple[Annotated[int, Field(ge=0, le=6)], ...] = ()  # 0 is Monday
    # In a monthly repeat: the day of the month or, with a weekday, which of them. LAST is -1.
    nth: _Nth | None = None
    also: tuple[_Nth, ...] = ()  # the 15th of "the 1st and 15th"
    months: tuple[Annotated[int, Field(ge=1, le=12)], ...] = ()  # of a yearly repeat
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
        months: list[int] = []
        for word in re.findall(r"\w+", _PLACE.sub("", rest)):
            if word in ("weekday", "weekdays"):
                weekdays += WORKING_DAYS
            elif (weekday := _weekday(word)) is not None:
                weekdays.append(weekday)
            elif unit in (None, "year") and (month := _month(word)):
                months.append(month)
            elif word not in ("on", "the", "and", "day"):
                return None
        places = list(dict.fromkeys(map(_place, _PLACE.finditer(rest))))
        if places and unit != "month" and not months:
            return None
        if places[1:] and (len(set(weekdays)) > 1 or min(places) > (5 if weekdays else 28)):
            return None  # "the 1st Monday and 3rd Friday", or days that may never come
        try:
            return cls(
                unit=unit or ("year" if months else "week" if weekdays else None),
                interval=2 if count == "other" else int(count or 1),
                weekdays=tuple(sorted(set(weekdays))),
                nth=places[0] if places else None,
                also=tuple(places[1:]),
                months=tuple(sorted(set(months))),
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
        if months := ", ".join(MONTHS[month - 1] for month in self.months):
            every = f"{every} on {months}" if self.interval > 1 else f"every {months}"
        days = ", ".join(WEEKDAYS[day] for day in self.weekdays)
        days = "weekday" if self.counts_working_days else days
        places = " and ".join(f"{_ordinal(place)} {days}".strip() for place in self.places)
        return f"{every} on the {places}" if places else f"{every} on {days}" if days else every

    @property
    def places(self) -> tuple[int, ...]:
        return (self.nth, *self.also) if self.nth else ()

    @property
    def counts_working_days(self) -> bool:
        """As "the last weekday" does, which is one day of the month and not five."""
        return bool(self.nth) and self.weekdays == WORKING_DAYS

    @property
    def suits_the_plugin(self) -> bool:
        """Whether the Tasks plugin, given `words`, comes to the same days.

        It knows no hours, skips a month that lacks the day, and breaks the line at an end date.
        """
        if self.until or self.unit == "hour" or (self.months and self.interval > 1):
            return False
        if self.weekdays and self.nth:
            return len(self.weekdays) == 1 and self.nth <= 5
        if self.weekdays:
            return self.unit != "day" and (len(self.weekdays) < 7 or self.interval == 1)
        return self.places not in ((29,), (30,), (31,))

    @property
    def rrule(self) -> str:
        unit = "month" if self.months and self.interval == 1 else self.unit
        parts = [f"FREQ={_FREQUENCIES[unit]}"]
        if self.interval > 1:
            parts.append(f"INTERVAL={self.interval}")
        if self.months:
            parts.append(f"BYMONTH={','.join(map(str, self.months))}")
        if self.counts_working_days:
            parts.append(f"BYDAY=MO,TU,WE,TH,FR;BYSETPOS={min(self.places[0], 20)}")
        elif self.weekdays:
            places = [str(min(place, 5)) for place in self.places] or [""]
            days = (place + WEEKDAYS[day][:2].upper() for place in places for day in self.weekdays)
            parts.append(f"BYDAY={','.join(days)}")
        elif self.nth and self.nth > 28 and not self.also:
            # "On the 31st" must not skip the shorter months: take the latest day that exists.
            parts.append(f"BYMONTHDAY={','.join(map(str, range(28, self.nth + 1)))};BYSETPOS=-1")
        elif self.nth:
            parts.append(f"BYMONTHDAY={','.join(map(str, self.places))}")
        if self.until:
            # To its last second, or that day's own occurrence would fall outside.
            parts.append(f"UNTIL={self.until.isoformat().replace('-', '')}T235959")
        return ";".join(parts)

    def anchored(self, day: dt.date) -> Self:
        """Name the day of the month where a short month would otherwise drag it back for good."""
        if self.nth or self.weekdays or day.day <= 28:
            return self
        if self.unit == "month" or self.months:
            return self.model_copy(update={"nth": day.day})
        if self.unit == "year" and day.month == 2:
            return self.model_copy(update={"nth": LAST, "months": (2,)})
        return self

    def written_on(self, day: dt.date) -> Self:
        """For a task's line. The 31st is the last day to us, while the plugin would skip months."""
        repeat = self.anchored(day)
        is_the_31st = repeat.places == (31,) and not repeat.weekdays
        return repeat.model_copy(update={"nth": LAST}) if is_the_31st else repeat

    def occurrences(self, start: dt.datetime) -> Iterator[dt.datetime]:
        """Wall-clock times from `start` on, itself included when it fits the rule."""
        return iter(rrulestr(self.anchored(start.date()).rrule, dtstart=start))

    def next_after(self, start: dt.datetime, moment: dt.datetime) -> dt.datetime | None:
        return next((later for later in self.occurrences(start) if later > moment), None)


def _date(words: str) -> dt.date | None:
    day, rest = read_day(words)
    return None if rest else day


def _month(word: str) -> int | None:
    names = enumerate(MONTHS, 1)
    return next((n for n, name in names if name.lower().startswith(word) and word[2:]), None)


def _place(found: re.Match[str]) -> int:
    number = int(found[1] or ORDINALS.get(found[2], LAST))
    return -number if found[3] else number


def _weekday(word: str) -> int | None:
    names = (name.lower() + "s" for name in WEEKDAYS)
    return next((n for n, name in enumerate(names) if name.startswith(word) and word[2:]), None)


def _ordinal(number: int) -> str:
    if number < 0:
        return "last" if number == LAST else f"{_ordinal(-number)} last"
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number if number < 20 else number % 10, "th")
    return f"{number}{suffix}"
