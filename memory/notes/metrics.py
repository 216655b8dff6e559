"""The measurements that were sent in chat, read back from their notes."""

import datetime as dt
import re
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry

_LINE = re.compile(r"(\S+ \d\d:\d\d) (\S+): (-?\d+(?:\.\d+)?) ?([^·]*)")


class Point(NamedTuple):
    at: dt.datetime  # on the wall clock
    name: str
    value: float
    unit: str
    has_a_time: bool = True
    entry: Entry | None = None

    @property
    def amount(self) -> str:
        return f"{round(self.value, 2):.12g} {self.unit}".strip()


_read: WeakKeyDictionary[Document, list[Point]] = WeakKeyDictionary()


def points_in(vault: Vault) -> list[Point]:
    notes = vault.documents(vault.paths(layout.METRICS))
    for note in notes:
        if note not in _read:
            _read[note] = list(filter(None, map(_point, note.entries)))
    return [point for note in notes for point in _read[note]]


def _point(entry: Entry) -> Point | None:
    if found := _LINE.match(entry.body):
        with suppress(ValueError):
            at, name = dt.datetime.fromisoformat(found[1]), found[2].replace("-", " ")
            return Point(at, name, float(found[3]), found[4].strip(), entry=entry)
    return None
