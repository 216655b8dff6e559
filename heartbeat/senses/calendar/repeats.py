"""Tries a repeat rule within bounds, before a library that has none expands it."""

import datetime as dt
import re

from dateutil.rrule import rrulestr

_MOST_EVER = 50_000
_MOST_IN_WINDOW = 3_500  # hourly fits
# The calendar repeats every 400 years, and dateutil gives up only in the year 9999.
_CYCLE = dt.timedelta(days=146_097)


def tamed(rule: str, start: dt.date, first: dt.datetime, last: dt.datetime) -> str | None:
    """The rule, tidied. None if it is broken, never comes round, or comes round too often."""
    parts = dict(re.findall(r"([A-Z-]+)=([^;]+)", rule.upper().replace(" ", "")))
    parts = {name: part for name, part in parts.items() if not name.startswith("X-")}
    if parts.get("COUNT", "").startswith("-"):
        del parts["COUNT"]
    try:
        if not _is_bounded(dict(parts), start, first, last):
            return None
    except (ValueError, TypeError, OverflowError, IndexError):
        return None
    if isinstance(start, dt.datetime) and len(parts.get("UNTIL", "")) == 8:
        parts["UNTIL"] = _end_of_day(parts["UNTIL"], start.tzinfo)
    return _spelled(parts)


def _is_bounded(
    parts: dict[str, str], start: dt.date, first: dt.datetime, last: dt.datetime
) -> bool:
    frequency = parts.get("FREQ")
    if frequency == "SECONDLY" or int(parts.get("INTERVAL", 1)) < 1:
        return False
    if frequency in ("MINUTELY", "HOURLY") and "BYSETPOS" in parts:
        return False
    if until := parts.pop("UNTIL", None):
        end = _wall(dt.date.fromisoformat(until[:8]))
        last = min(_wall(last), min(end, _wall(last)) + dt.timedelta(days=1))
    # Tried near the end of time, a rule such as "every 30 February" soon runs out.
    shift = _CYCLE * ((9900 - max(start.year, last.year, first.year)) // 400)
    opens, closes = _wall(first) + shift, _wall(last) + shift
    ever = in_window = 0
    for moment in rrulestr(_spelled(parts), dtstart=_wall(start) + shift):
        ever += 1
        in_window += moment >= opens
        if moment > closes:
            break
        if ever > _MOST_EVER or in_window > _MOST_IN_WINDOW:
            return False
    return ever > 0


def _end_of_day(day: str, zone: dt.tzinfo | None) -> str:
    """A rule that runs until a date includes that date."""
    if zone is None or day.startswith("9999"):
        return f"{day}T235959{'Z' if zone else ''}"
    end = dt.datetime.combine(dt.date.fromisoformat(day), dt.time.max, zone)
    return f"{end.astimezone(dt.UTC):%Y%m%dT%H%M%SZ}"


def _wall(moment: dt.date) -> dt.datetime:
    if isinstance(moment, dt.datetime):
        return moment.replace(tzinfo=None)
    return dt.datetime.combine(moment, dt.time())


def _spelled(parts: dict[str, str]) -> str:
    return ";".join(f"{name}={part}" for name, part in parts.items())
