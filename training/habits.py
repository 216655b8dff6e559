"""Finds how much each sign weighs that a message is of the sort that the owner has corrected."""

import random
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from mind.embedded.tagger import Tagger
from mind.encoder import Encoder
from mind.rules.likeness import Example, Habit
from mind.rules.likeness.meaning import WEIGHTS, Meaning, Vector
from training.owners import Owner, owners

_SHOWN = (1, 2, 2, 3, 4, 6)  # examples of a habit, in each trial
# Of other messages, by one habit. A topic that the owner has stated deserves more trust.
_MISFILED = {"shown": 0.002, "named": 0.02}


def build(encoder: Encoder, tagger: Tagger) -> str:
    unseen, chance = owners(held_out=True), random.Random(1)
    everyday = [text for owner in unseen for texts in owner.others.values() for text in texts]
    weights = {"mean": encoder.encode(everyday).mean(axis=0)}
    meaning, found = Meaning(encoder, tagger.sort_of, weights), {}

    @cache
    def read(text: str) -> Example:
        chances = tagger.sort_of(text)[1]
        return Example(text, max(chances, key=lambda kind: chances[kind]))

    for name, counts in (("shown", _SHOWN), ("named", (0,))):
        trials = [
            (meaning.signs(read(text), habit), belongs)
            for owner in unseen
            for habit, text, belongs in _trials(owner, counts, chance)
            if read(text).read_as != habit.kind  # it needs no rule
        ]
        signs, belongs = (np.array(column, dtype=float) for column in zip(*trials, strict=True))
        weights[name] = _fitted(signs, belongs, _MISFILED[name])
        found[name] = np.mean(signs[belongs == 1] @ weights[name] > 0)
    np.savez(WEIGHTS, allow_pickle=False, **weights)
    return "Of a habit's messages, examples find {shown:.0%} and its name {named:.0%}.".format(
        **found
    )


def _trials(
    owner: Owner, counts: Sequence[int], chance: random.Random
) -> Iterator[tuple[Habit, str, bool]]:
    """With a few messages of a habit as its examples: the rest of them, and all that have none."""
    others = [text for texts in owner.others.values() for text in texts]
    for (field, name), own in owner.habits.items():
        place, kind = ("", name) if field == "kind" else (name, "")
        for count in (count for count in counts if count or place):
            shown = chance.sample(own, count)
            habit = Habit(place=place, kind=kind, examples=tuple(map(Example, shown)))
            yield from ((habit, text, True) for text in own if text not in shown)
            yield from ((habit, text, False) for text in others)


def _fitted(signs: Vector, belongs: Vector, misfiled: float) -> Vector:
    """Logistic regression by Newton's method, with its bar then set by the other messages."""
    weights = np.zeros(signs.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-signs @ weights))
        curve = (signs.T * chances * (1 - chances)) @ signs + 0.1 * np.eye(len(weights))
        weights += np.linalg.solve(curve, signs.T @ (belongs - chances) - 0.1 * weights)
    weights[0] -= np.quantile(signs[belongs == 0] @ weights, 1 - misfiled)
    return weights.astype(np.float32)
