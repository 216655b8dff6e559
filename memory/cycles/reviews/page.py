"""A review in the owner's journal. It is on their desk, so a second run only ever adds to it."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from memory.cycles.context import INFERRED
from memory.notes.links import label_for
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line, link, link_to_file

IN_SHORT = "In short"


def write_page(vault: Editor, path: str, title: str, parts: Mapping[str, Iterable[str]]) -> None:
    vault.start(path, f"# {title}")
    known = {
        (note.section_of(entry.line), entry.body)
        for note in vault.documents([path])
        for entry in note.entries
    }
    for heading, lines in parts.items():
        for line in dict.fromkeys(lines) if path not in vault.spared else ():
            if (heading, line) not in known:
                vault.add(path, line, section=heading)


def prose_in(vault: Vault, path: str) -> str | None:
    notes = vault.documents([path])
    entries = (e for note in notes for e in note.entries if note.section_of(e.line) == IN_SHORT)
    return next((entry.text.removesuffix(INFERRED).strip() for entry in entries), None)


def prose_line(words: str | None) -> list[str]:
    return [f"{escape_line(words)} {INFERRED}"] if words else []


def line_for(entry: Entry) -> str:
    if entry.id is None:
        return escape_line(label_for(entry))
    return link(f"{_target(entry.path)}#^{entry.id}", label_for(entry))


def line_for_note(note: Document) -> str:
    return link_to_file(f"{_target(note.path)}.md", note.title[:80])


def _target(path: str) -> str:
    """What may be archived is linked by its name, so that this line never has to change."""
    may_move = layout.within(path, layout.BRAIN) and not layout.within(path, layout.DECISIONS)
    is_plain = not re.search(r"[\[\]|#^]", path)
    return PurePosixPath(path).stem if may_move and is_plain else path.removesuffix(".md")
