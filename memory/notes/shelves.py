"""What was noted, by its sort and its days rather than by its words."""

import datetime as dt
import re

from memory.notes.destinations import is_in_the_journal, kind_of
from memory.notes.filed import filed_entries
from memory.rules.rule import sentence_in
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from mind.query import Shelf

_A_RESULT = re.compile(r"(?i)\d\.\d|\d ?(?:[%°]|[mµμn][glms]\b)|[=<>] ?\d|^(?:results?|findings?):")
_THE_BOTS_OWN = (layout.LEARNING, layout.REVIEWS)


def on_the_shelf(vault: Vault, shelf: Shelf, first: dt.date, last: dt.date) -> list[Entry]:
    """Newest first. Tasks and list items carry no day, and have views of their own."""
    dated = [
        (day, entry)
        for entry in filed_entries(vault)
        if (day := entry.date) and first <= day <= last and _is_on(vault, entry, shelf)
    ]
    dated.sort(key=lambda one: (one[0], one[1].line), reverse=True)
    return [entry for _day, entry in dated]


def _is_on(vault: Vault, entry: Entry, shelf: Shelf) -> bool:
    if layout.within(entry.path, *_THE_BOTS_OWN) or sentence_in(entry):
        return False
    match shelf:
        case "note":
            return True
        case "journal":
            return is_in_the_journal(entry)
        case "result":
            kind = kind_of(vault, entry)
            return kind == "metric" or (kind == "note" and bool(_A_RESULT.search(entry.text)))
    return kind_of(vault, entry) == shelf
