"""The `Name: value` lines that set something, in HEARTBEAT.md and USER.md."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from memory.vault.markdown.document import Document, field_name
from memory.vault.markdown.entry import Entry

_REMARK = re.compile(r"<!--|%%|\s#\s")
_DECORATION = "*_`\"'“”‘’. "
_NAME_AND_VALUE = re.compile(r"([^:=\d]{1,40}?)(?:[:=]|\s[-–—]\s|\s(?=\d))[\s*_]*[^\s*_]")
_ALIKE = 0.85


def settings_in(note: Document, name: str) -> list[tuple[Entry, str]]:
    """Each value without the quotes, emphasis, full stop or comment around it."""
    values = ((e, _REMARK.split(value)[0].strip(_DECORATION)) for e, value in note.fields(name))
    return [(entry, value) for entry, value in values if value]


def near_misses(note: Document, names: Sequence[str]) -> list[Entry]:
    """Lines that seem meant to set one of these, and do not: misspelt, or in the header."""
    known = [field_name(name) for name in names]
    passed = note.hidden_lines | {entry.line for entry, _ in note.fields(*names)}
    lines = (*enumerate(note.lines[: note.body_start]), *note.prose())
    return [
        entry
        for entry in (Entry(note.path, line, at) for at, line in lines if at not in passed)
        if not entry.markdown.startswith("#") and (found := _NAME_AND_VALUE.match(entry.body))
        if get_close_matches(field_name(found[1]), known, 1, _ALIKE)
    ]
