"""Which passages fit a query best: a weighted sum of signals.

Keyword signals are worked out for every passage at once, from the full-text index's lists of who
holds each term. Meaning is then weighed for the few hundred best.
"""

import datetime as dt
from collections.abc import Mapping
from functools import cached_property, reduce

import numpy as np

from memory.search.passages import Hit, Trait
from memory.search.question import Query
from memory.search.store import Mask, Positions, Store
from memory.search.vectors import Floats, Vectors
from mind.text.words import tokens

# Fitted by softmax regression, on questions whose answering lines are known.
WEIGHTS = {
    "words": 0.55,
    "words around": 4.1,
    "words of the question before": 0.35,
    "words of the file": 1.65,
    "written in the period": 5.45,
    "names the period": 1.3,
    "speaker": 2.45,
    "asks": -0.35,
    "tells a time": 0.65,
    "a time, for when": 1.7,
    "a name, for who or where": 1.65,
    "meaning": 3.2,
    "meaning around": 4.35,
    "meaning of the question before": 2.2,
    "meaning two before": 0.7,
    "changes the subject": 1.05,
}
_RELATED = 0.12  # below this likeness, meaning alone does not make a line a hit
_USUAL_LIKENESS = 0.35  # of a line to the one before
_BY_KEYWORDS, _BY_MEANING = 200, 150  # how many candidates each puts forward
ANOTHER_YEAR = 0.9  # how well last year's March fits "in March"
_OTHER_YEARS = range(-1, 10)
# How much of a word's weight carries over from the line so many further on.
_CARRIES = {-2: 0.6, -1: 0.8, 1: 0.5, 2: 0.4}
_FOR_EACH_LEVEL = 0.1  # of a note's standing: enough to break a tie, and little more
_SATURATION = 1.2  # BM25's k1


class Ranking:
    def __init__(self, store: Store, query: Query, note_weights: Mapping[str, float]) -> None:
        self._note_weights = note_weights
        self.store = store
        self.query = query
        self.outline = store.outline()
        self.said_by = {term: store.holding(term, "speaker") for term in query.terms}
        self.holders = {term: store.holding(term, "text context") for term in query.terms}

    def best(self, vectors: Vectors | None, allowed: Mask, most: int) -> Positions:
        """Candidates, the best first. Of equals, the note more in use leads, then the newer."""
        allowed = allowed & self.with_phrases
        found = np.flatnonzero(allowed & self._touched)
        found = self._in_order(found, self._keyword_scores[found])[: max(most, _BY_KEYWORDS)]
        if vectors is None or not self.query.terms:
            return found
        near = vectors.nearest(self._gist, max(most, _BY_MEANING))
        found = np.union1d(found, near[allowed[near]])
        signals = self.meaning_signals(vectors, found)
        kept = self._touched[found] | (signals["meaning"] > _RELATED)
        return self._in_order(found[kept], (self._keyword_scores[found] + _weighed(signals))[kept])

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
        years = _OTHER_YEARS if period.yearly else [0]
        for days in (self.outline.day, self.outline.places["day_named"]):
            distinct, which = np.unique(days, return_inverse=True)
            for back in years:
                earlier = period.years_earlier(back)
                near = _nearness(distinct.astype(np.intp), earlier.first, earlier.last) * (
                    ANOTHER_YEAR if back else 1
                )
                closeness = np.maximum(closeness, near[which])
        return closeness

    @cached_property
    def names_period(self) -> Mask:
        """The lines that have the period in their words, whenever they were written."""
        held = [self.store.holding(term, "text") for term in self.query.period_terms]
        return np.all(held, axis=0) if held else np.zeros(self.outline.size, np.bool_)

    def nearby(self, holders: Mask) -> Floats:
        """1 for these passages, and less for the lines around them."""
        held = holders.astype(np.float32)
        shares = (self._beside(held, step) * share for step, share in _CARRIES.items())
        return reduce(np.maximum, shares, held)

    def keyword_signals(self) -> dict[str, Floats]:
        outline = self.outline
        length = outline.places["length"].astype(np.float32)
        file_length = np.bincount(outline.file, length).astype(np.float32)
        line_norm, file_norm = _norm(length, 0.3), _norm(file_length, 0.75)
        words, around = np.zeros((2, outline.size), np.float32)
        of_file = np.zeros(len(file_length), np.float32)
        rarities = {term: self._rarity(term) for term in self.holders}
        for term, holders in self.holders.items():
            words += rarities[term] * holders / (1 + line_norm)
            around += rarities[term] / sum(rarities.values()) * self.nearby(holders)
            in_file = np.bincount(outline.file[holders], minlength=len(of_file))
            rarity = _rarity(np.count_nonzero(in_file), len(in_file))
            of_file += rarity * in_file / (in_file + file_norm)
        words = _scaled(words)
        speakers = [said for said in self.said_by.values() if said.any()]
        dated = self._has(Trait.NAMES_A_TIME)
        return {
            "words": words,
            "words around": around,
            "words of the question before": self._beside(words * self._has(Trait.QUESTION), -1),
            "words of the file": _scaled(of_file)[outline.file],
            "written in the period": self.in_period,
            "names the period": self.names_period.astype(np.float32),
            "speaker": np.mean(speakers, axis=0) if speakers else np.zeros(outline.size),
            "asks": self._has(Trait.QUESTION),
            "tells a time": dated,
            "a time, for when": dated * self.query.asks_when,
            "a name, for who or where": self._has(Trait.NAMES_A_NAME) * self.query.asks_name,
        }

    def meaning_signals(self, vectors: Vectors, positions: Positions) -> dict[str, Floats]:
        needed = np.zeros(self.outline.size, np.bool_)
        needed[positions] = True
        for step, has_one in self._has_neighbour.items():
            needed[positions[has_one[positions]] + step] = True
        read = np.flatnonzero(needed)
        rows = vectors.of_passages(read)
        alike, departs = np.zeros((2, self.outline.size), np.float32)
        alike[read] = vectors.likeness(rows, vectors.of_question(self._gist))
        departs[read[1:]] = _USUAL_LIKENESS - vectors.likeness(rows[1:], rows[:-1])
        signals = {
            "meaning": alike,
            "meaning around": reduce(np.maximum, (self._beside(alike, n) for n in _CARRIES), alike),
            "meaning of the question before": self._beside(alike * self._has(Trait.QUESTION), -1),
            "meaning two before": self._beside(alike, -2),
            "changes the subject": departs * self._has_neighbour[-1],
        }
        return {name: values[positions] for name, values in signals.items()}

    @cached_property
    def _keyword_scores(self) -> Floats:
        return _weighed(self.keyword_signals())

    @cached_property
    def _gist(self) -> str:
        """The query without speakers' names: they say whose line is wanted, not what it says."""
        names = {term for term, said in self.said_by.items() if said.any()}
        kept = [word for word in self.query.text.split() if not names & set(tokens(word))]
        return " ".join(kept) or self.query.text

    @cached_property
    def _touched(self) -> Mask:
        """The passages that the query's words or days have anything to do with."""
        held = self.names_period.copy()
        for term in self.query.terms:
            held |= self.holders[term] | self.said_by[term]
        touched: Mask = (self.nearby(held) > 0) | (self.in_period >= ANOTHER_YEAR)
        return touched

    @cached_property
    def with_phrases(self) -> Mask:
        mask = np.ones(self.outline.size, np.bool_)
        for phrase in self.query.phrases:
            mask &= self.store.holding(" ".join(tokens(phrase)), "text")
        if self.query.phrases:  # the index holds stems, which is not exact enough
            likely = np.flatnonzero(mask)
            mask[likely] = [self.query.fits_phrases(hit.text) for hit in self.store.hits(likely)]
        # Among other words, a quotation that stands nowhere was probably misremembered.
        return mask if mask.any() or self.query.only_phrases else ~mask

    def _in_order(self, positions: Positions, scores: Floats) -> Positions:
        paths = self.outline.paths
        standing = np.array([self._note_weights.get(path, 0) for path in paths], np.float32)
        scores = scores + _FOR_EACH_LEVEL * standing[self.outline.file[positions]]
        return positions[np.lexsort((-positions, -self.outline.day[positions], -scores))]

    def _entry_for(self, message: int) -> int | None:
        """Its best entry, unless only the message's own wording fits the query."""
        entries = self.outline.entries_of(message)
        if self._touched[message]:
            entries = entries[self._touched[entries] & self.with_phrases[entries]]
        return int(entries[self._keyword_scores[entries].argmax()]) if len(entries) else None

    def _beside(self, values: Floats, step: int) -> Floats:
        """For each passage, the value of the one `step` further on in the same thread."""
        return np.asarray(np.roll(values, -step) * self._has_neighbour[step])

    def _has(self, trait: Trait) -> Floats:
        return self.outline.having(trait).astype(np.float32)

    def _rarity(self, term: str) -> float:
        return _rarity(np.count_nonzero(self.holders[term] | self.said_by[term]), self.outline.size)

    @cached_property
    def _has_neighbour(self) -> dict[int, Mask]:
        thread, positions = self.outline.thread, np.arange(self.outline.size)
        padded = np.pad(thread, 2)
        return {step: padded[positions + 2 + step] == thread for step in _CARRIES}


def _weighed(signals: dict[str, Floats]) -> Floats:
    return np.asarray(sum(WEIGHTS[name] * values for name, values in signals.items()))


def _rarity(holding: int | np.integer, of: int) -> float:
    """BM25's inverse document frequency."""
    return float(np.log(1 + (of - holding + 0.5) / (holding + 0.5)))


def _norm(length: Floats, strength: float) -> Floats:
    return np.asarray(_SATURATION * (1 - strength + strength * length / length.mean()))


def _scaled(values: Floats) -> Floats:
    return np.asarray(values / (values.max() or 1))


def _nearness(days: Positions, first: dt.date, last: dt.date) -> Floats:
    early, late = (first.toordinal() - days).clip(0), (days - last.toordinal()).clip(0)
    return np.asarray(np.exp(-early - late / 7))
