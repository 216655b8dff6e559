"""Cutting text down to a number of tokens, with no tokenizer to ask."""

import math
import re
from collections.abc import Iterable

_PIECE = re.compile(r"[A-Z]?[a-z]{1,3}| ?[^ a-z]| (?= )")
_UNPRONOUNCEABLE = re.compile(r"[b-df-hj-np-tv-xz]{3,}", re.IGNORECASE)  # a code, a key, a hash
_PER_BYTE = 0.85  # beyond ASCII, where older tokenizers need most of a token for each byte
_PER_LINE = 2  # the quotes and the comma around it
_LONGEST_TOKEN = 5  # in characters, as counted here
_WORTH_KEEPING = 12  # tokens: any less of a line says nothing


def estimate_tokens(text: str) -> int:
    """Errs high: nearly double for English, and only a little for Polish or Korean."""
    return math.ceil(sum(map(_cost, _PIECE.findall(text))))


def clipped(text: str, tokens: int) -> str:
    spent = 0.0
    head = text[: tokens * _LONGEST_TOKEN]
    for piece in _PIECE.finditer(head):
        spent += _cost(piece[0])
        if spent > tokens:
            return text[: piece.start()].rstrip() + "…"
    return text if head == text else head + "…"


def fitting(lines: Iterable[str], tokens: int, each: int) -> list[str]:
    """The first lines that there is room for, none of them longer than `each`."""
    kept = []
    for line in lines:
        if tokens < _WORTH_KEEPING:
            break
        kept.append(clipped(" ".join(line.split()), min(each, tokens) - _PER_LINE))
        tokens -= estimate_tokens(kept[-1]) + _PER_LINE
    return kept


def _cost(piece: str) -> float:
    if not piece.isascii():
        return _PER_BYTE * len(piece.strip().encode(errors="replace"))
    if _UNPRONOUNCEABLE.fullmatch(piece):
        return len(piece)
    # What JSON has to escape takes more room than it shows.
    if piece.strip() and not piece.isprintable():
        return 4
    return 2 if piece[-1] in '"\\' else 1
