"""Tell which of a letter's readers a sentence is meant for."""

import re
from functools import lru_cache

from memory.state.sensed import Attendee, Letter
from mind.text.words import words

_GREETING = re.compile(
    r"(?:hi|hello|hey|dear|thanks|hola|querid[oa]|estimad[oa]|(?:good )?(?:morning|afternoon))"
    r",? ([^\n,:!.]{1,40})",
    re.IGNORECASE,
)
_BY_NAME = re.compile(r"^@?(\w+(?: \w+)?)(?:[,:]| [–—-]) |@(\w+)|, (\w+)\?$")


def singled_out(letter: Letter, sentence: str) -> list[Attendee]:
    """The readers that the sentence calls by name, or else the greeting. Often nobody."""
    readers = letter.to + letter.cc
    if len(readers) < 2:
        return []
    for called in (_called(sentence), _greeted(letter.text)):
        if named := [reader for reader in readers if called & _names(reader.name, reader.email)]:
            return named
    return []


@lru_cache(maxsize=16_384)
def _called(sentence: str) -> frozenset[str]:
    return frozenset(words(" ".join(map("".join, _BY_NAME.findall(sentence)))))


@lru_cache(maxsize=16_384)
def _greeted(text: str) -> frozenset[str]:
    greeting = _GREETING.match(text)
    return frozenset(words(greeting[1])) if greeting else _called(text.replace("\n", " ")[:40])


@lru_cache(maxsize=4_096)
def _names(name: str, email: str) -> frozenset[str]:
    return frozenset(words(name or email.partition("@")[0]))
