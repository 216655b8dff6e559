"""The notes that the owner had before the bot came. A pass changes them only when asked."""

import re
from collections.abc import Iterable

from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault

_OPENING = "# jotkeep found these notes here, and changes one only when asked or if its line goes."
_BY_THE_BOT = re.compile(rb"(?m)^- \d\d:\d\d bot: | \^[a-z0-9]{6}\r?$|kept by jotkeep")


def inherited(vault: Vault) -> frozenset[str]:
    lines = (line for note in vault.documents([layout.INHERITED_FILE]) for line in note.lines)
    return frozenset(line for line in lines if line and line != _OPENING)


def is_recorded(vault: Vault) -> bool:
    return (vault.root / layout.INHERITED_FILE).exists()


def record_inherited(vault: Editor, paths: Iterable[str]) -> None:
    lines = (_OPENING, *sorted(paths))
    vault.write(layout.INHERITED_FILE, "".join(f"{line}\n" for line in lines).encode())


def release_edited(vault: Editor) -> None:
    """Takes the notes that a pass has changed off the list."""
    if (paths := inherited(vault)) & vault.originals.keys():
        record_inherited(vault, paths - vault.originals.keys())


def guess_inherited(vault: Editor) -> None:
    """For a vault without the list: every note with no sign of the bot counts as inherited."""
    vault.summary = "List the notes that were here before"
    notes = vault.documents(vault.paths())
    record_inherited(vault, (note.path for note in notes if not _BY_THE_BOT.search(note.content)))
