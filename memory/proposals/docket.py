"""The proposals that await the owner, and the record of those that they have answered."""

import datetime as dt
import re
from collections.abc import Collection, Sequence
from weakref import WeakKeyDictionary

from memory.log import whereabouts
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.encoding import read_text
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line
from mind.value import Value

PROPOSALS = f"{layout.REVIEWS}/proposals.json"
ANSWERED = f"{layout.REVIEWS}/answered.md"

_OPENING = """# Answered proposals

None of these returns without new evidence, unless its line is deleted."""
_ANSWER = re.compile(r"Key: (\w+) · Evidence: ([\w ]*\w)")
_CHECKS = list(Check)
_CONFIDENCE = ("high", "medium", "low")

_read: WeakKeyDictionary[Document, list[Proposal] | None] = WeakKeyDictionary()


class _File(Value):
    proposals: list[Proposal]


def awaiting(vault: Vault, about: Collection[str] | None = None) -> list[Proposal]:
    """All, or those about these notes, the weightiest first."""
    chosen = [one for one in stored(vault) if about is None or one.path in about]
    return sorted(standing(vault, chosen), key=_weight)


def standing(vault: Vault, proposals: Sequence[Proposal]) -> list[Proposal]:
    """One is withdrawn once it is answered, its target has changed or its evidence is gone."""
    answered = _answered(vault) if proposals else {}
    kept: dict[str, Proposal] = {}
    for one in proposals:
        digests = {evidence.digest for evidence in one.evidence}
        if not digests <= answered.get(one.key, set()) and still_fits(vault, one):
            found = [_found_again(vault, evidence) for evidence in one.evidence]
            if all(found):
                kept.setdefault(one.key, one.model_copy(update={"evidence": tuple(found)}))
    return list(kept.values())


def target_of(vault: Vault, proposal: Proposal) -> Entry | None:
    """The lines that it is about, exactly as they were, wherever in the note they now stand."""
    wanted = proposal.current.split("\n")
    for note in vault.documents([proposal.path] if proposal.current else []):
        starts = (at for at, line in enumerate(note.lines) if line == wanted[0])
        if same := [at for at in starts if note.lines[at : at + len(wanted)] == wanted]:
            line = min(same, key=lambda at: abs(at + 1 - proposal.line))
            return Entry(note.path, proposal.current, line)
    return None


def still_fits(vault: Vault, proposal: Proposal) -> bool:
    notes = vault.documents([proposal.path])
    if proposal.moves_to and vault.documents([proposal.moves_to]):
        return False
    if proposal.current:
        return target_of(vault, proposal) is not None
    if proposal.action != "modify" or proposal.moves_to:
        return bool(notes)
    if "\n" in proposal.proposed:  # a whole note
        return not notes
    return bool(notes) and proposal.proposed not in notes[0].lines


def put(vault: Editor, replacing: Collection[Check], found: Sequence[Proposal]) -> list[Proposal]:
    """In place of the earlier ones of these checks. Gives those that stand."""
    others = [one for one in stored(vault) if one.check not in replacing]
    fresh = standing(vault, found)
    if fresh or vault.read(PROPOSALS):
        store(vault, standing(vault, [*fresh, *others]))
    return sorted(fresh, key=_weight)


def add(vault: Editor, found: Sequence[Proposal]) -> list[Proposal]:
    """Like `put`, while a message waits: the others, which may be thousands, are not checked.

    Undo has nothing to do here, since a proposal goes when its evidence does.
    """
    if fresh := standing(vault, found):
        keys = {one.key for one in fresh}
        with vault.marking("permanent"):
            store(vault, [*fresh, *(one for one in stored(vault) if one.key not in keys)])
    return sorted(fresh, key=_weight)


def store(vault: Editor, proposals: Sequence[Proposal]) -> None:
    text = _File(proposals=sorted(proposals, key=_weight)).model_dump_json(indent=1)
    with vault.marking("derived"):
        vault.write(PROPOSALS, f"{text}\n".encode())


def stored(vault: Vault) -> list[Proposal]:
    """A damaged file holds none: the next pass finds them again."""
    return [one for file in vault.documents([PROPOSALS]) for one in _proposals_in(file) or ()]


def is_damaged(vault: Vault) -> bool:
    return any(_proposals_in(file) is None for file in vault.documents([PROPOSALS]))


def record_answer(vault: Editor, proposal: Proposal, verdict: str, today: dt.date) -> None:
    """By digests, so that it holds nobody's words."""
    evidence = " ".join(one.digest for one in proposal.evidence)
    what = f"{today} {verdict} {proposal.check} in {escape_line(proposal.path)}"
    with vault.marking("derived"):
        vault.start(ANSWERED, _OPENING)
        vault.add(ANSWERED, f"{what} · Key: {proposal.key} · Evidence: {evidence}")


def is_answered(vault: Vault, proposal: Proposal) -> bool:
    return {one.digest for one in proposal.evidence} <= _answered(vault).get(proposal.key, set())


def _proposals_in(file: Document) -> list[Proposal] | None:
    if file not in _read:
        try:
            listed = _File.model_validate_json(read_text(file.content)).proposals
            paths = (path for one in listed for path in (one.path, one.moves_to) if path)
            _read[file] = listed if all(map(_is_a_note, paths)) else None
        except ValueError:
            _read[file] = None
    return _read[file]


def _answered(vault: Vault) -> dict[str, set[str]]:
    known: dict[str, set[str]] = {}
    for note in vault.documents([ANSWERED]):
        for key, digests in _ANSWER.findall(note.text):
            known.setdefault(key, set()).update(digests.split())
    return known


def _found_again(vault: Vault, evidence: Evidence) -> Evidence | None:
    if evidence.is_sensed:
        return evidence
    for note in vault.documents([whereabouts(vault, evidence.path)]):
        if lines := [n for n, line in enumerate(note.lines, 1) if evidence.quote in line]:
            line = min(lines, key=lambda number: abs(number - evidence.line))
            return Evidence(path=note.path, line=line, quote=evidence.quote)
    return None


def _is_a_note(path: str) -> bool:
    """The file can be edited, and must not lead a tap outside the vault."""
    parts = path.split("/")
    return path.lower().endswith(".md") and all(part and part[0] != "." for part in parts)


def _weight(proposal: Proposal) -> tuple[int, int, str, int]:
    sureness = _CONFIDENCE.index(proposal.confidence)
    return _CHECKS.index(proposal.check), sureness, proposal.path, proposal.line
