"""Personal patterns: what, in the owner's days, tends to follow what."""

from heartbeat.rhythms.finding import find_rhythms

__all__ = ["find_rhythms"]
