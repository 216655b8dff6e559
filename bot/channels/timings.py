"""How long a platform's channel waits for things, and how fast it may send."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Timings:
    """All in seconds, but for `burst`."""

    long_poll: float = 25  # the server holds an empty poll for this long
    answer: float = 12  # beyond what is expected, before a request counts as stalled
    catching_up: float = 100  # for a server that gathers days of news in one answer
    shortest_poll: float = 0.25  # for a server that does not hold polls
    shortest_retry: float = 0.25
    longest_retry: float = 15
    rival_gone: float = 60  # without a conflict, before another poller is believed to have left
    transfer: float = 90  # of a file
    download_retry: float = 2
    paste_gap: float = 2  # for the next part of a long paste, or of an album
    late_key: float = 10  # before the owner is told that a message cannot be decrypted
    lull: float = 0.4  # after a message, before the bot's own reactions to it
    burst: int = 20  # messages that may go out back to back
    between_messages: float = 1  # after those


class Pace:
    """A token bucket, like the one by which a server limits the bot."""

    def __init__(self, burst: int, interval: float) -> None:
        self._burst = burst
        self._interval = interval
        self._allowance = float(burst)
        self._counted_at = time.monotonic()

    def allow_one_more(self) -> None:
        self._allowance = min(self._burst, self._allowance + 1)

    def reserve(self, now: float) -> float:
        """Take a turn, and give the seconds until it comes."""
        wait = self.seconds_until(1, now)
        self._allowance -= 1
        return wait

    def use(self, turns: int, now: float) -> None:
        """Count what was sent without waiting for its turn."""
        self._refill(now)
        self._allowance = max(0, self._allowance - turns)

    def seconds_until(self, turns: float, now: float) -> float:
        self._refill(now)
        return max(0, (turns - self._allowance) * self._interval)

    def _refill(self, now: float) -> None:
        earned = (now - self._counted_at) / self._interval
        self._allowance = min(self._burst, self._allowance + earned)
        self._counted_at = now
