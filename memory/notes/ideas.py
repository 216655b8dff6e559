"""Ideas: one-liners share a scratchpad, and a fuller one has a note with a status."""

import datetime as dt

from memory.notes import subjects
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape, slug

_ONE_LINER_WORDS = 24
_TITLE_WORDS = 6
_GOES_ON = ("where", "that", "which", "so", "because", "with", "but", "-")


def file_idea(vault: Editor, text: str, title: str | None, today: dt.date) -> Entry:
    body = f"{today} {escape(text)}"
    if path := subjects.note_about(f"{title or ''} {text}", subjects.named(vault, subjects.IDEA)):
        if subjects.status_of(vault, path) == "seed":
            subjects.set_status(vault, path, "developing")
        return vault.add_once(path, body)
    if len(text.split()) > _ONE_LINER_WORDS or "\n" in text:
        return vault.add_once(_start(vault, title or text, today), body)
    vault.start(layout.SCRATCHPAD, "# Ideas")
    return vault.add_once(layout.SCRATCHPAD, body)


def promote(vault: Editor, entry: Entry, today: dt.date) -> Entry:
    """Give a scratchpad line a note of its own, which can then carry a status."""
    if entry.path != layout.SCRATCHPAD:
        return entry
    vault.remove(entry)
    vault.discard_if_bare(entry.path)
    with vault.moving(entry):
        return vault.add(_start(vault, entry.text, today), entry.body)


def _start(vault: Editor, about: str, today: dt.date) -> str:
    words = about.split()[:_TITLE_WORDS]
    # "A tool library where every house…" is about a tool library.
    ends = (n for n in range(2, len(words)) if words[n] in _GOES_ON or words[n - 1][-1] in ",;:.")
    title = " ".join(words[: next(ends, None)])[:80].rstrip(",;:.")
    path = f"{layout.IDEAS}/{subjects.IDEA}.{slug(title) or today}.md"
    vault.start(path, subjects.opening(title, today, type="idea", status="seed"))
    return path
