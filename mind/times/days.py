"""Which day is meant: the calendar rules. A day that cannot exist raises ValueError."""

import datetime as dt
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from dateutil.relativedelta import relativedelta

from mind.times.holidays import holiday_in
from mind.times.repeat import LAST
from mind.value import Value

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
Period = Literal["week", "weekend", "month", "quarter", "year"]

WEEKDAY_KEYS: tuple[Weekday, ...] = get_args(Weekday)
_STEPS = {"last": -1, "this": 0, None: 0, "next": 1}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_FRIDAY, _SATURDAY = 4, 5
_A_DAY = dt.timedelta(days=1)
_LEAP_YEAR_GAP = 8  # the longest wait for a 29 February


class DayParts(Value):
    weekday: Weekday | None = None
    which: Literal["this", "next", "last"] | None = None  # said of the period, else of the day
    period: Period | None = None  # "next week", "this weekend", "the 3rd of next month"
    edge: Literal["start", "middle", "end"] | None = None  # of the period or the month
    day: int | None = None  # of the month
    month: int | None = None  # 1 to 12
    year: int | None = None  # only when said
    nth: int | None = None  # which such weekday, or week, of the month; -1 is the last
    holiday: str | None = None  # its English name: "christmas", "good friday"
    # Counted from the day named above, else from today. Negative goes back.
    days: int | None = None  # today is 0, tomorrow 1
    weeks: int | None = None  # "a week on friday" is weekday fri and weeks 1
    months: int | None = None  # a year is 12

    @property
    def names_day(self) -> bool:
        return any(getattr(self, field) is not None for field in DayParts.model_fields)

    @property
    def is_a_bare_date(self) -> bool:
        """As "the 22nd", with nothing that tells its month."""
        return [name for name in DayParts.model_fields if getattr(self, name) is not None] == [
            "day"
        ]


class Stretch(NamedTuple):
    first: dt.date
    last: dt.date

    @classmethod
    def of(cls, day: dt.date) -> "Stretch":
        return cls(day, day)


def stretch_of(parts: DayParts, today: dt.date) -> Stretch:
    """The days meant, most often one. What names no year or week is the next of its kind."""
    offset = relativedelta(days=parts.days or 0, weeks=parts.weeks or 0, months=parts.months or 0)
    if parts.days is not None and parts.weekday and _falls_on(today + offset, parts.weekday):
        return Stretch.of(today + offset)  # "tomorrow, Friday" says one day twice
    named = _named(parts, today)
    if not offset:
        return named
    if named.first < named.last and not parts.days:  # "the week after next" is a whole week
        return Stretch(named.first + offset, named.last + _A_DAY + offset - _A_DAY)
    # "Two days before next week" counts from its start, "a day after the weekend" from its end.
    return Stretch.of((named.first if today + offset < today else named.last) + offset)


def _named(parts: DayParts, today: dt.date) -> Stretch:
    if name := parts.holiday:
        return _yearly(parts, today, lambda year: Stretch.of(holiday_in(year, name)))
    if (month := parts.month) is not None:
        found = _yearly(parts, today, lambda year: _in_month(parts, dt.date(year, month, 1)))
        if parts.day and parts.weekday and not _falls_on(found.first, parts.weekday):
            raise ValueError("the weekday and the date disagree")
        return found
    if parts.day is not None or parts.nth is not None:
        return _monthly(parts, today)
    if parts.period in ("week", "weekend"):
        return _in_week(parts, today)
    if parts.weekday:
        return Stretch.of(_weekday(parts, parts.weekday, today))
    if parts.period or parts.edge or parts.year is not None:
        return _run_of_months(parts, today)
    return Stretch.of(today)


def _yearly(parts: DayParts, today: dt.date, in_year: Callable[[int], Stretch]) -> Stretch:
    if parts.year is not None:
        return in_year(parts.year)
    if parts.period == "year":
        return in_year(today.year + _STEPS[parts.which])
    direction = -1 if parts.which == "last" else 1
    years = (today.year + direction * passed for passed in range(_LEAP_YEAR_GAP + 1))
    return _nearest(parts, today, years, in_year)


def _monthly(parts: DayParts, today: dt.date) -> Stretch:
    def in_month(ahead: int) -> Stretch:
        return _in_month(parts, today + relativedelta(months=ahead, day=1))

    if parts.period == "month" and parts.which:
        return in_month(_STEPS[parts.which])
    found = _nearest(
        parts, today, range(0, -12, -1) if parts.which == "last" else range(12), in_month
    )
    if parts.weekday and not _falls_on(found.first, parts.weekday):
        # "Friday the 13th" may be next month's; further off, one of the two is a slip.
        found = in_month(1 if found.first.month == today.month else 2)
        if not _falls_on(found.first, parts.weekday):
            raise ValueError("the weekday and the date disagree")
    return found


def _nearest(
    parts: DayParts, today: dt.date, tries: Iterable[int], attempt: Callable[[int], Stretch]
) -> Stretch:
    for number in tries:
        with suppress(ValueError):
            first, last = found = attempt(number)
            if {"last": last < today, "next": first > today}.get(parts.which or "", last >= today):
                return found
    raise ValueError("no such day")


def _in_month(parts: DayParts, first: dt.date) -> Stretch:
    last = first + relativedelta(day=31)
    if parts.day is not None:
        return Stretch.of(first.replace(day=parts.day))
    if parts.nth is None:
        return _edge(parts, Stretch(first, last))
    weekday = parts.weekday or ("sat" if parts.period == "weekend" else "mon")
    days = (first.replace(day=number + 1) for number in range(last.day))
    such_days = [day for day in days if _falls_on(day, weekday)]
    if parts.nth != LAST and not 1 <= parts.nth <= len(such_days):
        raise ValueError("the month has no such weekday")
    day = such_days[LAST if parts.nth == LAST else parts.nth - 1]
    return Stretch(day, day if parts.weekday else day + relativedelta(weekday=6))


def _in_week(parts: DayParts, today: dt.date) -> Stretch:
    monday = today + dt.timedelta(weeks=_STEPS[parts.which], days=-today.weekday())

    def on(weekday: int) -> dt.date:
        return monday + dt.timedelta(days=weekday)

    if parts.weekday:
        return Stretch.of(on(WEEKDAY_KEYS.index(parts.weekday)))
    if parts.period == "weekend":
        return _edge(parts, Stretch(on(_SATURDAY), on(6)))
    if parts.edge is None:
        return Stretch(monday, on(6))
    # The edges are those of the working week, but "end of the week" on a Saturday is Sunday.
    day = on({"start": 0, "middle": 2, "end": _FRIDAY}[parts.edge])
    if day < today and parts.which != "last":
        day = on(6) if parts.edge == "end" else day + dt.timedelta(weeks=1)
    return Stretch.of(day)


def _weekday(parts: DayParts, weekday: Weekday, today: dt.date) -> dt.date:
    ahead = WEEKDAY_KEYS.index(weekday) - today.weekday()
    if parts.which == "next":
        return today + dt.timedelta(days=ahead + 7)
    if parts.which == "last":
        return today - dt.timedelta(days=-ahead % 7 or 7)
    # On a Friday, whoever means today says "today" or "this Friday".
    may_be_today = parts.which == "this" or parts.weeks
    return today + dt.timedelta(days=ahead % 7 or (0 if may_be_today else 7))


def _run_of_months(parts: DayParts, today: dt.date) -> Stretch:
    length = 12 if parts.year is not None else _MONTHS_IN[parts.period or "month"]
    year = today.year if parts.year is None else parts.year
    current = dt.date(year, today.month - (today.month - 1) % length, 1)

    def run(ahead: int) -> Stretch:
        first = current + relativedelta(months=ahead * length)
        return _edge(parts, Stretch(first, first + relativedelta(months=length, days=-1)))

    if parts.which or parts.year is not None:
        return run(_STEPS[parts.which])
    return _nearest(parts, today, range(2), run)


def _edge(parts: DayParts, whole: Stretch) -> Stretch:
    if parts.edge is None:
        return whole
    middle = whole.first + (whole.last - whole.first) // 2
    if whole.first + relativedelta(months=1) == whole.last + _A_DAY:
        middle = middle.replace(day=15)
    return Stretch.of({"start": whole.first, "middle": middle, "end": whole.last}[parts.edge])


def _falls_on(day: dt.date, weekday: Weekday) -> bool:
    return WEEKDAY_KEYS[day.weekday()] == weekday
