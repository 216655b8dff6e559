"""Notes and facts that speak of a day ahead: "no school on the 18th"."""

import datetime as dt
from collections.abc import Iterator
from typing import NamedTuple

from memory.notes.destinations import is_pointer, without_date
from memory.vault import layout
from memory.vault.cache import Cache, Sieve
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from mind.times.when import Due


class Dated(NamedTuple):
    due: Due
    text: str


def noted_for(vault: Vault, first: dt.date, last: dt.date) -> list[Dated]:
    """Earliest first. They are no tasks, so nothing else would bring them up on their day."""
    found = {one for one in _dated(vault, _notes(vault.paths())) if first <= one.due.day <= last}
    return sorted(found, key=lambda one: (one.due.start, one.text))


def _dated_in(note: Document) -> Iterator[Dated]:
    for entry in note.entries if ")" in note.text else ():
        text, due = without_date(entry.text) if entry.body.endswith(")") else ("", None)
        if due and entry.date and entry.date < due.day and not is_pointer(entry):
            yield Dated(due, text)


_notes = Sieve(lambda path: layout.within(path, layout.NOTES, layout.PEOPLE))
_dated = Cache(_dated_in)
