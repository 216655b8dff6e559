"""A statement with what is needed to tell a repeat from a look-alike: whose it is, and when."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from memory.curators.genres import is_a_recipe
from memory.curators.lint.kinds import day_named, is_ours, kind_of
from memory.curators.lint.statements import FIELD, Statement, sentences_in
from memory.curators.lint.wording.sameness import Wording, wording_of
from memory.curators.past import tells_of_its_past
from memory.files import DIGESTS
from memory.notes.destinations import is_pointer
from memory.tasks.task import Task, read_task
from memory.vault import layout
from memory.vault.markdown.text import LINK
from mind.claims import cues, stance
from mind.claims.dates import day_in
from mind.claims.relative import has_a_date, relative_dates_in
from mind.text.phrases import Phrase, words_of
from mind.text.sentences import is_past

_DIARY = Phrase(r"\b(?:history|log|timeline|journal|sessions?|visits?|updates?|meetings?)\b")
_RULES = Phrase(r"\brules\b")
_OCCASION = Phrase(r"(?:\w+ )?{event}|(?:\w+ ){1,2}with \w+$")
_HAPPENS_ONCE = Phrase(
    r"\b(?:born|grew|moved|married|graduated|studied|joined|decided|chose|agreed|retired|based"
    r"|learn(?:ed|t)|is|are|has)\b"
)
_QUALIFIED = Phrase(r"the (?:\w+ ){1,3}(?:at|in) ((?:[\w'’]+ ){1,3})(?:is|are)\b")
_SEE = Phrase(r"(?:see|related|source|back to|part of|up|tags?)\b")
# A line that describes the note it links to is meant to repeat it.
_DESCRIBES = re.compile(
    r"[\W\d_]{0,8}?(?:\[\[[^\[\]]+\]\]|\[[^\[\]]+\](?:\([^()]+\)|\[[^\[\]]*\])|`?[\w./-]+\.md`?)"
    r"[*_]*\s*[-—–:·|(,→=]"
)
_DETAILS = ("Details",)
_STANDS_ALONE = 4  # terms and numbers, for a line to mean the same under any heading


@dataclass(frozen=True)
class Fact:
    statement: Statement
    text: str
    wording: Wording  # without the name of its note's subject
    subject: frozenset[str]
    kind: str | None  # of its note
    task: Task | None = None
    is_a_part: bool = False  # one sentence of several in a list item

    @property
    def path(self) -> str:
        return self.statement.note.path

    @property
    def size(self) -> int:
        return len(self.wording.terms) + len(self.wording.numbers)

    @cached_property
    def which_one(self) -> frozenset[str]:
        """The printer "at the library" is not the printer."""
        found = _QUALIFIED.match(self.text)
        return wording_of(found[1]).terms if found else frozenset()

    @cached_property
    def stage(self) -> tuple[bool, ...]:
        """Whether it is hoped for, open, settled or changed. An encoder finds them much alike."""
        is_settled = cues.GRANTED.search(self.text) or cues.REFUSED.search(self.text)
        is_open = cues.OPEN.search(self.text)
        has_changed = cues.ENDS.search(self.text) or cues.CHANGED.search(self.text)
        return stance.is_unsure(self.text), bool(is_open), bool(is_settled), bool(has_changed)

    @cached_property
    def when(self) -> object:
        entry = self.statement.entry
        dated = [heading for heading in self.statement.headings if has_a_date(heading)]
        return entry.date or day_in(entry.body[:14]) or dated or day_named(self.path)

    @cached_property
    def is_an_event(self) -> bool:
        if any(_DIARY.search(text) or has_a_date(text) for text in self.statement.headings):
            return True
        if relative_dates_in(self.text) or _DIARY.search(self.statement.note.title):
            return True
        has_happened = any(map(is_past, words_of(self.text)[:3])) or _OCCASION.match(self.text)
        return bool(has_happened) and not _HAPPENS_ONCE.search(self.text)


def facts_in(statement: Statement) -> Iterator[Fact]:
    note, markdown = statement.note, statement.markdown
    if not markdown.startswith("[ ]") and _DESCRIBES.match(markdown):
        return
    if "[[" in markdown or "](" in markdown:
        rest = LINK.sub("", markdown)
        if is_pointer(statement.entry) or _SEE.match(rest) or not any(map(str.isalpha, rest)):
            return
    if (
        layout.within(note.path, DIGESTS)
        or markdown.startswith("~~")
        or tells_of_its_past(markdown)
    ):
        return
    kind, subject = _subject(note.path, note.title)
    if kind == "project" and any(map(_RULES.search, statement.headings)):
        return
    is_an_item = markdown[:1] == "[" or layout.within(note.path, layout.LISTS)
    if is_an_item and statement.entry.bullet and (task := read_task(statement.entry)):
        if task.is_open:
            yield Fact(statement, task.text, wording_of(task.text), subject, kind, task)
        return
    own = subject if kind in ("person", "project") else frozenset()
    yield Fact(statement, statement.text, statement.wording.without(own), subject, kind)
    parts = [text for _, text in sentences_in(statement.text)] if ". " in statement.text else []
    for text in parts if parts[1:] else []:
        yield Fact(statement, text, wording_of(text).without(own), subject, kind, is_a_part=True)


def may_repeat(one: Fact, other: Fact) -> bool:
    """Whether the same words in these two places would be the same thing."""
    first, second = one.statement, other.statement
    if (one.path, first.line) == (other.path, second.line):
        return False
    if one.task or other.task:
        return bool(one.task and other.task and _may_be_one_task(one, other, one.task, other.task))
    if one.when != other.when and (one.is_an_event or other.is_an_event):
        return False
    if any(a.which_one - b.wording.terms - b.subject for a, b in ((one, other), (other, one))):
        return False
    fields = [_is_a_field(fact) for fact in (one, other)]
    size = min(one.size, other.size)
    if one.path == other.path:
        if first.parent != second.parent:
            return False
        if fields[0] != fields[1] and _DETAILS in (first.headings, second.headings):
            return False  # the bot keeps the sentence as well as the detail that it took from it
        if first.headings == second.headings:
            return size >= 2 or bool(first.entry.bullet and one.kind == "person")
        is_of_one_subject = (
            one.kind == "person" and max(map(len, (first.headings, second.headings))) < 2
        )
        return is_of_one_subject or (size >= _STANDS_ALONE and not (fields[0] or first.is_a_row))
    if "meeting" in (one.kind, other.kind) or first.is_a_row or second.is_a_row or all(fields):
        return False
    if is_a_recipe(first.note) or is_a_recipe(second.note):
        return False
    return _are_of_one_subject(one, other, size)


def _are_of_one_subject(one: Fact, other: Fact, size: int) -> bool:
    if one.subject & other.statement.wording.terms and other.subject & one.statement.wording.terms:
        return True
    for home, away in ((one, other), (other, one)):
        if (
            home.kind in ("person", "project")
            and (home.subject - away.subject) & away.wording.terms
        ):
            return True
    if size < 2:
        return False
    personal = [fact for fact in (one, other) if fact.kind == "person" or fact.path == layout.OWNER]
    if personal:  # "Works at Acme" is said of whoever the note is about
        is_the_owners = personal[1:] == [] and personal[0].path == layout.OWNER
        return size >= 3 if is_the_owners else size >= _STANDS_ALONE and _has_a_subject(*personal)
    if one.kind == other.kind == "project":
        return size >= _STANDS_ALONE + 2
    is_a_step = any(fact.statement.entry.bullet[:1].isdigit() for fact in (one, other))
    is_a_sentence = len(one.text.split()) > _STANDS_ALONE + 1
    return _has_a_subject(one, other) or (size >= _STANDS_ALONE and is_a_sentence and not is_a_step)


def _has_a_subject(*facts: Fact) -> bool:
    return any(re.match(r"(?:The|My|Our|I) |\w+['’]s ", fact.text) for fact in facts)


def _may_be_one_task(one: Fact, other: Fact, mine: Task, theirs: Task) -> bool:
    details = ((mine.due, theirs.due), (mine.project, theirs.project))
    if any(a and b and a != b for a, b in details) or mine.repeat != theirs.repeat:
        return False
    first, second = one.statement, other.statement
    if first.parent != second.parent or mine.list_name != theirs.list_name:
        return False
    if one.path == other.path:
        is_a_heap = one.path == layout.INBOX and not any(map(has_a_date, first.headings))
        return is_a_heap or first.headings == second.headings or one.size >= _STANDS_ALONE
    if not (is_ours(one.path) or is_ours(other.path)):
        return False  # two checklists
    return layout.INBOX in (one.path, other.path) or one.size >= _STANDS_ALONE


def _is_a_field(fact: Fact) -> bool:
    found = FIELD.match(fact.text)
    return found is not None and len(fact.text[found.end() :].split()) <= 6


@lru_cache(maxsize=64)
def _subject(path: str, title: str) -> tuple[str | None, frozenset[str]]:
    return kind_of(path), wording_of(title).terms
