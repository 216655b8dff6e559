"""Whether two texts are about the same thing, and what to call it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from mind.encoder import Encoder
from mind.text.phrases import words_of
from mind.text.sentences import sentence
from mind.text.topics import topic_words
from mind.text.words import stem

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_WITH_ONE_WORD, _WITH_MORE = 0.6, 0.45  # how close two texts must be, by the words they share
_LONGEST_PHRASE, _LONGEST_TITLE = 4, 10  # words
_FRAME = re.compile(r"(?i)^(?:i )?(?:learn(?:ed|t)|noticed|reali[sz]ed)(?: that)? ")


@lru_cache(maxsize=16_384)
def topics(text: str) -> frozenset[str]:
    return frozenset(stem(word.lower()) for word in topic_words(text))


class Alike:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vectors: dict[str, NDArray[np.float32]] = {}

    def sameness(self, one: str, other: str) -> float:
        """Zero unless they are about the same thing. Few pairs share a word, so few are encoded."""
        if not (shared := len(topics(one) & topics(other))):
            return 0
        closeness = self.closeness(one, other)
        is_enough = shared > 1 or self._encoder.ready
        bar = _WITH_MORE if shared > 1 else _WITH_ONE_WORD
        return closeness if is_enough and closeness >= bar else 0

    def closeness(self, one: str, other: str) -> float:
        if not self._encoder.ready:
            fewer = min(len(topics(one)), len(topics(other)))
            return len(topics(one) & topics(other)) / (fewer or 1)
        for text in {one, other} - self._vectors.keys():
            self._vectors[text] = self._encoder.encode([text])[0]
        return float(self._vectors[one] @ self._vectors[other])


def title_for(texts: Sequence[str]) -> str:
    """A phrase that holds the words which they all use. Failing that, the shortest of them."""
    shared = frozenset.intersection(*map(topics, texts))
    for words in map(words_of, texts) if len(shared) > 1 else ():
        places = [at for at, word in enumerate(words) if topics(word) & shared]
        if places and places[-1] - places[0] < min(len(shared) + 1, _LONGEST_PHRASE):
            return sentence(" ".join(words[places[0] : places[-1] + 1]))
    clause = re.split(r"[.;:(] | - |, (?:so|but|because) ", min(texts, key=len))[0]
    return sentence(" ".join(_FRAME.sub("", clause).split()[:_LONGEST_TITLE]))
