"""From calendar documents to the events in a window. A broken event hides no other."""

import datetime as dt
import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import icalendar
import recurring_ical_events
from icalendar import Component

from heartbeat.senses.calendar.source import (
    Block,
    Blocks,
    Fetched,
    addresses_in,
    in_every_meeting,
    split,
    value,
)
from heartbeat.senses.calendar.times import Zones, floating, safe_rule
from memory.state.sensed import Attendee, Event
from memory.vault.markdown.text import short

_MOST_EVENTS = 20_000
_TIMES = ("DTSTART", "DTEND", "RECURRENCE-ID", "RDATE", "EXDATE")
_REPEATING = {"RRULE", "RDATE", "RECURRENCE-ID"}
_MARGIN = dt.timedelta(days=2)  # more than any two zones differ by

_BROKEN = "an event could not be read"
_WILD_RULE = "a repeat rule is broken or too frequent, so only its first date counts"
_UNKNOWN_ZONE = "an unknown time zone was taken as yours"
_CUT_SHORT = "it ends in the middle"
_INDENTED = "its lines are indented, and each must start at the margin"
_TOO_MANY = "it has too many events to read them all"

_LONGEST_TEXT = 200
_MOST_ATTENDEES = 100
# Control characters, and those that turn the direction of the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def read(
    fetched: Fetched, first: dt.datetime, last: dt.datetime, own: Collection[str]
) -> tuple[list[Event], list[str]]:
    """The events, in the zone of `first`, and what went wrong."""
    documents = [split(document) for document in fetched.documents]
    holders = addresses_in(" ".join([fetched.holder, *(blocks.holder for blocks in documents)]))
    if not own:
        everything = [event for blocks in documents for event in blocks.events]
        own = holders | in_every_meeting(everything, holders)
    reader = _Reader(first, last, own, holders)
    for blocks in documents:
        reader.add(blocks)
    events = sorted(reader.events.values(), key=lambda event: (event.start, event.key))
    return events, sorted(reader.problems)


class _Reader:
    def __init__(
        self, first: dt.datetime, last: dt.datetime, own: Collection[str], holders: set[str]
    ) -> None:
        self.events: dict[str, Event] = {}
        self.problems: set[str] = set()
        self._first, self._last, self._own = first, last, own
        self._zone = first.tzinfo or dt.UTC
        self._deciders = holders.union(own)

    def add(self, blocks: Blocks) -> None:
        if blocks.is_cut_short:
            self.problems.add(_CUT_SHORT)
        if blocks.is_indented:
            self.problems.add(_INDENTED)
        zones = Zones(blocks.zones)
        # Single events first, so that it is never those that the limit cuts.
        for name, series in sorted(
            self._series(blocks.events, zones), key=lambda s: _repeats(s[1])
        ):
            if len(self.events) >= _MOST_EVENTS:
                self.problems.add(_TOO_MANY)
                return
            if all(map(self._is_long_past, series)):
                continue
            try:
                self._expand(name, series, zones)
            except Exception:  # the libraries raise all kinds on malformed values
                self.problems.add(_BROKEN)

    def _is_long_past(self, block: Block) -> bool:
        """Told without parsing, which is slow: most of an old calendar is long past."""
        days = [block.get(name, [""])[0].rpartition(":")[2][:8] for name in ("DTSTART", "DTEND")]
        is_plain = not _repeats([block]) and "DURATION" not in block and days[0].isdigit()
        return is_plain and max(days) < f"{self._first - _MARGIN:%Y%m%d}"

    def _series(self, blocks: Sequence[Block], zones: Zones) -> Iterator[tuple[str, list[Block]]]:
        """Each event with its exceptions, under a name that other sources would give it too."""
        by_uid = defaultdict[str, list[Block]](list)
        for block in blocks:
            by_uid[value(block, "UID")].append(block)
        for uid, series in by_uid.items():
            plans = [block for block in series if not value(block, "RECURRENCE-ID")]
            newest = max(map(_sequence, plans), default=0)
            if uid and len({_likeness(b) for b in plans if _sequence(b) == newest}) <= 1:
                yield uid, series
            else:  # home-made feeds give their events no UID, or all the same
                for likeness, alike in self._by_likeness(series, zones).items():
                    yield f"{uid} {likeness}".lstrip(), alike

    def _by_likeness(self, blocks: Sequence[Block], zones: Zones) -> dict[str, list[Block]]:
        """An exception belongs to a series that has a turn at its time, best one of its title."""
        found = defaultdict[str, list[Block]](list)
        exceptions = [block for block in blocks if value(block, "RECURRENCE-ID")]
        planned = defaultdict[dt.date, list[Block]](list)
        for block in (block for block in blocks if not value(block, "RECURRENCE-ID")):
            found[_likeness(block)].append(block)
            if exceptions and _repeats([block]):
                for start in self._starts(block | {"EXDATE": []}, zones):
                    planned[start].append(block)
        for block in exceptions:
            turn = [line.replace("RECURRENCE-ID", "DTSTART") for line in block["RECURRENCE-ID"]]
            plans = [p for start in self._starts({"DTSTART": turn}, zones) for p in planned[start]]
            namesakes = [p for p in plans if value(p, "SUMMARY") == value(block, "SUMMARY")]
            found[_likeness([*namesakes, *plans, block][0])].append(block)
        return found

    def _starts(self, block: Block, zones: Zones) -> list[dt.datetime]:
        with suppress(Exception):  # it is reported when its series is read
            occurrences = self._occurrences([block], zones)
            return [_placed(one.decoded("DTSTART"), self._zone) for one in occurrences]
        return []

    def _occurrences(self, series: list[Block], zones: Zones) -> list[Component]:
        calendar = icalendar.Calendar()
        for block in series:
            try:
                calendar.add_component(self._parsed(block, zones))
            except Exception:
                self.problems.add(_BROKEN)
        query = recurring_ical_events.of(calendar)
        return list(query.between(self._first - _MARGIN, self._last + _MARGIN))

    def _expand(self, name: str, series: list[Block], zones: Zones) -> None:
        repeats = _repeats(series)
        for occurrence in self._occurrences(series, zones):
            if _is_off(occurrence, self._deciders):
                continue
            event = _as_event(occurrence, name, repeats, self._zone, self._own)
            if event.start < self._last and (event.start >= self._first or event.end > self._first):
                self.events[event.key] = event

    def _parsed(self, block: Block, zones: Zones) -> Component:
        lines = ["BEGIN:VEVENT", "UID:series", f"SEQUENCE:{_sequence(block)}"]
        for name in block.keys() - {"UID", "SEQUENCE", "RRULE"}:
            for line in block[name]:
                resolved = zones.resolve(line) if name in _TIMES else line
                if resolved is None:
                    self.problems.add(_UNKNOWN_ZONE)
                if not line.endswith(":") or name not in (*_TIMES, "DURATION"):
                    lines.append(resolved or floating(line))
        event = icalendar.Event.from_ical("\r\n".join([*lines, "END:VEVENT"]))
        if "DTSTART" not in event and "RECURRENCE-ID" in event:
            event["DTSTART"] = event["RECURRENCE-ID"]  # a bare cancellation
        start = event.decoded("DTSTART")
        if not isinstance(start, dt.date):
            raise ValueError("no start")
        for line in block.get("RRULE", []):
            spelled = line.partition(":")[2]
            if rule := safe_rule(spelled, start, self._first, self._last):
                event.add("RRULE", icalendar.vRecur.from_ical(rule))
            elif spelled:
                self.problems.add(_WILD_RULE)
        return event


def _likeness(block: Block) -> str:
    return f"{value(block, 'DTSTART')} {value(block, 'SUMMARY')}"


def _sequence(block: Block) -> int:
    spelled = value(block, "SEQUENCE")[:9]
    return int(spelled) if spelled.isdecimal() else 0


def _repeats(series: Sequence[Block]) -> bool:
    return any(value(block, name) for block in series for name in _REPEATING)


def _is_off(occurrence: Component, own: Collection[str]) -> bool:
    """It was cancelled, or the owner declined it."""
    guests = _every(occurrence, "ATTENDEE")
    answers = {str(g.params.get("PARTSTAT")).upper() for g in guests if _address(g) in own}
    return _text(occurrence, "STATUS").upper() == "CANCELLED" or answers == {"DECLINED"}


def _as_event(
    occurrence: Component, series: str, repeats: bool, zone: dt.tzinfo, own: Collection[str]
) -> Event:
    start, end = (_every(occurrence, name)[0].dt for name in ("DTSTART", "DTEND"))
    if _is_outlook_all_day(occurrence, start):
        start, end = start.date(), end.date()
    all_day = not isinstance(start, dt.datetime)
    if all_day and end == start:
        end += dt.timedelta(days=1)
    return Event(
        key=_key(series, _every(occurrence, "RECURRENCE-ID")[0].dt if repeats else None),
        start=_placed(start, zone),
        end=_placed(end, zone),
        title=_text(occurrence, "SUMMARY"),
        all_day=all_day,
        busy=_text(occurrence, "TRANSP").upper() != "TRANSPARENT",
        repeats=repeats,
        place=_text(occurrence, "LOCATION"),
        attendees=_others([*_every(occurrence, "ORGANIZER"), *_every(occurrence, "ATTENDEE")], own),
    )


def _key(series: str, planned_for: dt.date | None) -> str:
    """It survives a move, and does not depend on the zone in which a source spells times."""
    if isinstance(planned_for, dt.datetime) and planned_for.tzinfo:
        planned_for = planned_for.astimezone(dt.UTC)
    return hashlib.sha256(f"{series}\n{planned_for}".encode()).hexdigest()[:32]


def _is_outlook_all_day(occurrence: Component, start: dt.date) -> bool:
    marked = _text(occurrence, "X-MICROSOFT-CDO-ALLDAYEVENT").upper() == "TRUE"
    return marked and isinstance(start, dt.datetime) and start.time() == dt.time()


def _placed(moment: dt.date, zone: dt.tzinfo) -> dt.datetime:
    if not isinstance(moment, dt.datetime):
        return dt.datetime.combine(moment, dt.time(), zone)
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def _others(people: list[Any], own: Collection[str]) -> tuple[Attendee, ...]:
    found: dict[str, Attendee] = {}
    for person in people:
        email, name = _address(person), _one_line(str(person.params.get("CN", "")))
        is_thing = str(person.params.get("CUTYPE")).upper() in ("ROOM", "RESOURCE")
        # Google names a shared calendar itself as the organiser.
        if email in own or is_thing or email.endswith(".calendar.google.com"):
            continue
        name = "" if name.lower() == email else name
        known = found.get(email or name)
        if (email or name) and not (known and known.name):
            found[email or name] = Attendee(name=name, email=email)
    return tuple(found.values())[:_MOST_ATTENDEES]


def _address(person: Any) -> str:
    """Apple puts an id where the address goes, and the address in a parameter."""
    for spelling in (person, person.params.get("EMAIL", "")):
        if "@" in (address := unquote(str(spelling)).lower().removeprefix("mailto:")):
            return _one_line(address)
    return ""


def _every(occurrence: Component, name: str) -> list[Any]:
    found = occurrence.get(name, [])
    return found if isinstance(found, list) else [found]


def _text(occurrence: Component, name: str) -> str:
    return _one_line(str(next(iter(_every(occurrence, name)), "")))


def _one_line(text: str) -> str:
    return short(_UNPRINTABLE.sub(" ", text), _LONGEST_TEXT)
