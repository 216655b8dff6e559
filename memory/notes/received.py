"""Files that the owner sent, kept as they are under user/files/."""

import datetime as dt
from itertools import count
from pathlib import Path

from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.text import slug


def keep_file(vault: Editor, source: Path, name: str, today: dt.date) -> str:
    """The sender's name for it only suggests ours, and never replaces another file."""
    stem, dot, extension = name.rpartition(".")
    if not (dot and extension.isascii() and extension.isalnum() and len(extension) <= 8):
        stem, extension = name, "bin"
    base = f"{layout.FILES}/{today}-{slug(stem) or 'file'}"
    paths = (f"{base}{f'-{n}' if n > 1 else ''}.{extension.lower()}" for n in count(1))
    path = next(path for path in paths if not (vault.root / path).exists())
    vault.keep_file(path, source)
    return path
