"""Reads the made-up owners, whose messages show what a filing habit is like."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from training.examples import files, lines_of

FOLDER = Path(__file__).with_name("owners")
_HELD_OUT = 6  # one in so many

Place = tuple[str, str]  # "list", "kind" or "project", and its name


@dataclass(frozen=True)
class Owner:
    """Messages, by what each should become."""

    habits: dict[Place, list[str]]
    others: dict[Place, list[str]]


def read_owner(path: Path) -> Owner:
    owner, messages = Owner(defaultdict(list), defaultdict(list)), list[str]()
    for line in lines_of(path):
        heading, _, place = line.partition(": ")
        field, _, name = place.partition(" ")
        if heading == "## habit":
            messages = owner.habits[field, name]
        elif heading == "## other":
            messages = owner.others[("list", "shopping") if place == "item" else ("kind", place)]
        else:
            messages.append(line)
    return owner


def owners(*, held_out: bool) -> list[Owner]:
    """The network learns from most. How far to trust it is learned from the others."""
    numbered = enumerate(files(FOLDER))
    return [read_owner(file) for n, file in numbered if (n % _HELD_OUT == 0) == held_out]
