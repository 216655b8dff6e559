"""Which nights were short and which good, by the owner's own measure."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass
from statistics import median

from heartbeat.patterns.diary import measured, told
from heartbeat.situation import Situation
from memory.cycles.patterns import Effect, Trace

_HOURS_IN = {"h": 1, "": 1, "min": 1 / 60}
_LONGEST, _A_FULL_NIGHT, _A_DIFFERENCE = 16, 7, 0.75  # hours
_A_RECORD, _MOST_NIGHTS = 7, 0.6  # nights, and their share of the days that they span


@dataclass(frozen=True)
class Night:
    trace: Trace
    was: Effect | None  # None for an ordinary one


def nights(situation: Situation) -> dict[dt.date, Night]:
    """Those that anything is known of, by the morning after. Their words outweigh a number."""
    slept = _hours_slept(situation)
    usual = _usual({trace.day: hours for trace, hours in slept.items()})
    known = {trace.day: Night(trace, _judged(hours, usual)) for trace, hours in slept.items()}
    for what, trace in told(situation):
        if isinstance(what, Effect) and what.is_sleep:
            known[trace.day] = Night(trace, what)
    return known


def _hours_slept(situation: Situation) -> dict[Trace, float]:
    """A tracker lists a night in stretches, which add up. What was sent in chat comes last."""
    tracked: dict[Trace, float] = defaultdict(float)
    sent = {}
    for point, trace in measured(situation, Effect.SHORT_SLEEP, "sleep"):
        hours = point.value * _HOURS_IN.get(point.unit, 0)
        if point.entry:
            sent[trace] = hours
        else:
            tracked[trace] += hours
    return {trace: hours for trace, hours in (tracked | sent).items() if 0 < hours <= _LONGEST}


def _usual(slept: dict[dt.date, float]) -> float:
    """The median of someone who only mentions the bad nights is no ordinary night."""
    if not slept:
        return _A_FULL_NIGHT
    spanned = (max(slept) - min(slept)).days + 1
    is_a_record = len(slept) >= max(_A_RECORD, _MOST_NIGHTS * spanned)
    middle = median(slept.values())
    return middle if is_a_record else max(middle, _A_FULL_NIGHT)


def _judged(hours: float, usual: float) -> Effect | None:
    if abs(hours - usual) < _A_DIFFERENCE:
        return None
    return Effect.SHORT_SLEEP if hours < usual else Effect.GOOD_SLEEP
