"""The time grammar, as the readers need it."""

from mind.interface import Context
from mind.times.finding import find_time
from mind.times.when import When


def take_time(text: str, context: Context) -> tuple[When | None, str]:
    """The time that `text` names, and its other words."""
    found = find_time(text, context.now, day_first=context.day_first)
    return (found.when, found.rest) if found else (None, text)


def future_in(text: str, context: Context) -> When | None:
    """Only a time that is resolved: a doubtful one is worth raising only on a task or a change."""
    when, _ = take_time(text, context)
    return when if when and when.due else None
