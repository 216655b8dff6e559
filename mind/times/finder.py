"""Find the time in a clause of English."""

import datetime as dt
from dataclasses import dataclass

from dateutil.relativedelta import relativedelta

from mind.times.days import stretch_of
from mind.times.english.combination import combine
from mind.times.english.leftovers import leaves_a_piece
from mind.times.english.remainder import spans_of, without
from mind.times.english.rules import Clause, Standing
from mind.times.english.scanner import phrases_in
from mind.times.english.tense import has_happened
from mind.times.parts import resolve
from mind.times.when import Doubt, When

_A_LEAP_YEAR = 2000
_SCHEDULES = frozenset(("every", "weekdays", "weekends", "working", "business", "month"))


@dataclass(frozen=True)
class Found:
    when: When
    # Where the time stands in the text. A condition ("when I get home") is not cut, so has none.
    spans: tuple[tuple[int, int], ...]
    rest: str


def find_time(text: str, now: dt.datetime, *, day_first: bool) -> Found | None:
    """`now` is aware and in the owner's zone. `day_first` tells whether 4/3 is in March."""
    clause = Clause(text, now, day_first=day_first)
    phrases = phrases_in(clause)
    if not phrases:
        return None
    parts, used = combine(phrases, clause)
    spans = spans_of(used, clause)
    words = " ".join(text[start:end] for start, end in spans)
    if used[0].standing is Standing.CONDITION:
        words, spans = clause.typed_up_to_a_pause(used[0].start), ()
    when = resolve(parts, now, words)
    if when and when.due and has_happened(parts, used, clause):
        when = When(words=words, doubt=Doubt.PAST)
    if when and when.due and leaves_a_piece(used, parts, clause):
        when, spans = When(words=words, doubt=Doubt.UNCLEAR), ()
    # What no rule can hold, such as "twice a day", is all that the task has to go by.
    is_a_schedule = parts.times or (parts.unclear and clause.mentions(_SCHEDULES))
    if when and when.doubt and is_a_schedule:
        spans = ()
    return Found(when, spans, without(spans, text)) if when else None


def next_anniversary(text: str, now: dt.datetime, *, day_first: bool) -> dt.date | None:
    """The next time that the date in the text comes round, today included, whatever its year."""
    today = now.date()
    clause = Clause(text, now, day_first=day_first)
    phrases = phrases_in(clause)
    if not phrases:
        return None
    parts, _ = combine(phrases, clause)
    try:
        if parts.month and parts.day:
            return _next_round(dt.date(_A_LEAP_YEAR, parts.month, parts.day), today)
        first, last = stretch_of(parts, today)
    except (ValueError, OverflowError):
        return None
    return _next_round(first, today) if parts.names_day and first == last else None


def _next_round(day: dt.date, today: dt.date) -> dt.date:
    """In a year without a 29 February, that anniversary falls on the 28th."""
    rounds = (day + relativedelta(year=year) for year in (today.year, today.year + 1))
    return next(anniversary for anniversary in rounds if anniversary >= today)
