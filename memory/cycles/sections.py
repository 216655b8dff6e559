"""Keeping the bot's own lines under a heading of a note in which the owner writes too."""

from collections.abc import Callable, Sequence

from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import BULLET, Entry


def with_lines(
    note: Document, heading: str, lines: Sequence[str], tag: str, above: str = ""
) -> Document:
    """Replaces the bot's lines, known by ids such as `^now-1`, below the owner's own.

    A missing heading is put `above` another, else at the end.
    """
    note = without(note, lambda entry: (entry.id or "").rpartition("-")[0] == tag)
    if lines and not note.section(heading) and (below := note.section(above)):
        note = note.spliced(below[0], below[0], [f"## {heading}", ""])
    return added(note, heading, [f"- {line} ^{tag}-{n}" for n, line in enumerate(lines, 1)])


def without(note: Document, is_unwanted: Callable[[Entry], bool]) -> Document:
    for entry in reversed([entry for entry in note.entries if is_unwanted(entry)]):
        start, end = entry.line, entry.line + 1
        if start and _is_blank(note, start - 1) and _is_blank(note, end):
            start -= 1
        note = note.spliced(start, end, [])
    return note


def without_empty(note: Document, *headings: str) -> Document:
    for heading in headings:
        start, end = note.chapter(heading)
        if end and all(_is_blank(note, line) for line in range(start + 1, end)):
            is_last = end == len(note.lines) and start and _is_blank(note, start - 1)
            note = note.spliced(start - 1 if is_last else start, end, [])
    return note


def added(note: Document, heading: str, lines: Sequence[str]) -> Document:
    """At the end of a section, which is started if need be. With no heading, at the very end."""
    if not lines:
        return note
    section = note.section(heading) if heading else (0, len(note.lines))
    end = section[1] if section else len(note.lines)
    while end and _is_blank(note, end - 1):
        end -= 1
    if section is None:
        return note.spliced(end, end, ["", f"## {heading}", "", *lines])
    gap = [] if not end or BULLET.match(note.lines[end - 1]) else [""]
    return note.spliced(end, end, [*gap, *lines])


def _is_blank(note: Document, line: int) -> bool:
    return line >= len(note.lines) or not note.lines[line].strip()
