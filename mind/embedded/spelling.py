"""Slips of the thumb in the few words on which a command turns."""

import re
from collections.abc import Iterator
from functools import cache

from mind.embedded.words import entries, is_in

_WORD = re.compile(r"(?<!\S)[a-zA-Z][a-z]{3,9}(?!\S)")
_SHORTEST_TO_LOSE_A_LETTER = 6  # shorter words that lose one are other words: "sow", "red"


def respelt(text: str) -> str:
    """ "Delte the remnider" is "delete the reminder". A verb is mended only where it opens."""

    def mend(word: re.Match[str]) -> str:
        meant = _slips("command_noun").get(word[0])
        if not word.start():
            meant = meant or _slips("command_verb").get(word[0].lower())
        return meant or word[0]

    return _WORD.sub(mend, text)


@cache
def _slips(name: str) -> dict[str, str]:
    return {
        slip: word
        for word in entries(name)
        for slip in _slips_of(word)
        if not (is_in(name, slip) or is_in("no_slip", slip))
    }


def _slips_of(word: str) -> Iterator[str]:
    """A letter swapped with the next, doubled or lost. Changing one too often makes a real word."""
    for place in range(1, len(word)):
        before, letter, after = word[:place], word[place], word[place + 1 :]
        yield before + after[:1] + letter + after[1:]
        yield before + letter * 2 + after
        if len(word) >= _SHORTEST_TO_LOSE_A_LETTER:
            yield before + after
