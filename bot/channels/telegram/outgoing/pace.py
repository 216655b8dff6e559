"""Telegram allows a chat short bursts, and about a message a second beyond them."""

import asyncio
import time


class Pace:
    """A token bucket."""

    def __init__(self, burst: int, interval: float) -> None:
        self._burst = burst
        self._interval = interval
        self._allowance = float(burst)
        self._counted_at = time.monotonic()

    def allow_one_more(self) -> None:
        self._allowance = min(self._burst, self._allowance + 1)

    def reserve(self, now: float) -> float:
        """Take a turn, and give the seconds until it comes."""
        earned = (now - self._counted_at) / self._interval
        self._allowance = min(self._burst, self._allowance + earned) - 1
        self._counted_at = now
        return max(0, -self._allowance * self._interval)

    async def wait_turn(self) -> None:
        if wait := self.reserve(time.monotonic()):
            await asyncio.sleep(wait)
