"""What is usual in the owner's messages to one person."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from memory.style.measures.corpus import Piece
from memory.style.measures.register import register_of
from memory.style.names import read_name

# Quick replies go without a greeting or sign-off, even from someone who otherwise uses one.
_LEAST_SHARE = 0.35
_ENOUGH_FOR_NONE = 3
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Correspondent:
    name: str
    email: str
    pieces: Sequence[Piece]
    register: str
    language: str
    greeting: str | None  # "" if none is used, and None if there is too little to tell
    sign_off: str | None


def correspondent(pieces: Sequence[Piece]) -> Correspondent:
    written = read_name(commonest([piece.recipient.name for piece in pieces]))
    # These would be read as the structure of a line, or as a link.
    name = re.sub(r"[|()\[\]:@]", " ", f"{written.title} {written.full}")[:_LONGEST_NAME]
    language = commonest([piece.language for piece in pieces], least=0.2)
    alike = [piece for piece in pieces if piece.language in (language, "")] or pieces
    return Correspondent(
        name=" ".join(name.split()),
        email=pieces[0].recipient.email,
        pieces=pieces,
        register=register_of(pieces),
        language=language,
        greeting=_usual([piece.greeting for piece in alike if not piece.to_several]),
        sign_off=_usual([piece.sign_off for piece in alike]),
    )


def commonest(values: Sequence[str], least: float = 0) -> str:
    """Of those that are not empty, if they make up the `least` share. The first wins a tie."""
    counts = Counter(filter(None, values))
    return counts.most_common(1)[0][0] if counts and counts.total() >= least * len(values) else ""


def _usual(phrases: Sequence[str]) -> str | None:
    return commonest(phrases, _LEAST_SHARE) or ("" if len(phrases) >= _ENOUGH_FOR_NONE else None)
