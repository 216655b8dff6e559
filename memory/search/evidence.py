"""Telling the lines that answer a question from those that only come near it.

Nearness alone cannot: "Sam's shoe size" is near everything about Sam. So a line is given as sure
only if it accounts for each telling word, by that word, by another way to say it, or by meaning.
The others follow in order of rank, marked as near or far.
"""

from dataclasses import replace
from difflib import get_close_matches
from itertools import pairwise

import numpy as np

from memory.notes.subjects import PERSON
from memory.search import question
from memory.search.passages import Hit, Trait
from memory.search.question import telling_terms
from memory.search.ranking import ANOTHER_YEAR, Ranking
from memory.search.store import Mask, Positions
from memory.search.vectors import Vectors
from memory.vault import layout
from memory.vault.markdown.document import name_in
from mind.query import Fit
from mind.text.words import tokens

_CANDIDATES = 60
_WORDS_ENCODED = 48  # for one question, at about 2 ms each
_TERMS_FOR_A_SPARE = 4  # a long question may have one word in so many unaccounted for
# What `_closeness` must reach, according to what else speaks for a line.
_CLOSE_ENOUGH, _CLOSE, _CLOSER, _VERY_CLOSE, _THE_SAME = 0.66, 0.75, 0.82, 0.96, 1.15
_KINDS = ("decision", "lesson")
_NEAR_BY_A_WORD, _NEAR = 0.25, 0.38  # how alike a line and the question are
_SAME_SORT, _SUPERSEDES = 0.45, 0.6  # how alike two lines are


def evidence(ranking: Ranking, vectors: Vectors | None, most: int) -> list[Hit]:
    return _Candidates(ranking, vectors, most).evidence()[:most]


class _Candidates:
    """The lines that may answer, in order of rank. Each is known by its number."""

    def __init__(self, ranking: Ranking, vectors: Vectors | None, most: int) -> None:
        self._ranking, self._query = ranking, ranking.query
        self._vectors = vectors
        framing = question.framing_in(self._query.text)
        telling = [term for term in self._query.terms if term not in framing]
        self._terms = telling or ([] if self._query.period else telling_terms(self._query.text))
        self._stated = {term: self._stating(term) for term in self._terms}
        self._people = {term for term in self._terms if self._is_a_person(term)}
        self._positions = self._candidates(max(most, _CANDIDATES))
        self._hits = ranking.store.hits(self._positions)
        self._rows = vectors.of_passages(self._positions) if vectors else np.empty(0)
        self._encoded: set[str] = set()

    def evidence(self) -> list[Hit]:
        if not (self._terms or self._query.period or self._query.phrases):
            return []
        gaps = [self._gaps(line) for line in range(len(self._hits))]
        # Lines that are only thought to mean the same would be padding beside ones that say it.
        found = [line for line, lacking in enumerate(gaps) if not lacking]
        found = found or self._by_meaning(gaps)
        found = [line for line in found if not self._is_anothers(self._hits[line])]
        if question.ASKS_AMOUNT.search(self._query.text):
            found = [line for line in found if question.AMOUNT.search(self._hits[line].text)]
        found += [line for line in range(len(gaps)) if self._supersedes(line, found, gaps[line])]
        # An older log does not say what it filed, so its line is known by its day and words.
        facts: dict[object, Hit] = {}
        for hit in (self._hits[line] for line in self._in_order(found)):
            fact = hit.date, frozenset(tokens(hit.text))
            if fact not in facts or facts[fact].speaker:
                facts[fact] = hit
        lines: dict[tuple[str, int], Hit] = {}
        for hit in facts.values():
            lines.setdefault((hit.path, hit.start), hit)
        others = sorted(set(range(len(gaps))) - set(found))
        for line in (line for line in others if not self._is_anothers(self._hits[line])):
            hit = self._hits[line]
            if (hit.date, frozenset(tokens(hit.text))) not in facts:
                lines.setdefault((hit.path, hit.start), replace(hit, fit=self._fit(line)))
        return sorted(lines.values(), key=lambda hit: (hit.fit != "sure", hit.fit == "far"))

    def _fit(self, line: int) -> Fit:
        position, vectors = self._positions[line], self._vectors
        named = {term for term in self._terms if self._stated[term][position]} - question.SLIGHT
        if vectors is None:
            return "near" if 2 * len(named) >= len(self._terms) > 0 else "far"
        asked = vectors.of_question(self._query.text)
        likeness = vectors.likeness(self._rows[line : line + 1], asked)[0]
        return "near" if likeness > (_NEAR_BY_A_WORD if named else _NEAR) else "far"

    def _is_a_person(self, term: str) -> bool:
        paths = (path for path in self._ranking.outline.paths if term in path.lower())
        return term in tokens(" ".join(question.NAME.findall(self._query.text))) or any(
            layout.is_named(path, PERSON) and term in tokens(name_in(path)) for path in paths
        )

    def _stating(self, term: str) -> Mask:
        ranking = self._ranking
        others = [
            ranking.store.holding(word, "text context")
            for word in question.SAID_OTHERWISE.get(term, ())
        ]
        return np.asarray(np.any([ranking.holders[term], ranking.said_by[term], *others], axis=0))

    def _candidates(self, most: int) -> Positions:
        """The best by rank, and the newest of those that have every word."""
        ranking, outline = self._ranking, self._ranking.outline
        allowed = ~outline.having(Trait.NO_EVIDENCE) & ranking.with_phrases
        if self._query.period:
            told_just_after = (ranking.in_period > 0.7) & outline.having(Trait.NAMES_A_TIME)
            allowed &= (ranking.in_period >= ANOTHER_YEAR) | told_just_after | ranking.names_period
        whole = np.flatnonzero(np.all([allowed, *self._stated.values()], axis=0))
        whole = whole[np.argsort(outline.day[whole], kind="stable")]
        ends = whole if question.WANTS_OLDEST.search(self._query.text) else whole[::-1]
        best = ranking.best(self._vectors, allowed, most)[:most]
        return np.concatenate([best, ends[~np.isin(ends, best)][:most]])

    def _gaps(self, line: int) -> list[str]:
        """The question's words that a line does not plainly account for."""
        position, text = self._positions[line], self._hits[line].text
        gaps = [term for term in self._terms if not self._stated[term][position]]
        pairs = [term for term in self._terms if " " in term]
        if 2 * sum(" " in term for term in gaps) < len(pairs):  # many pairs straddle two words
            gaps = [term for term in gaps if " " not in term]
        gaps = [term for term in gaps if not self._implies(text, term)]
        named = set(self._terms) - set(gaps) - question.SLIGHT - self._people
        return [term for term in gaps if not (named and term in question.SLIGHT)]

    def _implies(self, text: str, term: str) -> bool:
        if term in question.SHAPES and question.SHAPES[term].search(text):
            return len(self._terms) > 1 or term != "number"
        if term.startswith("work") and question.ASKS_FORMER_JOB.search(self._query.text):
            return bool(question.FORMER_JOB.search(text))
        if term in question.MOVES_TO and (moved := question.MOVED.search(text)):
            if self._vectors is None:
                return True
            vector = self._vectors.of_question
            home, job = (
                vector(moved[1]) @ vector(place) for place in (question.HOME, question.JOB)
            )
            return question.MOVES_TO[term] == (question.HOME if home > job else question.JOB)
        written = tokens(text)
        asked = tokens(self._query.text)  # "wi-fi" is "wifi", either way round
        joined = ("".join(pair) for pair in pairwise(asked) if term in pair)
        if set(joined) & set(written) or term in map("".join, pairwise(written)):
            return True
        if any(_spelt_out(term, head, written) for word, head in pairwise(asked) if word == term):
            return True
        mistyped = len(term) > 5 and term.isalpha() and not self._stated[term].any()
        return mistyped and bool(get_close_matches(term, written, 1, 0.88))

    def _by_meaning(self, gaps: list[list[str]]) -> list[int]:
        scores = {}
        spare = len(self._terms) // _TERMS_FOR_A_SPARE
        for line in sorted(range(len(gaps)), key=lambda line: len(gaps[line])):
            lacking = [term for term in gaps[line] if not self._stands_beside(line, term)]
            if any(term in self._people or term in question.SHAPES for term in lacking):
                continue
            shortfalls: list[float] = []
            for term in lacking:
                shortfalls.append(self._needed(line, term) - self._closeness(line, term))
                if sum(short > 0 for short in shortfalls) > spare:
                    break
            else:
                scores[line] = -sum(np.clip(short + 0.1, 0, 0.4) for short in shortfalls)
        best = max(scores.values(), default=0)
        return sorted(line for line, score in scores.items() if score > best - 0.08)

    def _stands_beside(self, line: int, term: str) -> bool:
        """In prose, a line that has some of the words can lean on its neighbours for the rest."""
        position, thread = self._positions[line], self._ranking.outline.thread
        around = slice(max(position - 2, 0), position + 2)
        has_some = any(self._ranking.holders[other][position] for other in self._terms)
        return has_some and bool(
            self._stated[term][around][thread[around] == thread[position]].any()
        )

    def _needed(self, line: int, term: str) -> float:
        """How close a line must be to a word that it lacks."""
        has = [other for other in self._terms if self._stated[other][self._positions[line]]]
        if not has:
            return _THE_SAME  # yoga is very close to pilates, and no answer about it
        if any(kind in question.SAID_OTHERWISE.get(other, ()) for other in has for kind in _KINDS):
            return _CLOSE_ENOUGH  # it is a decision, and a decision was asked for
        # To "electricity meter", "gas meter" is a rival, while "the meter" may be the same thing.
        heads = [head for word, head in pairwise(tokens(self._query.text)) if word == term]
        for word, head in pairwise(tokens(self._hits[line].text)):
            if head in heads and head in has:
                return _VERY_CLOSE if telling_terms(word) else _CLOSE_ENOUGH
        if len(set(has) - self._people) > 1:
            return _CLOSE_ENOUGH
        # A name makes any two sentences alike. And a word that the owner uses elsewhere would
        # likely have been used here.
        names = tokens(" ".join(question.CAPITALISED.findall(self._hits[line].text)))
        return _CLOSER if set(has) <= set(names) or self._stated[term].any() else _CLOSE

    def _closeness(self, line: int, term: str) -> float:
        """Of a word to the line's nearest word, helped by how the whole line fits."""
        vectors = self._vectors
        if vectors is None or not (term[0] < "\u0250" or vectors.is_multilingual):
            return 0
        row, asked = self._rows[line : line + 1], vectors.of_question(term.replace(" ", ""))
        to_question = vectors.likeness(row, vectors.of_question(self._query.text))[0]
        fit = float(to_question + vectors.likeness(row, asked)[0]) / 2
        words = [word for word in telling_terms(self._hits[line].text) if not word.isdecimal()]
        words = [word.replace(" ", "") for word in words if word not in self._terms]
        if fit < 0.2 or not words or len(self._encoded.union(words)) > _WORDS_ENCODED:
            return 0
        self._encoded.update(words)
        nearest = vectors.likeness(np.stack([vectors.of_question(word) for word in words]), asked)
        return fit + float(nearest.max())

    def _is_anothers(self, hit: Hit) -> bool:
        """Sam's allergy is no answer to "what am I allergic to"."""
        about = question.ASKS_ABOUT_ME.match(self._query.text) and question.ABOUT_ANOTHER.match(
            hit.text
        )
        if not about or set(tokens(about[1])) & set(self._terms):
            return False
        return layout.is_named(hit.path, PERSON) or hit.path == layout.BIRTHDAYS

    def _supersedes(self, line: int, found: list[int], gaps: list[str]) -> bool:
        """Whether it tells of a change to something found, though in other words."""
        if (
            line in found
            or not question.CHANGE.search(self._hits[line].text)
            or self._vectors is None
        ):
            return False
        if len(gaps) == len(self._terms) or self._people.intersection(gaps):
            return False
        older = (other for other in found if self._recency(other) < self._recency(line))
        return any(self._likeness(line, other) > _SUPERSEDES for other in older)

    def _in_order(self, found: list[int]) -> list[int]:
        """By rank, except that lines which state the same sort of fact go newest first."""
        if question.WANTS_OLDEST.search(self._query.text):
            return sorted(found, key=self._recency)
        if question.WANTS_NEWEST.search(self._query.text) or not self._terms:
            return sorted(found, key=self._recency, reverse=True)
        ordered: list[int] = []
        while found:
            alike = [found[0], *(line for line in found[1:] if self._same_sort(found[0], line))]
            ordered += sorted(alike, key=self._recency, reverse=True)
            found = [line for line in found if line not in alike]
        return ordered

    def _same_sort(self, one: int, other: int) -> bool:
        """A later paragraph does not replace an earlier one, nor does an idea replace a fact."""
        threads = self._ranking.outline.thread[self._positions[[one, other]]]
        one_text = threads[0] == threads[1] and not self._hits[one].speaker
        ideas = [layout.within(self._hits[line].path, layout.IDEAS) for line in (one, other)]
        return not one_text and ideas[0] == ideas[1] and self._likeness(one, other) > _SAME_SORT

    def _likeness(self, one: int, other: int) -> float:
        """Without vectors, two lines that both answer the question are taken to be alike."""
        if self._vectors is None or not self._rows[[one, other]].any(axis=1).all():
            return _SUPERSEDES
        return float(self._vectors.likeness(self._rows[one : one + 1], self._rows[other])[0])

    def _recency(self, line: int) -> tuple[int, int, int]:
        """Larger for newer: by day, then by the order of the messages, then by place."""
        outline, position = self._ranking.outline, int(self._positions[line])
        return int(outline.day[position]), outline.message_of(position), position


def _spelt_out(initials: str, head: str, words: list[str]) -> bool:
    """The "NI number" is the "national insurance number"."""
    runs = (words[:at][-len(initials) :] for at, word in enumerate(words) if word == head)
    return len(initials) > 1 and any("".join(word[0] for word in run) == initials for run in runs)
