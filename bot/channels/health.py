"""Tells the operator of each trouble once, and of its end."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from memory.errors import StorageError
from memory.state.marks import Marks

Activity = Literal["polling", "sharing", "storing", "sending", "meeting"]


class Trouble(NamedTuple):
    problem: str
    recovery: str


class Backoff:
    def __init__(self, shortest: float, longest: float) -> None:
        self._shortest = shortest
        self._longest = longest
        self._failing_since: float | None = None

    def seconds(self) -> float:
        """A fifth of the time the trouble has lasted, so a blip is over almost as it ends."""
        now = time.monotonic()
        if self._failing_since is None:
            self._failing_since = now
        return min(max((now - self._failing_since) / 5, self._shortest), self._longest)

    def reset(self) -> None:
        self._failing_since = None


class Health:
    def __init__(self, marks: Marks, mark: str, announce: Callable[[str], None]) -> None:
        self._marks = marks
        self._mark = mark  # where `jotkeep status` looks
        self._announce = announce
        # One outage stops polling and sending alike, and is over when both work.
        self._troubles: list[tuple[Activity, Trouble]] = []
        self._mark_is_stale = True  # an earlier run may have left one

    async def failing(self, activity: Activity, trouble: Trouble) -> None:
        if (activity, trouble) not in self._troubles:
            if all(trouble != known for _, known in self._troubles):
                self._announce(trouble.problem)
            self._troubles.append((activity, trouble))
            self._mark_is_stale = True
        await self._write_mark()

    async def working(self, activity: Activity) -> None:
        ended = [trouble for other, trouble in self._troubles if other == activity]
        if ended:
            self._troubles = [entry for entry in self._troubles if entry[0] != activity]
            not_yet = {trouble.recovery for _, trouble in self._troubles}
            for recovery in sorted({trouble.recovery for trouble in ended} - not_yet):
                self._announce(recovery)
            self._mark_is_stale = True
        await self._write_mark()

    async def _write_mark(self) -> None:
        # The trouble may well be that nothing can be written.
        with suppress(StorageError):
            while self._mark_is_stale:
                latest = self._latest_problem()
                await self._marks.update(self._mark, latest)
                self._mark_is_stale = latest != self._latest_problem()

    def _latest_problem(self) -> str | None:
        return self._troubles[-1][1].problem if self._troubles else None
