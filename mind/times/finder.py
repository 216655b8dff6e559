"""Finds the time in a clause of English, tells whether it is past or unclear, and cuts it out."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass

from dateutil.relativedelta import relativedelta

from mind.times.days import stretch_of
from mind.times.english.combination import combine
from mind.times.english.rules import Clause, Hit, Phrase, Standing
from mind.times.english.scanner import are_neighbours, phrases_in
from mind.times.english.words import word_set
from mind.times.parts import TimeParts, resolve
from mind.times.when import Doubt, When

_A_LEAP_YEAR = 2000
_SCHEDULES = frozenset(("every", "weekdays", "weekends", "working", "business", "month"))

_PAST = word_set(
    """
    was were went had did met saw spoke talked visited bought sold paid spent sent came took
    gave ate drank ran swam slept wrote broke died happened arrived returned finished completed
    signed called rang emailed phoned attended received stayed flew drove weighed
    """
)
# A request, a plan or a correction: "I was told to call on friday", "it was moved to monday".
_LOOKS_AHEAD = word_set(
    """
    remind reminder remember need needs must should will i'll we'll please pls can could shall have
    has is are am i'm we're it's let's going gonna told asked supposed meant thinking hoping
    planning wondering planned scheduled rescheduled booked invited moved pushed postponed changed
    due expected expecting promised said says better not sorry actually no if next
    """
)
# After these a new thought starts, which the past tense before them does not reach.
_BREAKS = word_set(", ; : . - and but so then that about re")
_SUBJECTS = word_set("i we he she they you what who which that")
_BEFORE_A_VERB = word_set("to get")
_OWNERS = word_set("i we he she they the my our")
_ORDERS = word_set("check ask see confirm tell find make call email text ring chase send pay")
_TAKE_TO = word_set("went spoke talked flew drove came returned")
_POINTS_AHEAD = word_set("for to by before")

_EXCEPT = "except|excluding|apart from|other than"
_BEFORE = (
    rf"(?:{_EXCEPT})(?: on| for| in)?(?: the)?|every(?: other)?(?: the)?"
    r"|(?:\d+|a) (?:day|week) (?:before|after)(?: the)?"
)
_AFTER_AN_HOUR = r"(?:his|her|their|your) time"

Span = tuple[int, int]

_HEDGES = word_set("the around about sometime")
_PREPOSITIONS = word_set(
    "on at by for from to until through before after between during over starting beginning"
)
_TAKES_NO_ON = word_set("today tonight tomorrow yesterday this next last every in at daily")
_TAILS = (
    ["at", "the", "latest"],
    ["latest"],
    ["itself"],
    ["onwards"],
    ["sometime"],
    ["my", "time"],
    ["local", "time"],
)
_LEADS = (["week", "of"], ["week", "commencing"], ["week", "beginning"], ["w", "/", "c"])
_GOES_WITH_BY = word_set("stop drop swing come pop")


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


def has_happened(parts: TimeParts, used: Sequence[Phrase], clause: Clause) -> bool:
    day = parts if parts.names_day else parts.until
    if day is None or parts.repeat or clause.mentions(_LOOKS_AHEAD):
        return False
    # "Today", "this friday" and a date with its year say for themselves when they are.
    if day.which or day.year or day.days is not None or day.weeks or day.months:
        return False
    if (day.month or clause.today.month, day.day) == (clause.today.month, clause.today.day):
        return False
    words = clause.between(0, len(clause.words))
    verb = next((number for number, word in enumerate(words) if word in _PAST), None)
    if verb is None or clause.word(used[0].start - 1) in _POINTS_AHEAD:
        return False
    opening = used[-1].end if used[-1].end <= verb else 0  # "on 3 feb I met Ana"
    subject = [word for word in words[opening:verb] if word != ","]
    # "Return the shoes I bought on friday" and "get paid on friday" ask for something.
    if not _SUBJECTS.isdisjoint(subject[1:]) or not _BEFORE_A_VERB.isdisjoint(subject):
        return False
    if opening:
        return subject[:1] in ([], ["i"], ["we"], ["he"], ["she"], ["they"])
    if words[verb] not in ("was", "were") and len(subject) > 1 and subject[0] not in _OWNERS:
        return False  # "check the invoice went out on friday"
    is_a_correction = subject in (["it"], ["that"]) and verb + 1 == used[0].start
    if is_a_correction or not _ORDERS.isdisjoint(subject[:1]):
        return False
    between = words[verb : used[0].start]
    has_a_purpose = "to" in between and words[verb] not in _TAKE_TO
    return verb < used[0].start and _BREAKS.isdisjoint(between) and not has_a_purpose


def leaves_a_piece(used: Sequence[Phrase], parts: TimeParts, clause: Clause) -> bool:
    """Better to ask than to ring on the very day that was excepted."""
    taken = {number for phrase in used for number in range(phrase.start, phrase.end)}
    for phrase in used:
        hit = Hit(clause, {}, phrase.start, phrase.end)
        if phrase.start - 1 not in taken and hit.follows(_BEFORE):
            return True
        if phrase.end in taken:
            continue
        if parts.repeat and hit.precedes(rf"(?:, )?(?:{_EXCEPT}|but not)"):
            if phrase.end + 1 not in taken:
                return True
        elif phrase.parts.hour is not None and hit.precedes(_AFTER_AN_HOUR):
            return True
    return False


def spans_of(phrases: Sequence[Phrase], clause: Clause) -> tuple[Span, ...]:
    """Where the phrases are in the text, with their prepositions; neighbours make one span."""
    spans: list[Span] = []
    for previous, phrase in zip([None, *phrases], phrases, strict=False):
        start = clause.words[_with_preposition(phrase, clause)].start
        if previous and (are_neighbours(previous, phrase, clause) or start <= spans[-1][1] + 1):
            start = spans.pop()[0]
        end = clause.words[phrase.end - 1].end
        for tail in _TAILS:
            if clause.between(phrase.end, phrase.end + len(tail)) == tail:
                end = clause.words[phrase.end + len(tail) - 1].end
        if clause.word(phrase.end) == ")" and "(" in clause.text[start:end]:
            end = clause.words[phrase.end].end
        spans.append((start, end))
    return tuple(spans)


def _with_preposition(phrase: Phrase, clause: Clause) -> int:
    start = phrase.start
    if phrase.standing is Standing.CONDITION:
        return start
    if clause.between(max(start - 2, 0), start) == ["end", "of"]:
        start -= 2
    for lead in _LEADS:
        if clause.between(max(start - len(lead), 0), start) == lead:
            start -= len(lead)
    for _ in range(2):  # "around the 14th"
        start -= clause.word(start - 1) in _HEDGES
    if clause.between(max(start - 3, 0), start) == ["no", "later", "than"]:
        return start - 3
    if clause.between(max(start - 2, 0), start) == ["not", "before"]:
        return start - 2
    if not _is_its_preposition(clause.word(start - 1), phrase, clause):
        return start
    start -= 1
    return start - 1 if clause.word(start - 1) in ("starting", "beginning", "sometime") else start


def _is_its_preposition(word: str, phrase: Phrase, clause: Clause) -> bool:
    """Not the tail of a verb: "put the heating on tomorrow", "stop by tonight"."""
    first = clause.word(phrase.start)
    if word in ("on", "over"):
        takes_on = first not in _TAKES_NO_ON or clause.word(phrase.start - 1) == "the"
        return takes_on and phrase.parts.hour is None
    if word == "by":
        return clause.word(phrase.start - 2) not in _GOES_WITH_BY
    return word in _PREPOSITIONS and first not in ("in", "at", "every")


def without(spans: Sequence[Span], text: str) -> str:
    """Only the seams are tidied: the owner's other punctuation stays."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    rest, *pieces = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    for piece in pieces:
        rest = _sewn(rest.rstrip(), piece.lstrip())
    return " ".join(rest.split())


def _sewn(left: str, right: str) -> str:
    if left.endswith("(") and right.startswith(")"):
        left, right = left[:-1].rstrip(), right[1:].lstrip()
    if not left:
        return right.lstrip(",;:.!?-–— ")
    if not right or right[0] in ".!?":
        return left.rstrip(",;:-–— ") + right
    if re.match("[,;:]", right):
        return left.rstrip(",;:") + (right[1:] if left.endswith(",") else right)
    return f"{left} {right}"
