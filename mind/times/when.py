"""A resolved time: what the grammar and the model's time parts both come down to."""

import datetime as dt
from enum import StrEnum
from typing import Self

from mind.times.repeat import Repeat
from mind.value import Value


class Due(Value):
    """A day on the owner's wall clock, perhaps with a time of day."""

    day: dt.date
    time: dt.time | None = None

    @classmethod
    def at(cls, moment: dt.datetime) -> Self:
        return cls(day=moment.date(), time=dt.time(moment.hour, moment.minute))

    @property
    def start(self) -> dt.datetime:
        return dt.datetime.combine(self.day, self.time or dt.time.min)

    def __str__(self) -> str:
        return f"{self.day}" if self.time is None else f"{self.day}T{self.time:%H:%M}"


class Doubt(StrEnum):
    UNCLEAR = "unclear"  # "when I get home", "later", "31 February"
    PAST = "past"  # "today at 8", sent at 9


class When(Value):
    """Either `due` is set, or `doubt` says why it is not, or the time is a bare `shift`."""

    words: str = ""
    due: Due | None = None
    repeat: Repeat | None = None
    doubt: Doubt | None = None
    # False for a bare "at 8": moving a task to it keeps the task's own day.
    names_day: bool = True
    # False for a bare "the 22nd": moving a task to it keeps the task's own month.
    names_month: bool = True
    # The further times of "at 8am and 8pm", or of "4/15, 6/15 and 9/15".
    also: tuple[Due, ...] = ()
    # For a bare "at 8", every time that it could mean, likeliest first.
    readings: tuple[dt.time, ...] = ()
    # The last day of a stretch such as "this weekend" or "next week", whose first is `due`.
    until: dt.date | None = None
    # "In 40 minutes" is an instant, which a wall time cannot name in the hour that repeats.
    instant: dt.datetime | None = None
    # "By a week", "an hour earlier": counted from the time that a task already has.
    shift: dt.timedelta | None = None
