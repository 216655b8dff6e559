"""The one time that the phrases of a clause add up to."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mind.times.days import WEEKDAY_KEYS, DayParts, stretch_of
from mind.times.english.repeat_ends import as_an_end, with_an_end
from mind.times.english.rules import Clause, Phrase, Standing
from mind.times.english.scanner import are_neighbours
from mind.times.english.words import MOVES, word_set
from mind.times.hours import HourParts
from mind.times.parts import MOST_TIMES, Further, TimeParts
from mind.times.repeat import Repeat

_DAY_FIELDS = frozenset(DayParts.model_fields)
_OFFSETS = frozenset(("days", "weeks", "months"))
_UP_TO = word_set("- to until through")
# A time after one of these may belong to what the task is about: "book a table for Friday".
_DESCRIBES = word_set("for about of from since the my our a re")
_OPENS_A_SUBJECT = word_set("to that about for because re as since if")
_MORNING = word_set("wake waking woke alarm breakfast sunrise")
_EVENING = word_set(
    "dinner supper drinks pub party movie cinema concert gig bed bedtime sleep night evening"
)

Fields = dict[str, Any]

LINKS = word_set(", and / + then again also")
_BETWEEN_ITEMS = LINKS | word_set("at on the in")
_DAY, _HOUR = frozenset(DayParts.model_fields), frozenset(HourParts.model_fields)
# What one day of a list takes from another, by what it says itself.
_BORROWS = {
    frozenset(("day",)): ("month", "year", "period", "which"),
    frozenset(("day", "weekday")): ("month", "year"),
    frozenset(("day", "month")): ("year",),
    frozenset(("weekday",)): ("period", "which"),
}


def combine(phrases: Sequence[Phrase], clause: Clause) -> tuple[TimeParts, list[Phrase]]:
    """The time, and those of the phrases that went into it."""
    items: list[Fields] = [{}]
    used: list[Phrase] = []
    joined = _with_ranges(_with_offsets(_destination(phrases, clause), clause), clause)
    joined = as_an_end(joined, clause)
    asides = _asides(joined, clause)
    for phrase in sorted(joined, key=lambda each: each.start in asides):
        new = _fields(phrase.parts)
        merged = _merged(items[-1], new, clause.today)
        link = link_between(used[-1], phrase, clause) if used else None
        if link is not None and opens_an_item(items[-1], new, link, fits=merged is not None):
            items.append(new)
        elif used and _is_an_alternative(phrase, used[-1], clause):
            return TimeParts(unclear=True), _in_order([*used, phrase])
        elif merged is not None:
            items[-1] = merged
        elif link and link & LINKS and phrase.parts.names_day and clause.word(phrase.end) == "and":
            items.append(new)  # "today, friday and monday"
        elif used and _contradicts(phrase, used[-1], clause) and phrase.start not in asides:
            return TimeParts(unclear=True), _in_order([*used, phrase])
        else:
            continue
        used.append(phrase)
    used = _in_order(used)
    return with_an_end(_with_half_of_day(TimeParts(**as_one(items)), clause), used, clause), used


def _in_order(phrases: list[Phrase]) -> list[Phrase]:
    return sorted(phrases, key=lambda each: each.start)


def _fields(parts: DayParts) -> Fields:
    return {name: v for name, v in parts if v is not None and v is not False and v != ()}


def _destination(phrases: Sequence[Phrase], clause: Clause) -> Sequence[Phrase]:
    """Of "move Tuesday at 3 to Friday", the time is Friday."""
    if clause.mentions(MOVES):
        for number, phrase in enumerate(phrases):
            if clause.word(phrase.start - 1) == "to":
                return phrases[number:]
        # In "push the 3pm call back an hour", the hour only says which call.
        return [phrase for phrase in phrases if phrase.parts.shift] or phrases
    return phrases


def _with_offsets(phrases: Sequence[Phrase], clause: Clause) -> list[Phrase]:
    """Joins "3 days before" to "christmas"."""
    joined: list[Phrase] = []
    for phrase in phrases:
        fields = _fields(phrase.parts)
        if joined and joined[-1].standing is Standing.BEFORE_DAY:
            offset = joined.pop()
            for name, value in _fields(offset.parts).items():
                fields[name] = fields.get(name, 0) + value if name in _OFFSETS else value
            phrase = replace(phrase, start=offset.start, parts=TimeParts(**fields))
        elif clause.word(phrase.start - 1) == "after" and phrase.parts.names_day:
            fields["days"] = fields.get("days", 0) + 1
            phrase = replace(phrase, parts=TimeParts(**fields))
        joined.append(phrase)
    return joined


def _with_ranges(phrases: Sequence[Phrase], clause: Clause) -> list[Phrase]:
    """Turns the day that closes a stretch into `until`."""
    ranged: list[Phrase] = []
    opening: Phrase | None = None
    for phrase in phrases:
        if phrase.parts.names_day and not phrase.parts.repeat:
            if _closes_a_stretch(phrase, ranged[-1] if ranged else None, opening, clause):
                day, others = _split(_fields(phrase.parts))
                phrase = replace(phrase, parts=TimeParts(**others | {"until": DayParts(**day)}))
            else:
                opening = phrase
        ranged.append(phrase)
    return ranged


def _closes_a_stretch(
    phrase: Phrase, previous: Phrase | None, opening: Phrase | None, clause: Clause
) -> bool:
    link = clause.word(phrase.start - 1)
    link = clause.word(phrase.start - 2) if link == "the" else link
    if link in ("until", "through"):
        return True
    if not (previous and opening and are_neighbours(previous, phrase, clause)):
        return False
    if link == "-" and bool(opening.parts.weekday) != bool(phrase.parts.weekday):
        return False  # "Friday - 14 March" is one day
    return link in _UP_TO or (link == "and" and clause.word(opening.start - 1) == "between")


def _asides(phrases: Sequence[Phrase], clause: Clause) -> set[int]:
    """Where those start that may describe the task. A list is one as a whole."""
    starts: set[int] = set()
    for previous, phrase in zip([None, *phrases], phrases, strict=False):
        goes_on = (
            previous
            and previous.start in starts
            and "and" in (link_between(previous, phrase, clause) or ())
        )
        if goes_on or clause.word(phrase.start - 1) in _DESCRIBES:
            starts.add(phrase.start)
    return starts


def _is_an_alternative(phrase: Phrase, chosen: Phrase, clause: Clause) -> bool:
    """As in "at 3 or 4" and "tomorrow morning or afternoon"."""
    return are_neighbours(chosen, phrase, clause) and "or" in clause.between(
        chosen.end, phrase.start
    )


def _contradicts(phrase: Phrase, chosen: Phrase, clause: Clause) -> bool:
    """In "tomorrow, tell Sam that the party is on Friday", Friday contradicts nothing."""
    between = clause.between(chosen.end, phrase.start)
    if phrase.parts.names_day:
        return _OPENS_A_SUBJECT.isdisjoint(between)
    return "and" in (link_between(chosen, phrase, clause) or ())  # "in 10 minutes and at 5"


def _merged(old: Fields, new: Fields, today: dt.date) -> Fields | None:
    """None when the two say different things."""
    if any("minutes" in one and _fixes_a_time(other) for one, other in ((old, new), (new, old))):
        return None
    (old_day, merged), (new_day, new_rest) = _split(old), _split(new)
    day = _one_day(old_day, new_day, today) if old_day and new_day else old_day or new_day
    if day is None:
        return None
    for name, value in new_rest.items():
        if name == "repeat" and name in merged:
            merged[name] = _one_repeat(merged[name], value)
        elif merged.setdefault(name, value) != value and name != "day_part":
            return None
    return merged | day


def _fixes_a_time(fields: Fields) -> bool:
    """Whether there is more here than "in 20 minutes" can go with: today, or a repeat."""
    return bool(
        fields.get("days") or set(fields) - {"days", "day_part", "repeat", "until", "lasting"}
    )


def _split(fields: Fields) -> tuple[Fields, Fields]:
    """Those that name the day, and the others."""
    day = {name: value for name, value in fields.items() if name in _DAY_FIELDS}
    return day, {name: value for name, value in fields.items() if name not in day}


def _one_repeat(first: str, second: str) -> str:
    """Two phrases such as "every 2 weeks" and "on Fridays" are one repeat."""
    one, other = Repeat.from_words(first), Repeat.from_words(second)
    if not (one and other):
        return first
    interval = max(one.interval, other.interval) if one.unit == other.unit else 1
    fuller = other if other.weekdays or other.nth else one
    weekdays = tuple(sorted({*one.weekdays, *other.weekdays}))
    return fuller.model_copy(update={"interval": interval, "weekdays": weekdays}).words


def _one_day(old: Fields, new: Fields, today: dt.date) -> Fields | None:
    for frame, inner in ((old, new), (new, old)):
        if narrowed := _narrowed(frame, inner):
            return narrowed
    try:
        first, second = (stretch_of(DayParts(**day), today) for day in (old, new))
    except (ValueError, OverflowError):
        return None
    if first.first <= second.first and second.last <= first.last:
        return new
    return old if second.first <= first.first and first.last <= second.last else None


def _narrowed(frame: Fields, inner: Fields) -> Fields | None:
    """A day within a week, month or year, or a date with its weekday."""
    period = frame.get("period")
    if set(inner) == {"weekday"}:
        if set(frame) == {"weeks"}:
            return frame | inner | {"period": "week"}
        if period in ("week", "weekend") or "day" in frame:
            return frame | inner
    if set(inner) == {"weekday", "which"} and "day" in frame and not period:
        return frame | {"weekday": inner["weekday"]}
    if set(inner) in ({"day"}, {"nth", "weekday"}) and "day" not in frame:
        return frame | inner if period == "month" or "month" in frame else None
    if period == "year" and {"month", "holiday"} & set(inner):
        return inner | frame
    return None


def _with_half_of_day(parts: TimeParts, clause: Clause) -> TimeParts:
    """Dinner at 8 and breakfast at 8 are twelve hours apart."""
    if parts.hour is None or parts.hour >= 12 or parts.meridiem or parts.day_part:
        return parts
    if clause.mentions(_MORNING) and parts.hour >= 4:
        return parts.model_copy(update={"meridiem": "am"})
    if clause.mentions(_EVENING) and not parts.also:
        return parts.model_copy(update={"meridiem": "pm"})
    return parts


def link_between(first: Phrase, second: Phrase, clause: Clause) -> set[str] | None:
    """The words that join two items of a list; None if they are not side by side."""
    if not 0 <= second.start - first.end <= 4:
        return None
    words = set(clause.between(first.end, second.start))
    return words if words <= _BETWEEN_ITEMS else None


def opens_an_item(item: Fields, new: Fields, link: set[str], *, fits: bool) -> bool:
    """Whether a phrase is one more time, rather than more about the time before it."""
    clashes = {name for name in (_DAY | _HOUR) & set(new) if item.get(name, new[name]) != new[name]}
    if not link & LINKS:
        return not link and "weekday" in clashes  # "mon wed fri"
    if link & LINKS == {","}:
        return bool(clashes - {"day_part", "which"}) or set(new) == {"day_part"} == clashes
    has_an_hour = bool(_HOUR & set(item))
    if "repeat" in new:
        return has_an_hour or bool(_DAY & set(item))
    both_name_days = bool(_DAY & set(item) and _DAY & set(new))
    is_another_day = both_name_days and (bool(clashes) or not fits)
    # "Every monday at 9 and thursday at 5"
    follows_a_repeat = "repeat" in item and has_an_hour and bool(_DAY & set(new))
    return is_another_day or follows_a_repeat or (has_an_hour and bool(_HOUR & set(new)))


def as_one(items: Sequence[Fields]) -> Fields:
    """The first time with the others in `also`, each given what it shares with its neighbours."""
    if len(items) == 1:
        return items[0]
    if len(items) > MOST_TIMES:
        return {"unclear": True}
    if any(_DAY & set(item) or "repeat" in item for item in items[1:]):
        items = [_unpinned(item) for item in items]
    shared: Fields = {}
    for item in items:
        for name in set(item) - _DAY - _HOUR:
            if shared.setdefault(name, item[name]) != item[name]:
                return {"unclear": True}
    days = _completed([_only(_DAY, item) for item in items])
    hours = [_only(_HOUR, item) for item in items]
    if sum(bool(day and hour) for day, hour in zip(days, hours, strict=True)) > 1:
        times = [day | hour for day, hour in zip(_filled(days), _filled(hours), strict=True)]
    else:  # "mon and wed at 8am and 8pm" is four times
        days, hours = ([each for each in said if each] or [{}] for said in (days, hours))
        times = [day | hour for day in days for hour in hours]
    return shared | times[0] | {"also": tuple(Further(**time) for time in times[1:])}


def _only(names: frozenset[str], item: Fields) -> Fields:
    return {name: value for name, value in item.items() if name in names}


def _unpinned(item: Fields) -> Fields:
    """Takes the one day out of a repeat, so that the other items can share the rest of it."""
    repeat = Repeat.from_words(item.get("repeat", ""))
    if repeat is None:
        return item
    bare = {"repeat": Repeat(unit=repeat.unit, interval=repeat.interval).words}
    if len(repeat.weekdays) == 1 and not repeat.nth:
        return item | bare | {"weekday": WEEKDAY_KEYS[repeat.weekdays[0]], "which": "this"}
    if (repeat.nth or 0) > 0 and not repeat.weekdays:
        return item | bare | {"day": repeat.nth}
    return item


def _completed(days: list[Fields]) -> list[Fields]:
    """In "3 and 5 may" and "next monday and tuesday", what is said once goes for both."""
    completed = []
    for number, day in enumerate(days):
        names = _BORROWS.get(frozenset(day), ())
        # "Friday and next monday" is this Friday: only a week or a month reaches backwards.
        later = [each for each in days[number + 1 :] if {"period", "month"} & set(each)]
        own = {"day", "weekday"} & set(day)
        others = (each for each in (*reversed(days[:number]), *later) if own <= set(each))
        lender = next((each for each in others if not set(names).isdisjoint(each)), {})
        completed.append({name: lender[name] for name in names if name in lender} | day)
    return completed


def _filled(said: list[Fields]) -> list[Fields]:
    """Each gap takes what came before it, or else what comes first."""
    filled: list[Fields] = []
    for each in said:
        filled.append(each or (filled[-1] if filled else next(filter(None, said))))
    return filled
