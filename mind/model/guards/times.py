"""The times, birthdays and trips that a model gave as parts, checked and then resolved."""

import datetime as dt

from mind.intents import Trip
from mind.model.guards.evidence import Evidence
from mind.model.guards.numbers import has_digits, numbers_in
from mind.model.reply import Claim, FaultError, SaidTime, SaidTrip
from mind.model.words import quotes, share_found, stems_of
from mind.times.days import stretch_of
from mind.times.parts import resolve
from mind.times.when import When
from mind.times.zones import zone_of

_HOME = "home"


def when_of(claim: Claim, evidence: Evidence) -> When | None:
    if claim.when is None:
        return None
    _check_said(claim.when, claim, evidence)
    return resolve(claim.when, evidence.context.now, claim.when.words)


def birthday_of(claim: Claim, evidence: Evidence) -> dt.date | None:
    """The next one, whatever year of birth was named."""
    if claim.birthday is None:
        return None
    _check_said(claim.birthday, claim, evidence)
    try:
        parts = claim.birthday.model_copy(update={"year": None})
        first, last = stretch_of(parts, evidence.context.now.date())
    except (ValueError, OverflowError):
        return None
    return first if first == last and parts.names_day else None


def trip_of(trip: SaidTrip, said: str, when: When | None, today: dt.date) -> Trip | None:
    if not quotes(trip.place, said):
        raise FaultError("trip.place must be copied from said")
    zone = zone_of(trip.place) or zone_of(trip.zone)
    if zone is None and trip.zone.lower() != _HOME:
        raise FaultError(f'trip.zone must be an IANA name or "{_HOME}"')
    if when is None:
        return Trip(zone=zone)
    if when.due is None:
        return None  # with no day to start on, it is only a note
    since = when.due.day if when.due.day > today else None
    # "Back on Friday" says nothing of today's clock.
    return None if zone is None and since else Trip(zone=zone, since=since, until=when.until)


def _check_said(time: SaidTime, claim: Claim, evidence: Evidence) -> None:
    source = evidence.message + (f"\n{evidence.conversation}" if claim.earlier else "")
    # Word by word, since a time may be said in two places: "tomorrow, call Jo at 3".
    if share_found(time.words, stems_of(source)) < 1:
        raise FaultError("a time's words must be copied from the message")
    if has_digits(time.words) and not time.unclear and not _shares_a_number(time):
        raise FaultError("a time's parts must be the numbers that were said")


def _shares_a_number(time: SaidTime) -> bool:
    said = numbers_in(time.words)
    given = numbers_in(time.model_dump_json(exclude={"words"}, exclude_none=True))
    if time.hour is not None:
        # "Halb 3" and "quarter to 3" have the hour 2, and "1530" is one number.
        hours = [time.hour, time.hour % 12 or 12, *([time.hour % 12 + 1] if time.minute else [])]
        given |= {*hours, *(100 * hour + (time.minute or 0) for hour in hours)}
    in_smaller_units = {number * factor for number in said for factor in (7, 12, 60, 1440, 10080)}
    return bool(given & (said | in_smaller_units))
