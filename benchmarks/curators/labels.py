"""Where the faults and look-alikes are, and which of them a proposal is aimed at."""

from dataclasses import dataclass
from pathlib import Path

from memory.curators.world import World
from memory.proposals.proposal import Check, Proposal
from memory.vault.markdown.document import Document

FINE = "fine"

Place = tuple[str, int]  # a path, and a line counted from 1
_WHOLE_NOTE = 0


@dataclass(frozen=True)
class Label:
    kind: str  # rot, lint or fine
    check: Check
    places: frozenset[Place]
    row: str


def read_labels(owner: Path, world: World) -> list[Label]:
    rows = (owner / "labels.txt").read_text("utf-8").splitlines()
    return [_label(row, world) for row in rows if row.strip() and not row.startswith("#")]


def aim_of(proposal: Proposal, world: World) -> set[Place]:
    """The lines that it would change, else those that it quotes; and perhaps a note as a whole."""
    places = {(proposal.path, number) for number in _lines_of(proposal, world)}
    places = places or {(evidence.path, evidence.line) for evidence in proposal.evidence}
    if _is_about_a_whole_note(proposal):
        added = Document(proposal.path, proposal.proposed.encode())
        listed = [link.path for link in world.graph.links_in(added) if link.path]
        places |= {(path, _WHOLE_NOTE) for path in (proposal.path, *listed)}
    return places


def _is_about_a_whole_note(proposal: Proposal) -> bool:
    if proposal.moves_to or proposal.action == "archive":
        return True
    if proposal.check in (Check.DUPLICATE, Check.MISFILED):  # one line can be either, too
        return not proposal.current
    return proposal.check in (Check.OVER_BUDGET, Check.HALF_ARCHIVED, Check.UNLISTED_NOTE)


def _lines_of(proposal: Proposal, world: World) -> range:
    current = proposal.current.splitlines()
    first = proposal.line
    if current and not first and (note := world.graph.notes.get(proposal.path)):
        first = note.lines.index(current[0]) + 1 if current[0] in note.lines else 0
    return range(first, first + max(len(current), 1)) if first else range(0)


def _label(row: str, world: World) -> Label:
    kind, check, *cells = row.split(" | ")
    if kind not in ("rot", "lint", FINE) or not cells:
        raise ValueError(f"This is not a label: {row}")
    places: set[Place] = set()
    for path, words in zip(cells[::2], cells[1::2], strict=True):
        lines = note.lines if (note := world.graph.notes.get(path)) else []
        found = {(path, number) for number, line in enumerate(lines, 1) if words in line}
        if not found:
            raise ValueError(f"{path} has no line with {words!r}")
        places |= found | ({(path, _WHOLE_NOTE)} if words.startswith("# ") else set())
    return Label(kind, Check(check), frozenset(places), row)
