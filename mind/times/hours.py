"""Which time of day is meant. A time that cannot exist raises ValueError."""

import datetime as dt
from collections.abc import Sequence
from typing import Literal

from mind.value import Value

DayPart = Literal["morning", "noon", "afternoon", "evening", "night"]

_USUAL_HOURS = {"morning": 9, "noon": 12, "afternoon": 15, "evening": 18, "night": 20}
_FIRST_MORNING_HOUR = 7  # a bare 1 to 6 is in the afternoon
_LAST_SMALL_HOUR = 4  # "tonight at 4" is after midnight, "tonight at 5" before it


class HourParts(Value):
    hour: int | None = None  # as said: 3 for "at 3", 15 for "15:00"; 24 is midnight
    minute: int | None = None
    meridiem: Literal["am", "pm"] | None = None  # only when said; "07:30" says am
    day_part: DayPart | None = None  # "tonight" is days 0 and night


def times_of(parts: HourParts) -> list[dt.timedelta]:
    """The possible readings, likeliest first, counted from the midnight that starts the day."""
    if parts.hour is None:
        if parts.minute:
            raise ValueError("minutes without an hour")
        return [dt.timedelta(hours=_USUAL_HOURS[parts.day_part])] if parts.day_part else []
    minute = parts.minute or 0
    if not (0 <= parts.hour <= 24 and 0 <= minute < 60):
        raise ValueError("no such time")
    return [dt.timedelta(hours=hour, minutes=minute) for hour in _hours(parts.hour, parts)]


def either_half(parts: HourParts) -> tuple[dt.time, ...]:
    """Both readings of an hour that was said without its half of the day, likeliest first."""
    if not parts.hour or parts.hour > 12 or parts.meridiem or parts.day_part:
        return ()
    likeliest = _hours(parts.hour, parts)[0]
    return tuple(dt.time(hour % 24, parts.minute or 0) for hour in (likeliest, likeliest + 12))


def halves_in_order(listed: Sequence[HourParts], alone: dt.time | None) -> list[str]:
    """Am or pm for each, so that they ascend. `alone` is what the first would be by itself."""
    on_the_dial = [((each.hour or 0) % 12, each.minute or 0) for each in listed]
    noon = next((n for n in range(1, len(listed)) if on_the_dial[n] <= on_the_dial[n - 1]), None)
    if noon is not None:
        return ["am" if number < noon else "pm" for number in range(len(listed))]
    told = next((each for each in listed if not either_half(each)), None)
    hour = _hours(told.hour or 0, told)[0] if told else alone.hour if alone else 0
    return ["am" if hour < 12 else "pm"] * len(listed)


def _hours(hour: int, parts: HourParts) -> list[int]:
    if hour > 12:
        return [hour]
    am, pm = hour % 12, hour % 12 + 12
    if parts.day_part == "night" and am <= _LAST_SMALL_HOUR and parts.meridiem != "pm":
        return [am + 24]
    if parts.meridiem or hour == 0:
        return [pm if parts.meridiem == "pm" else am]
    if parts.day_part == "morning" and hour != 12:
        return [am]
    if parts.day_part in ("afternoon", "evening", "night") or am < _FIRST_MORNING_HOUR:
        return [pm]
    return [am, pm]
