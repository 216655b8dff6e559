"""Which passages fit a query best: a weighted sum of signals.

Keyword signals are worked out for every passage at once, from the full-text index's lists of who
holds each term. Meaning is then weighed for the few hundred best.
"""

import datetime as dt
import re
from functools import cached_property

import numpy as np

from memory.search.hit import Hit
from memory.search.passages import Trait
from memory.search.query import Query, tokens
from memory.search.store import Mask, Positions, Store
from memory.search.vectors import Floats, Vectors

WEIGHTS = {
    "words": 0.98,
    "words around": 2.83,
    "words of the question before": 1.66,
    "words of the file": 1.32,
    "period": 4.18,
    "speaker": 2.41,
    "length": 0.4,
    "question": -0.66,
    "time": 2.09,
    "meaning": 5.0,
}
_BY_KEYWORDS, _BY_MEANING = 200, 150  # how many candidates each puts forward
_YEARS_BACK = 10
_SATURATION = 1.2  # BM25's k1


class Ranking:
    def __init__(self, store: Store, query: Query) -> None:
        self.store = store
        self.query = query
        self.outline = store.outline()
        self.said_by = {term: store.holding(term, "speaker") for term in query.terms}
        self.holders = {term: store.holding(term, "text context") for term in query.terms}

    def best(self, vectors: Vectors | None, allowed: Mask, most: int) -> Positions:
        """Candidates, the best first. Of equals, the newer leads."""
        allowed = allowed & self._with_phrases
        found = np.flatnonzero(allowed & self._touched)
        found = found[np.argsort(-self._keyword_scores[found], kind="stable")]
        found = found[: max(most, _BY_KEYWORDS)]
        if vectors and self.query.terms:
            near = vectors.nearest(self._gist, max(most, _BY_MEANING))
            found = np.union1d(found, near[allowed[near]])
        scores = self._keyword_scores[found]
        if vectors and self.query.terms:
            scores = scores + _weighed(self.meaning_signals(vectors, found))
        return found[np.lexsort((-found, -self.outline.day[found], -scores))]

    def hits(self, vectors: Vectors | None, most: int) -> list[Hit]:
        """The best lines, each once, and an entry rather than the message that it came from."""
        positions = self.best(vectors, np.ones(self.outline.size, np.bool_), 2 * most).tolist()
        filed = self.outline.having(Trait.FILED)
        chosen: dict[tuple[int, int], int] = {}
        for position in positions:
            if len(chosen) == most:
                break
            if filed[position] and (entry := self._entry_for(position)) is not None:
                position = entry
            line = self.outline.file[position], self.outline.places["start"][position]
            chosen.setdefault(line, position)
        return self.store.hits(np.array(list(chosen.values()), np.intp))

    @cached_property
    def in_period(self) -> Floats:
        """1 inside the period, fading over the days after it, when it is still talked about."""
        period = self.query.period
        closeness = np.zeros(self.outline.size)
        if period is None:
            return closeness
        years = range(_YEARS_BACK if period.yearly else 1)
        for days in (self.outline.day, self.outline.places["day_named"]):
            distinct, which = np.unique(days, return_inverse=True)
            for back in years:
                earlier = period.years_earlier(back)
                near = _nearness(distinct.astype(np.intp), earlier.first, earlier.last) * (0.9 if back else 1)
                closeness = np.maximum(closeness, near[which])
        return closeness

    def rarity(self, term: str) -> float:
        """BM25's inverse document frequency."""
        return _rarity(np.count_nonzero(self.holders[term] | self.said_by[term]), self.outline.size)

    def keyword_signals(self) -> dict[str, Floats]:
        outline = self.outline
        length = outline.places["length"].astype(np.float32)
        file_length = np.bincount(outline.file, length).astype(np.float32)
        window_length = self._around(length)
        words, around = np.zeros((2, outline.size), np.float32)
        of_file = np.zeros(len(file_length))
        line_norm, window_norm = _norm(length, 0.3), _norm(window_length, 0.3)
        for term, holders in self.holders.items():
            held, rarity = holders.astype(np.float32), self.rarity(term)
            words += rarity * _saturated(held, line_norm)
            around += rarity * _saturated(self._around(held), window_norm)
            in_file = np.bincount(outline.file, held).astype(np.float32)
            file_rarity = _rarity(np.count_nonzero(in_file), len(in_file))
            of_file += file_rarity * _saturated(in_file, _norm(file_length, 0.75))
        words = _scaled(words)
        question = outline.having(Trait.QUESTION).astype(np.float32)
        flows = self._around(np.ones(outline.size, np.float32)) > 1
        speakers = [said for said in self.said_by.values() if said.any()]
        return {
            "words": words,
            "words around": _scaled(around),
            "words of the question before": self._beside(words * question, -1),
            "words of the file": _scaled(of_file)[outline.file],
            "period": self.in_period,
            "speaker": np.mean(speakers, axis=0) if speakers else np.zeros(outline.size),
            "length": np.log(np.where(flows, length, 20).clip(1, 60)),
            "question": question,
            "time": outline.having(Trait.NAMES_A_TIME) * np.float32(self.query.asks_when),
        }

    def meaning_signals(self, vectors: Vectors, positions: Positions) -> dict[str, Floats]:
        asked = vectors.of_question(self._gist)
        return {"meaning": vectors.likeness(vectors.of_passages(positions), asked)}

    @cached_property
    def _keyword_scores(self) -> Floats:
        return _weighed(self.keyword_signals())

    @cached_property
    def _gist(self) -> str:
        """The query without speakers' names: they say whose line is wanted, not what it says."""
        names = {term for term, said in self.said_by.items() if said.any()}
        kept = [word for word in self.query.text.split() if not names & set(tokens(word))]
        return re.sub(r"\s+", " ", " ".join(kept)) or self.query.text

    @cached_property
    def _touched(self) -> Mask:
        """The passages that the query's words or days have anything to do with."""
        held = np.zeros(self.outline.size, np.float32)
        for term in self.query.terms:
            held += self.holders[term] | self.said_by[term]
        touched: Mask = (self._around(held) > 0) | (self.in_period >= 0.9)
        return touched

    @cached_property
    def _with_phrases(self) -> Mask:
        mask = np.ones(self.outline.size, np.bool_)
        for phrase in self.query.phrases:
            mask &= self.store.holding(" ".join(tokens(phrase)), "text")
        if self.query.phrases:  # the index holds stems, which is not exact enough
            likely = np.flatnonzero(mask)
            mask[likely] = [self.query.fits_phrases(hit.text) for hit in self.store.hits(likely)]
        return mask

    def _entry_for(self, message: int) -> int | None:
        """Its best entry, unless only the message's own wording fits the query."""
        entries = self.outline.entries_of(message)
        if self._touched[message]:
            entries = entries[self._touched[entries] & self._with_phrases[entries]]
        return int(entries[self._keyword_scores[entries].argmax()]) if len(entries) else None

    def _beside(self, values: Floats, step: int) -> Floats:
        """For each passage, the value of the one `step` further on in the same thread."""
        return np.asarray(np.roll(values, -step) * self._has_neighbour[step])

    def _around(self, values: Floats) -> Floats:
        return sum((self._beside(values, step) for step in self._has_neighbour), values)

    @cached_property
    def _has_neighbour(self) -> dict[int, Mask]:
        thread, positions = self.outline.thread, np.arange(self.outline.size)
        padded = np.pad(thread, 2)
        return {step: padded[positions + 2 + step] == thread for step in (-2, -1, 1, 2)}


def _weighed(signals: dict[str, Floats]) -> Floats:
    return np.asarray(sum(WEIGHTS[name] * values for name, values in signals.items()))


def _rarity(holding: int | np.integer, of: int) -> float:
    return float(np.log(1 + (of - holding + 0.5) / (holding + 0.5)))


def _norm(length: Floats, strength: float) -> Floats:
    return np.asarray(_SATURATION * (1 - strength + strength * length / length.mean()))


def _saturated(count: Floats, norm: Floats) -> Floats:
    return count / (count + norm)


def _scaled(values: Floats) -> Floats:
    return np.asarray(values / (values.max() or 1))


def _nearness(days: Positions, first: dt.date, last: dt.date) -> Floats:
    early, late = (first.toordinal() - days).clip(0), (days - last.toordinal()).clip(0)
    return np.asarray(np.exp(-early - late / 7))
