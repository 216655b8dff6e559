"""Likeness by the encoder, in standard deviations above that of an everyday message."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mind.embedded.words import Phrase
from mind.encoder import Encoder
from mind.rules.likeness.everyday import Shape, Vector, shipped, unit
from mind.rules.likeness.habit import Example, Habit

_TEXTS_KEPT = 4096
_HABITS_KEPT = 1024
_READ_CHARACTERS = 500
# Left in, these would make "out of milk" mean much the same as "out of sandpaper".
_WANTING = Phrase(
    r"^(?:(?:i|we)(?:'re|'m| are)? )?(?:{lacking}|{buying})(?! to\b)(?: (?:some|more|an?)\b)?"
)

# The weights and bars were chosen so that rules misfile under one in 150 other messages.
_NAME_WEIGHT = 2.0  # of its topic or place, which fades as examples come
_SHAPE_WEIGHT = 6.0
_CHANCE_SHAPE = 0.07  # between unrelated messages
_PER_EXAMPLE = 0.1  # more examples give a truer centre, and a rule that survives a mistake
_MOST_COUNTED = 6

_LOWEST_BAR = 2.0
_HIGHEST_BAR = 8.0
_UNREAD_BAR = 4.5  # when there is no reading to overrule
_NEIGHBOURS = 5
_UNUSUAL = 0.19
_PER_USUALNESS = 17.0
_DELIBERATE = 2.0
_DELIBERATE_KINDS = ("idea", "decision", "lesson")  # seldom chosen for want of a better
_OF_THE_SORT = 2.5


@dataclass(frozen=True)
class _Features:
    vector: Vector
    shape: Shape


class Meaning:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._everyday = shipped()
        self._of_text = lru_cache(_TEXTS_KEPT)(self._read)
        self._of_habit = lru_cache(_HABITS_KEPT)(self._sum_up)

    def closeness(self, one: str, other: str) -> float:
        return float(self._of_text(one).vector @ self._of_text(other).vector)

    def score(self, text: str, habit: Habit) -> float:
        message, sort = self._of_text(text), self._of_habit(habit)
        score = float(message.vector @ sort.vector)
        if habit.examples:
            shared = sum(weight * sort.shape.get(cue, 0) for cue, weight in message.shape.items())
            score += _SHAPE_WEIGHT * (shared - _CHANCE_SHAPE)
            score += _PER_EXAMPLE * max(min(len(habit.examples), _MOST_COUNTED) - 2, 0)
        return score

    def bar(self, message: Example, habit: Habit) -> float:
        """The score that it takes to overrule the mind.

        A message like many others of the kind that it was read as was probably read rightly.
        """
        rivals = self._everyday.of_kind.get(message.read_as)
        if rivals is None:
            return _UNREAD_BAR
        near = rivals @ self._of_text(message.text).vector
        if all(one.read_as == "item" for one in (message, *habit.examples)):
            # Only the list is in doubt, so other people's nails say nothing against "hardware".
            near[rivals @ self._of_habit(habit).vector >= _OF_THE_SORT] = 0
        usualness = float(np.sort(near)[-_NEIGHBOURS:].mean())
        bar = _LOWEST_BAR + _PER_USUALNESS * (usualness - _UNUSUAL)
        bar += _DELIBERATE * (message.read_as in _DELIBERATE_KINDS)
        return min(max(bar, _LOWEST_BAR), _HIGHEST_BAR)

    def _read(self, text: str) -> _Features:
        text = text[:_READ_CHARACTERS]
        vector = self._encoder.encode([_WANTING.strip(text) or text])[0]
        return _Features(self._everyday.centred(vector), self._everyday.shape(text))

    def _sum_up(self, habit: Habit) -> _Features:
        examples = [self._of_text(example.text) for example in habit.examples]
        parts = [one.vector / len(examples) for one in examples]
        if name := habit.topic or habit.place:
            parts.append(self._of_text(name).vector * _NAME_WEIGHT / (len(examples) + 2))
        centre = unit(np.sum(parts, axis=0))
        shape: Shape = defaultdict(float)
        for one in examples:
            for cue, weight in one.shape.items():
                shape[cue] += weight / len(examples)
        return _Features(centre / self._everyday.spread(centre), shape)
