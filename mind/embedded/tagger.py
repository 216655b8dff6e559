"""Runs the trained network over a message, and gives the things that it marks."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mind.embedded.inputs import CLUES, WORD, Inputs, clues, inputs_of
from mind.embedded.marks import AIMED, CHANGES, FIELDS, FLAGS, OPERATIONS, Context, Mark, Thing
from mind.encoder import Encoder, open_network

Matrix = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("tagger.onnx")
OUTSIDE, BEGINS, INSIDE = range(3)
KEY = 64  # numbers, by which a thing and the stored thing that it means find each other
SORT_SIZE = 128  # numbers, which are near for two messages that an owner would file alike
# The columns of the network's output, which has a row for each piece.
_WIDTHS = (3, len(OPERATIONS), len(FLAGS), 1 + 2 * len(FIELDS), KEY, KEY, CLUES, SORT_SIZE)
BOUNDS, KINDS, FLAGGED, MARKS, ASKS, KEYS, WEIGHING, SORT = (
    slice(*ends) for ends in pairwise(accumulate(_WIDTHS, initial=0))
)
WIDTH = SORT.stop

_MOST_WORDS = 120  # at one reading
_BREAK = re.compile(r"\n|(?<=[.!?]) ")


class Tagger:
    def __init__(self, encoder: Encoder, weights: Path = WEIGHTS) -> None:
        """The encoder is loaded. It lends its word pieces, which are too large to ship again."""
        self._pieces, self._table = encoder.pieces, encoder.piece_table()
        self._meaning = lru_cache(2048)(lambda text: encoder.encode([text])[0])
        self._network = open_network(weights)
        self.notes: dict[str, str] = self._network.get_modelmeta().custom_metadata_map

    def things(self, text: str, context: Context) -> list[Thing]:
        things: list[Thing] = []
        for start, end in _stretches(text):
            said = text[start:end]
            inputs = inputs_of(said, context, self._pieces, self._closeness(said, context))
            words = [(first + start, last + start) for first, last in inputs.words]
            if words:
                things += self._decoded(text, context, words, inputs)
        return things

    def sort_of(self, text: str) -> tuple[Matrix, dict[str, float]]:
        """A vector that is near for two messages of one sort, and the chance of each operation."""
        output = self._run(inputs_of(text, Context(), self._pieces, ()))
        words = output[1:-1] if len(output) > 2 else output
        return output[:, SORT].mean(axis=0), _chances(words.mean(axis=0))

    def closeness(self, one: str, other: str) -> float:
        return float(self._meaning(one) @ self._meaning(other))

    def _closeness(self, said: str, context: Context) -> list[float]:
        return [self.closeness(said, one.text) for one in context.stored]

    def _decoded(
        self, text: str, context: Context, words: list[tuple[int, int]], inputs: Inputs
    ) -> Iterator[Thing]:
        output = self._run(inputs)
        rows = output[inputs.firsts]
        keys = np.array([output[first:last, KEYS].mean(axis=0) for first, last in inputs.stored])
        for first, last in _segments(rows):
            mean, start, end = rows[first:last].mean(axis=0), words[first][0], words[last - 1][1]
            chances = _chances(mean)
            operation = max(chances, key=lambda name: chances[name])
            flags = frozenset(
                name for name, score in zip(FLAGS, mean[FLAGGED], strict=True) if score > 0
            )
            targets = np.zeros(len(keys), dtype=np.float32)
            marks = _marks(rows[first:last, MARKS], words[first:last])
            if operation in AIMED and context.stored:
                said = text[start:end]
                names = (text[one.start : one.end] for one in marks if one.field == "own")
                signs = clues(
                    said, context, [self._closeness(one, context) for one in (said, *names)]
                )
                fits = keys @ mean[ASKS] / KEY**0.5 + signs @ mean[WEIGHING]
                # Each stands alone, or they vie with each other and with none.
                is_each = flags & {"several", "all"}
                targets = (
                    0.5 + np.tanh(fits / 2) / 2 if is_each else _softmax(np.append(fits, 0))[:-1]
                )
            yield Thing(text, start, end, operation, flags, marks, targets.tolist(), chances)

    def _run(self, inputs: Inputs) -> Matrix:
        given = {"rows": self._table[inputs.ids].astype(np.float32), "features": inputs.features}
        output: Matrix = self._network.run(None, {k: v[None] for k, v in given.items()})[0][0]
        return output


@cache
def tagger_for(encoder: Encoder) -> Tagger:
    return Tagger(encoder)


def _segments(rows: Matrix) -> list[tuple[int, int]]:
    """The words of each thing. There is always one."""
    allowed = np.zeros((3, 3), dtype=np.float32)
    allowed[OUTSIDE, INSIDE] = -np.inf
    segments: list[tuple[int, int]] = []
    for place, label in enumerate(_best_path(rows[:, BOUNDS], allowed)):
        if label == BEGINS:
            segments.append((place, place + 1))
        elif label == INSIDE:
            segments[-1] = (segments[-1][0], place + 1)
    return _mended(segments, rows) or [(0, len(rows))]


def _mended(segments: list[tuple[int, int]], rows: Matrix) -> list[tuple[int, int]]:
    """A task with no title is a piece of its neighbour, as is a bare verb before its own kind."""
    kinds = [OPERATIONS[rows[first:last, KINDS].mean(axis=0).argmax()] for first, last in segments]
    for place, (first, last) in enumerate(segments if segments[1:] else ()):
        labels = rows[first:last, MARKS].argmax(axis=1)
        fields = {FIELDS[(label - 1) // 2] for label in labels if label}
        lacks_words = kinds[place] in ("task", "item") and not fields & {"own", "list"}
        is_bare = not fields and kinds[place : place + 2] == [kinds[place]] * 2
        if lacks_words or (is_bare and kinds[place] in CHANGES):
            left = min(place, len(segments) - 2)
            joined = (segments[left][0], segments[left + 1][1])
            return _mended([*segments[:left], joined, *segments[left + 2 :]], rows)
    return segments


def _marks(scores: Matrix, words: list[tuple[int, int]]) -> list[Mark]:
    """Label 0 is no field. Each field has one label for its first word, and one for the others."""
    marks: list[Mark] = []
    for (start, end), label in zip(words, _best_path(scores, _mark_steps()), strict=True):
        if label % 2:
            marks.append(Mark(FIELDS[label // 2], start, end))
        elif label:
            marks[-1] = Mark(marks[-1].field, marks[-1].start, end)
    return marks


@cache
def _mark_steps() -> Matrix:
    size = 1 + 2 * len(FIELDS)
    allowed = np.zeros((size, size), dtype=np.float32)
    for label in range(2, size, 2):
        allowed[:, label] = -np.inf
        allowed[label - 1 : label + 1, label] = 0
    return allowed


def _best_path(scores: Matrix, steps: Matrix) -> list[int]:
    """Viterbi, from label 0."""
    best, came_from = steps[0] + scores[0], []
    for row in scores[1:]:
        ways = best[:, None] + steps
        came_from.append(ways.argmax(axis=0))
        best = ways.max(axis=0) + row
    path = [int(best.argmax())]
    for step in reversed(came_from):
        path.append(int(step[path[-1]]))
    return path[::-1]


def _chances(row: Matrix) -> dict[str, float]:
    return dict(zip(OPERATIONS, _softmax(row[KINDS]).tolist(), strict=True))


def _softmax(scores: Matrix) -> Matrix:
    raised = np.exp(scores - scores.max())
    return np.asarray(raised / raised.sum())


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    """A long message is read in parts, which end with a line or a sentence where they can."""
    start = 0
    while len(ends := [word.end() for word in WORD.finditer(text, start)]) > _MOST_WORDS:
        breaks = _BREAK.finditer(text, ends[0], ends[_MOST_WORDS])
        end = max((one.end() for one in breaks), default=ends[_MOST_WORDS])
        yield start, end
        start = end
    yield start, len(text)
