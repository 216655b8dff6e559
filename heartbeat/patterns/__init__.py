"""Personal patterns: what, in the owner's days, tends to follow what."""

from heartbeat.patterns.statistics import find_rhythms

__all__ = ["find_rhythms"]
