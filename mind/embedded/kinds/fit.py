"""Refit the classifier on the examples: `python -m mind.embedded.kinds.fit`."""

import hashlib
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mind.embedded.kinds.classifier import WEIGHTS, Classifier, Matrix, meaning_of, softmax
from mind.embedded.kinds.cues import cues_of
from mind.embedded.wording import bare
from mind.encoder import DEFAULT_MODEL, Encoder

EXAMPLES = Path(__file__).with_name("examples")

# Chosen by cross-validation on the examples.
_MEANING_SCALE = 3.0  # how far the vector outweighs a cue under the same penalty
_PENALTY = 0.5
_STEPS = 250
_STEP_SIZE = 1.0
_MOMENTUM = 0.9


class Example(NamedTuple):
    kind: str
    text: str


def examples() -> list[Example]:
    return [
        Example(file.stem, bare(line))
        for file in sorted(EXAMPLES.rglob("*.txt"))
        for line in file.read_text(encoding="utf-8").splitlines()
        if line and not line.startswith("# ")
    ]


def fingerprint(known: Sequence[Example]) -> str:
    """Changes with the examples, the cues seen in them, the encoder or the settings above."""
    settings = (DEFAULT_MODEL, _MEANING_SCALE, _PENALTY, _STEPS, _STEP_SIZE, _MOMENTUM)
    seen = [(*example, sorted(cues_of(example.text))) for example in known]
    return hashlib.sha256(ascii((settings, seen)).encode()).hexdigest()


def fit(known: Sequence[Example], encoder: Encoder) -> Classifier:
    kinds = sorted({example.kind for example in known})
    seen = [cues_of(example.text) for example in known]
    counts = Counter(cue for cues in seen for cue in cues)
    rows = {cue: row for row, cue in enumerate(sorted(c for c in counts if counts[c] > 1))}

    cues = np.zeros((len(known), len(rows)), dtype=np.float32)
    for place, present in enumerate(seen):
        cues[place, [rows[cue] for cue in present if cue in rows]] = 1
    meanings = np.stack([meaning_of(example.text, encoder) for example in known])
    wanted = np.eye(len(kinds), dtype=np.float32)[[kinds.index(kind) for kind, _ in known]]

    both = _regress(np.hstack([cues, meanings * _MEANING_SCALE]), wanted)
    return Classifier(
        kinds=kinds,
        rows=rows,
        cues_alone=_regress(cues, wanted),
        cues_with_meaning=both[: len(rows)],
        meaning=both[len(rows) :] * _MEANING_SCALE,
        fingerprint=fingerprint(known),
    )


def _regress(inputs: Matrix, wanted: Matrix) -> Matrix:
    """Multinomial logistic regression with a ridge penalty, by gradient descent with momentum."""
    weights = np.zeros((inputs.shape[1], wanted.shape[1]), dtype=np.float32)
    velocity = np.zeros_like(weights)
    for _ in range(_STEPS):
        slope = inputs.T @ (softmax(inputs @ weights) - wanted) + _PENALTY * weights
        velocity = _MOMENTUM * velocity - _STEP_SIZE * slope / len(inputs)
        weights += velocity
    return weights


def main() -> None:
    encoder = Encoder()
    encoder.load()
    if encoder.failed:
        sys.exit(f"Fitting needs {encoder.model}, which could not be loaded.")
    known = examples()
    fit(known, encoder).save(WEIGHTS)
    print(f"Fitted {WEIGHTS.name} on {len(known)} examples.")


if __name__ == "__main__":
    main()
