"""Finding unused notes and rules, archiving notes, and bringing them back."""

import datetime as dt
import re
from collections.abc import Iterable

from memory.cycles.context import PassContext
from memory.cycles.days import days_after
from memory.cycles.usage import NEVER, Row, read_usage, starting_row
from memory.log import day_of
from memory.notes import destinations, people, projects, subjects
from memory.notes.graph import move_notes
from memory.rules.corrections import TRIALS
from memory.rules.rule import Rule
from memory.rules.rulebook import Rulebook
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.document import Document

_STAMP = re.compile(r"archived\s*:", re.IGNORECASE)

FLAGGED_AFTER, ABANDONED_AFTER = 15, 30  # active days
_RULE_UNUSED_AFTER = 60
_WELL_USED = 5

# Code writes to these by their path, or they are part of who the bot is.
_NEVER_PRUNED = (
    *(layout.IDENTITY, layout.SKILLS, layout.LEARNING, layout.ARCHIVE),
    *(layout.DECISIONS, layout.DIGESTS),
)
_COLLECTIONS = (layout.LESSONS, layout.SCRATCHPAD, layout.PERSONAL_PATTERNS)
_STILL_OPEN = (people.THREADS, destinations.UNDECIDED, TRIALS)


def archive(vault: Editor, paths: Iterable[str], today: dt.date) -> list[str]:
    """Moves the notes and adds `archived:` to their headers. Returns their new paths."""
    places = {path: layout.archived(path) for path in paths if path not in vault.spared}
    places = {old: new for old, new in places.items() if old == new or vault.read(new) is None}
    move_notes(vault, {old: new for old, new in places.items() if old != new})
    for note in vault.documents(list(places.values())):
        vault.write(note.path, _stamped(note, today).content)
    return list(places.values())


def revive(vault: Editor, paths: Iterable[str]) -> list[str]:
    places = {path: layout.home_of(path) for path in paths}
    places = {old: new for old, new in places.items() if vault.read(new) is None}
    move_notes(vault, places)
    for note in vault.documents(list(places.values())):
        vault.write(note.path, _unstamped(note).content)
    return list(places.values())


def stamp_line(note: Document) -> int | None:
    header = enumerate(note.lines[: note.body_start])
    return next((number for number, line in header if _STAMP.match(line)), None)


def _stamped(note: Document, today: dt.date) -> Document:
    if stamp_line(note) is not None:
        return note
    if note.body_start:
        return note.spliced(note.body_start - 1, note.body_start - 1, [f"archived: {today}"])
    return note.spliced(0, 0, ["---", f"archived: {today}", "---"])


def _unstamped(note: Document) -> Document:
    if (line := stamp_line(note)) is None:
        return note
    is_all_of_the_header = note.body_start == 3
    return note.spliced(0, 3, []) if is_all_of_the_header else note.spliced(line, line + 1, [])


def unused_notes(context: PassContext, active_days: int) -> list[Document]:
    """Longest unused first. A new entry counts as a use here, though it raises no level."""
    rows, found = read_usage(context.vault).rows, []
    for note in context.graph.notes.values():
        row = rows.get(note.path) or starting_row(note)
        if is_prunable(note.path) and row.uses < _WELL_USED and not _is_in_use(context, note, row):
            alive = max(row.last_used, last_dated(note))
            alive = row.since if alive == NEVER else alive
            if alive != NEVER and days_after(context.active_days, alive) >= active_days:
                found.append((alive, note.path))
    return [context.graph.notes[path] for _, path in sorted(found)]


def unused_rules(context: PassContext) -> list[Rule]:
    """Only rules that code applies, since a model's use of one is not counted."""
    rows = read_usage(context.vault).rows
    return [
        rule
        for rule in Rulebook(context.vault).rules
        if rule.is_applied_by_code and (row := rows.get(f"^{rule.key}"))
        if not _was_just_used(context, f"^{rule.key}", row)
        if days_after(context.active_days, max(row.last_used, row.since)) >= _RULE_UNUSED_AFTER
    ]


def is_prunable(path: str) -> bool:
    is_kept = path in _COLLECTIONS or layout.is_about_notes(path)
    return layout.within(path, layout.BRAIN) and not (
        is_kept or layout.within(path, *_NEVER_PRUNED)
    )


def _was_just_used(context: PassContext, key: str, row: Row) -> bool:
    """Whether it was used since usage.md was last written."""
    return any(day > row.last_used and key in used for day, used in context.uses.items())


def _is_in_use(context: PassContext, note: Document, row: Row) -> bool:
    """It was just consulted, or something in it is still open."""
    if _was_just_used(context, note.path, row):
        return True
    if any(note.section_of(entry.line) in _STILL_OPEN for entry in note.entries):
        return True
    is_a_project = subjects.is_a(context.vault, note.path, subjects.PROJECT)
    deadline = is_a_project and subjects.day_of(context.vault, note.path, projects.DEADLINE)
    return bool(deadline and deadline >= context.today)


def last_dated(note: Document) -> dt.date:
    header = note.header or {}
    stated = (day_of(str(header.get(key, ""))) for key in ("created", "last_accessed"))
    fields = note.fields(subjects.LAST_CONTACT, subjects.LAST_ACTIVITY)
    dates = (*stated, *(day_of(value) for _, value in fields), *(e.date for e in note.entries))
    return max(filter(None, dates))
