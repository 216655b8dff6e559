"""The gaps between what the owner has to attend."""

import datetime as dt
from collections.abc import Iterator, Sequence

from memory.tasks.task import APPOINTMENT
from mind.query import Known
from mind.times.periods import Span

AN_APPOINTMENT_LASTS = dt.timedelta(minutes=45)
SHORTEST = dt.timedelta(minutes=30)
_THE_DAY = 9, 18
_MOST_DAYS = 14


def gaps_in(
    agenda: Sequence[Known], span: Span, now: dt.datetime
) -> Iterator[tuple[dt.datetime, dt.datetime]]:
    busy = sorted(filter(None, map(taken_by, agenda)))
    first, last = span.hours or _THE_DAY
    coming = now.replace(second=0, microsecond=0) + dt.timedelta(minutes=-now.minute % 5)
    for ahead in range(min((span.last - span.first).days + 1, _MOST_DAYS)):
        day = span.first + dt.timedelta(ahead)
        free = max(dt.datetime.combine(day, dt.time(max(first, _THE_DAY[0]))), coming)
        end = dt.datetime.combine(day, dt.time(last))
        for start, finish in (*busy, (end, end)):
            if min(start, end) - free >= SHORTEST:
                yield free, min(start, end)
            free = max(free, finish)


def taken_by(one: Known) -> tuple[dt.datetime, dt.datetime] | None:
    """A mere reminder takes no time, nor does an event that lasts all day."""
    if one.due is None or one.due.time is None or "free" in one.marks:
        return None
    if one.ends is None and APPOINTMENT not in one.marks:
        return None
    return one.due.start, one.ends or one.due.start + AN_APPOINTMENT_LASTS
