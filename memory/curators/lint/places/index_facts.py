"""Facts that stand in an index and in no note."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from memory.curators.lint.findings import about_line, from_each, quote
from memory.curators.lint.kinds import is_history, kind_of
from memory.curators.lint.links.listings import Listing
from memory.curators.lint.statements import Statement, statements_in
from memory.curators.lint.survey import Survey
from memory.curators.lint.wording.claims import claims_in, is_about_the_index
from memory.curators.lint.wording.sameness import Wording, wording_of
from memory.notes.people import FACTS
from memory.proposals.proposal import Check, Proposal
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.text import escape_line, plain

_MOST_COMPARED = 200
_SAME_MEANING = 0.7
_NOT_WORDS = re.compile(r"`[^`]*`|https?://\S+|(?<!\S)#[^\W\d]\S*")


def index_only_facts(survey: Survey) -> Iterator[Proposal]:
    known = _Known(survey)
    indexes = (survey.notes[path] for path in survey.listings if not is_history(path))
    return from_each(indexes, lambda index: _facts_in(index, survey, known))


class _Known:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    def holds(self, claim: str, note: Document | None) -> bool:
        """In the note that it is said of, or in one statement of any other."""
        said = wording_of(claim)
        if note and _covers(wording_of(f"{note.path} {note.text}"), said, 0.5):
            return True
        subject = wording_of(note.title).terms if note else frozenset()
        places = sorted((self._by_term.get(term, []) for term in sorted(said.terms)), key=len)
        for other in [one for place in places for one in place[:_MOST_COMPARED]]:
            there = wording_of(f"{other.note.title} {other.text}")
            if _covers(there, said, 0.7) and (not subject or subject & there.terms):
                return True
        return note is not None and not said.numbers and self._is_reworded(claim, note)

    def _is_reworded(self, claim: str, note: Document) -> bool:
        encoder = self._survey.world.encoder
        texts = [one.text for one in statements_in(note)][:_MOST_COMPARED]
        if not (encoder.ready and texts):
            return False
        vectors = encoder.encode([claim, *texts])
        return float((vectors[1:] @ vectors[0]).max()) >= _SAME_MEANING

    @cached_property
    def _by_term(self) -> dict[str, list[Statement]]:
        found = defaultdict(list)
        for statement in self._survey.statements:
            for term in statement.wording.terms:
                found[term].append(statement)
        return found


def _covers(there: Wording, said: Wording, share: float) -> bool:
    if said.numbers:  # they are the fact, and the words around them may well differ
        digits = "".join(there.numbers)
        if not all(n in there.numbers or (n[3:] and n in digits) for n in said.numbers):
            return False
    shared = len(said.terms & there.terms)
    return shared > share * len(said.terms) or (
        bool(said.numbers) and shared * 2 >= len(said.terms)
    )


def _facts_in(index: Document, survey: Survey, known: _Known) -> Iterator[Proposal]:
    listings = {one.link.line: one for one in survey.listings[index.path]}
    if not (listings or layout.within(index.path, layout.BRAIN, layout.DESK)):
        return  # it lists nothing, so it is a note like any other
    above: Listing | None = None
    for statement in statements_in(index):
        if listing := listings.get(statement.entry.line):
            above = listing
            note = survey.notes.get(listing.link.path or "")
            if not listing.remark and "\n" not in statement.markdown:
                continue
            if note is None or statement.line != listing.link.line or note.path in survey.listings:
                continue
            text = " ".join([listing.remark, *statement.markdown.split("\n")[1:]])
        elif not layout.is_index(index.path):
            continue  # a MEMORY.md or a README.md may hold facts of its own
        else:
            text = statement.markdown
            is_under_it = above and statement.parent == _body(above)
            path = above.link.path if above and is_under_it else None
            if not path and is_about_the_index(statement.text):
                continue
            note = survey.notes.get(path or "") or _subject_of(statement, survey)
        claims = claims_in(plain(_NOT_WORDS.sub("", text)).replace("**", ""))
        if missing := [claim for claim in claims if not known.holds(claim, note)]:
            yield _addition(statement, "; ".join(missing), note)


def _body(listing: Listing) -> str:
    return listing.line.lstrip("-*+ ").strip()


def _subject_of(statement: Statement, survey: Survey) -> Document | None:
    """The one listed note that a sentence links to or names."""
    links = survey.targets.links_in(statement.note)
    paths = {link.path or "" for link in links if link.line == statement.line}
    notes = [survey.notes[path] for path in paths if path in survey.notes]
    if not notes and len(listed := survey.listed[statement.note.path]) <= _MOST_COMPARED:
        for note in (survey.notes[path] for path in listed if path in survey.notes):
            name = note.title.split(" ")[0] if kind_of(note.path) == "person" else note.title
            if frozenset() < wording_of(name).terms <= statement.wording.terms:
                notes.append(note)
    return notes[0] if len(notes) == 1 else None


def _addition(statement: Statement, fact: str, note: Document | None) -> Proposal:
    if note is None:
        return about_line(Check.INDEX_ONLY_FACT, statement.note, statement.line, confidence="low")
    return Proposal(
        check=Check.INDEX_ONLY_FACT,
        action="modify",
        path=note.path,
        proposed=f"- {escape_line(fact[:1].upper() + fact[1:])}",
        section=FACTS if kind_of(note.path) == "person" else "Notes",
        confidence="medium",
        evidence=(quote(statement.note, statement.line),),
    )
