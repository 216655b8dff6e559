"""Notes and facts that speak of a day ahead: "no school on the 18th"."""

import datetime as dt
from typing import NamedTuple

from memory.notes.filing import is_pointer, without_date
from memory.vault import layout
from memory.vault.folder import Vault
from mind.times.when import Due


class Dated(NamedTuple):
    due: Due
    text: str


def noted_for(vault: Vault, first: dt.date, last: dt.date) -> list[Dated]:
    """Earliest first. They are no tasks, so nothing else would bring them up on their day."""
    notes = vault.documents([*vault.paths(layout.NOTES), *vault.paths(layout.PEOPLE)])
    found = set()
    for entry in (e for note in notes for e in note.entries if e.body.endswith(")")):
        text, due = without_date(entry.text)
        is_told_ahead = due and entry.date and entry.date < due.day
        if due and is_told_ahead and first <= due.day <= last and not is_pointer(entry):
            found.add(Dated(due, text))
    return sorted(found, key=lambda one: (one.due.start, one.text))
