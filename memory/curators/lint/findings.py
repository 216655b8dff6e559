"""Turning what a check has seen into a proposal."""

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeVar

from memory.proposals.proposal import Check, Evidence, Proposal
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry

log = logging.getLogger(__name__)

T = TypeVar("T")
Found = TypeVar("Found")
Confidence = Literal["high", "medium", "low"]

_LONGEST_QUOTE = 400


def from_each(things: Iterable[T], look: Callable[[T], Iterable[Found]]) -> Iterator[Found]:
    """One that fails hides none of the others."""
    for thing in things:
        try:
            yield from look(thing)
        except Exception:  # a note may hold anything
            log.exception("Lint passed over %s", getattr(thing, "path", type(thing).__name__))


def quote(note: Document, line: int) -> Evidence:
    words = Entry(note.path, note.lines[line]).body or note.lines[line].strip()
    return Evidence(path=note.path, line=line + 1, quote=words[:_LONGEST_QUOTE])


def opening_of(note: Document) -> list[Evidence]:
    """Its title, or whatever it starts with. An empty note has nothing to quote."""
    lines = (*range(note.body_start, len(note.lines)), *range(1, note.body_start))
    first = next((at for at in lines if note.lines[at].strip()), None)
    return [] if first is None else [quote(note, first)]


def about_line(
    check: Check,
    note: Document,
    line: int,
    becomes: str | None = None,
    *,
    also: Iterable[Evidence] = (),
    confidence: Confidence = "high",
    mechanical: bool = False,
) -> Proposal:
    """A flag, unless the line `becomes` another; "" takes it away."""
    current, proposed = note.lines[line], becomes or ""
    if becomes is not None:
        # An entry that runs over several lines can only be changed whole.
        current = next((one.markdown for one in note.entries if one.line == line), current)
        proposed = becomes and becomes + current[len(note.lines[line]) :]
    return Proposal(
        check=check,
        action="flag" if becomes is None else "modify",
        path=note.path,
        current=current,
        proposed=proposed,
        line=line + 1,
        confidence=confidence,
        evidence=(quote(note, line), *also),
        mechanical=mechanical and becomes is not None,
    )


def about_note(
    check: Check, note: Document, evidence: Iterable[Evidence], confidence: Confidence = "high"
) -> Proposal:
    return Proposal(
        check=check, action="flag", path=note.path, confidence=confidence, evidence=tuple(evidence)
    )
