"""Keeping two notes apart that would land on one name."""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import PurePosixPath

from memory.notes.subjects import IDEA, MEETING, PERSON, PROJECT
from memory.transfer.importer.ledger import Record
from memory.transfer.importer.places import is_kept_by_the_bot
from memory.transfer.importer.source import numbered
from memory.vault import layout
from memory.vault.markdown.text import slug


class Claims:
    """The places that an imported note has already."""

    def __init__(self, records: Iterable[Record], paths: Iterable[str], folder: str) -> None:
        self._holders = {_key(one.path): one.digests for one in records}
        self._in_use, self._folder = set(map(_key, paths)), folder

    def place_for(self, source: str, place: str, digests: Sequence[str]) -> str:
        """That place, or one beside it if a different note came there first."""
        own = tuple(digests)
        if self._holders.setdefault(_key(place), own) == own or _is_shared(place):
            return place
        folder = slug(PurePosixPath(source).parent.name or self._folder) or "other"
        names = (_beside(place, folder, number) for number in count(1))
        free = next(
            n for n in names if _key(n) not in self._holders and _key(n) not in self._in_use
        )
        self._holders[_key(free)] = own
        return free


def _beside(place: str, folder: str, number: int) -> str:
    if not any(layout.is_named(place, prefix) for prefix in (PERSON, PROJECT, MEETING, IDEA)):
        return numbered(place, number)
    # The last part is what the subject is called, so user.old-stuff.sam.md is still a Sam.
    path = PurePosixPath(place)
    kind, _, name = path.stem.rpartition(".")
    return str(path.with_stem(f"{kind}.{folder[:30]}{f'-{number}' * (number > 1)}.{name}"))


def _is_shared(place: str) -> bool:
    """There is one journal for a day, one inbox and one USER.md, wherever their lines are from."""
    is_the_only_one = "/" not in place or is_kept_by_the_bot(place) or layout.is_ledger(place)
    return is_the_only_one or layout.within(place, layout.DESK, layout.LOGS, layout.IDENTITY)


def _key(path: str) -> str:
    return layout.home_of(path).casefold()
