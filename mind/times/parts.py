"""A time as it was said, in any language, and the one place where that becomes a date."""

import datetime as dt
from collections.abc import Sequence
from itertools import groupby, islice
from zoneinfo import ZoneInfo

from mind.times.days import WEEKDAY_KEYS, DayParts, Stretch, Weekday, stretch_of
from mind.times.hours import HourParts, either_half, halves_in_order, times_of
from mind.times.repeat import Repeat
from mind.times.when import Doubt, Due, When

_FURTHEST = dt.timedelta(days=36_525)  # beyond a century, a number has been misread
MOST_TIMES = 32


class Further(DayParts, HourParts):
    """One more time. Where it names no day, or no hour, it shares the first time's."""


class TimeParts(DayParts, HourParts):
    """Only what was said is filled in, so filling it takes no arithmetic.

    From DayParts: weekday, which, period, edge, day, month, year, nth, holiday, days, weeks,
    months. From HourParts: hour, minute, meridiem, day_part.
    """

    minutes: int | None = None  # from now: "in 2 hours" is 120
    zone: str | None = None  # IANA name, when the hour is on another place's clock
    repeat: str | None = None  # in English: "every 2 weeks on friday", "every month on the 1st"
    until: DayParts | None = None  # the last day of a stretch or a repeat
    lasting: DayParts | None = None  # "for 5 days": days, weeks or months from the first one
    shift: int | None = None  # minutes to move a task by: "an hour earlier" is -60
    unclear: bool = False  # a time that no clock can tell: "later", "when I get home"
    also: tuple[Further, ...] = ()  # the 8pm of "at 8am and 8pm"
    times: int | None = None  # within each repeat: "twice a day" is 2
    count: int | None = None  # how often a repeat happens in all: "for 6 sessions"
    spared: tuple[Weekday, ...] = ()  # the days that a repeat skips: "except sundays"


def resolve(parts: TimeParts, now: dt.datetime, words: str = "") -> When | None:
    """None when the parts say nothing. `now` is aware and in the owner's zone."""
    try:
        when = _resolve_all(parts, now)
    except (ValueError, OverflowError, KeyError, OSError):  # the last two: an unknown zone
        when = When(doubt=Doubt.UNCLEAR)
    if when is None:
        return None
    if parts.shift and when.due and not when.repeat:  # "an hour before" a time that is known
        moved = when.due.start + dt.timedelta(minutes=max(min(parts.shift, 10**6), -(10**6)))
        due = Due(day=moved.date()) if when.due.time is None else Due.at(moved)
        when = when.model_copy(update={"due": due, "readings": ()})
    names_month = bool(when.repeat) or not parts.is_a_bare_date
    return when.model_copy(update={"words": words, "names_month": names_month})


def _resolve_all(parts: TimeParts, now: dt.datetime) -> When | None:
    whens = [when for each in _one_by_one(parts, now) if (when := _resolve(each, now))]
    if not whens:
        return None
    when = together(whens) if parts.also else whens[0]
    named = (1 + len(when.also)) * max(len(when.repeat.weekdays) if when.repeat else 0, 1)
    if named < (parts.times or 0):
        raise ValueError("more times than were named")
    return when


def _one_by_one(parts: TimeParts, now: dt.datetime) -> list[TimeParts]:
    if len(parts.also) >= MOST_TIMES:
        raise ValueError("too many times")
    first = parts.model_copy(update={"also": ()})
    singles = [first]
    for further in parts.also:
        day = DayParts.model_fields if further.names_day else {}
        hour = HourParts.model_fields if times_of(further) else {}
        singles.append(first.model_copy(update={n: getattr(further, n) for n in (*day, *hour)}))
    return _in_order_of_the_day(singles, now) if parts.also else singles


def _in_order_of_the_day(singles: list[TimeParts], now: dt.datetime) -> list[TimeParts]:
    """The hours of one day are listed in order, so "at 9 and 5" starts in the morning."""
    ordered: list[TimeParts] = []
    for _, group in groupby(
        singles, lambda each: [getattr(each, n) for n in DayParts.model_fields]
    ):
        day = list(group)
        if len(day) > 1 and all(each.hour is not None for each in day):
            alone = _resolve(day[0], now)
            halves = halves_in_order(day, alone.due.time if alone and alone.due else None)
            day = [
                each.model_copy(update={"meridiem": half}) if either_half(each) else each
                for each, half in zip(day, halves, strict=True)
            ]
        ordered += day
    return ordered


def _resolve(parts: TimeParts, now: dt.datetime) -> When | None:
    if parts.unclear:
        return When(doubt=Doubt.UNCLEAR)
    if parts.repeat:
        return _repeating(parts, parts.repeat, now)
    if parts.lasting and times_of(parts):  # "at 8am for 5 days"
        return _repeating(parts, "every day", now)
    if parts.minutes is not None and parts.hour is None:
        return _from_now(parts, dt.timedelta(minutes=parts.minutes), now)
    if parts.names_day or parts.until or times_of(parts):
        return _once(parts, now)
    if parts.shift:
        return When(shift=_within_reach(dt.timedelta(minutes=parts.shift)), names_day=False)
    return None


def _from_now(parts: TimeParts, wait: dt.timedelta, now: dt.datetime) -> When:
    wait += dt.timedelta(days=parts.days or 0, weeks=parts.weeks or 0)
    if wait < dt.timedelta(0):
        return When(doubt=Doubt.PAST)
    instant = now.astimezone(dt.UTC) + _within_reach(wait)
    return When(due=Due.at(instant.astimezone(now.tzinfo)), instant=instant)


def _once(parts: TimeParts, now: dt.datetime) -> When:
    today = now.date()
    first, last = _stretch(parts, today)
    if last < today:
        return When(doubt=Doubt.PAST)
    # Even on its last day, "7pm this week" leaves the day open.
    is_a_stretch = last > (first if times_of(parts) else max(first, today))
    first = max(first, today)
    until = last if is_a_stretch or parts.until else None
    moments = _moments(parts, first, now)
    # Of a stretch that has begun, and of a bare hour, the next day will do as well.
    if parts.hour is not None and (last > first or not parts.names_day):
        moments += _moments(parts, first + dt.timedelta(days=1), now)
    ahead = next((moment for moment in moments if moment >= _wall_clock(now)), None)
    if ahead:
        names_day = parts.names_day or bool(until)
        readings = () if parts.zone else either_half(parts)
        return When(due=Due.at(ahead), until=until, names_day=names_day, readings=readings)
    if parts.hour is not None:
        return When(doubt=Doubt.PAST)
    if moments and not parts.names_day and parts.day_part in ("morning", "noon"):
        return When(due=Due.at(moments[0] + dt.timedelta(days=1)), names_day=False)
    return When(due=Due(day=first), until=until)


def _stretch(parts: TimeParts, today: dt.date) -> Stretch:
    first, last = stretch_of(parts, today)
    if parts.until and not parts.names_day:
        first, last = stretch_of(parts.until, today)  # "snooze until Friday" is due on Friday
    elif parts.until:
        last = _last_day(parts.until, first, today)
        if today <= last < first:
            raise ValueError("ends before it starts")
    elif parts.lasting:
        last = _lasts_until(parts.lasting, max(first, today))
    _within_reach(max(last - today, dt.timedelta(0)))
    return Stretch(first, last)


def _last_day(end: DayParts, first: dt.date, today: dt.date) -> dt.date:
    # "Monday to Friday" ends on the Friday after that Monday; "until tomorrow" counts from now.
    floats = not (end.which or end.period or end.days is not None or end.weeks or end.months)
    return stretch_of(end, max(first, today) if floats else today).last


def _lasts_until(length: DayParts, first: dt.date) -> dt.date:
    """The first day is one of them: five days of pills are five doses, whenever they start."""
    return stretch_of(length, first).last - dt.timedelta(days=1)


def _repeating(parts: TimeParts, words: str, now: dt.datetime) -> When:
    today = now.date()
    start = stretch_of(parts, today).first
    repeat = _rule(parts, words, start)
    until = _last_day(parts.until, start, today) if parts.until else repeat.until
    if until and until < today:
        return When(doubt=Doubt.PAST)
    # "Sunday at midnight" falls on Monday, and so may an hour on another place's clock.
    if (moments := _moments(parts, start, now)) and (late := moments[0].date() - start):
        weekdays = tuple(sorted((day + late.days) % 7 for day in repeat.weekdays))
        repeat = repeat if repeat.nth else repeat.model_copy(update={"weekdays": weekdays})
        until = until and until + late
    if repeat.unit == "hour" and not times_of(parts):
        wait = dt.timedelta(minutes=parts.minutes or 60 * repeat.interval)
        if start <= today:
            return _ending(_from_now(TimeParts(), wait, now), repeat, until, parts)
        parts = parts.model_copy(update={"day_part": "morning"})
    due = _first_occurrence(parts, repeat, start, now)
    _within_reach(due.day - today)
    if (repeat.months, repeat.places, repeat.weekdays) == ((due.day.month,), (due.day.day,), ()):
        repeat = repeat.model_copy(update={"months": (), "nth": None})  # its date says as much
    repeat = repeat.anchored(start if parts.names_day else due.day)
    # "Make it daily" keeps the task's own day.
    names_day = parts.names_day or bool(repeat.weekdays or repeat.nth) or repeat.unit == "hour"
    return _ending(When(due=due, names_day=names_day), repeat, until, parts)


def _rule(parts: TimeParts, words: str, start: dt.date) -> Repeat:
    repeat = Repeat.from_words(words)
    if repeat is None:
        raise ValueError("no such repeat")
    if parts.weekday and repeat.unit == "week" and not repeat.weekdays:
        repeat = repeat.model_copy(update={"weekdays": (WEEKDAY_KEYS.index(parts.weekday),)})
    if parts.day and repeat.unit == "month" and not repeat.nth:
        nth = start.day if parts.days else parts.day  # "2 days before the 15th"
        repeat = Repeat(unit="month", interval=repeat.interval, nth=nth, until=repeat.until)
    if not parts.spared:
        return repeat
    days = range(7) if (repeat.unit, repeat.interval) == ("day", 1) else repeat.weekdays
    kept = tuple(day for day in days if WEEKDAY_KEYS[day] not in parts.spared)
    if not kept or repeat.nth:
        raise ValueError("no rule can skip those days")
    return repeat.model_copy(update={"unit": "week", "weekdays": kept})


def _ending(when: When, repeat: Repeat, until: dt.date | None, parts: TimeParts) -> When:
    if when.due is None:
        return when
    if parts.lasting and not until:
        until = _lasts_until(parts.lasting, when.due.day)
    if parts.count and not until:
        until = max(islice(repeat.occurrences(when.due.start), min(parts.count, 999))).date()
    if until and _within_reach(until - when.due.day).days < 0:
        raise ValueError("ends before it starts")
    repeat = repeat.model_copy(update={"until": until})
    return when.model_copy(update={"repeat": repeat, "until": until})


def _first_occurrence(parts: TimeParts, repeat: Repeat, start: dt.date, now: dt.datetime) -> Due:
    moments = _moments(parts, start, now)
    anchor = moments[0] if moments else dt.datetime.combine(start, dt.time.min)
    after = _wall_clock(now)
    if not moments and parts.names_day:
        after = dt.datetime.combine(now.date(), dt.time.min) - dt.timedelta.resolution
    if repeat.weekdays or repeat.nth:
        # "Every other Friday" starts on the coming Friday, whichever week that is in.
        repeat = repeat.model_copy(update={"interval": 1})
    _within_reach(after - anchor)
    first = repeat.next_after(anchor, after)
    if first is None:
        raise ValueError("never happens")
    return Due.at(first) if moments else Due(day=first.date())


def _moments(parts: TimeParts, day: dt.date, now: dt.datetime) -> list[dt.datetime]:
    """The readings of the hour on that day, on the owner's wall clock."""
    moments = [dt.datetime.combine(day, dt.time.min) + time for time in times_of(parts)]
    if parts.zone and parts.hour is not None:
        zone = ZoneInfo(parts.zone)
        return [_wall_clock(each.replace(tzinfo=zone).astimezone(now.tzinfo)) for each in moments]
    return moments


def _wall_clock(moment: dt.datetime) -> dt.datetime:
    return moment.replace(tzinfo=None, second=0, microsecond=0)


def _within_reach(length: dt.timedelta) -> dt.timedelta:
    if abs(length) > _FURTHEST:
        raise ValueError("too far away")
    return length


def together(whens: Sequence[When]) -> When:
    """A doubt about one is a doubt about all. Raises ValueError if no one repeat fits them."""
    if doubt := next((when.doubt for when in whens if when.doubt), None):
        return When(doubt=doubt)
    by_due = {when.due: when for when in whens if when.due}
    if not by_due:
        return whens[0]
    first, *also = sorted(by_due, key=lambda due: due.start)
    until = max((when.until for when in whens if when.until), default=None)
    repeat = _shared([when.repeat for when in whens if when.repeat], [first, *also], until)
    if repeat and repeat.weekdays:  # the repeat itself brings the other days round
        also = [*{due.time: due for due in reversed(also) if due.time != first.time}.values()][::-1]
    update = {"also": tuple(also), "repeat": repeat, "readings": ()}
    return by_due[first].model_copy(update=update | ({"until": until} if repeat else {}))


def _shared(repeats: list[Repeat], dues: list[Due], until: dt.date | None) -> Repeat | None:
    rules = {repeat.model_copy(update={"until": until}) for repeat in repeats}
    if len(rules) < 2:
        return next(iter(rules), None)
    bare = Repeat(unit=repeats[0].unit, interval=repeats[0].interval, until=until)
    days = {day for rule in rules for day in rule.weekdays}
    if bare.unit == "week" and len({due.time for due in dues}) * len(days) == len(dues):
        return bare.model_copy(update={"weekdays": tuple(sorted(days))})
    if any(len(rule.weekdays) + bool(rule.nth) > 1 for rule in rules):
        raise ValueError("several repeats")
    return bare  # each comes round on its own day: "the 1st and 15th of every month"
