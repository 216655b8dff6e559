"""Likeness by the encoder, which sees subjects, and the tagger, which sees sorts of message."""

import math
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mind.encoder import Encoder
from mind.rules.likeness.habit import Example, Habit, Sorter

Vector = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("weights.npz")  # `make train` writes it

_TEXTS_KEPT = 4096
_READ_CHARACTERS = 500
_DELIBERATE_KINDS = ("idea", "decision", "lesson")  # seldom chosen for want of a better


class _Features(NamedTuple):
    subject: Vector
    sort: Vector
    chances: Mapping[str, float]  # of each operation


class Meaning:
    def __init__(self, encoder: Encoder, sort_of: Sorter, weights: Mapping[str, Vector]) -> None:
        """`weights` has the `mean` of everyday messages, and how much each sign weighs."""
        self._encoder, self._sort_of, self._weights = encoder, sort_of, weights
        self._of_text = lru_cache(_TEXTS_KEPT)(self._read)

    def closeness(self, one: str, other: str) -> float:
        return float(self._of_text(one).subject @ self._of_text(other).subject)

    def resemblance(self, one: str, other: str) -> float:
        """In sort, but never far above that in subject: all everyday messages are of one sort."""
        of_sorts = float(self._of_text(one).sort @ self._of_text(other).sort)
        return min(of_sorts, 2 * self.closeness(one, other))

    def margin(self, message: Example, habit: Habit) -> float:
        """Above zero where the message falls under the habit, whatever a mind took it for."""
        weights = self._weights["shown" if habit.examples else "named"]
        return float(weights @ self.signs(message, habit))

    def signs(self, message: Example, habit: Habit) -> Vector:
        """What speaks for and against. `training/habits.py` finds how much each weighs."""
        own, name = self._of_text(message.text), habit.topic or habit.place
        named = self._of_text(name or habit.kind)
        examples = [self._of_text(one.text) for one in habit.examples] or [named]
        subjects, sorts = (np.array([one[part] for one in examples]) for part in (0, 1))
        alike = (
            sum(math.sqrt(chance * one.chances[kind]) for kind, chance in own.chances.items())
            for one in examples
        )
        signs = (
            *(1, math.log(len(examples)), float(not name)),
            *(_unit(sorts.sum(axis=0) + named.sort) @ own.sort, max(sorts @ own.sort)),
            *(_unit(subjects.sum(axis=0)) @ own.subject, max(subjects @ own.subject)),
            *((named.sort @ own.sort, named.subject @ own.subject) if name else (0, 0)),
            *(np.linalg.norm(subjects.mean(axis=0)), np.linalg.norm(sorts.mean(axis=0))),
            *(max(alike), math.log(1.01 - max(own.chances.values()))),
            0 if name else math.log(100 * own.chances.get(habit.kind, 0) + 1),
            float(message.read_as in _DELIBERATE_KINDS),
            *(float(message.read_as == kind) for kind in ("note", "item", "person")),
        )
        return np.array(signs, dtype=np.float32)

    def _read(self, text: str) -> _Features:
        text = text[:_READ_CHARACTERS]
        sort, chances = self._sort_of(text)
        subject = self._encoder.encode([text])[0] - self._weights["mean"]
        return _Features(_unit(subject), _unit(sort), chances)


@cache
def shipped_weights() -> dict[str, Vector]:
    with np.load(WEIGHTS) as stored:
        return dict(stored)


def _unit(vector: Vector) -> Vector:
    return np.asarray(vector / (np.linalg.norm(vector) or 1), dtype=np.float32)
