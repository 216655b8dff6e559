"""Words such as "next Tuesday" in a lasting note, with nothing to say which Tuesday."""

import datetime as dt
import re
from collections.abc import Iterator

from memory.curators.genres import header_field, is_a_recipe
from memory.curators.lint.survey import Survey, about_line, from_each, quote
from memory.curators.statements import Statement
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.vault.markdown.document import Document
from mind.claims.relative import has_a_date, made_absolute, relative_dates_in
from mind.times.written import day_in

_INSTRUCTIONS = re.compile(r"(?i)\b(?:rules|template|quotations|examples?|routine|checklist)\b")


def relative_dates(survey: Survey) -> Iterator[Proposal]:
    return from_each(survey.statements, _undated)


def _undated(statement: Statement) -> Iterator[Proposal]:
    line, note, task = statement.line, statement.line.note, statement.line.task
    if line.is_stamped or not (relatives := relative_dates_in(statement.markdown)):
        return
    is_dated = any(map(has_a_date, (*line.above, line.markdown)))
    is_filed = task and (task.due or not task.is_open or line.entry.id)  # the log dates it
    if is_dated or is_filed or is_a_recipe(note) or any(map(_INSTRUCTIONS.search, line.above)):
        return
    number = statement.number + statement.markdown.count("\n", 0, relatives[0].start)
    written, also = _written_on(note)
    mended = _mended(note.lines[number], written) if written else None
    yield about_line(Check.RELATIVE_DATE, note, number, mended, also=also, confidence="medium")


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
    if field is None or (changed and day_in(changed.value) != day):
        return None, []
    return day, [quote(note, field.line)]
