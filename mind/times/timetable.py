"""Times for the days of the week: "07:00 weekdays", and "I sleep until 10 at weekends"."""

import datetime as dt
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from mind.text.phrases import Phrase
from mind.times.names import WEEKDAY_STEMS

EVERY_DAY = frozenset(range(7))


_GROUPS = {"weekdays": frozenset(range(5)), "weekends": frozenset((5, 6))}
_DAY = r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|n?e?s?day|[ru]r?s?day)?s?\b"
_CLOCK = re.compile(r"(?i)(?<![\d:.])(\d\d?)(?:[:.h]?(\d\d))?(?::00)? ?(?:([ap])\.?m?\b\.?)?(?!\d)")
_OFF = re.compile(r"(?i)\b(?:off|none|never|no|not)\b")
_FILLER = re.compile(
    rf"(?i){_DAY}|\b(?:week ?(?:day|end)s?|work ?days|on|at|and|the|every|each|days?|daily|only|to"
    r"|through|in|mornings?|evenings?|o'?clock|instead)\b|\W"
)

_TIME = r"(?:\d\d?(?:[:.]\d\d)?(?: ?[ap]m)?|noon|midnight)(?![\d:]|\.\d| ?h(?:ou)?rs?|h\b)"
_SPAN = Phrase(rf"(?<![\d:.-])({_TIME}) ?(?:[-–—]|to|until|till|and) ?({_TIME})")
_UNTIL = Phrase(rf"\b(?:until|till|before|(?:wake|get up|wake up|up) (?:at|around|by)) ({_TIME})")
_FROM = Phrase(
    rf"\b(?:after|from|past|(?:bed|sleep|asleep|bedtime)(?: is)?:?(?: at| by)?) ({_TIME})"
)
_BUSY = Phrase(
    r"\b(?:sleep|asleep|nap|bed|bedtime|wake|get up|focus|deep work|heads down|dnd|unavailable"
    r"|busy|school run|teach\w*|in class|in surgery|commute|driving|offline|family time|disturb\w*"
    r"|(?:no|don't|do not|never) (?:\w+ )?(?:messag|nudg|interrupt|bother|ping|text|contact)\w*)\b"
)
_FREE = Phrase(r"(?<!not )\b(?:available|awake|reachable|waking hours|only (?:message|nudge))\b")


@dataclass(frozen=True)
class Timetable:
    times: tuple[dt.time | None, ...] = (None,) * 7  # from Monday

    def after(self, moment: dt.datetime) -> dt.datetime | None:
        days = (moment.date() + dt.timedelta(days=ahead) for ahead in range(8))
        due = (dt.datetime.combine(d, time) for d in days if (time := self.times[d.weekday()]))
        return next((one for one in due if one > moment), None)

    def changed(self, times: dict[int, dt.time | None]) -> "Timetable":
        return Timetable(tuple(times.get(day, time) for day, time in enumerate(self.times)))

    def __str__(self) -> str:
        parts = []
        timed = sorted((time, day) for day, time in enumerate(self.times) if time)
        for time, pairs in groupby(timed, lambda pair: pair[0]):
            days = frozenset(day for _, day in pairs)
            group = next((name for name, members in _GROUPS.items() if members == days), None)
            named = group or " ".join(WEEKDAY_STEMS[day].title() for day in sorted(days))
            parts.append(f"{time:%H:%M}" if days == EVERY_DAY else f"{time:%H:%M} {named}")
        return ", ".join(parts) or "off"


def read_times(words: str, *, evening: bool = False) -> dict[int, dt.time | None] | None:
    """The days that are spoken of, each with its time. None unless all of the words are read."""
    times: dict[int, dt.time | None] = {}
    words = re.sub(r"(?i)\bhalf (?:past )?(\d\d?)\b", r"\1:30", words)
    parts = re.split(
        r"(?i)(?:[,;]|\band\b|\bbut\b)\s*(?=[^,;]*?(?:\d|\b(?:off|no|not|none)\b))", words
    )
    for part in filter(str.strip, parts):
        clock = _CLOCK.search(part)
        time = read_clock(clock[0], evening=evening) if clock else None
        rest = _CLOCK.sub("", part, count=1) if clock else _OFF.sub("", part)
        if (time is None and (clock or rest == part)) or _FILLER.sub("", rest):
            return None
        times |= dict.fromkeys(days_in(part), time)
    return times or None


def read_clock(words: str, *, evening: bool = False) -> dt.time | None:
    """With `evening`, a bare 9 is 21:00."""
    if (found := _CLOCK.fullmatch(words.strip())) is None:
        return {"noon": dt.time(12), "midnight": dt.time(0)}.get(words.strip().lower())
    hour, minute, half = int(found[1]), int(found[2] or 0), (found[3] or "").lower()
    if hour > 24 or minute > 59:
        return None
    if half or (evening and hour < 12 and not found[1].startswith("0")):
        hour = hour % 12 + (0 if half == "a" else 12)
    return dt.time(hour % 24, minute)


def days_in(words: str) -> frozenset[int]:
    """Every day, if none is named."""
    words = words.lower()
    days = {WEEKDAY_STEMS.index(name) for name in re.findall(_DAY, words)}
    for first, last in re.findall(rf"{_DAY} ?(?:[-–]|to|through) ?{_DAY}", words):
        start, end = WEEKDAY_STEMS.index(first), WEEKDAY_STEMS.index(last)
        days |= {(start + step) % 7 for step in range((end - start) % 7)}
    days |= _GROUPS["weekdays"] if re.search(r"week ?day|work ?day", words) else set()
    days |= _GROUPS["weekends"] if re.search(r"week ?end", words) else set()
    return frozenset(days) or EVERY_DAY


@dataclass(frozen=True)
class Span:
    first: dt.time
    last: dt.time
    days: frozenset[int] = frozenset(range(7))

    def covers(self, moment: dt.datetime) -> bool:
        """It may run past midnight."""
        time, first, last = moment.time(), self.first, self.last
        within = first <= time < last if first <= last else time >= first or time < last
        return within and moment.weekday() in self.days


@lru_cache(maxsize=1024)
def busy_in(line: str) -> tuple[Span, ...]:
    clauses = re.split(r"[.;] |,? and (?=[a-z]+ [a-z])|, but ", line[:400])
    return tuple(filter(None, map(_busy_span, clauses)))


def _busy_span(clause: str) -> Span | None:
    is_free, days = _FREE.search(clause), days_in(clause)
    if not (is_free or _BUSY.search(clause)):
        return None
    first: dt.time | None = dt.time.min
    last: dt.time | None = dt.time.max
    if span := _SPAN.search(clause):
        first, last = _both_ends(span[1], span[2], at_night="sleep" in clause.lower())
    elif until := _UNTIL.search(clause):
        last = read_clock(until[1])
    elif start := _FROM.search(clause):
        first = read_clock(start[1], evening=True)
    else:
        return None
    if first is None or last is None:
        return None
    return Span(last, first, days) if is_free else Span(first, last, days)


def _both_ends(start: str, end: str, *, at_night: bool) -> tuple[dt.time | None, dt.time | None]:
    """ "9-5" ends in the afternoon and "1-3" starts there, but "sleep 11-7" is the night."""
    first, last = read_clock(start), read_clock(end)
    if first is None or last is None:
        return None, None
    if at_night:
        return (read_clock(start, evening=True) if first > last else first), last
    if first.hour < 7 or (end.lower().endswith("pm") and first.hour <= last.hour - 12):
        first = read_clock(start, evening=True) or first
    return first, read_clock(end, evening=True) if last < first else last
