"""The same note, fact or open task twice."""

import posixpath
import re
from collections.abc import Iterator

from memory.curators import genres
from memory.curators.lint.survey import (
    Survey,
    about_line,
    from_each,
    likely_pairs,
    opening_of,
    quote,
)
from memory.curators.past import tells_of_its_past
from memory.curators.statements import Line, Statement
from memory.proposals.proposal import Check, Proposal
from memory.tasks.task import Task
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.links import blocks_in
from memory.vault.markdown.text import LINK, plain
from mind.claims.topics import say_the_same, wording_of
from mind.claims.vocabulary import Terms
from mind.text.phrases import Phrase, words_of
from mind.text.sentences import is_past
from mind.times.written import day_in

_CONTACT = re.compile(r"(?m)^[-* ]*(?:e-?mail|phone|mobile|tel)[*:]+ +(\S[^^\n]{4,60})")
_COPY = re.compile(r"(?i)[ _-]\(?(?:copy|notes)\)?$| \(\d\)$")
_SEE = Phrase(r"(?:see|related|source|back to|part of|up|tags?)\b")
# A line that describes the note it links to is meant to repeat it.
_DESCRIBES = re.compile(
    r"[\W\d_]{0,8}?(?:\[\[[^\[\]]+\]\]|\[[^\[\]]+\](?:\([^()]+\)|\[[^\[\]]*\])|`?[\w./-]+\.md`?)"
    r"[*_]*\s*[-—–:·|(,→=]"
)
_DIARY = Phrase(r"\b(?:history|log|timeline|journal|sessions?|visits?|updates?|meetings?)\b")
_OCCASION = Phrase(r"(?:\w+ )?{event}|(?:\w+ ){1,2}with \w+$")
_HAS_A_SUBJECT = re.compile(r"(?:The|My|Our|I) |\w+['’]s ")
_STANDS_ALONE = 4  # terms and numbers, for a sentence to mean the same under any heading


def duplicates(survey: Survey) -> Iterator[Proposal]:
    twins = list(_twin_notes(survey))
    yield from twins
    # What two notes on one subject share is settled when they are merged.
    merged = {frozenset(evidence.path for evidence in twin.evidence) for twin in twins}
    linking = (note.text for note in survey.notes.values() if not genres.is_history(note.path))
    linked = {block for text in linking for block in blocks_in(text)}
    facts, spare_lines = list(filter(_is_a_fact, survey.statements)), set[Line]()
    for first, second in likely_pairs([_keys(fact) for fact in facts], share=2, of_rarest=5):
        one, other = facts[first], facts[second]
        is_settled = frozenset((one.line.path, other.line.path)) in merged
        if not (is_settled or spare_lines & {one.line, other.line}) and _are_one(one, other):
            spare, kept = sorted((other, one), key=lambda fact: _worth(fact.line, linked))
            spare_lines.add(spare.line)
            yield about_line(
                Check.DUPLICATE,
                spare.line.note,
                spare.number,
                "" if _can_go(spare.line, kept.line, linked) else None,
                also=[quote(kept.line.note, kept.number)],
                confidence="high" if one.wording.terms == other.wording.terms else "medium",
            )


def _twin_notes(survey: Survey) -> Iterator[Proposal]:
    first: dict[object, Document] = {}
    for path, note in survey.notes.items():
        if not genres.holds_facts(path) or genres.is_a_record(path):
            continue
        known = [first.setdefault(mark, note) for mark in from_each([note], _marks)]
        if twin := next((one for one in known if one is not note), None):
            lesser, fuller = sorted((note, twin), key=lambda one: len(one.content))
            for title in opening_of(lesser):
                also = opening_of(fuller)
                yield about_line(
                    Check.DUPLICATE, lesser, title.line - 1, also=also, confidence="medium"
                )


def _marks(note: Document) -> Iterator[object]:
    """Two notes that share one are about the same person or subject."""
    folder, name = posixpath.split(note.path.removesuffix(".md"))
    if genres.kind_of(note.path) != "person":
        title = wording_of(_COPY.sub("", note.title))
        if title.terms and not name[:4].isdecimal():
            yield folder, name.rpartition(".")[0], title  # in Dendron, dots are folders
        return
    yield note.title.casefold()
    # A household shares a phone, so the first names must be alike too.
    for contact in _CONTACT.findall(note.text.lower()):
        address = contact.strip() if "@" in contact else re.sub(r"\D", "", contact)[-9:]
        if address:
            yield note.title[:3].casefold(), address


def _is_a_fact(statement: Statement) -> bool:
    line = statement.line
    if tells_of_its_past(line.markdown):
        return False
    if line.task:
        return line.task.is_open
    rest = LINK.sub("", statement.markdown)
    only_links = rest != statement.markdown and (_SEE.match(rest) or not words_of(rest))
    is_other = _DESCRIBES.match(line.markdown) or line.markdown.startswith(("~~", "|"))
    is_a_rule = any(heading.lower() == "rules" for heading in line.above)
    return not (only_links or is_other or is_a_rule or statement.is_an_aside)


def _keys(fact: Statement) -> list[str]:
    """Only sentences with the same numbers can be the same, so no others need meet."""
    terms = fact.wording.terms
    if len(terms) < 3:  # too few to meet by, without the name that goes unsaid
        terms |= _subject_of(fact.line) | ({""} if len(terms) == 1 else set())
    return [f"{fact.wording.numbers} {term}" for term in terms]


def _subject_of(line: Line) -> Terms:
    """In a person's or a project's note, their name goes without saying."""
    is_named = genres.kind_of(line.path) in ("person", "project")
    return wording_of(line.note.title).terms if is_named else frozenset()


def _are_one(one: Statement, other: Statement) -> bool:
    understood = frozenset() if one.line.task else _subject_of(one.line) | _subject_of(other.line)
    return _may_be_one(one, other) and say_the_same(one.text, other.text, understood)


def _may_be_one(one: Statement, other: Statement) -> bool:
    """Whether the same words in these two places would be the same thing."""
    first, second = one.line, other.line
    terms = one.wording.terms, other.wording.terms
    if first is second or 2 * len(terms[0] & terms[1]) < min(map(len, terms)):
        return False
    size = min(one.wording.size, other.wording.size)
    if first.task and second.task:
        # The bot takes a task with one more word for another task, and so may its owner.
        is_alike = wording_of(first.task.text).terms == wording_of(second.task.text).terms
        return is_alike and _may_be_one_task(first, second, first.task, second.task, size)
    is_another_day = first.day != second.day and (_is_an_event(one) or _is_an_event(other))
    if first.task or second.task or is_another_day:
        return False
    if first.path == second.path:
        is_a_part = len(first.sentences()) > 1 or len(second.sentences()) > 1
        is_a_detail = bool(one.label) != bool(other.label)  # the bot keeps the sentence too
        least = 2 if first.above == second.above and not is_a_part else _STANDS_ALONE
        return size >= least and not is_a_detail
    subjects = _subject_of(first), _subject_of(second)
    names = (subjects[0] - subjects[1]) & terms[1], (subjects[1] - subjects[0]) & terms[0]
    if any(names):  # not where each names the other: "Partner is Mia", "Partner is Jon"
        return not all(names)
    is_of_its_note = any(subjects) or (one.label and other.label)
    if is_of_its_note or genres.is_a_recipe(first.note) or genres.is_a_recipe(second.note):
        return False
    return size >= (2 if _HAS_A_SUBJECT.match(one.text) else _STANDS_ALONE)


def _is_an_event(statement: Statement) -> bool:
    """It can happen again on another day."""
    line, text = statement.line, statement.text
    is_in_a_diary = any(_DIARY.search(one) or day_in(one) for one in (line.title, *line.above))
    return bool(is_in_a_diary or _OCCASION.match(text) or any(map(is_past, words_of(text)[:3])))


def _may_be_one_task(one: Line, other: Line, mine: Task, theirs: Task, size: int) -> bool:
    details = ((mine.due, theirs.due), (mine.project, theirs.project))
    if any(a and b and a != b for a, b in details) or mine.repeat != theirs.repeat:
        return False
    is_ours = genres.is_ours(one.path) or genres.is_ours(other.path)
    if mine.list_name != theirs.list_name or not (one.path == other.path or is_ours):
        return False  # two lists, or two checklists
    is_one_place = (one.path, one.above) == (other.path, other.above)
    is_in_the_inbox = layout.INBOX in (one.path, other.path) and not any(map(day_in, one.above))
    return is_one_place or is_in_the_inbox or size >= _STANDS_ALONE


def _worth(line: Line, linked: set[str]) -> tuple[object, ...]:
    """Keep what has a day, says more, cannot simply go, or is in its subject's note."""
    return (
        bool(line.task and line.task.due),
        bool(line.task) and layout.within(line.path, layout.DESK),  # only there is it a task
        len(wording_of(line.markdown).terms - _subject_of(line)),
        not _is_removable(line, linked),
        bool(_subject_of(line)),
    )


def _can_go(spare: Line, kept: Line, linked: set[str]) -> bool:
    """Only if nothing is lost with it. Outside the bot's folders, each note may need its copy."""
    gone, left = (wording_of(plain(line.markdown)) for line in (spare, kept))
    is_covered = gone.terms <= left.terms | _subject_of(kept) and {*gone.numbers} <= {*left.numbers}
    if (
        len(said := spare.sentences()) > 1
    ):  # the same words can say the opposite in another sentence
        is_covered &= all(any(say_the_same(a, b) for b in kept.sentences()) for a in said)
    if spare.task and kept.task:
        still_reminds = layout.within(kept.path, layout.DESK) or kept.path == spare.path
        is_covered = is_covered and still_reminds and {*spare.task.tags} <= {*kept.task.tags}
    is_ours = genres.is_ours(spare.path) or kept.path == spare.path
    return is_covered and is_ours and _is_removable(spare, linked)


def _is_removable(line: Line, linked: set[str]) -> bool:
    """It is a list item with nothing under it and no link to it."""
    entry = line.entry
    below = "".join(line.note.lines[entry.line + 1 : entry.line + 2])
    has_more = len(below) - len(below.lstrip()) > len(entry.bullet) - len(entry.bullet.lstrip())
    return bool(entry.bullet) and not has_more and entry.id not in linked
