"""A file as the passages that a search can find: mostly one for each line."""

import datetime as dt
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntFlag, auto
from itertools import pairwise
from pathlib import PurePosixPath

from memory.log import bots_words, read_deed, read_line
from memory.notes import subjects
from memory.notes.destinations import is_listing, is_pointer
from memory.notes.meetings import FROM_THE_CALENDAR
from memory.vault import layout
from memory.vault.markdown.document import Document, name_in
from memory.vault.markdown.entry import BULLET, CHECKBOX, Entry
from memory.vault.markdown.text import TASK_SIGNS, plain
from mind.query import Fit
from mind.text.sentences import sentences_in
from mind.times.names import A_MONTH, A_WEEKDAY
from mind.times.written import day_in

_PIECE_CHARACTERS = 600  # well within what an encoder reads, and short enough to quote
_WHOLE_ENTRY_LINES = 3

_KINDS = {
    layout.DECISIONS: "decision decided",
    layout.IDEAS: "idea",
    layout.PROJECTS: "project",
    layout.LISTS: "list",
    "agent_brain/meetings": "meeting meet",
}
_UNTELLING = ("", "Notes", "Inbox", "Decisions")  # as titles
_DATE_IN_TITLE = re.compile(r",? ?\b\d{4}[-. ]\d\d(?:[-. ]\d\d)?\b")
_ACTS_ON_A_TASK = ("done", "changed", "dropped", "undid", "withdrew")
_TASK_FIELDS = re.compile(f"[{TASK_SIGNS}].*")
_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]]*)\]\(([^()\s]+)\)")
_DECORATION = re.compile(r"^\s*(?:> ?)+|\*\*(?=\S)|(?<=\S)\*\*|<!--(?:(?!<!--).)*?-->")
_FENCE = re.compile(r"\s*(?:```|~~~)")
_TIME_WORD = re.compile(
    r"\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this) (?:night|\w+day"
    r"|summer|winter|spring|fall|autumn|mon|tues?|wed|thur?s?|fri|sat|sun)|(?:week|weekend|month"
    rf"|year)s?|{A_WEEKDAY}|(?!may){A_MONTH}|(?:19|20)\d\d)\b",
    re.IGNORECASE,
)
_NAME = re.compile(r'(?<=[a-z,] )[A-Z][a-z]|["“][A-Z]')
_ADDRESS = re.compile(r", \w+[.!?]|\b(?:Hey|Hi|Hello|Dear|Thanks),? \w+")  # tells nothing of them
_ASKS_OR_ORDERS = re.compile(
    r"""(?:\(\w[^()]*\)\s*)?(?:(?:hey|hi|ok|okay|so|and|also|please)[,\s]+)*
    (?: [/¿] | .*[?？]\W*$
      | (?:wh(?:at|ere|o|ich|y|en)['’]?s|how\ (?:many|much|long|often|old))\b
      | (?:what|where|who|which|why|when|how)\ (?:\w+\ ){0,2}?(?<!\bi\ )(?<!\bwe\ )
        (?:is|are|was|were|do|does|did|has|have|should|can|will|about)\b
      | who\ \w+s\b
      | (?:do|does|did|is|are|was|have|has|can|could|should|am)\ (?:i|we|you|there)\b
      | (?:is|are|does)\ \w+
      | (?:show|tell|give)\ me\b | remind\ me\ (?:what|where|who|when|how|why|which)\b
      | (?:find|search|look\ up|list|forget|delete|remove|undo|redo|snooze|help\ me)\b
      | (?:thanks|thank\ you|thx|ok|okay|yes|no|hi|hello|done|more|cancel|\d+)\W*$ )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)

_KEY = re.compile(r"""["']?([^\s#:"'-][^:"']*)["']?:(?:\s+|$)""")
_BOOKKEEPING = re.compile(
    r"""type | title | (?:uu?)?id | tags? | alias(?:es)? | archived | triggers | noticed | date
    | (?:date\ ?)?(?:created|updated|modified)(?:\ (?:at|on|date|time))? | last\ ?(?:accessed
    |modified|updated|mod) | access\ count | css\ ?class(?:es)? | layout | template | permalink
    | slug | publish | nav\ .* | banner.* | icon | cover | .*\ plugin""",
    re.VERBOSE,
)
_ITEM = re.compile(r"^\s*-\s+")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_QUOTED = re.compile(r"""(["'])(.*)\1(?:\s+#.*)?""")
_LIST = re.compile(r"\[(?!\[)(.*)\]")
_NO_VALUE = re.compile(r"(?i)|true|false|null|~|[|>][+-]?|\{.*|<%.*")


@dataclass(frozen=True)
class Hit:
    path: str
    start: int  # lines count from 1, ends included; in a document, lines of its text
    end: int
    text: str  # as a reader sees it: no bullet, stamp, speaker, block id or link syntax
    date: dt.date | None = None  # when it was said or filed
    title: str = ""  # of its note
    speaker: str | None = None  # in a log: "me", "Sam (forwarded)"
    fit: Fit = "sure"  # as an answer to a question


class Trait(IntFlag):
    NONE = 0
    RUNS_ON = auto()  # it continues the passage before, as prose and dialogue do
    QUESTION = auto()
    NAMES_A_TIME = auto()
    NAMES_A_NAME = auto()
    FILED = auto()  # a message that entries were made from
    NO_EVIDENCE = auto()


@dataclass(frozen=True)
class Passage:
    start: int  # lines count from 1, ends included
    end: int
    text: str
    subject: str = ""  # its note's title and its heading
    kind: str = ""
    speaker: str = ""
    date: dt.date | None = None
    block: str = ""  # its entry's id
    traits: Trait = Trait.NONE
    entries: tuple[str, ...] = ()  # the ids of what a message filed or changed

    @property
    def day_named(self) -> dt.date | None:
        """The day that it is about, such as when a task was due or done."""
        return day_in(self.text, last=True)

    @property
    def gist(self) -> str:
        """What the encoder reads."""
        text = _TASK_FIELDS.sub("", self.text).strip() or self.text
        return text if self.subject.lower() in text.lower() else f"{self.subject}: {text}"


def read_document(path: str, text: str) -> tuple[str, list[Passage]]:
    """The title and passages of the text that was taken from a PDF or the like."""
    title = PurePosixPath(path).name
    subject = _DATE_IN_TITLE.sub("", re.sub("[-_]", " ", PurePosixPath(path).stem)).strip()
    lines = (
        Passage(number, number, line.strip(), subject, date=day_in(title), traits=Trait.RUNS_ON)
        for number, line in enumerate(text.split("\n"), 1)
    )
    return title, [piece for line in lines for piece in _pieces(line)]


def read_note(note: Document) -> tuple[str, list[Passage]]:
    passages = _in_note(note)
    if layout.within(note.path, layout.LOGS):
        passages = iter(_as_messages(passages))
    return note.title, [piece for passage in passages for piece in _pieces(passage)]


def _in_note(note: Document) -> Iterator[Passage]:
    headings = {number: text for number, _, text in note.headings}
    entries = {entry.line: entry for entry in note.entries}
    title = _DATE_IN_TITLE.sub("", note.title).strip()
    home = layout.home_of(note.path)
    kinds = [kind for folder, kind in _KINDS.items() if layout.within(home, folder)]
    if (name := name_in(note.path)).lower() not in title.lower() and not name[:1].isdigit():
        kinds.append(name)
    about_the_bot = note.path == layout.SOUL or layout.within(
        note.path, layout.LEARNING, layout.SKILLS
    )
    about_the_vault = about_the_bot or layout.is_index(note.path)
    whole = Passage(0, 0, "", title, " ".join(kinds), date=day_in(note.path))
    whole = section = replace(whole, traits=Trait.NO_EVIDENCE if about_the_vault else Trait.NONE)
    for first, last, fact in () if about_the_vault else facts_in_header(note):
        yield replace(whole, start=first, end=last, text=fact)
    end = note.body_start
    for number, line in enumerate(note.lines):
        if number < end or not line.strip() or _FENCE.match(line):
            continue
        if number in headings:
            text = headings[number]
            heading = _DATE_IN_TITLE.sub("", text).strip()
            section = _under(whole, "" if heading == title else heading, day_in(text))
            # Where a note has entries, they stand for its headings.
            if heading not in _UNTELLING and not entries and not about_the_vault:
                yield Passage(
                    number + 1, number + 1, text, date=whole.date, traits=Trait.NO_EVIDENCE
                )
            continue
        entry = entries.get(number) or Entry(note.path, line, number)
        end = number + entry.markdown.count("\n") + 1
        if not (is_pointer(entry) or is_listing(entry) or entry.text == FROM_THE_CALENDAR):
            yield _of_entry(entry, section)


def _under(note: Passage, heading: str, day: dt.date | None) -> Passage:
    # The bot's own headings say what kind of thing follows, and nothing of its subject.
    if heading in ("Facts", "Notes", "Decisions", "Lessons", "History"):
        return replace(note, kind=f"{note.kind} {heading}")
    subject = ", ".join(filter(None, (note.subject, heading)))
    return replace(note, subject=subject, date=day or note.date)


def _of_entry(entry: Entry, section: Passage) -> Passage:
    markdown, kind, traits = entry.body.removeprefix(entry.stamp), section.kind, section.traits
    box = CHECKBOX.match(markdown) if entry.bullet else None
    if box:
        markdown, done = markdown[box.end() :], box[1] in ("x", "X")
        markdown += " ✅" if done and "✅" not in markdown else ""
        kind += " task done" if done else " task"
        traits |= Trait.NO_EVIDENCE if box[1] == "-" else 0
    if not (box or entry.id or entry.stamp or layout.within(entry.path, layout.LISTS)):
        traits |= Trait.RUNS_ON
    linked = _MARKDOWN_LINK.sub(_link_in_words, _DECORATION.sub("", markdown))
    # The links in the bot's own lines are read for their targets.
    text = markdown if bots_words(markdown) else plain(linked).strip()
    if text.endswith(":") and BULLET.match(entry.markdown) and len(text.split()) < 3:
        text = ""  # a field that has not been filled in
    return replace(
        section,
        start=entry.line + 1,
        end=entry.line + 1 + entry.markdown.count("\n"),
        text=text,
        subject="" if section.subject in _UNTELLING else section.subject,
        kind=kind,
        date=entry.date or section.date,
        block=entry.id or "",
        traits=traits,
    )


def _link_in_words(link: re.Match[str]) -> str:
    return f"{link[1]} ({link[2]})" if "://" in link[2] else link[1]


def _as_messages(passages: Iterator[Passage]) -> list[Passage]:
    """A log without the bot's lines, which only tell what became of the message above them."""
    messages: list[Passage] = []
    for passage in passages:
        said = read_line(passage.text)
        if said is None:
            messages.append(passage)
            continue
        speaker, text = said.speaker, said.words
        if speaker != "bot":
            traits = passage.traits
            if speaker == "me" or speaker.endswith("(forwarded)"):
                traits &= ~Trait.RUNS_ON  # each message to the bot stands alone
            if speaker == "me" and _ASKS_OR_ORDERS.match(text[:500]):
                traits |= Trait.NO_EVIDENCE
            messages.append(replace(passage, text=text, speaker=speaker, traits=traits))
        elif messages and messages[-1].speaker:
            messages[-1] = _after_deed(messages[-1], text)
    return messages


def _after_deed(message: Passage, words: str) -> Passage:
    verb, _, block = read_deed(words)
    if block:
        traits = message.traits | Trait.FILED | Trait.NO_EVIDENCE
        return replace(message, traits=traits, entries=(*message.entries, block))
    if verb == "answered" or verb in _ACTS_ON_A_TASK:
        return replace(message, traits=message.traits | Trait.NO_EVIDENCE)
    return message


def _pieces(passage: Passage) -> Iterator[Passage]:
    """A short entry whole, a long one by its lines, and a long line by its sentences."""
    lines = passage.text.split("\n")
    if len(lines) <= _WHOLE_ENTRY_LINES and len(passage.text) <= _PIECE_CHARACTERS:
        parts = [passage]
    else:
        parts = [
            replace(passage, start=number, end=number, text=piece)
            for number, line in enumerate(lines, passage.start)
            for piece in _cut(line)
        ]
    for position, part in enumerate(parts):
        if any(character.isalnum() for character in part.text):
            signs = {
                Trait.RUNS_ON: position,
                Trait.QUESTION: "?" in part.text or "？" in part.text,
                Trait.NAMES_A_TIME: _TIME_WORD.search(part.text),
                Trait.NAMES_A_NAME: _NAME.search(_ADDRESS.sub("", part.text)),
            }
            yield replace(part, traits=part.traits | sum(t for t, seen in signs.items() if seen))


def _cut(line: str) -> list[str]:
    pieces: list[str] = []
    for sentence in sentences_in(line):
        long = len(sentence) > _PIECE_CHARACTERS
        for part in textwrap.wrap(sentence, _PIECE_CHARACTERS) if long else [sentence]:
            if pieces and len(pieces[-1]) + len(part) < _PIECE_CHARACTERS:
                pieces[-1] = f"{pieces[-1]} {part}".strip()
            else:
                pieces.append(part)
    return pieces


def facts_in_header(note: Document) -> Iterator[tuple[int, int, str]]:
    """The first and last line of each, from 1, and `key: value` as it is written.

    YAML would make a number of a phone's digits, and lose the zero that they start with.
    """
    if layout.within(note.path, layout.LOGS, layout.DRAFTS):
        return
    lines = note.lines[: max(note.body_start - 1, 0)]
    keys = {number: key for number, line in enumerate(lines) if (key := _KEY.match(line))}
    for start, end in pairwise([*keys, len(lines)]):
        name = re.sub("[-_]", " ", keys[start][1]).strip()
        if _BOOKKEEPING.fullmatch(name.lower()) or (name.lower() == "status" and _is_staged(note)):
            continue
        below = lines[start + 1 : end]
        joint = ", " if any(map(_ITEM.match, below)) else " "
        values = map(_value, (lines[start][keys[start].end() :], *below))
        if value := joint.join(filter(None, values)):
            yield start + 1, end, f"{name}: {value}"


def _is_staged(note: Document) -> bool:
    """The status of an idea or a project is the bot's to keep, and that of a book is a fact."""
    is_the_bots = layout.within(note.path, layout.BRAIN)
    return is_the_bots or subjects.type_of(note) in ("idea", "piece", "project")


def _value(line: str) -> str:
    text = _ITEM.sub("", line).strip()
    text = quoted[2] if (quoted := _QUOTED.fullmatch(text)) else _COMMENT.sub("", text).strip()
    if listed := _LIST.fullmatch(text):
        text = ", ".join(one.strip(" \"'") for one in listed[1].split(","))
    return "" if _NO_VALUE.fullmatch(text) else plain(text)
