"""Notes and tasks in the wrong place, notes that are half archived, and files that are too long."""

import posixpath
import re
from collections.abc import Iterator

from memory.curators import genres
from memory.curators.genres import Field, header_field
from memory.curators.lint.survey import (
    Listing,
    Survey,
    about_line,
    about_note,
    from_each,
    opening_of,
    quote,
)
from memory.cycles.indexes import LISTED, index_line
from memory.proposals.proposal import Check, Proposal
from memory.vault import layout
from memory.vault.markdown.document import Document
from mind.text.phrases import Phrase
from mind.text.words import gist
from mind.times.written import day_in

_ARCHIVE_INDEX = f"{layout.ARCHIVE}/{layout.INDEX}"
_NO = ("false", "no", "null", "~", "0")
# In lines: of what a model is always given, of an index beyond its list, and of a note.
_PROMPT_BUDGET, _INDEX_BUDGET, _NOTE_BUDGET = 100, 150, 300
_COLLECTIONS = (layout.LESSONS, layout.SCRATCHPAD, layout.UNDECIDED)
_COMMENT = re.compile(r"(?<![\\`])<!--(.{0,5000}?)-->", re.DOTALL)
_INSTRUCTS = Phrase(
    r"\b(?:always|never|must|should|do not|don't|make sure|you|please"
    r"|(?:to|for) (?:the )?(?:agent|assistant|model)s?)\b|(?:^|[:.,] )(?:{action}"
    r"|ignore|use|keep|prefer|treat|reply|answer|respond|remember|avoid|skip|run|load|only"
    r"|mention|say|be|when|if|before|after)\b"
)


def misfiled(survey: Survey) -> Iterator[Proposal]:
    yield from from_each(survey.notes.values(), lambda note: _misplaced(note, survey))
    # Only a checkbox on the desk reminds. One with no day may be any checklist's.
    tasks = {line: line.task for line in survey.lines if line.task}
    on_the_desk = {gist(t.text) for one, t in tasks.items() if layout.within(one.path, layout.DESK)}
    for line, task in tasks.items():
        is_silent = task.is_open and task.due and layout.within(line.path, layout.BRAIN)
        if is_silent and gist(task.text) not in on_the_desk:
            yield about_line(Check.MISFILED, line.note, line.entry.line)


def _misplaced(note: Document, survey: Survey) -> Iterator[Proposal]:
    """The desk, and all outside the bot's folders, is the owner's to arrange."""
    path, stated = note.path, header_field(note, "type")
    is_fixed = layout.within(path, layout.ARCHIVE, layout.IDENTITY, layout.LEARNING)
    if is_fixed or not _is_a_note_of_the_brain(path) or genres.is_history(path):
        return
    kind = genres.kind_named(path) or (stated.value.lower().removesuffix("s") if stated else "")
    folder = genres.HOMES.get(kind)
    evidence = [*([quote(note, stated.line)] if stated else []), *opening_of(note)]
    if folder and evidence and not layout.within(path, folder):
        place = f"{folder}/{posixpath.basename(path)}"
        yield about_note(
            Check.MISFILED, note, evidence, "" if survey.targets.is_there(place) else place
        )


def half_archived(survey: Survey) -> Iterator[Proposal]:
    # A line that still has its old path counts, as that is a fault of its own.
    dead = (one.link for one in survey.listings.get(_ARCHIVE_INDEX, []) if not one.link.path)
    listed = {
        *survey.listed_by(_ARCHIVE_INDEX),
        *(survey.targets.successor(x.target) for x in dead),
    }
    notes = (note for path, note in survey.notes.items() if _is_a_note_of_the_brain(path))
    yield from from_each(notes, lambda note: _unfinished(note, note.path in listed, survey))
    yield from from_each(survey.all_listings(), lambda listing: _left_behind(listing, survey))
    for path, (link, place) in survey.unmoved.items():
        note, line = survey.notes[path], quote(survey.notes[link.source], link.line)
        yield about_note(Check.HALF_ARCHIVED, note, [line, *opening_of(note)], place)


def across_the_archive(listing: Listing, survey: Survey) -> Document | None:
    """The note of a line that stayed in its index when the note went in or came out."""
    index, link = listing.index.path, listing.link
    found = [link.path] if link.path else survey.world.graph.named(link.target)
    note = survey.notes.get(found[0]) if len(found) == 1 else None
    is_the_bots = layout.is_index(index) and layout.within(index, layout.BRAIN)
    if note is None or layout.is_index(note.path) or not is_the_bots:
        return None
    is_away = layout.within(note.path, layout.ARCHIVE)
    return note if is_away != layout.within(index, layout.ARCHIVE) else None


def _is_a_note_of_the_brain(path: str) -> bool:
    is_a_list = layout.is_about_notes(path) or path.lower().endswith("/readme.md")
    return layout.within(path, layout.BRAIN) and not is_a_list


def _stamp_of(note: Document) -> Field | None:
    """The line of its header which says that it is archived."""
    stamp = header_field(note, "archived", "archived_on", "archived_at", "archived_date")
    status = header_field(note, "status")
    if stamp and stamp.value.lower() not in _NO:
        return stamp
    return status if status and status.value.lower() == "archived" else None


def _unfinished(note: Document, is_listed: bool, survey: Survey) -> Iterator[Proposal]:
    stamp, is_away = _stamp_of(note), layout.within(note.path, layout.ARCHIVE)
    copy = survey.notes.get(layout.home_of(note.path) if is_away else layout.archived(note.path))
    if not (evidence := [quote(note, stamp.line)] if stamp else opening_of(note)):
        return
    flag = about_note(Check.HALF_ARCHIVED, note, [*evidence, *(opening_of(copy) if copy else ())])
    if copy or layout.within(note.path, layout.IDENTITY, layout.LEARNING):
        if not is_away and (copy or stamp):  # what to keep is for the owner to say
            yield flag
    elif is_away != bool(stamp):
        yield flag.model_copy(update={"action": "archive", "mechanical": is_away})
    elif stamp and not is_listed and day_in(stamp.value) != survey.world.today:
        index = survey.notes.get(_ARCHIVE_INDEX)
        start = "" if index else f"# Archive\n\n## {LISTED}\n\n"
        yield Proposal(
            check=Check.HALF_ARCHIVED,
            action="modify",
            path=_ARCHIVE_INDEX,
            proposed=start + index_line(note),
            section=LISTED if index and index.section(LISTED) else "",
            confidence="high",
            evidence=tuple(evidence),
            mechanical=True,
        )


def _left_behind(listing: Listing, survey: Survey) -> Iterator[Proposal]:
    if (note := across_the_archive(listing, survey)) is None:
        return
    index, line = listing.index, listing.link.line
    if layout.within(note.path, layout.ARCHIVE):
        says_so = "archive" in f"{listing.remark} {index.section_of(line)}".lower()
        is_meant = says_so and listing.link.path is not None
    else:
        is_meant = _stamp_of(note) is not None  # it is the note that has yet to follow
    if not is_meant:
        also, is_bare = opening_of(note), not listing.remark
        yield about_line(Check.HALF_ARCHIVED, index, line, "", also=also, mechanical=is_bare)


def over_budget(survey: Survey) -> Iterator[Proposal]:
    for note in survey.notes.values():
        if len(note.lines) > _PROMPT_BUDGET and _is_too_long(note, survey):
            yield about_note(Check.OVER_BUDGET, note, opening_of(note))
    if page := survey.notes.get(layout.AGENTS):
        yield from _hidden_instructions(page)


def _is_too_long(note: Document, survey: Survey) -> bool:
    """What grows by design has no budget: diaries, collections and pointers to entries."""
    path, lines = note.path, [line for line in note.lines if line.strip()]
    if path in (layout.AGENTS, layout.SOUL, layout.OWNER):
        return len(note.lines if path == layout.AGENTS else lines) > _PROMPT_BUDGET
    if layout.is_index(path) and path in survey.listings and not layout.is_ledger(path):
        return len(lines) - len(survey.listings[path]) > _INDEX_BUDGET
    grows = posixpath.basename(path)[:4].isdecimal() or path in _COLLECTIONS
    is_ours = layout.within(path, layout.BRAIN) or genres.kind_named(path)
    is_a_note = genres.holds_facts(path) or layout.within(path, layout.SKILLS)
    has_a_budget = is_ours and is_a_note and not (grows or genres.is_a_record(path))
    return bool(has_a_budget) and sum("#^" not in line for line in lines) > _NOTE_BUDGET


def _hidden_instructions(page: Document) -> Iterator[Proposal]:
    """An agent reads a comment, and the owner who sees the page rendered does not."""
    prose = dict(page.prose())
    text = "\n".join(prose.get(number, "") for number in range(len(page.lines)))
    for comment in _COMMENT.finditer(text):
        said = " ".join(comment[1].split()).lstrip("-* ")
        if _INSTRUCTS.search(said):
            start = comment.end(1) - len(comment[1].lstrip())
            yield about_line(Check.OVER_BUDGET, page, text.count("\n", 0, start))
