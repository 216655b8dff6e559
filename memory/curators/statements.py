"""A note as the things that it says: its lines, and the sentences in each."""

import datetime as dt
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from memory.curators import genres
from memory.curators.past import OVER, UPDATE
from memory.notes.destinations import is_pointer, without_date
from memory.tasks.task import WAITING, Task, read_task
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import plain
from mind.claims import cues
from mind.claims.topics import Topic, Wording, topic_of, wording_of
from mind.claims.values import Figure, figures_in
from mind.claims.vocabulary import Terms, terms_in
from mind.text.phrases import Phrase
from mind.text.sentences import sentences_in
from mind.times.written import day_in

OPENING = re.compile(
    r"(?:> ?)*(?:\[.\] )?(?:[*_\[(]{0,2}(\d{4}-\d\d-\d\d)[*_\])]{0,2}[:,]?[*_]{0,2} (?:[—–-] )?)?"
)
_AS_OF = re.compile(r"(?i)\b(?:as of|updated|noted|added|written):? (\d{4}-\d\d-\d\d)")
_HEADER_DATE = re.compile(r"(?i)(?:last[ _-])?(?:created|updated|modified|date|reviewed)\w*:")
_HEADER_FACT = re.compile(
    r"(?i)(?!(?:title|type|tags?|alias\w*|id|last\w+|access\w+|archived\w*):)\w[\w -]*: +\S"
)
_FORWARDED = re.compile(r"([^:\n]{1,80}) \(forwarded\): ")
_WRITTEN_BY_A_CYCLE = re.compile(r"(?:now|hot|where)-\d+")
_KEPT_BY_THE_BOT = re.compile(r"Last (?:contact|activity): |Time zone:|Locale:|Away:|Also called:")
_NOT_THE_PRESENT = re.compile(
    r"(?i)(?:\w+ )?(?:history|log|timeline|changelog|archived?|past|previous(?:ly)?|former|old"
    r"|background|rules|lessons|done|completed|minutes|meeting \d|how to write here)\b"
)
_LABEL = re.compile(r"[*_]{0,2}([^\W\d][^:*_\[\]]{0,40}(?:_\w+)?)[*_]{0,2}::?[*_]{0,2} +(?=\S)")
_ASIDES = ("why", "trade-off", "revisit if", "reason")
_TAGS = re.compile(r"(?:\s+#[\w/-]+)+$")
_IS_OVER = "\0"  # in place of the mark, whose own words may be several sentences
_WRAP = re.compile(r"\n(?=\S)")
_UNBROKEN = re.compile(r"\[\[[^\[\]]{1,200}\]\]|\([^()]{0,200}\)")
_SEPARATOR = re.compile(r"; | · |(?:^| )\|(?: |$)")
_LONGEST_LINE, _LONGEST_SENTENCE, _MOST_SENTENCES = 4000, 600, 12  # more is pasted matter

Names = Mapping[str, int]  # of those who have a note, and how many bear each


class Moment(NamedTuple):
    day: dt.date
    order: int = 0  # within the day's log, or 0 if that is not known


@dataclass(frozen=True, eq=False)
class Line:
    """A list item, a paragraph, a table row, a header's field or a message."""

    entry: Entry
    markdown: str  # its words alone: no bullet, box, date, speaker or id
    note: Document
    moment: Moment | None = None
    is_stamped: bool = False  # else `moment` is only that of its note
    above: tuple[str, ...] = ()  # the headings and list items that it stands under
    speaker: str = ""  # of a forward, a mail or an event
    task: Task | None = None
    is_lasting: bool = False  # it is meant to be true today

    @property
    def path(self) -> str:
        return self.entry.path

    @property
    def day(self) -> dt.date | None:
        return self.moment.day if self.moment else None

    @property
    def heading(self) -> str:
        return "".join(self.above[-1:])

    @property
    def in_header(self) -> bool:
        return self.entry.line < self.note.body_start

    @cached_property
    def title(self) -> str:
        """Of a note that has one subject."""
        heaps = (layout.AGENTS, layout.OWNER, layout.SCRATCHPAD, layout.UNDECIDED, layout.INBOX)
        is_by_date = re.search(r"(?:^|/)\d{4}-\d\d[^/]*$|journal", self.path)
        return "" if self.path in heaps or is_by_date or not self.note.content else self.note.title

    @cached_property
    def is_about_a_person(self) -> bool:
        header = self.note.lines[: self.note.body_start]
        return genres.kind_of(self.path) == "person" or "type: person" in header

    @property
    def is_a_decision(self) -> bool:
        is_filed = layout.within(self.path, layout.DECISIONS) and self.path != layout.UNDECIDED
        return is_filed or self.heading.lower() in ("decisions", "decided")

    def sentences(self) -> list[str]:
        """Each as it stands in the line, without those that are marked as over."""
        words = OVER.sub(_IS_OVER, UPDATE.sub("\n\n", self.markdown[:_LONGEST_LINE]))
        words = _TAGS.sub("", words)
        # Links and brackets are never cut, and a wrapped paragraph is read as one line.
        masked = _UNBROKEN.sub(lambda found: "X" * len(found[0]), _WRAP.sub(" ", words))
        masked = _SEPARATOR.sub(lambda found: "\n" * len(found[0]), masked.replace(" \n", "\n\n"))
        found, end = [], 0
        for sentence in sentences_in(masked)[:_MOST_SENTENCES]:
            start = masked.index(sentence, end)
            end = start + len(sentence)
            found.append(words[start:end])
        return [one for one in found if _IS_OVER not in one and len(one) <= _LONGEST_SENTENCE]


@dataclass(eq=False)
class Statement:
    """One sentence of a line."""

    line: Line
    markdown: str
    known: Names = field(default_factory=dict)

    @cached_property
    def text(self) -> str:
        return " ".join(plain(self.markdown).replace("**", "").split())

    @cached_property
    def number(self) -> int:
        """Of the line of the file that it starts in, counted from 0."""
        entry = self.line.entry
        return entry.line + entry.markdown.count(
            "\n", 0, max(entry.markdown.find(self.markdown), 0)
        )

    @cached_property
    def before(self) -> str:
        """The words that lead up to it in its line."""
        return plain(self.line.markdown.partition(self.markdown)[0])

    @cached_property
    def prefix(self) -> str:
        """The `Name: ` of a field."""
        found = _LABEL.match(self.markdown)
        return found[0] if found else ""

    @cached_property
    def label(self) -> str:
        return self.prefix.strip("*_: ").lower()

    @property
    def is_an_aside(self) -> bool:
        return self.label in _ASIDES

    @cached_property
    def wording(self) -> Wording:
        return wording_of(self.text)

    @cached_property
    def around(self) -> Terms:
        line = self.line
        whole = plain(UPDATE.sub("", line.markdown)[:1000])
        return terms_in(f"{line.title} {line.heading} {whole}")

    @cached_property
    def topic(self) -> Topic:
        return self.topic_without()

    def topic_without(self, *phrases: Phrase, within: str | None = None) -> Topic:
        """The words that tell of a change are no part of what has changed."""
        text = self.text if within is None else within
        for phrase in phrases:
            text = phrase.pattern.sub(" , ", text)
        return topic_of(text, self.around, self.known)

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_in(without_date(self.text)[0])  # the bot's own date only repeats a day

    @cached_property
    def is_of_the_past(self) -> bool:
        return bool(cues.OWN_PAST.search(self.text) or "~~" in self.markdown)


def lines_of(note: Document, filed: Mapping[str, Moment] | None = None) -> Iterator[Line]:
    """Without comments, pointers and the bot's upkeep. `filed` has when each block id was."""
    header = note.lines[: note.body_start]
    dated = (day_in(text) for text in header if _HEADER_DATE.match(text))
    named_day = day_in(note.path)
    day = named_day or max(filter(None, dated), default=None)
    blank = Line(
        Entry(note.path, ""),
        "",
        note,
        moment=Moment(day) if day else None,
        is_stamped=named_day is not None,
        is_lasting=not (genres.is_a_record(note.path) or genres.is_a_clipping(note)),
    )
    for number, text in enumerate(header):
        if _HEADER_FACT.match(text) and not _HEADER_DATE.match(text):
            yield replace(blank, entry=Entry(note.path, text, number), markdown=text)
    parents: dict[int, str] = {}
    for entry in sorted([*note.entries, *_paragraphs(note)], key=lambda entry: entry.line):
        indent = len(entry.markdown) - len(entry.markdown.lstrip())
        parents = {depth: body for depth, body in parents.items() if depth < indent}
        above = (*note.headings_above(entry.line), *parents.values())
        parents[indent] = entry.text
        is_upkeep = _WRITTEN_BY_A_CYCLE.fullmatch(entry.id or "") or _KEPT_BY_THE_BOT.match(
            entry.body
        )
        is_a_pointer = "#^" in entry.markdown and is_pointer(entry)
        if not (is_upkeep or is_a_pointer or entry.line in note.hidden_lines):
            yield _read(replace(blank, entry=entry, above=above), filed or {})


def _paragraphs(note: Document) -> list[Entry]:
    """A line that starts with a small letter continues the line above it."""
    found: list[Entry] = []
    for line in note.paragraph_lines:
        last = found[-1] if found else None
        is_wrapped = line.markdown[0].islower() and not _LABEL.match(line.markdown)
        if is_wrapped and last and last.line + last.markdown.count("\n") + 1 == line.line:
            found[-1] = replace(last, markdown=f"{last.markdown}\n{line.markdown}")
        else:
            found.append(line)
    return found


def _read(line: Line, filed: Mapping[str, Moment]) -> Line:
    entry = line.entry
    opening = OPENING.match(entry.body)
    words = entry.body[opening.end() if opening else 0 :]
    update = UPDATE.search(words) or _AS_OF.search(words)
    stamp = day_in((update and update[1]) or (opening and opening[1]) or "")
    is_lasting = line.is_lasting and not any(map(_NOT_THE_PRESENT.match, line.above))
    if task := read_task(entry) if entry.bullet else None:
        stamp = task.done_on or task.created or stamp
        words = task.description.removeprefix(f"{stamp} ")
        is_a_claim = WAITING in task.tags or not layout.within(entry.path, layout.DESK)
        is_lasting = is_lasting and task.is_open and is_a_claim
        line = replace(line, is_stamped=False)
    elif day := next(filter(None, map(day_in, reversed(line.above))), None):
        line = replace(line, moment=Moment(day), is_stamped=True)
    if forwarded := _FORWARDED.match(words):
        line, words = replace(line, speaker=forwarded[1]), words[forwarded.end() :]
    line = replace(line, markdown=words, task=task, is_lasting=is_lasting)
    moment = filed.get(entry.id or "")
    if moment and stamp in (None, moment.day):
        return replace(line, moment=moment, is_stamped=bool(stamp))
    return replace(line, moment=Moment(stamp), is_stamped=True) if stamp else line
