"""Notes in another folder than their name or `type` calls for, and tasks that cannot remind."""

import posixpath
from collections.abc import Iterator

from memory.curators.lint.findings import about_line, about_note, from_each, opening_of, quote
from memory.curators.lint.kinds import HOMES, header_field, is_history, kind_named
from memory.curators.lint.statements import Statement
from memory.curators.lint.survey import Survey
from memory.proposals.proposal import Check, Proposal
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.markdown.document import Document
from mind.text.words import gist

_ALSO_CALLED = {"people": "person", "contact": "person", "proj": "project", "meet": "meeting"}


def misfiled(survey: Survey) -> Iterator[Proposal]:
    yield from from_each(survey.notes.values(), lambda note: _move(note, survey))
    yield from from_each(survey.statements, lambda statement: _silent_task(statement, survey))


def proper_folder(note: Document) -> str | None:
    """None if it may stay. The desk, and all outside the zones, is the owner's to arrange."""
    path = note.path
    if layout.within(path, layout.LOGS):
        return HOMES.get(kind_named(path) or "")
    is_fixed = layout.within(path, layout.IDENTITY, layout.LEARNING)
    if not layout.within(path, layout.BRAIN) or layout.within(path, layout.ARCHIVE):
        return None
    if layout.is_index(path) or is_history(path):
        return None
    stated = header_field(note, "type")
    kind = stated.value.lower().removesuffix("s") if stated else ""
    is_the_bots = is_fixed and posixpath.basename(path)[:-3].isupper()  # USER.md is of a person
    home = None if is_the_bots else HOMES.get(kind_named(path) or _ALSO_CALLED.get(kind, kind))
    return home if home and not layout.within(path, home) else None


def _silent_task(statement: Statement, survey: Survey) -> Iterator[Proposal]:
    """Only a checkbox on the desk reminds. One with no day may be any checklist's."""
    entry = statement.entry
    if not (statement.markdown.startswith("[ ]") and layout.within(entry.path, layout.BRAIN)):
        return
    task = read_task(entry)
    if task and task.due and gist(task.text) not in survey.on_the_desk:
        yield about_line(Check.MISFILED, statement.note, entry.line)


def _move(note: Document, survey: Survey) -> Iterator[Proposal]:
    folder, stated = proper_folder(note), header_field(note, "type")
    if folder is None:
        return
    place = f"{folder}/{posixpath.basename(note.path)}"
    if evidence := [*([quote(note, stated.line)] if stated else []), *opening_of(note)]:
        flag = about_note(Check.MISFILED, note, evidence)
        is_free = not survey.targets.is_there(place)
        yield flag.model_copy(update={"action": "modify", "moves_to": place}) if is_free else flag
