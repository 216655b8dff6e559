"""Text and JSON as platforms carry them, and a long message as parts that they will take."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

Json = dict[str, Any]

MAX_MESSAGE_UNITS = 4096  # on Telegram

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def units(text: str) -> int:
    """The length in UTF-16 units, where most emoji count as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def head(text: str, length: int) -> str:
    """The most whole characters that fit in so many units."""
    return text[:length].encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore")


def well_formed(text: str) -> str:
    """Replace lone surrogates and NULs, which UTF-8 and SQLite cannot carry, unit for unit."""
    return _UNSTORABLE.sub("\ufffd", text)


def object_at(parent: object, *fields: str) -> Json:
    """The object under these fields, or an empty one. A message holds what its sender liked."""
    for field in fields:
        parent = parent.get(field) if isinstance(parent, dict) else None
    return parent if isinstance(parent, dict) else {}


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    match value:
        case str():
            return change(value)
        case list():
            return [map_strings(item, change) for item in value]
        case dict():
            return {change(field): map_strings(item, change) for field, item in value.items()}
    return value


@dataclass(frozen=True)
class Part:
    plain: str
    bold: int = 0  # how many of its first characters belong to the title

    @property
    def html(self) -> str:
        title = escape(self.plain[: self.bold], quote=False)
        text = escape(self.plain[self.bold :], quote=False)
        return f"<b>{title}</b>{text}" if title else text


def split(plain: str, title_length: int = 0, limit: int = MAX_MESSAGE_UNITS) -> list[Part]:
    """The same text always gives the same parts, so an interrupted send can resume by count."""
    plain = well_formed(plain)
    parts = []
    start = 0
    while start < len(plain):
        piece = head(plain[start : start + limit], limit)
        if start + len(piece) < len(plain):
            piece = _up_to_last_break(piece)
        if piece.strip():  # Telegram refuses a blank message
            parts.append(Part(piece.rstrip(), bold=max(0, title_length - start)))
        start += len(piece)
    return parts


def _up_to_last_break(piece: str) -> str:
    for separator in ("\n", " "):
        # Only in the second half, or a title above one long paragraph would be sent alone.
        position = piece.rfind(separator, len(piece) // 2)
        if position >= 0:
            return piece[: position + 1]
    return piece
