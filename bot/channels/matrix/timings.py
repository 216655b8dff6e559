"""How long the channel waits for things."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timings:
    """All in seconds, but for `burst`."""

    long_poll: float = 25  # the homeserver holds an empty sync for this long
    answer: float = 12  # beyond what is expected, before a request counts as stalled
    catching_up: float = 100  # for a sync that may have days to gather
    shortest_poll: float = 0.25  # for a server that does not hold syncs
    shortest_retry: float = 0.25
    longest_retry: float = 15
    transfer: float = 90  # of a file
    download_retry: float = 2
    late_key: float = 10  # before the owner is told that a message cannot be decrypted
    lull: float = 0.4  # after a message, before its reactions
    # Synapse's default limit on events, reactions included.
    burst: int = 10
    between_events: float = 5
