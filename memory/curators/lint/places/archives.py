"""Notes that were put away only in part."""

import posixpath
import re
from collections.abc import Iterator

from memory.curators.lint.findings import about_line, about_note, from_each, opening_of, quote
from memory.curators.lint.kinds import Field, header_field, kind_named
from memory.curators.lint.links.listings import Listing
from memory.curators.lint.survey import Survey
from memory.cycles.indexes import LISTED, index_line
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.vault import layout
from memory.vault.markdown.document import Document
from mind.claims.dates import day_in

_INDEX = f"{layout.ARCHIVE}/{layout.INDEX}"
_SAYS_SO = re.compile(r"(?i)\barchived?\b")
_NO = ("false", "no", "null", "~", "0")


def half_archived(survey: Survey) -> Iterator[Proposal]:
    notes = [
        note
        for path, note in survey.notes.items()
        if layout.within(path, layout.BRAIN)
        and not (layout.is_index(path) or layout.is_ledger(path))
        if not path.lower().endswith("/readme.md")
    ]
    yield from from_each(notes, lambda note: _unfinished(note, survey))
    listings = (one for lines in survey.listings.values() for one in lines)
    yield from from_each(listings, lambda listing: _left_behind(listing, survey))
    for path, (link, place) in survey.unmoved.items():
        note, listed = survey.notes[path], quote(survey.notes[link.source], link.line)
        flag = about_note(Check.HALF_ARCHIVED, note, [listed, *opening_of(note)])
        yield flag.model_copy(update={"action": "modify", "moves_to": place})


def stamp_of(note: Document) -> Field | None:
    """The line of its header which says that it is archived. The desk is never archived."""
    if not layout.within(note.path, layout.BRAIN):
        return None
    stamp = header_field(note, "archived", "archived_on", "archived_at", "archived_date")
    if stamp and stamp.value.lower() not in _NO:
        return stamp
    status = header_field(note, "status")
    return status if status and status.value.lower() == "archived" else None


def across_the_archive(listing: Listing, survey: Survey) -> Document | None:
    """The note of a line that stayed in its index when the note went in or came out."""
    index, link = listing.index.path, listing.link
    found = [link.path] if link.path else survey.targets.graph.named(link.target)
    note = survey.notes.get(found[0]) if len(found) == 1 else None
    is_the_bots = layout.is_index(index) and layout.within(index, layout.BRAIN)
    if note is None or layout.is_index(note.path) or not is_the_bots:
        return None
    is_away = layout.within(note.path, layout.ARCHIVE)
    return note if is_away != layout.within(index, layout.ARCHIVE) else None


def _unfinished(note: Document, survey: Survey) -> Iterator[Proposal]:
    stamp, copy = stamp_of(note), _other_copy(note.path, survey)
    evidence = [quote(note, stamp.line)] if stamp else opening_of(note)
    if not evidence:
        return
    if not layout.within(note.path, layout.ARCHIVE):
        if copy:  # which of the two to keep is for the owner to say
            yield about_note(Check.HALF_ARCHIVED, note, [*evidence, *opening_of(copy)])
        elif stamp and layout.within(note.path, layout.IDENTITY, layout.LEARNING):
            yield about_note(Check.HALF_ARCHIVED, note, evidence)
        elif stamp:
            yield _finish(note, evidence, mechanical=False)
    elif not (copy or stamp):
        yield _finish(note, evidence, mechanical=True)
    elif not (copy or _is_of_today(note, survey) or _is_listed(note.path, survey)):
        index = survey.notes.get(_INDEX)
        start = "" if index else f"# Archive\n\n## {LISTED}\n\n"
        yield Proposal(
            check=Check.HALF_ARCHIVED,
            action="modify",
            path=_INDEX,
            proposed=start + index_line(note),
            section=LISTED if index and index.section(LISTED) else "",
            confidence="high",
            evidence=tuple(evidence),
            mechanical=True,
        )


def _finish(note: Document, evidence: list[Evidence], *, mechanical: bool) -> Proposal:
    flag = about_note(Check.HALF_ARCHIVED, note, evidence)
    return flag.model_copy(update={"action": "archive", "mechanical": mechanical})


def _left_behind(listing: Listing, survey: Survey) -> Iterator[Proposal]:
    note = across_the_archive(listing, survey)
    if note is None or _is_of_today(note, survey):
        return
    if layout.within(note.path, layout.ARCHIVE):
        is_meant = bool(listing.link.path) and listing.is_marked(_SAYS_SO)
    else:
        is_meant = stamp_of(note) is not None  # it is the note that has yet to follow
    if not is_meant:
        yield about_line(
            Check.HALF_ARCHIVED,
            listing.index,
            listing.link.line,
            "",
            also=opening_of(note),
            mechanical=not listing.remark,
        )


def _other_copy(path: str, survey: Survey) -> Document | None:
    """An archive kept by hand may be flat, and then only a dotted name tells that two are one."""
    is_away = layout.within(path, layout.ARCHIVE)
    for other in survey.targets.graph.named(path):
        if layout.within(other, layout.BRAIN) and layout.within(other, layout.ARCHIVE) != is_away:
            is_flat = layout.ARCHIVE in map(posixpath.dirname, (path, other))
            if layout.home_of(other) == layout.home_of(path) or (is_flat and kind_named(path)):
                return survey.notes[other]
    return None


def _is_listed(path: str, survey: Survey) -> bool:
    """A line that still has its old path counts, as that is a fault of its own."""
    beside = f"{posixpath.dirname(path)}/{layout.INDEX}"
    if path in survey.listed[_INDEX] or path in survey.listed[beside]:
        return True
    dead = (one.link for one in survey.listings.get(_INDEX, []) if one.link.path is None)
    return any(survey.targets.successor(link.target, _INDEX) == path for link in dead)


def _is_of_today(note: Document, survey: Survey) -> bool:
    """The indexes follow that night."""
    stamp = stamp_of(note)
    return stamp is not None and day_in(stamp.value) == survey.world.today
