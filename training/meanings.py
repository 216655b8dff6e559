"""The encoder's vectors for the examples, which are kept since they never change."""

import pickle
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from mind.embedded.marks import AIMED, Context
from mind.encoder import Encoder
from training.examples import Example


class Meanings:
    def __init__(self, encoder: Encoder, examples: Sequence[Example], kept: Path) -> None:
        self._vectors = pickle.loads(kept.read_bytes()) if kept.exists() else {}
        texts = {text for one in examples for text in one.written}
        texts |= {stored.text for one in examples for stored in one.context.stored}
        aimed = (part for one in examples for part in one.parts if part.operation in AIMED)
        texts |= {text for part in aimed for text in part.written}
        new = sorted(texts - set(self._vectors))
        with ThreadPoolExecutor(2) as pool:
            vectors = pool.map(lambda text: encoder.encode([text])[0], new)
            self._vectors |= dict(zip(new, vectors, strict=True))
        kept.write_bytes(pickle.dumps(self._vectors))

    def closeness(self, texts: Sequence[str], context: Context) -> list[float]:
        """Of each stored thing to these texts together."""
        whole = sum(self._vectors[text] for text in texts)
        whole = whole / np.linalg.norm(whole)
        return [float(whole @ self._vectors[one.text]) for one in context.stored]
