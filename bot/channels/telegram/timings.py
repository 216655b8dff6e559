"""How long the channel waits for things."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timings:
    """All in seconds, but for `burst`."""

    long_poll: int = 25  # Telegram holds an empty poll for this long
    answer: float = 10  # beyond what is expected, before a request counts as stalled
    shortest_poll: float = 0.25  # for a server that does not hold polls
    shortest_retry: float = 0.25
    longest_retry: float = 15
    rival_gone: float = 60  # without a conflict, before another poller is believed to have left
    paste_gap: float = 2  # for the next part of a long paste, or of an album
    download: float = 90
    download_retry: float = 2
    burst: int = 20  # messages that go out back to back
    between_messages: float = 1  # after those
