"""Telling the lines that answer a question from those that only come near it."""

import numpy as np

from memory.search.hit import Hit
from memory.search.passages import Trait
from memory.search.ranking import Ranking
from memory.search.vectors import Vectors


def evidence(ranking: Ranking, vectors: Vectors | None, most: int) -> list[Hit]:
    outline = ranking.outline
    found = ranking.best(vectors, ~outline.having(Trait.NO_EVIDENCE), most)[:40]
    held = np.array([ranking.holders[term][found] for term in ranking.query.terms])
    kept = found[held.mean(axis=0) > 0.5] if len(held) else found
    return ranking.store.hits(kept[:most])
