"""Which of many things are worth comparing, without trying each against each."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations

_MOST_NEIGHBOURS = 12  # for each word, or set of words


def likely_pairs(
    things: Sequence[Collection[str]], *, share: int, of_rarest: int
) -> Iterator[tuple[int, int]]:
    """The positions, earlier first, of two that share so many of their rarest words."""
    counts = Counter(chain.from_iterable(things))
    shared = sorted((count, word) for word, count in counts.items() if count > 1)
    ranks = {word: rank for rank, (_, word) in enumerate(shared)}
    holders: dict[tuple[int, ...], tuple[int, ...]] = {}
    for later, words in enumerate(things):
        rarest = sorted([ranks[word] for word in words if word in ranks])[:of_rarest]
        earlier: set[int] = set()
        for key in combinations(rarest, share):
            known = holders.get(key, ())
            earlier.update(known)
            holders[key] = (*known[1 - _MOST_NEIGHBOURS :], later)
        yield from ((one, later) for one in sorted(earlier))
