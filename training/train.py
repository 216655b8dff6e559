"""`make train`: rebuilds the tagger's weights from the examples.

It learns in three stages: long from `examples/`, then from `examples/later/`, and last from
`examples/recent/` and the manual's phrases. Each stage is kept until its examples change, so a new
phrasing in `recent/` takes two minutes.
"""

import argparse
import random
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from mind.embedded import tagger
from mind.embedded.inputs import CLUES
from mind.encoder import DEFAULT_MODEL, Encoder
from training import examples, habits
from training.batches import batches
from training.examples import Example
from training.meanings import Meanings
from training.network import Network, export
from training.owners import FOLDER as OWNERS
from training.owners import owners
from training.score import report
from training.sorts import Sorts
from training.variants import Variants

_SEED = 1
_KEPT = Path(".training_cache")
_RATE, _NEW_RATE = 3.2e-4, 3e-3  # for the encoder's layers, and for what starts from nothing
_FIRST_PASSES = 9
_WARMING = 0.04  # of a stage
_SECOND_RATE, _THIRD_RATE = 0.2, 0.12  # shares of the rate, at which those stages start
_BETWEEN_OWNERS = 10  # batches
_LATER_REPEATS, _RECENT_REPEATS = 2, 5


class Trainer:
    def __init__(self, encoder: Encoder, meanings: Meanings) -> None:
        torch.manual_seed(_SEED)
        self._batches = partial(batches, pieces=encoder.pieces, meanings=meanings)
        self._pieces, self._owners = encoder.pieces, owners(held_out=False)
        self._table = torch.from_numpy(encoder.piece_table().astype("float32"))
        self.network = Network(self._table)
        self.network.head.bias.data[tagger.FLAGGED] = -5  # most flags are seldom set

    def learn(self, passes: Sequence[Sequence[Example]], start: float, end: float) -> None:
        """The rate falls from one share of the full rate to the other."""
        network, chance = self.network, random.Random(_SEED)
        new = [*network.features.parameters(), *network.head.parameters()]
        old = [*network.norm.parameters(), *network.layers.parameters()]
        optimiser = torch.optim.AdamW(
            [{"params": old}, {"params": new}], betas=(0.9, 0.98), fused=True
        )
        variants = Variants(passes[0], chance)
        seen, total, started = 0, sum(map(len, passes)), time.monotonic()
        for number, own in enumerate(passes, start=1):
            losses = []
            varied = self._batches([variants.of(one) for one in own], chance=chance)
            for step, batch in enumerate(varied):
                seen += len(batch.ids)
                share = (start + (end - start) * seen / total) * min(1, seen / total / _WARMING)
                for group, full in zip(optimiser.param_groups, (_RATE, _NEW_RATE), strict=True):
                    group["lr"] = full * share
                loss = batch.loss(self._output(batch.ids, batch.features, batch.mask))
                loss.backward()
                if step % _BETWEEN_OWNERS == 0:
                    sorts = Sorts(chance.choice(self._owners), self._pieces, chance)
                    sorts.loss(self._output(sorts.ids, sorts.features, sorts.mask)).backward()
                torch.nn.utils.clip_grad_norm_(network.parameters(), 3, foreach=True)
                optimiser.step()
                optimiser.zero_grad()
                losses.append(loss.item())
            taken = time.monotonic() - started
            print(f"pass {number}: loss {sum(losses) / len(losses):.3f}, {taken:.0f} s", flush=True)

    def calibrate(self, held_out: Sequence[Example]) -> None:
        """Scales the scores so that, on unseen examples, a chance of 0.8 is right 8 times in 10."""
        own = list(self._batches(held_out, chance=random.Random(_SEED)))
        with torch.no_grad():
            scores = [one.scores(self._output(one.ids, one.features, one.mask)) for one in own]
        # The network trusts itself too much where it knows the example, so the clues weigh anew.
        fitted = [
            one.requires_grad_() for one in (torch.ones(1), torch.ones(1), torch.zeros(CLUES))
        ]
        of_kinds, of_fits, of_clues = fitted
        optimiser = torch.optim.LBFGS(fitted, max_iter=40, line_search_fn="strong_wolfe")

        def loss() -> Tensor:
            optimiser.zero_grad()
            total = of_clues.square().sum()
            for batch, score in zip(own, scores, strict=True):
                kinds, fits = score.kinds * of_kinds, score.fits * of_fits + batch.signs @ of_clues
                total = total + functional.cross_entropy(kinds, batch.operations, reduction="sum")
                total = total + batch.target_loss(fits)
            total.backward()
            return total

        optimiser.step(loss)
        head = self.network.head
        with torch.no_grad():
            scales = (tagger.KINDS, of_kinds), (tagger.ASKS, of_fits), (tagger.WEIGHING, of_fits)
            for rows, scale in scales:
                head.weight[rows] *= scale
                head.bias[rows] *= scale
            head.bias[tagger.WEIGHING] += of_clues

    def _output(self, ids: Tensor, features: Tensor, mask: Tensor) -> Tensor:
        is_fast = bool(torch.ops.mkldnn._is_mkldnn_bf16_supported())
        with torch.autocast("cpu", torch.bfloat16, enabled=is_fast):
            output: Tensor = self.network(self._table[ids], features, mask)
        return output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="of the examples, for a curve")
    parser.add_argument("--passes", type=int, default=_FIRST_PASSES)
    parser.add_argument("--to", type=Path, default=tagger.WEIGHTS)
    options = parser.parse_args()
    encoder = Encoder()
    encoder.load()
    if encoder.failed:
        sys.exit(f"Training needs {DEFAULT_MODEL}: {encoder.problem}")
    every = examples.examples()
    held_out, own = ([one for one in every if one.is_held_out is so] for so in (True, False))
    own = random.Random(_SEED).sample(own, round(len(own) * options.share))

    later, recent = examples.examples(examples.LATER), examples.examples(examples.RECENT)
    recent += map(examples.parse, examples.lines_of(examples.MANUAL))
    _KEPT.mkdir(exist_ok=True)
    trainer = Trainer(encoder, Meanings(encoder, every + later + recent, _KEPT / "meanings.pickle"))
    # Some earlier examples go with the new ones, so that they are not forgotten.
    second = own[::4] + later * _LATER_REPEATS
    third = own[1::12] + later[::5] + recent * _RECENT_REPEATS
    folders = [examples.FOLDER, OWNERS]
    for passes, start, end, next_folder in (
        ([own] * options.passes, 1, _SECOND_RATE, examples.LATER),
        ([second], _SECOND_RATE, _THIRD_RATE, examples.RECENT),
    ):
        kept = _KEPT / f"{examples.fingerprint(*folders)}-{options.share}-{options.passes}.pt"
        if not kept.exists():
            trainer.learn(passes, start, end)
            torch.save(trainer.network.state_dict(), kept)
        trainer.network.load_state_dict(torch.load(kept))
        folders.append(next_folder)
    trainer.learn([third], _THIRD_RATE, 0)
    trainer.calibrate(held_out)
    export(trainer.network, options.to, {"examples": examples.fingerprint(*folders)})
    trained = tagger.Tagger(encoder, options.to)
    print(len(own), "examples.", report(trained, held_out))
    if options.to == tagger.WEIGHTS:
        print(habits.build(encoder, trained))


if __name__ == "__main__":
    main()
