"""A meeting's note: who was there, what was said, and pointers to what came of it."""

import datetime as dt

from memory.notes import subjects
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.entry import Entry
from memory.vault.text import escape_line, slug

NOTES, ACTIONS, OUTCOMES = "Notes", "Action items", "Filed elsewhere"


def start_meeting(vault: Editor, title: str, day: dt.date) -> Entry:
    """Its first entry, by which it is linked to. More notes on the same meeting join it."""
    name = ".".join(filter(None, (subjects.MEETING, f"{day:%Y.%m.%d}", slug(title))))
    path = f"{layout.MEETINGS}/{name}.md"
    vault.start(path, subjects.opening(title, day, type="meeting"))
    note = vault.read(path)
    known = [entry for entry in note.entries[:1] if entry.text == title] if note else []
    return known[0] if known else vault.add(path, f"{day} {escape_line(title)}")
