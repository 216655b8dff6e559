"""A message, and a sort of message."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

# Gives a vector that is near for two messages of one sort, and the chance of each operation.
Sorter = Callable[[str], tuple[Any, Mapping[str, float]]]


@dataclass(frozen=True)
class Example:
    text: str
    read_as: str = ""  # the kind that a mind took it for, with no rule to go by


@dataclass(frozen=True)
class Habit:
    """A sort of message that the owner wants treated in one way."""

    topic: str = ""  # what the rule says that they are about, if it does: "books"
    place: str = ""  # the name of the list or project that they go to
    kind: str = ""  # the kind that they become
    examples: tuple[Example, ...] = ()
    exceptions: tuple[Example, ...] = ()  # it was applied to these, and the owner objected
    is_stated: bool = False  # the owner chose its topic, which was not merely inferred
