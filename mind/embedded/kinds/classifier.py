"""Two linear models of a text's kind: one on cues alone, one on cues and the encoder's vector."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mind.embedded.kinds.cues import cues_of
from mind.encoder import Encoder

WEIGHTS = Path(__file__).with_name("weights.npz")

Matrix = NDArray[np.float32]

_OPENING_WORDS = 3


@dataclass(frozen=True)
class Classifier:
    """Each matrix has a column for each kind."""

    kinds: list[str]
    rows: dict[str, int]  # of each cue
    cues_alone: Matrix
    cues_with_meaning: Matrix
    meaning: Matrix
    fingerprint: str  # of what it was fitted on

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls(
                kinds=stored["kinds"].tolist(),
                rows={cue: row for row, cue in enumerate(stored["cues"].tolist())},
                cues_alone=stored["cues_alone"].astype(np.float32),
                cues_with_meaning=stored["cues_with_meaning"].astype(np.float32),
                meaning=stored["meaning"].astype(np.float32),
                fingerprint=str(stored["fingerprint"]),
            )

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            kinds=self.kinds,
            cues=list(self.rows),
            cues_alone=self.cues_alone.astype(np.float16),
            cues_with_meaning=self.cues_with_meaning.astype(np.float16),
            meaning=self.meaning.astype(np.float16),
            fingerprint=self.fingerprint,
        )

    def chances(self, text: str, encoder: Encoder | None) -> dict[str, float]:
        rows = sorted(self.rows[cue] for cue in cues_of(text) if cue in self.rows)
        if encoder is None:
            scores = self.cues_alone[rows].sum(axis=0)
        else:
            scores = self.cues_with_meaning[rows].sum(axis=0)
            scores += meaning_of(text, encoder) @ self.meaning
        return dict(zip(self.kinds, softmax(scores).tolist(), strict=True))


@cache
def shipped() -> Classifier:
    return Classifier.load(WEIGHTS)


def meaning_of(text: str, encoder: Encoder) -> Matrix:
    """The whole text's vector says what it is about; that of its opening, what it is for."""
    return encoder.encode([text, " ".join(text.split()[:_OPENING_WORDS])]).ravel()


def softmax(scores: Matrix) -> Matrix:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), dtype=np.float32)
