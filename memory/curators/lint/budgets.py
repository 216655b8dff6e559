"""Files that have outgrown their use. What grows by design has no budget."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from memory.curators.lint.findings import about_line, about_note, from_each, opening_of
from memory.curators.lint.kinds import holds_facts, kind_named
from memory.curators.lint.survey import Survey
from memory.proposals.proposal import Check, Proposal
from memory.vault import layout
from memory.vault.markdown.document import Document
from mind.text.phrases import Phrase


class Budget(NamedTuple):
    lines: int
    words: int


WORKING_MEMORY = Budget(100, 2500)  # blank lines count here, and nowhere else
IDENTITY = Budget(100, 2500)  # SOUL.md and USER.md, of which a model is given only a part
INDEX = Budget(150, 4000)  # beyond its one line for each note
SUBJECT = Budget(300, 6000)  # beyond the lines that only point to an entry elsewhere

_COLLECTIONS = (layout.LESSONS, layout.SCRATCHPAD, layout.UNDECIDED)
_COMMENT = re.compile(r"(?<![\\`])<!--(.{0,5000}?)-->", re.DOTALL)
_INSTRUCTS = Phrase(
    r"\b(?:always|never|must|should|do not|don't|make sure|you|please"
    r"|(?:to|for) (?:the )?(?:agent|assistant|model)s?)\b|(?:^|[:.,] )(?:{action}"
    r"|ignore|use|keep|prefer|treat|reply|answer|respond|remember|avoid|skip|run|load|only"
    r"|mention|say|be|when|if|before|after)\b"
)
_MARKER = Phrase(r"[\w:/=.-]+(?: [\w:/=.-]+)?$|(?:begin|end|start|markdownlint|prettier)\b")


def over_budget(survey: Survey) -> Iterator[Proposal]:
    yield from from_each(survey.notes.values(), lambda note: _too_long(note, survey))
    if page := survey.notes.get(layout.AGENTS):
        yield from _hidden_instructions(page)


def _too_long(note: Document, survey: Survey) -> Iterator[Proposal]:
    path = note.path
    lines = [line for line in note.lines if line.strip()]
    if path == layout.AGENTS:
        budget, lines = WORKING_MEMORY, note.lines
    elif path in (layout.SOUL, layout.OWNER):
        budget = IDENTITY
    elif len(lines) <= INDEX.lines and len(note.content) <= INDEX.words:
        return
    elif layout.is_index(path) and path in survey.listings and not layout.is_ledger(path):
        listing = {one.link.path or one.link.target: one.line for one in survey.listings[path]}
        kept = set(listing.values())
        budget, lines = INDEX, [line for line in lines if line not in kept]
    elif _is_of_one_subject(path):
        budget, lines = SUBJECT, [line for line in lines if "#^" not in line]
    else:
        return
    if len(lines) > budget.lines or sum(len(line.split()) for line in lines) > budget.words:
        yield about_note(Check.OVER_BUDGET, note, opening_of(note))


def _is_of_one_subject(path: str) -> bool:
    is_of_a_time = posixpath.basename(path)[:4].isdecimal() or kind_named(path) == "meeting"
    is_ours = layout.within(path, layout.BRAIN) or kind_named(path) is not None
    is_a_note = holds_facts(path) or layout.within(path, layout.SKILLS)
    return is_ours and is_a_note and not is_of_a_time and path not in _COLLECTIONS


def _hidden_instructions(page: Document) -> Iterator[Proposal]:
    """An agent reads a comment, and the owner who sees the page rendered does not."""
    prose = dict(page.prose())
    text = "\n".join(prose.get(number, "") for number in range(len(page.lines)))
    for comment in _COMMENT.finditer(text):
        said = " ".join(comment[1].split()).lstrip("-* ")
        if _INSTRUCTS.search(said) and not _MARKER.match(said):
            start = comment.end(1) - len(comment[1].lstrip())
            yield about_line(Check.OVER_BUDGET, page, text.count("\n", 0, start))
