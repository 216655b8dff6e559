"""Two notes for one person or subject."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from memory.curators.lint.findings import about_line, from_each, opening_of
from memory.curators.lint.kinds import day_named, header_field, holds_facts, kind_of
from memory.curators.lint.repeats.pairs import likely_pairs
from memory.curators.lint.statements import FIELD, statements_in
from memory.curators.lint.survey import Survey
from memory.curators.lint.wording.sameness import is_a_slip, wording_of
from memory.notes.subjects import names_of
from memory.proposals.proposal import Check, Proposal
from memory.vault import layout
from memory.vault.markdown.document import Document, name_in
from mind.text.words import words

_TITLES = frozenset(("dr", "mr", "mrs", "ms", "prof"))
_OVER = ("done", "complete", "completed", "finished", "closed", "dropped", "cancelled", "converted")
_CONTACT = re.compile(r"(?m)^[-* ]*(?:e-?mail|phone|mobile|tel)[*:]+ +(\S[^^\n]{4,60})")
_COPY = re.compile(r"(?i)[ _-]\(?(?:copy|old|new|notes|\d)\)?$")

Name = tuple[str, ...]


@dataclass(frozen=True)
class _Subject:
    note: Document
    kind: str  # or its folder: only two of a kind are compared
    names: frozenset[Name]  # by its title and its file
    aliases: frozenset[Name]
    contacts: frozenset[str]

    @cached_property
    def terms(self) -> frozenset[str]:
        texts = (one.text for one in statements_in(self.note))
        said = " ".join(
            text[found.end() :] if (found := FIELD.match(text)) else text for text in texts
        )
        return wording_of(said).terms - wording_of(self.note.title).terms

    @property
    def keys(self) -> set[str]:
        names = self.names | self.aliases
        marks = {*(" ".join(name) for name in names), *(word for name in names for word in name)}
        if self.kind == "person":  # Jon meets Jonathan
            marks |= {name[0][:3] for name in names}
        return {f"{self.kind} {mark}" for mark in marks | self.contacts}


def twin_notes(survey: Survey) -> Iterator[Proposal]:
    subjects = list(from_each(survey.notes.values(), _subject_of))
    seen = set()
    for first, second in likely_pairs([subject.keys for subject in subjects], share=1, of_rarest=5):
        one, other = subjects[first], subjects[second]
        if second not in seen and _are_one(one, other):
            seen.add(second)
            lesser, fuller = sorted((other.note, one.note), key=lambda note: len(note.content))
            for title in opening_of(lesser):
                also = opening_of(fuller)
                yield about_line(
                    Check.DUPLICATE, lesser, title.line - 1, also=also, confidence="medium"
                )


def _subject_of(note: Document) -> Iterator[_Subject]:
    path, kind = note.path, kind_of(note.path)
    is_of_a_time = kind != "meeting" and posixpath.basename(path)[:4].isdecimal()
    if not holds_facts(path) or is_of_a_time or layout.within(path, f"{layout.BRAIN}/documents"):
        return
    if kind == "meeting":  # the same title on another day is another meeting
        kind = f"meeting {day_named(path) or path}"
    parent = posixpath.basename(path)[:-3].rpartition(".")[0]
    if kind in (None, "project") and parent.count(".") >= (2 if kind else 0) and parent:
        kind = f"{posixpath.dirname(path)}/{parent}"  # in Dendron, dots are folders
    read = _person_name if kind == "person" else _topic_name
    text = note.text.lower()
    has_aliases = "alias" in text or "also called" in text
    names = {read(note.title)}
    if not note.headings or kind == "person":
        names.add(read(name_in(path)))
    aliases = {read(name) for name in names_of(note)} if has_aliases else set()
    found = _CONTACT.findall(text) if kind == "person" else []
    contacts = {one.strip() if "@" in one else re.sub(r"\D", "", one)[-9:] for one in found}
    yield _Subject(
        note,
        kind or posixpath.dirname(path),
        frozenset(filter(None, names)),
        frozenset(filter(None, aliases - names)),
        frozenset(filter(None, contacts)),
    )


def _person_name(name: str) -> Name:
    return tuple(word for word in words(_COPY.sub("", name)) if word not in _TITLES)


def _topic_name(name: str) -> Name:
    wording = wording_of(re.sub(r"(?i)[ _-]\(?(?:copy|notes)\)?$|^notes on ", "", name))
    return (*sorted(wording.terms), *wording.numbers)


def _are_one(one: _Subject, other: _Subject) -> bool:
    pairs = [(a, b) for a in one.names | one.aliases for b in other.names | other.aliases]
    is_named_alike = bool(one.names & (other.names | other.aliases) or other.names & one.aliases)
    if one.kind == "person":
        return _are_one_person(one, other, pairs, is_named_alike=is_named_alike)
    if not (is_named_alike or any(_is_part_of(a, b) for a, b in pairs)):
        return False
    statuses = (header_field(subject.note, "status") for subject in (one, other))
    if any(status and status.value.lower() in _OVER for status in statuses):
        return False  # last year's, done again
    # A note on a part of a subject links to the whole, and says other things.
    return is_named_alike or _shared(one, other) >= 0.5


def _are_one_person(
    one: _Subject, other: _Subject, pairs: list[tuple[Name, Name]], *, is_named_alike: bool
) -> bool:
    may_be = any(_may_be_called(a, b) or _may_be_called(b, a) for a, b in pairs)
    if shared := one.contacts & other.contacts:  # a household shares a phone, an office its mail
        has_one_given_name = any(a[0] == b[0] for a, b in pairs)
        is_nicknamed = any(a[1:] == b[1:] for a, b in pairs) and "@" in "".join(shared)
        return may_be or has_one_given_name or is_nicknamed or len(shared) > 1
    if {"@" in c for c in one.contacts} & {"@" in c for c in other.contacts}:
        return is_named_alike and _shared(one, other) >= 0.3
    is_qualified = "(" in one.note.title + other.note.title
    if is_named_alike and not is_qualified:
        return True
    return may_be and _shared(one, other) >= 0.3


def _may_be_called(short: Name, full: Name) -> bool:
    """Priya, Priya S, P Sharma, Pri Sharma and Priya Sharna may all be Priya Sharma."""
    if set(short) <= set(full) or is_a_slip(" ".join(short), " ".join(full)):
        return True
    ends = ((short[0], full[0]), (short[-1], full[-1]))
    if len(short) == 1:
        return len(short[0]) > 2 and full[0].startswith(short[0])
    return all(b.startswith(a) for a, b in ends) and any(a == b for a, b in ends)


def _is_part_of(one: Name, other: Name) -> bool:
    """Kitchen and Kitchen reno may both be Kitchen renovation."""
    short, full = sorted((one, other), key=lambda name: len("".join(name)))
    if not all(any(word.startswith(part) for word in full) for part in short):
        return False
    return [w for w in short if w[0].isdigit()] == [w for w in full if w[0].isdigit()]


def _shared(one: _Subject, other: _Subject) -> float:
    """Of what the shorter says."""
    shared = len(one.terms & other.terms)
    return shared / min(len(one.terms), len(other.terms)) if shared > 1 else 0
