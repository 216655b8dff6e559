"""Times given by a length: "in 20", "3 days before christmas", "an hour earlier"."""

import datetime as dt
import math
import re
from typing import NamedTuple

from mind.times.days import DayParts
from mind.times.english.rules import Hit, Reading, Rules, Standing
from mind.times.english.words import word_set
from mind.times.parts import TimeParts

rules = Rules()

_COUNT = (
    r"(?:\d{1,4}(?:\.\d\d?)?(?:ish)?(?: and a half)?|(?:a )?couple(?: of)?|(?:a )?few"
    r"|(?:a )?half(?: a)?|(?:a |3 )?quarter of a|another|a)"
)
_UNIT = r"(?:seconds|minute|hour|(?:business |working |work )?day|week|fortnight|month|year|[mhdw])"
_AMOUNT = rf"{_COUNT}(?: more)? {_UNIT}(?: and a half)?"
_LOOSE_MINUTES = r"(?:(?<=h)|(?<=hour)(?: and)?) [0-5]\d"  # "1h30"
_LENGTH = rf"(?P<length>{_AMOUNT}(?:(?: ,)?(?: and)? {_AMOUNT}){{0,3}}(?:{_LOOSE_MINUTES})?)"

_MINUTES_IN = {"seconds": 1 / 60, "minute": 1, "m": 1, "hour": 60, "h": 60}
_DAYS_IN = {"day": 1, "d": 1, "week": 7, "w": 7, "fortnight": 14}
_MONTHS_IN = {"month": 1, "year": 12}
_COUNTS = {"couple": 2, "few": 3, "3 quarter": 0.75, "quarter": 0.25, "half": 0.5}
_MINUTES_A_DAY = 24 * 60
# "Ran 5k in 25 minutes" says how long it took.
_TELLS_OF_THE_PAST = word_set(
    "ran did finished took walked swam cycled rode completed solved wrote built made lost gained "
    "haven't hasn't havent"
)
_ASKS_FOR_A_TIME = word_set("remind reminder will i'll need check call")
_ENDS_A_NOTICE = word_set(", . ; ! ? ) - and please pls too as if so") | {""}


class Length(NamedTuple):
    minutes: int
    days: int
    months: int

    def as_parts(self, sign: int = 1) -> TimeParts:
        weeks, days = (self.days // 7, 0) if self.days % 7 == 0 else (0, self.days)
        return TimeParts(
            minutes=sign * self.minutes if self.minutes or not any(self) else None,
            days=sign * days or None,
            weeks=sign * weeks or None,
            months=sign * self.months or None,
        )

    @property
    def in_minutes(self) -> int:
        return self.minutes + (self.days + 30 * self.months) * _MINUTES_A_DAY


def _length_of(hit: Hit) -> Length:
    return _length(hit["length"], hit.clause.today)


def _length(words: str, today: dt.date) -> Length:
    minutes = days = months = 0.0
    amounts = rf"({_COUNT})(?: more)? ({_UNIT})\b( and a half)?|(\d\d)$"
    for count, unit, and_a_half, loose_minutes in re.findall(amounts, words):
        number = _count(count) + (0.5 if and_a_half else 0)
        minutes += number * _MINUTES_IN.get(unit, 0) + int(loose_minutes or 0)
        months += number * _MONTHS_IN.get(unit, 0)
        days += number * _DAYS_IN.get(unit, 0)
        if unit.endswith(" day"):
            days += _working_days(int(number), today)
    if days < 1:
        minutes, days = minutes + days * _MINUTES_A_DAY, 0
    # Up to the next whole minute, which is as fine as a reminder gets.
    return Length(math.ceil(minutes), int(days + months % 1 * 30), int(months))


def _tells_how_long(hit: Hit) -> bool:
    """A past tense in a condition does not count: "in 2 weeks if she hasn't replied"."""
    if not hit.clause.mentions(_TELLS_OF_THE_PAST):
        return False
    earlier = hit.clause.between(max(hit.start - 20, 0), hit.start)
    return not _TELLS_OF_THE_PAST.isdisjoint(earlier) and {"if", "unless"}.isdisjoint(earlier)


def _count(words: str) -> float:
    if "quarter" not in words and (digits := re.match(r"[\d.]+", words)):
        return float(digits[0]) + (0.5 if words.endswith("half") else 0)
    return next((count for word, count in _COUNTS.items() if word in words), 1)


def _working_days(count: int, today: dt.date) -> int:
    """How many days of the calendar pass while so many are worked."""
    start = min(today.weekday(), 4)
    weeks, weekday = divmod(start + count, 5)
    return 7 * weeks + weekday - today.weekday()


@rules.reads(
    rf"(?:in|within|inside|after)(?: about| around| like| the next)?(?: another)? {_LENGTH}"
    r"(?: '| or so| or 2)?(?: time| from now)?",
    rf"{_LENGTH} (?:from now|hence)",
)
def from_now(hit: Hit) -> Reading | None:
    if _tells_how_long(hit) and not hit.clause.mentions(_ASKS_FOR_A_TIME):
        return None
    if hit.after in ("of", "before", "after", "from"):
        return None
    if re.search(r"\d[dDmMwW]$|\d-\w+$", hit.typed) and not hit.is_unclaimed:
        return None  # "in 3D glasses", "in 5-minute steps"
    return None if hit.typed.endswith("3D") else Reading(_length_of(hit).as_parts())


@rules.reads(
    r"(?:in|within) (?P<count>\d\d?) (?:-|or|to) \d\d? (?P<unit>minute|hour|day|week|month|year)",
    r"within the (?P<unit>hour|week|month)",
)
def roughly_from_now(hit: Hit) -> Reading | None:
    """Of "in 2-3 days" the earlier is taken: a reminder had better be early."""
    if _tells_how_long(hit) or hit.after == "of":
        return None
    return Reading(_length(f"{hit['count'] or 1} {hit['unit']}", hit.clause.today).as_parts())


@rules.reads(r"(?:at )?this time (?:(?P<tomorrow>tomorrow)|next (?P<unit>week|month|year))")
def this_time(hit: Hit) -> Reading:
    parts = _length(f"1 {hit['unit'] or 'day'}", hit.clause.today).as_parts()
    now = hit.clause.now
    clock = {"hour": now.hour, "minute": now.minute, "meridiem": "am" if now.hour < 12 else "pm"}
    return Reading(parts.model_copy(update=clock))


@rules.reads(r"in (?:about |around |like )?(?P<minutes>\d\d?|1[0-2]\d)(?:ish)?")
def minutes_from_now(hit: Hit) -> Reading | None:
    minutes = int(hit["minutes"])
    is_odds = hit.before.isdigit()  # "1 in 5"
    if not hit.is_unclaimed or is_odds or minutes < 2 or _tells_how_long(hit):
        return None
    return None if hit.after in ("-", "or") else Reading(TimeParts(minutes=minutes))


@rules.reads(rf"{_LENGTH} ago")
def ago(hit: Hit) -> Reading:
    return Reading(_length_of(hit).as_parts(-1))


@rules.reads(
    rf"(?:in )?{_LENGTH} (?P<way>before|after|from|on|ahead of|prior to)",
    r"(?:the )?(?P<unit>day|night|week) (?P<way>before|after)",
    r"(?P<length>a week|a fortnight|\d\d? week)(?= today | tomorrow )",
)
def from_another_day(hit: Hit) -> Reading | None:
    length = _length_of(hit) if hit["length"] else Length(0, 7 if hit["unit"] == "week" else 1, 0)
    if hit["way"] == "before" and hit.after in _ENDS_A_NOTICE:
        return Reading(TimeParts())  # "remind me an hour before" is no time of its own
    if hit["way"] in ("on", "from") and (length.minutes or hit.before in ("for", "every")):
        return None  # "for an hour on Friday"
    if hit["way"] == "on" and length.days % 7:
        return None
    if length.minutes:
        return Reading(TimeParts(unclear=True), Standing.CONDITION)
    parts = length.as_parts(-1 if hit["way"] in ("before", "ahead of", "prior to") else 1)
    if hit["unit"] == "night":
        parts = parts.model_copy(update={"day_part": "night"})
    return Reading(parts, Standing.BEFORE_DAY)


@rules.reads(
    rf"(?:(?P<way>back|forward|out|up) )?by {_LENGTH}",
    rf"(?P<way>back|forward) {_LENGTH}",
    rf"(?<=^ )\+ {_LENGTH}",
    rf"(?:by )?{_LENGTH} (?P<way>earlier|sooner|later|back|forward)",
)
def shift(hit: Hit) -> Reading | None:
    length = _length_of(hit)
    if hit.after in ("from", "after", "before", "later", "hence", "ago"):
        return None  # "back two weeks from now"
    if hit["way"] in ("earlier", "sooner") and hit.follows("remind me") and hit.start > 2:
        return Reading(TimeParts())  # a notice: "dentist at 3, remind me an hour earlier"
    if hit["way"] == "later" and length.days > 14 and "day" in hit["length"]:
        return None  # nobody moves a task by "28 days later": that is a story
    if hit["way"] == "later" and hit.clause.mentions({"will", "i'll", "we'll", "remind", "let's"}):
        return Reading(length.as_parts())
    is_earlier = hit["way"] in ("earlier", "sooner", "up") or (
        hit["way"] == "forward" and not hit.clause.mentions({"push"})
    )
    return Reading(TimeParts(shift=-length.in_minutes if is_earlier else length.in_minutes))


@rules.reads(
    rf"(?:for|over)(?: about| around)?(?: the)?(?: next| following| coming)? {_LENGTH}"
    r"(?: straight| in a row| running)?",
    r"for the (?:next|coming) (?P<unit>week|fortnight|month|year)",
)
def lasting(hit: Hit) -> Reading | None:
    """How long a repeat goes on: "every day for a week"."""
    length = _length(hit["length"] or f"a {hit['unit']}", hit.clause.today)
    if length.minutes or hit.after in ("of", "old", "before", "after", "from", "ago"):
        return None
    return Reading(TimeParts(lasting=DayParts(days=length.days, months=length.months)))
