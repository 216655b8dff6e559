"""Whether a message is of the same sort as those that the owner corrected."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mind.encoder import Encoder
from mind.rules.likeness import words
from mind.rules.likeness.habit import Example, Habit, Sorter
from mind.rules.likeness.wishes import qualities_in, rival_words

if TYPE_CHECKING:
    from mind.rules.likeness.meaning import Meaning

__all__ = ["Example", "Habit", "Likeness"]

_BELONGS = 0.24  # little, since the owner has put both in the same place
_BELONGS_BY_WORDS = -0.15  # a margin: so far below the bar for a new message
_FITS_BY_WORDS = 0.35
_NAMED = 100.0  # outranks any resemblance
_SAME_WISH, _SAME_WORD = 0.6, 0.75
_REPEATS = 0.6  # this close to an exception, not even the topic's word makes a message fit


class Likeness:
    """Uses the encoder once someone else has loaded it, and words alone until then."""

    def __init__(self, encoder: Encoder, sort_of: Sorter) -> None:
        self._encoder, self._sort_of = encoder, sort_of
        self._loaded: Meaning | None = None

    def fitting(self, message: Example, habits: Sequence[Habit]) -> int | None:
        """The position of the habit that a new message falls under, if it plainly does."""
        margins = [self._margin(message, habit) for habit in habits]
        fits = sorted((n for n in range(len(habits)) if margins[n] >= 0), key=lambda n: -margins[n])
        return next((n for n in fits if not self._is_excepted(message, habits[n])), None)

    def belongs(self, corrected: Example, habit: Habit) -> bool:
        """Whether a message that was corrected in a habit's way teaches that same lesson."""
        if self._meaning is None or words.names_the_topic(corrected, habit):
            return self._margin(corrected, habit) >= _BELONGS_BY_WORDS
        known = filter(None, (habit.topic, *(one.text for one in habit.examples)))
        return any(self._meaning.resemblance(corrected.text, one) >= _BELONGS for one in known)

    def is_same_wish(self, one: str, other: str) -> bool:
        first, second = qualities_in(one), qualities_in(other)
        if first and second:
            return first.items() <= second.items() or second.items() <= first.items()
        if rivals := rival_words(one, other):
            return self._closeness(*rivals) >= _SAME_WORD
        return self._closeness(one, other) >= _SAME_WISH

    def most_typical(self, texts: Sequence[str]) -> str:
        return max(texts, key=lambda text: sum(self._closeness(text, other) for other in texts))

    @property
    def _meaning(self) -> Meaning | None:
        if self._loaded is None and self._encoder.ready:
            from mind.rules.likeness.meaning import Meaning, shipped_weights  # brings numpy

            self._loaded = Meaning(self._encoder, self._sort_of, shipped_weights())
        return self._loaded

    def _margin(self, message: Example, habit: Habit) -> float:
        if not (habit.topic or habit.examples):
            return -_NAMED
        named = _NAMED * words.names_the_topic(message, habit)
        if self._meaning is None:
            return named + words.score(message.text, habit) - _FITS_BY_WORDS
        return named + self._meaning.margin(message, habit)

    def _is_excepted(self, message: Example, habit: Habit) -> bool:
        """It is more like something that the owner objected to than like what they asked for."""
        if not habit.exceptions:
            return False
        asked = (habit.topic, *(example.text for example in habit.examples))
        near = max(self._closeness(message.text, text) for text in asked if text)
        if words.names_the_topic(message, habit):
            near = max(near, _REPEATS)
        return any(self._closeness(message.text, one.text) >= near for one in habit.exceptions)

    def _closeness(self, one: str, other: str) -> float:
        return (self._meaning or words).closeness(one, other)
