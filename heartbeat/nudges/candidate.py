"""Something that might be worth saying, with the evidence for it."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from memory.cycles.patterns import Pattern
from memory.vault.markdown.entry import Entry

Fact = str | int | dt.date | dt.time


class Kind(StrEnum):
    """The value is what a rule calls them: "never nudge me about moods"."""

    MEETING = "meetings with open threads"
    EARLY_START = "early starts"
    DEADLINE = "deadlines"
    CHECK = "my checks"
    RHYTHM = "personal patterns"
    ANOMALY = "unusual measurements"
    LAPSE = "lapsed habits"
    MOOD = "moods"
    PLANS = "unfinished plans"
    UNCOMMITTED = "uncommitted work"
    THREAD = "open threads"
    QUESTION = "open questions"
    REVISIT = "decisions to revisit"


@dataclass(frozen=True)
class Candidate:
    kind: Kind
    form: str  # which wording it takes
    key: str  # the same for as long as it is the same thing to say
    subject: str  # a word or name: saying it counts as discussing this, and a rule may mute it
    facts: Mapping[str, Fact]
    evidence: tuple[Entry, ...] = ()
    about: Entry | None = None  # what "that" means in an answer
    project: str | None = None
    again_after: dt.timedelta | None = None  # else never twice
    measured_at: dt.datetime | None = None  # of a live metric, which goes stale
    is_urgent: bool = False
    pattern: Pattern | None = None  # the stored pattern that it rests on
