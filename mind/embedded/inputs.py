"""A message and its context as the numbers that the tagger reads, in training and in use."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mind.embedded.marks import NAMED, SORTS, STATES, Context
from mind.secrets.placeholders import PLACEHOLDER
from mind.text.words import share_a_word, terms

Pieces = Callable[[str], Sequence[int]]  # a word's rows in the encoder's table

WORD = re.compile(rf"{PLACEHOLDER.pattern}|[^\W_]+|[-=*~.]{{8,}}|[^\s\ufe0f]")
FEATURES = {
    name: column
    for column, name in enumerate(
        (
            *("title", "upper", "glued", "line", "inner", "shared", "stored", "shown"),
            *("close", "closest"),
            *(f"after {state}" for state in STATES),
            *(f"a {sort}" for sort in SORTS),
            *(f"known {name}" for name in NAMED),
        )
    )
}
CLUES = 10
LONGEST = 256  # pieces of a message

_OPENING, _JOINT = 101, 102
_LONGEST_WORD = 4  # pieces: the rest of an address or a link says nothing
_LONGEST_STORED = 10


@dataclass(frozen=True)
class Inputs:
    ids: list[int]
    features: NDArray[np.float32]
    words: list[tuple[int, int]]  # where each stands in the message
    firsts: list[int]  # each word's first piece
    stored: list[tuple[int, int]]  # the pieces of each stored thing


def inputs_of(text: str, context: Context, pieces: Pieces, closeness: Sequence[float]) -> Inputs:
    """`closeness` is the encoder's, between the message and each stored thing."""
    everywhere = [f"after {context.state}"] * bool(context.state)
    ids, features = [_OPENING], [everywhere]
    words, firsts, stored = list[tuple[int, int]](), list[int](), list[tuple[int, int]]()
    known = [
        (f"known {field}", found)
        for field, name in context.names
        for found in re.finditer(rf"(?i)\b{re.escape(name)}\b", text)
    ]

    def add(word: str, own: list[str], others: str) -> None:
        shared = ["shared"] * bool(others and share_a_word(word, others))
        for place, piece in enumerate(pieces(_spelt_out(word))[:_LONGEST_WORD] or [_JOINT]):
            ids.append(piece)
            features.append([*own, *shared, *["inner"] * bool(place)])

    titles = " ".join(one.text for one in context.stored)
    for found in WORD.finditer(text):
        if len(ids) >= LONGEST:
            break
        word, gap = found[0], text[words[-1][1] : found.start()] if words else " "
        looks = {"title": word.istitle(), "upper": word[1:].isupper(), "line": "\n" in gap}
        own = [name for name, holds in (looks | {"glued": not gap}).items() if holds]
        own += (name for name, at in known if at.start() <= found.start() < at.end())
        words.append(found.span())
        firsts.append(len(ids))
        add(word, everywhere + own, titles)
    for one in context.stored:
        own, start = ["stored", f"a {one.sort}", *["shown"] * one.is_shown], len(ids)
        ids.append(_JOINT)
        features.append(own)
        for word in WORD.findall(one.text):
            if len(ids) - start <= _LONGEST_STORED:
                add(word, own, text)
        stored.append((start, len(ids)))
    ids.append(_JOINT)
    matrix = np.zeros((len(ids), len(FEATURES)), dtype=np.float32)
    for row, names in enumerate(features):
        for name in names:
            matrix[row, FEATURES[name]] = 1
    for (start, end), close in zip(stored, closeness, strict=True):
        matrix[start:end, FEATURES["close"]] = 3 * close
        matrix[start:end, FEATURES["closest"]] = close == max(closeness)
    matrix[firsts, FEATURES["close"]] = 2 * max(closeness, default=0)
    return Inputs(ids, matrix, words, firsts, stored)


def clues(said: str, context: Context, closeness: Sequence[Sequence[float]]) -> NDArray[np.float32]:
    """For each stored thing, CLUES signs that one thing's words mean it and not another.

    `closeness` has a row for all that was said, and then one for each name in it.
    """
    shared = [terms(said) & terms(one.text) for one in context.stored]
    rows = []
    for place, (one, own) in enumerate(zip(context.stored, shared, strict=True)):
        others = [*shared[:place], *shared[place + 1 :]]
        whole, *names = (
            (4 * row[place], 4 * min(row[place] - max((*row[:place], *row[place + 1 :], 0.2)), 0))
            for row in closeness
        )
        rows.append(
            (
                *(1, one.is_shown, bool(own), len(own) / (len(terms(one.text)) or 1)),
                *(bool(own.difference(*others)), any(own < other for other in others)),
                *whole,
                *max(names, key=sum, default=whole),
            )
        )
    return np.array(rows, dtype=np.float32).reshape(-1, CLUES)


def _spelt_out(word: str) -> str:
    """The encoder knows no emoji, but it knows the words of their names."""
    if PLACEHOLDER.fullmatch(word):
        return "4821"
    if len(word) == 1 and unicodedata.category(word) in ("So", "Cs"):
        return unicodedata.name(word, "sign")
    return word
