"""What every sense is."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from memory.state.sensed import Item


class SenseError(Exception):
    """The text names the cause in a few words for the owner, and never holds a secret."""


@dataclass(frozen=True)
class Changes:
    items: Sequence[Item] = ()  # each replaces the stored one with its key
    cursor: str | None = None  # what the next call is given
    # Stored items that start within this span, and are not among `items`, are gone.
    replacing: tuple[dt.datetime, dt.datetime] | None = None
    problem: str | None = None  # a part could not be read, and the rest could


ALL_TIME = (dt.datetime(1900, 1, 1, tzinfo=dt.UTC), dt.datetime(9000, 1, 1, tzinfo=dt.UTC))


class Sense(Protocol):
    """It changes nothing, anywhere, and never blocks the event loop."""

    @property
    def name(self) -> str:
        """Unique, and safe to show: "calendar", "calendar 2", "screenpipe"."""

    async def changes(self, cursor: str | None, now: dt.datetime) -> Changes:
        """What is new since `cursor`. `now` is in the owner's zone. Raises SenseError."""
