"""Orders search hits so that a newer fact comes before the line that it outdates."""

from collections.abc import Sequence

from memory.curators import past
from memory.proposals import docket
from memory.proposals.docket import target_of
from memory.proposals.proposal import Proposal
from memory.search.passages import Hit, Passage, read_note
from memory.vault.folder import Vault
from memory.vault.markdown.text import plain
from mind.text.words import terms


def newer_first(vault: Vault, hits: Sequence[Hit]) -> list[Hit]:
    open_rot = [one for one in docket.awaiting(vault, {hit.path for hit in hits}) if one.is_rot]
    ordered: dict[tuple[str, int], Hit] = {}
    for hit in hits:
        about = (one for one in open_rot if _is_about(vault, one, hit))
        behind = (newer for one in about for newer in _facts_behind(vault, one))
        for line in (*behind, *_successor(vault, hit), hit):
            ordered.setdefault((line.path, line.start), line)
    return _once_each(list(ordered.values()))


def newer_than(vault: Vault, path: str) -> list[Hit]:
    """What is known elsewhere that outdates a line of this note."""
    open_rot = (one for one in docket.awaiting(vault, [path]) if one.is_rot)
    facts = (hit for one in open_rot for hit in _facts_behind(vault, one))
    return list(dict.fromkeys(hit for hit in facts if hit.path != path))


def _successor(vault: Vault, hit: Hit) -> list[Hit]:
    """Of a line that is marked as over: what it links to, or the likest line of that day."""
    if "Until " not in hit.text and "Superseded " not in hit.text:
        return []
    lines = (line for note in vault.documents([hit.path]) for line in note.lines[hit.start - 1 :])
    if (mark := past.OVER.search(next(lines, ""))) is None:
        return []
    path = f"{mark['note']}.md" if mark["block"] else hit.path
    candidates = [
        _hit(path, title, one)
        for title, passages in map(read_note, vault.documents([path]))
        for one in passages
        if (one.block == mark["block"] if mark["block"] else str(one.date) == mark["day"])
        if (path, one.start) != (hit.path, hit.start)
    ]
    shared = {one: len(terms(one.text) & terms(hit.text)) for one in candidates}
    likest = sorted(candidates, key=lambda one: -shared[one])[:1]
    return [one for one in likest if mark["block"] or shared[one]]


def _once_each(hits: list[Hit]) -> list[Hit]:
    """A line that has taken in the news stands for the entry that brought it."""
    updated = [one for one in hits if past.UPDATE.search(one.text)]

    def fullest(hit: Hit) -> Hit:
        said = terms(hit.text) - terms("now new")
        same = (one for one in updated if one.date == hit.date and said <= terms(one.text))
        return next(same, hit) if said and hit.date else hit

    return list(dict.fromkeys(map(fullest, hits))) if updated else hits


def _hit(path: str, title: str, passage: Passage) -> Hit:
    start, end, speaker = passage.start, passage.end, passage.speaker or None
    return Hit(path, start, end, passage.text, passage.date, title, speaker)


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
                    _hit(evidence.path, title, p)
                    for p in passages
                    if p.start <= evidence.line <= p.end
                ][:1]
    return facts
