"""A message of any length, as parts that a platform will take."""

from dataclasses import dataclass
from html import escape

from bot.channels.text import MAX_MESSAGE_UNITS, head, well_formed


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
