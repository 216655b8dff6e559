"""The simple model: what the owner has done, and so what must be true.

Everything that is said carries a made-up word of its own, by which it is found again.
"""

import datetime as dt
import itertools
import random
from dataclasses import dataclass, field

from dateutil.rrule import DAILY, MONTHLY, SU, WEEKLY, rrule

from tests.guarantees.world import ZONE
from tests.standins.telegram import Sent

_PASSES = _NIGHTLY, _WEEKLY, _MONTHLY = (
    {"freq": DAILY, "byhour": 3},
    {"freq": WEEKLY, "byweekday": SU, "byhour": 18},
    {"freq": MONTHLY, "bymonthday": 1, "byhour": 3},
)


@dataclass(eq=False)
class Thing:
    """One message that files one entry. An edit of the message is another Thing."""

    word: str
    wording: str  # with {} for the word
    message: int
    due: dt.datetime | None = None
    is_filed: bool = True
    is_reworded: bool = False  # by hand, so that Undo has to ask
    replaces: "Thing | None" = None  # the version that Undo brings back
    receipt: Sent | None = None

    def __repr__(self):
        return self.word

    def undo(self):
        if self.is_filed:
            self.is_filed = False
            if self.replaces:
                self.replaces.is_filed = True

    def redo(self):
        self.is_filed = True
        if self.replaces:
            self.replaces.is_filed = False


@dataclass(eq=False)
class Draft:
    word: str
    cards: list[Sent] = field(default_factory=list)
    approved: list[Sent] = field(default_factory=list)  # the cards on which Send was tapped

    def __repr__(self):
        return self.word


@dataclass
class Expected:
    things: list[Thing] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)
    said: list[str] = field(default_factory=list)  # words that the log must have
    written_by_hand: list[str] = field(default_factory=list)
    from_strangers: list[str] = field(default_factory=list)
    passes_owed: set[dt.datetime] = field(default_factory=set)

    def __post_init__(self):
        letters = list(itertools.product("zvkq", "aiu", "bdgmpx", "aiou", "fnrt", "eo", "kl"))
        self._words = map("".join, random.Random(0).sample(letters, 500))

    def new_word(self):
        return next(self._words)

    def versions_of(self, thing):
        return [one for one in self.things if one.message == thing.message]

    def there_is_news(self, now):
        """Each pass may show it to the model once, at its next time on the owner's clock."""
        wall = now.astimezone(ZONE)
        self.passes_owed |= {_next(one, wall) for one in _PASSES}
        # These sum up only days that have ended, so what is said at 01:00 waits for the next.
        days_end = wall.replace(hour=23, minute=59)
        self.passes_owed |= {_next(one, days_end) for one in (_NIGHTLY, _MONTHLY)}

    def owes_a_pass(self, since, until):
        return any(since < due <= until for due in self.passes_owed)


def _next(schedule, wall):
    return rrule(dtstart=wall, byminute=0, **schedule).after(wall)
