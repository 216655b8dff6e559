"""A question as one read-only value, and what it finds. `memory/query/` runs it."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from pydantic import ConfigDict

from mind.times.when import Due
from mind.value import Value

Shelf = Literal["note", "journal", "idea", "lesson", "decision", "result"]
SHELVES: tuple[Shelf, ...] = get_args(Shelf)
Kind = Literal[
    "task", "item", "event", Shelf, "metric", "money", "person", "project", "draft", "check"
]
Status = Literal["open", "overdue", "waiting", "promised", "someday", "done", "any"]
Measure = Literal["count", "sum", "mean", "least", "most", "last", "trend", "free", "plan"]
Grouping = Literal["day", "week", "month", "category", "person"]
Fit = Literal["sure", "near", "far"]
AGENDA: tuple[Kind, ...] = ("task", "event")
CALENDAR = "calendar:"  # the path of an event's handle


@dataclass(frozen=True)
class Handle:
    """An entry as it was shown. It may have been changed or moved since."""

    path: str
    markdown: str
    line: int = field(default=0, compare=False)


class Query(Value):
    model_config = ConfigDict(extra="forbid")

    kinds: tuple[Kind, ...] = ()  # with none, `words` are searched for everywhere
    words: str = ""  # an entry has them all. Commas part alternatives
    person: str = ""
    project: str = ""
    list: str = ""
    status: Status = "open"
    # In plain English, so that a stored query means the present week. It is the day that an open
    # task is due, that a done one was done, or that anything else was said.
    period: str = ""
    steps_of: Handle | None = None
    without: tuple[Handle, ...] = ()
    order: Literal["next", "urgent"] | None = None
    limit: int | None = None
    measure: Measure | None = None
    by: Grouping | None = None
    unit: str = ""  # to convert to

    @property
    def line(self) -> str:
        """As it stands in HEARTBEAT.md."""
        given = self.model_dump(exclude_defaults=True, exclude={"steps_of", "without"})
        values = {name: " ".join(v) if name == "kinds" else str(v) for name, v in given.items()}
        return "; ".join(f"{name}={value.replace(';', ',')}" for name, value in values.items())

    @classmethod
    def from_line(cls, line: str) -> "Query":
        """Raises ValueError."""
        pairs = (part.partition("=") for part in line.split(";") if part.strip())
        given = {name.strip().lower(): value.strip() for name, _, value in pairs}
        kinds = given.get("kinds", "").replace(",", " ").lower().split()
        return cls.model_validate({**given, "kinds": kinds})


@dataclass(frozen=True)
class Known:
    """Something stored, or sensed, as a mind and a listing see it."""

    handle: Handle
    kind: str
    text: str
    due: Due | None = None  # of a repeat, the turn that was asked about
    ends: dt.datetime | None = None
    day: dt.date | None = None  # when it was said, or done
    place: str = ""  # its list or note; for an event, where it is
    marks: tuple[str, ...] = ()  # its repeat in words, priority and tags
    repeats: bool = False
    is_done: bool = False
    is_far_off: bool = False  # a repeat that has just had its turn
    is_others: bool = False  # in someone else's words
    fit: Fit = "sure"

    @property
    def is_to_do(self) -> bool:
        return self.kind in ("task", "item")


@dataclass(frozen=True)
class Figure:
    """One measure over entries of one name and unit."""

    name: str
    value: float
    unit: str
    count: int
    first: dt.date
    last: dt.date
    parts: tuple[tuple[str, float], ...] = ()  # by group; for a trend, by day
    lower: float | None = None  # of a blood pressure
    about: str = ""  # the words of the entry that is the most or the least


@dataclass(frozen=True)
class Found:
    entries: Sequence[Known] = ()
    total: int = 0  # before any limit
    days: tuple[dt.date, dt.date] | None = None  # that the period came to
    measure: Measure | None = None  # the one asked for, or that suits the entries
    figures: Sequence[Figure] = ()
    gaps: Sequence[tuple[dt.datetime, dt.datetime]] = ()  # free time
