"""Files that the owner sent, kept as they are under user/files/."""

import datetime as dt
import filecmp
from itertools import count
from pathlib import Path

from memory.notes.destinations import file_loose
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import slug
from memory.writer.history import MAX_COMMITTED_BYTES

_LARGE = f"{layout.FILES}/large"


def keep_file(
    vault: Editor, source: Path, name: str, today: dt.date, *, is_private: bool = False
) -> str:
    """The sender's name for it only suggests ours, and never replaces another file."""
    stem, dot, extension = name.rpartition(".")
    if not (dot and extension.isascii() and extension.isalnum() and len(extension) <= 8):
        stem, extension = name, "bin"
    base = f"{_folder_for(vault, source, is_private=is_private)}/{today}-{slug(stem) or 'file'}"
    paths = (f"{base}{f'-{n}' if n > 1 else ''}.{extension.lower()}" for n in count(1))
    path = next(path for path in paths if _has_room(vault, path, source))
    vault.keep_file(path, source)
    return path


def note_files(vault: Editor, markdown: str, today: dt.date) -> Entry:
    """Always a new entry: two that both read "Photo" link to different files."""
    entry = file_loose(vault, markdown, today)
    return entry if entry in vault.added else vault.add(entry.path, f"{today} {markdown}")


def _folder_for(vault: Editor, source: Path, *, is_private: bool) -> str:
    if not is_private and source.stat().st_size <= MAX_COMMITTED_BYTES:
        return layout.FILES
    folder = layout.PRIVATE_FILES if is_private else _LARGE
    # It ignores itself too, so the owner's own git commands see nothing of this folder.
    vault.start(f"{folder}/.gitignore", "*", permanent=True)
    return folder


def _has_room(vault: Editor, path: str, source: Path) -> bool:
    """The same file comes again with each edit of its caption, and is kept once."""
    if any(copy.path == path for copy in vault.copies):
        return False
    file = vault.root / path
    return not file.exists() or filecmp.cmp(file, source, shallow=False)
