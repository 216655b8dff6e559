"""Each curator's proposals for one owner, set against the labels."""

import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from benchmarks.curators.labels import FINE, Label, aim_of, read_labels
from benchmarks.curators.vaults import OWNERS, unpack
from memory.curators.world import World
from memory.proposals.proposal import Proposal
from mind.encoder import Encoder

Curator = Callable[[World], list[Proposal]]


@dataclass(frozen=True)
class Score:
    found: list[Label]
    missed: list[Label]
    right: list[Proposal]  # aimed at a planted fault, under whatever check
    false: list[Proposal]
    unfounded: list[Proposal]  # their evidence is not there, so they count for nothing
    look_alikes: list[Label]
    wrongly_raised: list[Label]

    @property
    def recall(self) -> float:
        return len(self.found) / (len(self.found) + len(self.missed) or 1)

    @property
    def precision(self) -> float:
        return 1 - len(self.false) / (len(self.right) + len(self.false) or 1)


def scores(
    owner: str, encoder: Encoder, curators: Mapping[str, Curator] | None = None
) -> dict[str, Score]:
    """By curator, "lint" and "rot". The encoder is used as it is given, loaded or not."""
    with tempfile.TemporaryDirectory() as folder:
        world = unpack(OWNERS[owner], Path(folder), encoder)
        labels = read_labels(OWNERS[owner], world)
        return {
            kind: _score(kind, curator(world), labels, world)
            for kind, curator in (curators or _own_curators()).items()
        }


def _own_curators() -> dict[str, Curator]:
    from memory.curators.lint import lint
    from memory.curators.rot import rot

    return {"lint": lint, "rot": rot}


def _score(kind: str, proposals: list[Proposal], labels: list[Label], world: World) -> Score:
    faults = [label for label in labels if label.kind != FINE]
    look_alikes = [label for label in labels if label.kind == FINE]
    right, false, unfounded = [], [], []
    hit: set[Label] = set()
    for proposal in proposals:
        aim = aim_of(proposal, world)
        if not (proposal.evidence and all(map(world.bears_out, proposal.evidence))):
            unfounded.append(proposal)
        elif its_faults := [label for label in faults if label.places & aim]:
            right.append(proposal)
            hit.update(its_faults)
        else:
            false.append(proposal)
            hit.update(label for label in look_alikes if label.places & aim)
    return Score(
        found=[label for label in faults if label.kind == kind and label in hit],
        missed=[label for label in faults if label.kind == kind and label not in hit],
        right=right,
        false=false,
        unfounded=unfounded,
        look_alikes=look_alikes,
        wrongly_raised=[label for label in look_alikes if label in hit],
    )
