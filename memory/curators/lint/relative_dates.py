"""Words such as "next Tuesday" in a lasting note, with nothing to say which Tuesday."""

import datetime as dt
import re
from collections.abc import Iterator
from functools import cached_property

from memory.curators.genres import is_a_recipe
from memory.curators.lint.findings import about_line, from_each, quote
from memory.curators.lint.kinds import day_named, header_field, is_ours
from memory.curators.lint.statements import Statement, sentences_in, statements_in
from memory.curators.lint.survey import Survey
from memory.files import DIGESTS
from memory.notes.destinations import is_pointer
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.text import plain
from mind.claims.dates import day_in
from mind.claims.relative import has_a_date, made_absolute, relative_dates_in

_INSTRUCTIONS = re.compile(r"(?i)\b(?:rules|template|quotations|examples?|routine|checklist)\b")
_STAMP = re.compile(r"\((?:[\w ]{0,20} )?\d{4}-\d\d-\d\d[^()]{0,10}\)\W*$")
_STAMP_LENGTH = 24  # characters at the start of an entry: "Update, 12 March 2027:"


def relative_dates(survey: Survey) -> Iterator[Proposal]:
    statements = list(survey.statements)
    if page := survey.notes.get(layout.AGENTS):
        now = (one for one in statements_in(page) if one.headings[-1:] == ("Right now",))
        statements += [one for one in now if not one.entry.id]
    return from_each(statements, _Dates(survey).unanchored_in)


class _Dates:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    def unanchored_in(self, statement: Statement) -> Iterator[Proposal]:
        if statement.entry.stamp or not relative_dates_in(statement.markdown):
            return
        if self._is_exempt(statement):
            return
        for below, sentence in sentences_in(statement.markdown):
            relatives = [] if has_a_date(plain(sentence)) else relative_dates_in(sentence)
            if relatives:
                line = statement.line + below + sentence.count("\n", 0, relatives[0].start)
                yield _proposal(
                    statement.note, line, sentence[relatives[0].start : relatives[0].end]
                )

    def _is_exempt(self, statement: Statement) -> bool:
        entry = statement.entry
        if is_pointer(entry) or layout.within(entry.path, DIGESTS) or is_a_recipe(statement.note):
            return True
        if day_named(entry.path) and not is_ours(entry.path):
            return True  # a record of that day
        if task := entry.bullet and read_task(entry):
            # What the bot has filed is dated by the log.
            return bool(task.due or not task.is_open or entry.id in self._logged)
        around = (*statement.headings, statement.parent, plain(entry.body)[:_STAMP_LENGTH])
        is_dated = any(map(has_a_date, around)) or _STAMP.search(entry.body[-50:])
        return bool(is_dated) or any(map(_INSTRUCTIONS.search, statement.headings))

    @cached_property
    def _logged(self) -> set[str]:
        logs = (n for n in self._survey.notes.values() if layout.within(n.path, layout.LOGS))
        return {block for log in logs for block in re.findall(r"#\^([\w-]+)", log.text)}


def _proposal(note: Document, line: int, words: str) -> Proposal:
    written, source = _written_on(note)
    mended = _mended(note.lines[line], written) if written and "\n" not in words else None
    return about_line(Check.RELATIVE_DATE, note, line, mended, also=source, confidence="medium")


def _mended(line: str, written: dt.date) -> str | None:
    """None unless every one of them can be worked out."""
    mended = line
    for relative in reversed(relative_dates_in(line)):
        if (absolute := made_absolute(mended, relative, written)) is None:
            return None
        mended = absolute
    return mended if mended != line else None


def _written_on(note: Document) -> tuple[dt.date | None, list[Evidence]]:
    """A note that says that it was changed later may have gained the line on any day between."""
    field = header_field(note, "date", "created")
    day = day_in(field.value) if field else None
    changed = header_field(note, "updated", "modified", "last_updated")
    if named := day_named(note.path):
        return named, []
    if field is None or (changed and day_in(changed.value) != day):
        return None, []
    return day, [quote(note, field.line)]
