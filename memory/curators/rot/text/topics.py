"""What a sentence is about, and whether two are about the same thing."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from mind.claims import vocabulary
from mind.claims.values import without_figures
from mind.text.phrases import is_in
from mind.text.words import terms

_TOKEN = re.compile(r"1:1\b|[^\W_]+(?:['’][^\W_]+)?|[^\w\s*#-]")
_POSSESSIVE = re.compile(r"['’]s$")
_OF = re.compile(r"\b(\w+) of the (\w+)")
_DERIVED = re.compile(r"(?<=\w{5})(?:ion|or|al|ment|anc)$")
_ENDS_IN_Y = re.compile(r"(?i)\w{3}(?:ys?|ies|ied|yed|ying)$")
_PLAIN_WEIGHT, _LIGHT_WEIGHT, _AROUND_WEIGHT = 1.0, 0.4, 0.7
SURE, POSSIBLE = 1.65, 0.75

Terms = frozenset[str]
Names = Mapping[str, int]  # of those who have a note, and how many bear each


@dataclass(frozen=True)
class Topic:
    words: Terms = frozenset()
    names: Terms = frozenset()  # those of the words that were written with a capital
    initials: Terms = frozenset()  # "CQC", which may as well be a thing as a name
    people: Terms = frozenset()
    owners: Terms = frozenset()  # "Ana's visa"
    relatives: Terms = frozenset()  # "Ana's friend"
    pairs: frozenset[tuple[str, str]] = frozenset()  # words side by side: "parking permit"
    around: Terms = frozenset()  # from its note's title, its heading and the rest of its line

    @property
    def every(self) -> Terms:
        return self.words | self.around

    def weight(self, words: Terms) -> float:
        light = words & (_terms(vocabulary.COMMON) | self.people)
        return _LIGHT_WEIGHT * len(light) + _PLAIN_WEIGHT * len(words - light)

    def share_in(self, other: Terms) -> float:
        return self.weight(self.words & other) / self.weight(self.words) if self.words else 0


@lru_cache(maxsize=65_536)
def term_of(word: str) -> str:
    """Empty for a word that says nothing of the subject."""
    word = _POSSESSIVE.sub("", word)
    if re.sub("['’]", "", word.lower()) in _empty() or len(word) < 2:
        return ""
    term = _root(word)
    return _alike().get(term, term)


def _root(word: str) -> str:
    """The same for inspector and inspection, and for renewal and renewed."""
    root = _DERIVED.sub("", min(terms(word), default=""))
    # Without it Carys would be a car, and Billy a bill.
    return f"{root}y" if len(root) == 3 and _ENDS_IN_Y.search(word) else root


def terms_in(text: str) -> Terms:
    return frozenset(filter(None, map(term_of, _TOKEN.findall(text))))


def is_someone(word: str, known: Names) -> bool:
    word = _POSSESSIVE.sub("", word).lower()
    return word in known or is_in("first_name", word) or is_in("relation", word)


def is_a_relative(word: str) -> bool:
    return is_in("relation", word) or word.lower() in vocabulary.COMPANY.split()


def topic_of(text: str, around: Terms, known: Names) -> Topic:
    tokens = [(token, term_of(token)) for token in _TOKEN.findall(without_figures(text))]
    turned = {(term_of(kind), term_of(head)) for head, kind in _OF.findall(text)}
    words = [(token, term) for token, term in tokens if term]
    people = frozenset(term for token, term in words if is_someone(token, known))
    return Topic(
        words=frozenset(term for _, term in words),
        names=frozenset(
            term
            for (before, _), (token, term) in pairwise(tokens)
            if term and token[0].isupper() and not token.isupper() and before not in ".:"
        ),
        initials=frozenset(term for token, term in words if token.isupper() and token[2:]),
        people=people,
        owners=people & {term for token, term in words if _POSSESSIVE.search(token)},
        relatives=frozenset(
            term
            for (before, _), (token, term) in pairwise(tokens)
            if _POSSESSIVE.search(before) and is_a_relative(token)
        ),
        pairs=frozenset(
            (first, second)
            for (_, first), (_, second) in pairwise(tokens)
            if first and second and first not in people
        )
        | {pair for pair in turned if all(pair)},
        around=around,
    )


def closeness(old: Topic, new: Topic) -> float:
    """From `SURE` up, words alone show that they are about one thing."""
    shared = old.words & new.words
    nearby = ((old.every & new.every) - shared) - (old.people & new.around - new.words)
    if not old.words & new.every:
        return 0
    light = Topic(people=old.people | new.people)
    score = light.weight(shared) + min(1, _AROUND_WEIGHT * light.weight(nearby))
    has_a_thing = bool((old.words & new.every) - light.people)
    covered = (old.share_in(new.every), new.share_in(old.every))
    if has_a_thing and score >= POSSIBLE:
        score += 0.7 * (max(covered) > 0.7) + 0.7 * (min(covered) >= 0.45)
    elif shared and covered[1] == 1:
        score += 0.7 + 0.7 * (covered[0] >= 0.25)  # "Sam finally replied"
    # The encoder cannot tell one kind of a thing from another, so a clash leaves it no say.
    agreed = score * _agreement(old, new)
    return agreed if agreed == score or agreed >= SURE else min(agreed, POSSIBLE / 2)


def share_a_thing(old: Topic, new: Topic) -> bool:
    """Much is said of one person, so a name alone does not make it one matter."""
    return bool((old.words & new.every | new.words & old.every) - old.people - new.people)


def shares_only_a_qualifier(old: Topic, new: Topic) -> bool:
    """The car is not the car park."""
    shared, known = old.every & new.every, new.every | _terms(vocabulary.COMMON)
    is_a_qualifier = any(kind in shared and head not in known for kind, head in old.pairs)
    return len(shared) == 1 and is_a_qualifier and not shared & (old.names | old.initials)


def is_another_kind(old: Topic, new: Topic) -> bool:
    """The window cleaner is not the cleaner."""
    known = old.every | new.names | _terms(vocabulary.COMMON)
    agreed = {head for _, head in old.pairs & new.pairs}
    return any(head in old.words - agreed and kind not in known for kind, head in new.pairs)


def is_only_a_part(whole: Topic, part: Topic) -> bool:
    """The van's seats are not the van."""
    known = whole.every | _terms(vocabulary.COMMON)
    heads = {head for kind, head in part.pairs if kind in whole.words}
    return bool(heads - known)


def are_of_others(old: Topic, new: Topic) -> bool:
    """Whether they name different people, firms or places."""
    named_before, named_now = old.names | old.people, new.names | new.people
    if (
        new.owners - old.every
        or new.relatives - old.every
        or (old.owners - new.every and new.people - old.every)
    ):
        return True
    in_common = named_before & new.every or named_now & old.every
    return bool(named_before and named_now and not in_common)


def _agreement(old: Topic, new: Topic) -> float:
    """A parking permit is no building permit, and the visa photos are not the visa."""
    shared, common = old.words & new.words, _terms(vocabulary.COMMON)
    kinds_before = {head for kind, head in old.pairs if kind not in new.every}
    kinds_now = {head for kind, head in new.pairs if kind not in old.every}
    agreed = {head for _, head in old.pairs & new.pairs}
    parts_now = {kind for kind, head in new.pairs if head not in old.every | common}
    parts_before = {kind for kind, head in old.pairs if head not in new.every | common}
    if kinds_before & kinds_now - agreed:
        return 0.4
    # A name pins the thing down, whatever is said of it.
    is_pinned = shared & old.initials or (len(shared) > 1 and shared & old.names - old.people)
    are_two_parts = parts_now & parts_before - old.names - old.initials  # tax code, tax refund
    if (is_pinned and not are_two_parts) or not shared & parts_now:
        return 1
    whole = shared - {kind for kind, head in new.pairs if head in shared} - old.people
    return 0.4 if parts_now & parts_before else 0.6 if whole <= parts_now else 1


@cache
def _terms(listed: str) -> Terms:
    return terms_in(listed)


@cache
def _empty() -> Terms:
    return frozenset(vocabulary.EMPTY.split())


@cache
def _alike() -> dict[str, str]:
    rows = [[_root(word) for word in row.split()] for row in vocabulary.ALIKE.splitlines()]
    return {term: row[0] for row in rows for term in row}
