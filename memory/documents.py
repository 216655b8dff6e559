"""The text of a document."""

from pathlib import Path

from memory.vault.encoding import read_text

SUFFIXES = (".txt",)


class UnreadableError(Exception):
    """Too large, encrypted or corrupt."""


def text_of(file: Path) -> str:
    """Blocks. A line for each paragraph."""
    return read_text(file.read_bytes())
