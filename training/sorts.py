"""One owner's messages as tensors, and how well a few of each habit find the rest."""

import random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mind.embedded import tagger
from mind.embedded.inputs import FEATURES, Pieces, inputs_of
from mind.embedded.marks import Context
from training.owners import Owner

_OF_A_HABIT, _OTHERS, _PIECES = 6, 24, 16  # at most
_SHOWN = (0, 1, 2, 2, 2, 3)
_SHARPNESS, _BAR = 12, 0.45  # below this cosine with every habit, a message has none


class Sorts:
    def __init__(self, owner: Owner, pieces: Pieces, chance: random.Random) -> None:
        others = [text for texts in owner.others.values() for text in texts]
        labelled = [(text, 0) for text in chance.sample(others, min(len(others), _OTHERS))]
        self._names = list[int]()
        for number, ((_field, name), texts) in enumerate(owner.habits.items(), start=1):
            self._names.append(len(labelled))
            own = chance.sample(texts, min(len(texts), _OF_A_HABIT))
            labelled += ((text, number) for text in (name, *own))
        ids = np.zeros((len(labelled), _PIECES), int)
        features = np.zeros((*ids.shape, len(FEATURES)), np.float32)
        for row, (text, _) in enumerate(labelled):
            inputs = inputs_of(text, Context(), pieces, ())
            length = min(len(inputs.ids), _PIECES)
            ids[row, :length], features[row, :length] = (
                inputs.ids[:length],
                inputs.features[:length],
            )
        self.ids, self.features = torch.from_numpy(ids), torch.from_numpy(features)
        self.mask = (self.ids > 0)[:, None, None, :]
        self._habits, self._chance = torch.tensor([habit for _, habit in labelled]), chance

    def loss(self, output: Tensor) -> Tensor:
        """Each habit is shown by its name and a few messages, as after so many corrections."""
        sums = (output[..., tagger.SORT].float() * (self.ids > 0)[..., None]).sum(1)
        vectors, total = functional.normalize(sums), torch.zeros(())
        for count in _SHOWN:
            shown = torch.tensor([[name, *self._some_of(name, count)] for name in self._names])
            near = vectors @ functional.normalize(vectors[shown].sum(1)).T
            scores = _SHARPNESS * functional.pad(near, (1, 0), value=_BAR)
            asked = self._habits.index_fill(0, shown.flatten(), -100)
            total = total + functional.cross_entropy(scores, asked)
        return total / len(_SHOWN)

    def _some_of(self, name: int, count: int) -> list[int]:
        size = int((self._habits == self._habits[name]).sum())
        return self._chance.sample(range(name + 1, name + size), count)
