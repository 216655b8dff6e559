"""Runs a curator, drops proposals whose quotes are not there, and writes its report."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from memory.curators.world import World
from memory.cycles.observations import observations
from memory.proposals import docket
from memory.proposals.proposal import Check, Proposal
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line, short

Curator = Literal["rot", "lint"]

_CHECKS = list(Check)
_LINT = _CHECKS[_CHECKS.index(Check.CONFLICTING_RULES) : _CHECKS.index(Check.NEW_RULE)]
_MOST_REPORTED = 30


@dataclass(frozen=True)
class Findings:
    curator: Curator
    proposals: Sequence[Proposal]
    notes_read: int
    unwritten: Sequence[str] = ()


def examine(curator: Curator, world: World) -> Findings:
    # They are slow to import, and run once a week.
    from memory.curators.lint import lint, unwritten
    from memory.curators.rot import rot

    notes = sum(not layout.is_about_notes(path) for path in world.graph.notes)
    if curator == "rot":
        return Findings(curator, borne_out(world, rot(world)), notes)
    names = list(dict.fromkeys(one.target for one in unwritten(world)))
    found = borne_out(world, lint(world))
    return Findings(curator, _without_observed(world, found), notes, names)


def _without_observed(world: World, proposals: list[Proposal]) -> list[Proposal]:
    """Two lines that were counted as one recurring observation are no duplicates."""
    counted = [{one.target.partition("#^")[2] for one in o.seen} for o in observations(world.vault)]

    def is_counted(proposal: Proposal) -> bool:
        lines = (world.graph.notes[e.path].lines[e.line - 1] for e in proposal.evidence)
        blocks = {Entry("", line).id for line in (proposal.current, *lines) if line}
        return len(blocks) > 1 and any(blocks <= seen for seen in counted)

    return [one for one in proposals if one.check is not Check.DUPLICATE or not is_counted(one)]


def borne_out(world: World, proposals: Sequence[Proposal]) -> list[Proposal]:
    return [one for one in proposals if one.evidence and all(map(world.bears_out, one.evidence))]


def hand_in(vault: Editor, findings: Findings, today: dt.date) -> list[Proposal]:
    """Stores the proposals, and returns all of this curator's that now await the owner."""
    is_lint = findings.curator == "lint"
    # Rot that a model or a receipt once found stands until it is answered or withdrawn.
    docket.put(vault, _LINT if is_lint else (), findings.proposals)
    docket.store(vault, docket.stored(vault))
    own = [one for one in docket.awaiting(vault) if (one.check in _LINT if is_lint else one.is_rot)]
    report = _report(findings, own, today)
    vault.write(f"{layout.REVIEWS}/{findings.curator}.md", "\n".join([*report, ""]).encode())
    return own


def _report(findings: Findings, proposals: Sequence[Proposal], today: dt.date) -> list[str]:
    counts = ", ".join(f"{n} {check}" for check, n in Counter(p.check for p in proposals).items())
    lines = [
        f"# {findings.curator.capitalize()}, {today}",
        "",
        f"Notes and logs read: {findings.notes_read}. Proposals: {counts or 'none'}.",
    ]
    if proposals:
        lines += ["Send /proposals to go through them. `proposals.json` has each in full.", ""]
    for one in proposals[:_MOST_REPORTED]:
        sources = "".join(f" · see {e.path}:{e.line}" for e in one.evidence_beside[:1])
        place = f"{one.path}:{one.line}" if one.line else one.path
        lines.append(f"- {escape_line(f'{one.check} in {place}{sources}')}")
    if findings.unwritten:
        lines += ["", "## Linked to, and not written yet", ""]
        lines += [
            f"- {escape_line(short(name, 80))}" for name in findings.unwritten[:_MOST_REPORTED]
        ]
    return lines
