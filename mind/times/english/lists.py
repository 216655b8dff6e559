"""Lists of times: "at 8am and 8pm", "mon wed fri", "3, 10 and 17 may"."""

from collections.abc import Sequence
from typing import Any

from mind.times.days import WEEKDAY_KEYS, DayParts
from mind.times.english.rules import Clause, Phrase
from mind.times.english.vocabulary import word_set
from mind.times.hours import HourParts
from mind.times.parts import MOST_TIMES, Further
from mind.times.repeat import Repeat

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
