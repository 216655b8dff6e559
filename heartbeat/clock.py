"""The one source of the time. Everything else is handed a clock or a moment."""

import datetime as dt
from dataclasses import dataclass
from typing import Protocol


class Clock(Protocol):
    def now(self) -> dt.datetime:
        """The present instant, in UTC."""


class SystemClock:
    def now(self) -> dt.datetime:
        return dt.datetime.now(dt.UTC)


@dataclass
class StandingClock:
    """The clock of a rehearsal, which moves only when it is set."""

    instant: dt.datetime

    def now(self) -> dt.datetime:
        return self.instant.astimezone(dt.UTC)
