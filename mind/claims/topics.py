"""Whether two sentences are about the same thing, and whether they say the same of it."""

import re
from collections.abc import Container
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mind.claims import cues
from mind.claims.values import without_figures
from mind.claims.vocabulary import (
    POSSESSIVE,
    TOKEN,
    Terms,
    common_terms,
    is_someone,
    subject_term,
    term_of,
)

SURE, POSSIBLE = 1.65, 0.75  # scores of `closeness`

_LIGHT_WEIGHT, _AROUND_WEIGHT = 0.4, 0.7
_OF = re.compile(r"\b(\w+) of the (\w+)")
_NUMBER = re.compile(r"[\w.+-]{1,64}@[\w.-]+\w|\d+(?:[.,:]\d+)*")
_DIRECTION = re.compile(r"(?i)\b(?:off|out|from|up)\b")
_SHORTEST_FOR_A_SLIP = 6


@dataclass(frozen=True)
class Topic:
    """What a sentence is about."""

    words: Terms = frozenset()
    names: Terms = frozenset()  # those of the words that were written with a capital
    people: Terms = frozenset()
    owners: Terms = frozenset()  # "Ana's visa"
    pairs: frozenset[tuple[str, str]] = frozenset()  # words side by side: "parking permit"
    around: Terms = frozenset()  # from its note's title, its heading and the rest of its line

    @property
    def every(self) -> Terms:
        return self.words | self.around

    def weight(self, words: Terms) -> float:
        """Common words and people's names count for less than others."""
        light = words & (common_terms() | self.people)
        return _LIGHT_WEIGHT * len(light) + len(words - light)

    def share_in(self, other: Terms) -> float:
        return self.weight(self.words & other) / self.weight(self.words) if self.words else 0


def topic_of(text: str, around: Terms, known: Container[str]) -> Topic:
    """`known` has the names of the people who have a note, in lower case."""
    tokens = [(token, subject_term(token)) for token in TOKEN.findall(without_figures(text))]
    words = [(token, term) for token, term in tokens if term]
    people = {
        term
        for token, term in words
        if is_someone(token) or POSSESSIVE.sub("", token).lower() in known
    }
    side_by_side = pairwise(term for _, term in tokens)
    turned = ((subject_term(kind), subject_term(head)) for head, kind in _OF.findall(text))
    return Topic(
        words=frozenset(term for _, term in words),
        names=frozenset(term for token, term in tokens[1:] if term and token.istitle()),
        people=frozenset(people),
        owners=frozenset(people & {term for token, term in words if POSSESSIVE.search(token)}),
        pairs=frozenset(p for p in (*side_by_side, *turned) if all(p) and p[0] not in people),
        around=around,
    )


def closeness(old: Topic, new: Topic) -> float:
    """From `SURE` up, words alone show that they are about one thing."""
    if not old.words & new.every or _are_different_kinds(old, new):
        return 0
    shared = old.words & new.words
    nearby = ((old.every & new.every) - shared) - (old.people & new.around - new.words)
    both = Topic(people=old.people | new.people)
    score = both.weight(shared) + min(1, _AROUND_WEIGHT * both.weight(nearby))
    covered = (old.share_in(new.every), new.share_in(old.every))
    if (old.words & new.every) - both.people and score >= POSSIBLE:
        score += 0.7 * (max(covered) > 0.7) + 0.7 * (min(covered) >= 0.45)
    elif shared and covered[1] == 1:
        score += 0.7 + 0.7 * (covered[0] >= 0.25)  # "Sam finally replied"
    return score


def is_a_narrower_kind(narrow: Topic, wide: Topic) -> bool:
    """The window cleaner is not the cleaner."""
    known = wide.every | narrow.names | common_terms()
    return any(head in wide.words and kind not in known for kind, head in narrow.pairs)


def shares_only_a_qualifier(old: Topic, new: Topic) -> bool:
    """The car is not the car park."""
    shared, known = old.every & new.every, new.every | common_terms()
    return len(shared) == 1 and any(a in shared and b not in known for a, b in old.pairs)


def _are_different_kinds(old: Topic, new: Topic) -> bool:
    """A parking permit is no building permit."""
    before = {head for kind, head in old.pairs if kind not in new.every}
    now = {head for kind, head in new.pairs if kind not in old.every}
    return bool(before & now - {head for _, head in old.pairs & new.pairs})


class Wording(NamedTuple):
    """All that a sentence says."""

    order: tuple[str, ...]
    terms: Terms
    numbers: tuple[str, ...]

    @property
    def size(self) -> int:
        return len(self.terms) + len(self.numbers)


@lru_cache(maxsize=4096)
def wording_of(text: str) -> Wording:
    order = tuple(filter(None, map(term_of, TOKEN.findall(_NUMBER.sub(" ", text)))))
    numbers = (one.lower().replace(",", "").removesuffix(":00") for one in _NUMBER.findall(text))
    return Wording(order, frozenset(order), tuple(numbers))


def say_the_same(one: str, other: str, understood: Terms = frozenset()) -> bool:
    """But for a slip, a word in four, and `understood` terms, such as the name of their note."""
    first, second = wording_of(one), wording_of(other)
    shared = (first.terms & second.terms) - understood
    mine, theirs = (wording.terms - shared - understood for wording in (first, second))
    if mine and theirs:
        is_alike = len(mine) == len(theirs) == 1 and is_a_slip(*mine, *theirs)
    else:
        is_alike = 3 * len(mine | theirs) <= len(shared) + len(first.numbers)
    if not (shared and is_alike) or first.numbers != second.numbers:
        return False
    topics = (topic_of(text, frozenset(), ()) for text in (one, other))
    is_of_another = any((mine | theirs) & (topic.names | topic.people) for topic in topics)
    return not (is_of_another or _are_swapped(first, second)) and _signs(one) == _signs(other)


def is_a_slip(one: str, other: str) -> bool:
    """The same but for a letter that is missing, wrong or out of place."""
    if min(len(one), len(other)) < _SHORTEST_FOR_A_SLIP or abs(len(one) - len(other)) > 1:
        return one == other
    kept = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return kept >= max(len(one), len(other)) - 1


def _are_swapped(one: Wording, other: Wording) -> bool:
    """As in "Sam owes Priya" and "Priya owes Sam"."""
    moved = sum(a != b for a, b in zip(one.order, other.order, strict=False))
    return one.terms == other.terms and len(one.order) > 2 and moved == 2


def _signs(text: str) -> tuple[object, ...]:
    """The small words that turn a fact into another: not, off, hope, pending, stopped."""
    signs = (cues.DENIES, cues.UNSURE, cues.OPEN, cues.ENDS)
    return set(_DIRECTION.findall(text.lower())), *(bool(sign.search(text)) for sign in signs)
