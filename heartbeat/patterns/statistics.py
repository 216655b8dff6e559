"""Which effects follow which causes more often than chance would have it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from math import comb

from heartbeat.clock import DAY
from heartbeat.patterns.diary import nights, signs, told
from heartbeat.situation import LOOKS_BACK, Situation
from memory.cycles.patterns import Cause, Effect, Pattern, Trace, patterns_in

_FEWEST = 3
_MOST_EVIDENCE = 10
_CLEARLY_HIGHER = 2  # times the rate on other days
_ENOUGH_OTHER_DAYS = 10
# The chance of a false pattern that is allowed, shared among all the pairs that are tried.
_RISK, _RISK_FOR_WEEKDAYS = 0.06, 0.02
# One that is stored was named beforehand, and would come and go weekly under the stricter test.
_RISK_ONCE_STORED = 0.01

_Days = Mapping[dt.date, Trace]


@dataclass(frozen=True)
class _Record:
    """What is known of one effect."""

    effect: Effect
    days: _Days
    heard: Collection[dt.date]  # the days on which it would have been heard of
    is_exact: bool = False  # nights are reported however they were, so a gap means nothing
    is_one_sided: bool = False  # no night of another kind was ever reported


@dataclass(frozen=True)
class _Trial:
    pattern: Pattern
    other_times: int
    other_days: int
    is_one_sided: bool

    @property
    def is_marked(self) -> bool:
        times, out_of = self.pattern.times, self.pattern.out_of
        # Someone whose every reported night is short may simply sleep little.
        is_habitual = self.is_one_sided and self.other_times >= times
        is_higher = times * self.other_days >= _CLEARLY_HIGHER * self.other_times * out_of
        return times >= _FEWEST and 2 * times > out_of and is_higher and not is_habitual

    @property
    def chance(self) -> float:
        """The chance that luck puts this many or more on the cause's days (Fisher's test)."""
        times, out_of = self.pattern.times, self.pattern.out_of
        total = times + self.other_times
        ways = sum(
            comb(out_of, n) * comb(self.other_days, total - n) for n in range(times, total + 1)
        )
        return ways / comb(out_of + self.other_days, total)


def find_patterns(situation: Situation) -> list[Pattern]:
    """The surest first. The situation's events should cover the last 60 days."""
    records, causes = list(_records(situation)), _causes(situation)
    trials = [
        trial
        for record in records
        for cause, days in causes.items()
        if len(record.days) >= _FEWEST
        # One night says little about the next.
        if not (cause is Cause.SHORT_SLEEP and record.effect.is_sleep)
        if (trial := _tried(cause, days, record, situation.today)).pattern.out_of >= _FEWEST
    ]
    stored = {pattern.key for pattern in patterns_in(situation.vault)}
    on_weekdays = [trial for trial in trials if trial.pattern.cause.weekday is not None]
    on_deeds = [trial for trial in trials if trial.pattern.cause.weekday is None]
    found: list[Pattern] = []
    # A late meeting every Tuesday explains Tuesdays, so weekdays come last.
    for tried, risk in ((on_deeds, _RISK), (on_weekdays, _RISK_FOR_WEEKDAYS)):
        for trial in sorted(tried, key=lambda one: (one.pattern.key not in stored, one.chance)):
            allowed = max(risk / len(tried), _RISK_ONCE_STORED * (trial.pattern.key in stored))
            if trial.is_marked and trial.chance <= allowed and _adds_to(found, trial.pattern):
                found.append(trial.pattern)
    return [replace(pattern, evidence=pattern.evidence[-_MOST_EVIDENCE:]) for pattern in found]


def _lags(cause: Cause, effect: Effect) -> tuple[dt.timedelta, ...]:
    """How long after the cause its effect may come."""
    if effect.is_sleep or cause in (Cause.ALCOHOL, Cause.LATE_COFFEE):
        return (DAY,)
    is_the_days_own = cause is Cause.SHORT_SLEEP or cause.weekday is not None
    return (0 * DAY,) if is_the_days_own else (0 * DAY, DAY)


def _causes(situation: Situation) -> dict[Cause, dict[dt.date, Trace]]:
    causes: dict[Cause, dict[dt.date, Trace]] = defaultdict(dict)
    for sign in signs(situation):
        causes[sign.cause].setdefault(sign.trace.day, sign.trace)
    for day in _between(situation.today - LOOKS_BACK, situation.today):
        causes[next(one for one in Cause if one.weekday == day.weekday())][day] = Trace(day)
    return {cause: causes[cause] for cause in Cause}


def _records(situation: Situation) -> Iterator[_Record]:
    active, known = {said.at.date() for said in situation.said}, nights(situation)
    felt = list(told(situation))
    for effect in Effect:
        if not effect.is_sleep:
            days = {trace.day: trace for what, trace in felt if what is effect}
            yield _Record(effect, days, active | days.keys())
            continue
        days = {day: night.trace for day, night in known.items() if night.was is effect}
        is_exact = sum(night.was is None for night in known.values()) >= _FEWEST
        heard = known.keys() if is_exact else active | known.keys()
        yield _Record(effect, days, heard, is_exact, is_one_sided=len(days) == len(known))


def _tried(cause: Cause, days: _Days, record: _Record, today: dt.date) -> _Trial:
    lags = _lags(cause, record.effect)
    span = _between(max(min(record.heard) - lags[-1], today - LOOKS_BACK), today - lags[0])
    unclaimed, pairs, misses = dict(record.days), [], 0
    for day in (day for day in span if day in days):
        if hit := next((day + lag for lag in lags if day + lag in unclaimed), None):
            pairs.append((days[day], unclaimed.pop(hit)))
        elif record.is_exact:
            misses += day + lags[0] in record.heard
        else:
            misses += day + lags[-1] < today  # today's may yet be told
    reached = {day + lag for day in span if day in days for lag in lags}
    others = [w for day in span if reached.isdisjoint(w := [day + lag for lag in lags])]
    other_times = sum(any(day in record.days for day in window) for window in others)
    heard = sum(any(day in record.heard for day in window) for window in others)
    # Silent days stand in for ordinary ones only where there are too few others to compare with.
    other_days = max(heard, min(len(others), _ENOUGH_OTHER_DAYS))
    pattern = Pattern(cause, record.effect, len(pairs), len(pairs) + misses, tuple(pairs))
    return _Trial(pattern, other_times, other_days, record.is_one_sided)


def _adds_to(found: list[Pattern], pattern: Pattern) -> bool:
    """Whether it has enough days of its own, which no surer pattern accounts for."""
    same = (other for other in found if other.effect is pattern.effect)
    explained = {effect.day for other in same for _, effect in other.evidence}
    return sum(effect.day not in explained for _, effect in pattern.evidence) >= _FEWEST


def _between(first: dt.date, last: dt.date) -> list[dt.date]:
    return [first + n * DAY for n in range((last - first).days + 1)]
