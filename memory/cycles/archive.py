"""The archive of notes: putting one away, stamped and listed, and bringing it back."""

import datetime as dt
import re
from collections.abc import Iterable

from memory.notes.graph.moves import move_notes
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.document import Document

_STAMP = re.compile(r"archived\s*:", re.IGNORECASE)


def archive(vault: Editor, paths: Iterable[str], today: dt.date) -> list[str]:
    """Gives where each note went. One that is already there is stamped, if it is not yet."""
    places = {path: layout.archived(path) for path in paths if path not in vault.spared}
    places = {old: new for old, new in places.items() if old == new or vault.read(new) is None}
    move_notes(vault, {old: new for old, new in places.items() if old != new})
    for note in vault.documents(list(places.values())):
        vault.write(note.path, _stamped(note, today).content)
    return list(places.values())


def revive(vault: Editor, paths: Iterable[str]) -> list[str]:
    places = {path: layout.home_of(path) for path in paths}
    places = {old: new for old, new in places.items() if vault.read(new) is None}
    move_notes(vault, places)
    for note in vault.documents(list(places.values())):
        vault.write(note.path, _unstamped(note).content)
    return list(places.values())


def stamp_line(note: Document) -> int | None:
    header = enumerate(note.lines[: note.body_start])
    return next((number for number, line in header if _STAMP.match(line)), None)


def _stamped(note: Document, today: dt.date) -> Document:
    if stamp_line(note) is not None:
        return note
    if note.body_start:
        return note.spliced(note.body_start - 1, note.body_start - 1, [f"archived: {today}"])
    return note.spliced(0, 0, ["---", f"archived: {today}", "---"])


def _unstamped(note: Document) -> Document:
    if (line := stamp_line(note)) is None:
        return note
    is_all_of_the_header = note.body_start == 3
    return note.spliced(0, 3, []) if is_all_of_the_header else note.spliced(line, line + 1, [])
