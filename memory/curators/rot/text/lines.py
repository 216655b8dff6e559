"""The lines of a note, each with when it was written and what it stands under."""

import datetime as dt
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from memory.curators import genres
from memory.curators.past import UPDATE
from memory.notes import subjects
from memory.notes.destinations import is_pointer
from memory.tasks.task import WAITING, read_task
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import CHECKBOX, Entry
from mind.claims.dates import day_in

OPENING = re.compile(
    r"(?:> ?)*(?:\[.\] )?(?:[*_\[(]{0,2}(\d{4}-\d\d-\d\d)[*_\])]{0,2}[:,]?[*_]{0,2} (?:[—–-] )?)?"
)

_AS_OF = re.compile(
    r"(?i)(?:\b(?:as of|updated|noted|added|written):? |\((?=.{10}\)\W{0,2}:))(\d{4}-\d\d-\d\d)"
)
_HEADER_DATE = re.compile(r"(?i)(?:last[ _-])?(?:created|updated|modified|date|reviewed)\w*:")
_HEADER_FACT = re.compile(
    r"(?i)(?!(?:title|type|tags?|alias\w*|id|last\w+|access\w+|archived):)\w[\w -]*: +\S"
)
_FORWARDED = re.compile(r"([^:\n]{1,80}) \(forwarded\): ")
_WRITTEN_BY_A_CYCLE = re.compile(r"(?:now|hot|where)-\d+")
_KEPT_BY_THE_BOT = re.compile(r"Last (?:contact|activity): |Time zone:|Locale:|Away:|Also called:")
_NOT_THE_PRESENT = re.compile(
    r"(?i)(?:\w+ )?(?:history|log|timeline|changelog|archived?|past|previous(?:ly)?|former|old"
    r"|background|rules|lessons|done|completed|minutes|meeting \d|how to write here)\b"
)
_A_JOB = re.compile(r"(?:[Ww]orks (?:at|for)|[Ee]mployer|[Cc]ompany\W*:|(?:er|or|st|d) at [A-Z])")
_A_HOME = re.compile(r"(?i)\b(?:lives|based) (?:in|at|on)\b|\baddress\W*:")
_NEVER_READ = (layout.FILES, layout.DRAFTS, layout.METRICS, layout.LEARNING, layout.LOGS)
_RECORDS = (layout.JOURNAL, layout.MEETINGS, layout.ARCHIVE, f"{layout.BRAIN}/documents")
_NOT_FACTS = (
    *(layout.SOUL, f"{layout.IDENTITY}/VOICE.md", layout.LESSONS, layout.RHYTHMS),
    *(layout.HEARTBEAT, "CLAUDE.md"),
)


class Moment(NamedTuple):
    day: dt.date
    order: int = 0  # within the day's log, or 0 if that is not known

    def is_after(self, other: "Moment") -> bool:
        return self > other if self.order and other.order else self.day > other.day


@dataclass(frozen=True, eq=False)
class Line:
    entry: Entry
    markdown: str  # its words alone: no bullet, box, date, speaker or id
    moment: Moment | None = None
    is_stamped: bool = False  # else `moment` is only that of its note
    title: str = ""  # of a note that has one subject
    heading: str = ""
    speaker: str = ""  # of words that are not the owner's
    box: str = ""  # the mark in its checkbox
    in_header: bool = False
    is_lasting: bool = False  # it is meant to be true today
    is_about_a_person: bool = False
    tells_of_a_job: bool = False  # its note does, somewhere
    tells_of_a_home: bool = False
    note: Document | None = None

    @property
    def path(self) -> str:
        return self.entry.path

    @property
    def day(self) -> dt.date | None:
        return self.moment.day if self.moment else None

    @property
    def is_a_decision(self) -> bool:
        is_filed = layout.within(self.path, layout.DECISIONS) and self.path != layout.UNDECIDED
        return is_filed or self.heading.lower() in ("decisions", "decided")


def is_a_person(path: str) -> bool:
    return layout.is_named(path, subjects.PERSON) or layout.within(path, layout.PEOPLE)


def is_read(path: str) -> bool:
    is_a_listing = path != layout.AGENTS and layout.is_about_notes(path)
    is_no_fact = path in _NOT_FACTS or genres.TEMPLATE.search(path)
    return not (is_a_listing or is_no_fact or layout.within(path, *_NEVER_READ))


def lines_of(
    note: Document, orders: dict[str, Moment], only: Entry | None = None
) -> Iterator[Line]:
    """`orders` tells when each block id was filed."""
    if not is_read(note.path) or genres.is_a_clipping(note):
        return
    named_day = day_in(note.path)
    dated = (day_in(line) for line in note.lines[: note.body_start] if _HEADER_DATE.match(line))
    day = named_day or max(filter(None, dated), default=None)
    is_about_a_person = is_a_person(note.path) or "type: person" in note.lines[: note.body_start]
    blank = Line(
        Entry(note.path, ""),
        "",
        moment=Moment(day) if day else None,
        is_stamped=named_day is not None,
        title=_subject_of(note),
        is_lasting=not (_is_a_record(note.path) or named_day),
        is_about_a_person=is_about_a_person,
        tells_of_a_job=is_about_a_person and _A_JOB.search(note.text) is not None,
        tells_of_a_home=is_about_a_person and _A_HOME.search(note.text) is not None,
        note=note,
    )
    for number, text in enumerate(note.lines[: note.body_start]):
        if (
            _HEADER_FACT.match(text)
            and not _HEADER_DATE.match(text)
            and blank.is_lasting
            and not only
        ):
            yield replace(
                blank, entry=Entry(note.path, text, number), markdown=text, in_header=True
            )
    for entry, above in _under_headings(note):
        if only and not (entry.id == only.id if only.id else entry.same_as(only)):
            continue
        if _is_the_owners(entry) and entry.line not in note.hidden_lines:
            yield read_line(entry, _placed(blank, above), orders)


def read_line(entry: Entry, around: Line, orders: dict[str, Moment]) -> Line:
    opening = OPENING.match(entry.body)
    words = entry.body[opening.end() if opening else 0 :]
    said_when = UPDATE.search(words) or _AS_OF.search(words)
    stamp = day_in((said_when and said_when[1]) or (opening and opening[1]) or "")
    line = replace(around, entry=entry, markdown=words)
    if CHECKBOX.match(entry.body) and (task := read_task(entry)):
        stamp = task.done_on or task.created or stamp
        is_a_claim = WAITING in task.tags or not layout.within(entry.path, layout.DESK)
        line = replace(
            line,
            markdown=task.description.removeprefix(f"{stamp} "),
            box=task.status.lower(),
            is_stamped=False,
            is_lasting=line.is_lasting and task.is_open and is_a_claim,
        )
    if forwarded := _FORWARDED.match(words):
        line = replace(line, speaker=forwarded[1], markdown=words[forwarded.end() :])
    filed = orders.get(entry.id or "")
    if filed and stamp in (None, filed.day):
        return replace(line, moment=filed, is_stamped=bool(stamp))
    # One that was dated anew by a proposal is the last word of that day.
    order = sys.maxsize if filed and stamp and stamp > filed.day else 0
    return replace(line, moment=Moment(stamp, order), is_stamped=True) if stamp else line


def _is_a_record(path: str) -> bool:
    is_by_its_place = genres.DIARY.search(path) or genres.PUT_AWAY.search(path)
    return bool(is_by_its_place) or layout.within(path, *_RECORDS) or layout.is_named(path, "meet")


def _subject_of(note: Document) -> str:
    is_a_heap = note.path in (layout.AGENTS, layout.OWNER, layout.SCRATCHPAD, layout.UNDECIDED)
    is_by_date = re.search(r"(?:^|/)\d{4}-\d\d[^/]*$|journal", note.path)
    return "" if is_a_heap or is_by_date or note.path in (layout.INBOX, layout.MAIL) else note.title


def _under_headings(note: Document) -> Iterator[tuple[Entry, list[str]]]:
    headings = [heading for heading in reversed(note.headings) if heading[1] > 1]
    above: list[tuple[int, str]] = []
    for entry in sorted([*note.entries, *note.paragraph_lines], key=lambda entry: entry.line):
        while headings and headings[-1][0] < entry.line:
            _, level, text = headings.pop()
            above = [*(one for one in above if one[0] < level), (level, text)]
        yield entry, [text for _, text in above]


def _placed(blank: Line, headings: list[str]) -> Line:
    if not headings:
        return blank
    day = next(filter(None, map(day_in, reversed(headings))), None)
    return replace(
        blank,
        heading=headings[-1],
        moment=Moment(day) if day else blank.moment,
        is_stamped=blank.is_stamped or day is not None,
        is_lasting=blank.is_lasting and not any(map(_NOT_THE_PRESENT.match, headings)),
    )


def _is_the_owners(entry: Entry) -> bool:
    is_derived = _WRITTEN_BY_A_CYCLE.fullmatch(entry.id or "") or _KEPT_BY_THE_BOT.match(entry.body)
    return not (is_derived or ("#^" in entry.markdown and is_pointer(entry)))
