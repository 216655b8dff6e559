"""A document's own time zones and its repeat rules, made safe for the libraries."""

import datetime as dt
import hashlib
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress

import icalendar
from dateutil.rrule import rrulestr
from icalendar.timezone import tzp

_DEFINED = re.compile(r"^TZID[^:]*:(.*?)\r?$", re.IGNORECASE | re.MULTILINE)
_MENTIONED = re.compile(r';TZID=(?:"([^"]*)"|([^;:]*))', re.IGNORECASE)
_NOT_YEARLY = re.compile(r"FREQ=(?!YEARLY)|INTERVAL=0", re.IGNORECASE)

# Thunderbird and Evolution put a prefix before a zone's name, and the guess is right.
warnings.filterwarnings("ignore", message="Timezone .* is a globally unique TZID")

_MOST_EVER = 50_000
_MOST_IN_WINDOW = 3_500  # hourly fits
# The calendar repeats every 400 years, and dateutil gives up only in the year 9999.
_CYCLE = dt.timedelta(days=146_097)


class Zones:
    """icalendar keeps a zone by its name for as long as the process runs, and Outlook calls
    every unusual one "Customized Time Zone". So each is renamed after its definition."""

    def __init__(self, definitions: Sequence[str]) -> None:
        self._renamed: dict[str, str] = {}
        for definition in definitions:
            with suppress(Exception):  # the events in a broken zone are reported
                self._learn(definition)

    def _learn(self, definition: str) -> None:
        name = _DEFINED.findall(definition)[0].replace("\\", "").strip('"')
        if _is_known(name) or _NOT_YEARLY.search(definition):
            return
        unique = "zone-" + hashlib.sha256(definition.encode()).hexdigest()[:16]
        if not _is_known(unique):
            zone = icalendar.Timezone.from_ical(_DEFINED.sub(f"TZID:{unique}\r", definition))
            tzp.cache_timezone_component(zone)  # type: ignore[arg-type]
        self._renamed[name] = unique

    def resolve(self, line: str) -> str | None:
        """The line as icalendar should read it, or None if nobody knows its zone."""
        if not (mention := _MENTIONED.search(line)):
            return line
        name = mention[1] or mention[2] or ""
        if name in self._renamed:
            return line.replace(mention[0], f";TZID={self._renamed[name]}")
        return line if _is_known(name) else None


def floating(line: str) -> str:
    return _MENTIONED.sub("", line)


def _is_known(name: str) -> bool:
    try:
        return tzp.timezone(name) is not None
    except (OSError, ValueError):
        return False


def safe_rule(rule: str, start: dt.date, first: dt.datetime, last: dt.datetime) -> str | None:
    """The rule, tidied. None if it is broken, never occurs, or occurs too often to expand."""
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
