"""Where a repeat ends, and which lengths make a repeat of a plain time."""

from collections.abc import Sequence
from dataclasses import replace

from mind.times.days import DayParts
from mind.times.english.rules import Clause, Phrase
from mind.times.english.words import MOVES, word_set
from mind.times.parts import TimeParts
from mind.times.repeat import Repeat

_STARTS = word_set("starting start starts beginning from after")
# With these a length is that of one stay: "fly to Rome at 6pm for 2 weeks".
_STAYS = word_set(
    "fly flying flight leave leaves leaving away off hire rent rental book trip hotel holiday "
    "vacation stay staying arrive arrives arriving visiting"
)


def without_idle_lengths(phrases: Sequence[Phrase], clause: Clause) -> list[Phrase]:
    """A length that ends no repeat belongs to the task: "hire a van on friday for 3 days"."""
    others = [phrase for phrase in phrases if not phrase.parts.lasting]
    return list(phrases) if _repeat_implied(phrases, clause) or _repeat_in(others) else others


def with_an_end(parts: TimeParts, used: Sequence[Phrase], clause: Clause) -> TimeParts:
    repeat = _repeat_in(used)
    if repeat is None:
        implied = _repeat_implied(used, clause)
        return parts.model_copy(update={"repeat": implied}) if implied else parts
    if parts.until or parts.lasting or repeat.unit in ("month", "year"):
        return parts
    # "Every day next week" ends with that week; "every day from next week" does not.
    for phrase in used:
        day = DayParts.model_validate(phrase.parts.model_dump())
        is_one_day = day.day or day.weekday or day.edge or not (day.period or day.month)
        bounds = day.names_day and (repeat.unit == "hour" or not is_one_day)
        if bounds and not _is_a_start(phrase, clause):
            return parts.model_copy(update={"until": day})
    return parts


def as_an_end(phrases: Sequence[Phrase], clause: Clause) -> list[Phrase]:
    """A repeat ends on a day, so "every hour until 5pm" cannot be kept to."""
    if not _repeat_in(phrases):
        return list(phrases)
    return [
        replace(phrase, parts=TimeParts(unclear=True))
        if _ends_at_an_hour(phrase, phrases, clause)
        else phrase
        for phrase in phrases
    ]


def _ends_at_an_hour(phrase: Phrase, phrases: Sequence[Phrase], clause: Clause) -> bool:
    repeat = _repeat_in(phrases) if phrase.parts.hour is not None else None
    if repeat is None or repeat.unit != "hour":
        return False
    return bool({"until", "-", "to", "and"} & {*clause.between(phrase.start - 1, phrase.end)})


def _repeat_in(phrases: Sequence[Phrase]) -> Repeat | None:
    return Repeat.from_words(next((p.parts.repeat for p in phrases if p.parts.repeat), ""))


def _repeat_implied(phrases: Sequence[Phrase], clause: Clause) -> str | None:
    """Without "every": "at 8am for 5 days", "at 8am until friday", "tuesday for 6 weeks"."""
    end = next((each for each in phrases if each.parts.lasting or each.parts.until), None)
    if end is None or clause.mentions(_STAYS | MOVES):
        return None
    hour = next((p for p in phrases if p.parts.hour is not None or p.parts.day_part), None)
    days = [each for each in phrases if each.parts.names_day]
    if hour and _spans_the_days(hour, end, days):
        return "every day"
    if hour is None or (end.parts.until and hour.start >= end.start):
        return None  # "until friday at 8" is one moment
    if all(_is_a_start(day, clause) and day is not end for day in days):
        return "every day"
    length = end.parts.lasting
    if length is None:
        return None
    in_weeks = length.months or ((length.days or 0) > 7 and (length.days or 0) % 7 == 0)
    return "every week" if in_weeks and all(day.parts.weekday for day in days) else "every day"


def _spans_the_days(hour: Phrase, end: Phrase, days: Sequence[Phrase]) -> bool:
    """As in "mon-fri at 9:30", but not "monday at 3 until friday", whose hour is the start's."""
    if not (end.parts.until and days) or hour.parts.hour is None:
        return False
    return not days[0].start <= hour.start <= end.start


def _is_a_start(phrase: Phrase, clause: Clause) -> bool:
    return not _STARTS.isdisjoint(clause.between(max(phrase.start - 2, 0), phrase.start))
