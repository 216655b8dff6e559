"""Examples as tensors, and how far the network's output is from their marks."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mind.embedded import tagger
from mind.embedded.inputs import CLUES, FEATURES, Inputs, Pieces, clues, inputs_of
from mind.embedded.marks import AIMED, FIELDS, FLAGS, OPERATIONS
from training.examples import Example
from training.meanings import Meanings

_PIECES = 1280  # in a batch
_NONE = -100
_STEP = 4  # few shapes, so that few kernels are compiled


@dataclass(frozen=True)
class Scores:
    """What the network gave for each thing, and for each pair of one with a stored thing."""

    kinds: Tensor
    fits: Tensor


class Batch:
    def __init__(
        self, examples: Sequence[tuple[Example, Inputs]], length: int, meanings: Meanings
    ) -> None:
        shape = (len(examples), length)
        ids, features = np.zeros(shape, int), np.zeros((*shape, len(FEATURES)), np.float32)
        bounds, kinds, marks = (np.full(shape, _NONE) for _ in range(3))
        pools, keys = list[np.ndarray](), list[np.ndarray]()
        operations, flags, pairs = [], [], list[tuple[int, int, int, float]]()
        signs = [np.zeros((0, CLUES), np.float32)]

        def mean_of(row: int, pieces: Sequence[int]) -> np.ndarray:
            pool = np.zeros(shape, np.float32)
            pool[row, pieces] = 1 / len(pieces)
            return pool.ravel()

        for row, (example, inputs) in enumerate(examples):
            ids[row, : len(inputs.ids)], features[row, : len(inputs.ids)] = (
                inputs.ids,
                inputs.features,
            )
            bounds[row, inputs.firsts] = tagger.OUTSIDE
            starts = dict(zip(inputs.firsts, (start for start, _ in inputs.words), strict=True))
            first_key = len(keys)
            keys += (mean_of(row, range(*ends)) for ends in inputs.stored)
            parts = (part for part in example.parts if part.operation)
            for thing, part in zip(example.things(), parts, strict=True):
                if not (
                    own := [at for at, start in starts.items() if thing.start <= start < thing.end]
                ):
                    continue
                bounds[row, own], bounds[row, own[0]] = tagger.INSIDE, tagger.BEGINS
                kinds[row, own], marks[row, own] = OPERATIONS.index(thing.operation), 0
                for mark in thing.marks:
                    marked = [at for at in own if mark.start <= starts[at] < mark.end]
                    marks[row, marked] = 2 + 2 * FIELDS.index(mark.field)
                    marks[row, marked[:1]] -= 1
                # A number needs no target, so it has none marked.
                if thing.operation in AIMED and not (thing.words("num") and not part.targets):
                    pairs += (
                        (len(pools), first_key + n, n, p) for n, p in enumerate(thing.targets)
                    )
                    closeness = [meanings.closeness([one], example.context) for one in part.written]
                    signs.append(clues(thing.said, example.context, closeness))
                pools.append(mean_of(row, own))
                operations.append(OPERATIONS.index(thing.operation))
                flags.append([name in thing.flags for name in FLAGS])
        self.ids, self.features = torch.from_numpy(ids), torch.from_numpy(features)
        self.mask = (self.ids > 0)[:, None, None, :]
        self.operations = torch.tensor(operations)
        self._labels = [torch.from_numpy(one).flatten() for one in (bounds, kinds, marks)]
        self._pools, self._keys = (
            torch.from_numpy(np.array(one, np.float32).reshape(-1, ids.size))
            for one in (pools, keys)
        )
        self._flags = torch.tensor(flags).float()
        columns = torch.tensor(pairs, dtype=torch.float32).view(-1, 4).T
        self._asking, self._asked, self._place = columns[:3].long()
        self._meant, self.signs = columns[3], torch.from_numpy(np.concatenate(signs)).float()

    def scores(self, output: Tensor) -> Scores:
        rows = output.float().flatten(0, 1)
        means, keys = self._pools @ rows, self._keys @ rows[:, tagger.KEYS]
        asking, asked = means[self._asking], keys[self._asked]
        fits = (asking[:, tagger.ASKS] * asked).sum(1) / tagger.KEY**0.5
        fits = fits + (asking[:, tagger.WEIGHING] * self.signs).sum(1)
        return Scores(means[:, tagger.KINDS], fits)

    def target_loss(self, fits: Tensor) -> Tensor:
        """As the tagger reads them: each by itself where several are meant, else as one choice."""
        has_several = self._flags[:, [FLAGS.index("several"), FLAGS.index("all")]].any(1)
        is_each = has_several[self._asking]
        each = functional.binary_cross_entropy_with_logits(fits, self._meant, reduction="none")
        shape = (len(self._flags), int(self._place.max()) + 2 if len(fits) else 1)
        at = (self._asking, self._place + 1)
        choices = torch.full(shape, -1e4).index_fill(1, torch.tensor(0), 0).index_put(at, fits)
        meant = torch.zeros(shape).index_put(at, self._meant)
        meant[:, 0] = 1 - meant.sum(1)
        chosen = functional.cross_entropy(
            choices[~has_several], meant[~has_several], reduction="sum"
        )
        return chosen + (each * torch.where(is_each, 1, 0.15)).sum()

    def loss(self, output: Tensor) -> Tensor:
        """Summed, so that each word and each thing counts the same in any batch."""
        rows, scores = output.float().flatten(0, 1), self.scores(output)
        columns = (tagger.BOUNDS, tagger.KINDS, tagger.MARKS)
        bounds, kinds, marks = (
            functional.cross_entropy(rows[:, own], labels, reduction="sum")
            for own, labels in zip(columns, self._labels, strict=True)
        )
        either = functional.binary_cross_entropy_with_logits
        flags = either(self._pools @ rows[:, tagger.FLAGGED], self._flags, reduction="sum")
        targets = self.target_loss(scores.fits)
        operations = functional.cross_entropy(
            scores.kinds, self.operations, reduction="sum", label_smoothing=0.02
        )
        return (
            0.6 * bounds
            + 0.1 * kinds
            + 0.35 * marks
            + 1.3 * operations
            + 0.8 * flags
            + 1.3 * targets
        ) / 50


def batches(
    examples: Sequence[Example], pieces: Pieces, meanings: Meanings, chance: random.Random
) -> Iterator[Batch]:
    """Those of a length go together, so that little is padding."""
    read = [
        (
            one,
            inputs_of(one.text, one.context, pieces, meanings.closeness(one.written, one.context)),
        )
        for one in examples
    ]
    chance.shuffle(read)
    by_length: dict[int, list[tuple[Example, Inputs]]] = {}
    for one in read:
        by_length.setdefault(-(-len(one[1].ids) // _STEP) * _STEP, []).append(one)
    groups = [
        (alike[start : start + _PIECES // length], length)
        for length, alike in by_length.items()
        for start in range(0, len(alike), _PIECES // length)
    ]
    chance.shuffle(groups)
    return (Batch(*group, meanings) for group in groups)
