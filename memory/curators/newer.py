"""Until a proposal is settled, the fact behind it comes before the line that it outdates."""

from collections.abc import Sequence

from memory.curators import docket
from memory.curators.applying import target_of
from memory.curators.proposal import Proposal
from memory.search.hit import Hit
from memory.search.passages import read_note
from memory.vault.folder import Vault
from memory.vault.text import plain


def newer_first(vault: Vault, hits: Sequence[Hit]) -> list[Hit]:
    open_rot = [one for one in docket.awaiting(vault, {hit.path for hit in hits}) if one.is_rot]
    ordered: dict[tuple[str, int], Hit] = {}
    for hit in hits:
        about = (one for one in open_rot if _is_about(vault, one, hit))
        for line in (*(newer for one in about for newer in _facts_behind(vault, one)), hit):
            ordered.setdefault((line.path, line.start), line)
    return list(ordered.values())


def newer_than(vault: Vault, path: str) -> list[Hit]:
    """What is known elsewhere that outdates a line of this note."""
    open_rot = (one for one in docket.awaiting(vault, [path]) if one.is_rot)
    facts = (hit for one in open_rot for hit in _facts_behind(vault, one))
    return list(dict.fromkeys(hit for hit in facts if hit.path != path))


def _is_about(vault: Vault, proposal: Proposal, hit: Hit) -> bool:
    target = target_of(vault, proposal) if proposal.path == hit.path else None
    return target is not None and hit.start <= target.line + 1 <= hit.end


def _facts_behind(vault: Vault, proposal: Proposal) -> list[Hit]:
    facts = []
    for evidence in proposal.evidence:
        if evidence.is_sensed:
            text, source = plain(evidence.quote), evidence.path.partition(":")[0]
            facts.append(Hit(evidence.path, evidence.line, evidence.line, text, title=source))
        elif evidence.path != proposal.path or evidence.quote not in proposal.current:
            for title, passages in map(read_note, vault.documents([evidence.path])):
                facts += [
                    Hit(evidence.path, p.start, p.end, p.text, p.date, title, p.speaker or None)
                    for p in passages
                    if p.start <= evidence.line <= p.end
                ][:1]
    return facts
