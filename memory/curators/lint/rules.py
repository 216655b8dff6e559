"""Rules that cannot both be followed, and rules that are written twice."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from memory.curators.genres import is_a_clipping, is_a_recipe
from memory.curators.lint.findings import about_line, from_each, quote
from memory.curators.lint.kinds import kind_of
from memory.curators.lint.repeats.pairs import likely_pairs
from memory.curators.lint.statements import Statement, sentences_in, statements_in
from memory.curators.lint.survey import Survey
from memory.curators.lint.wording.opposition import Stance, are_opposed, stance_of
from memory.curators.lint.wording.orders import Order, order_in, shared_in_a_breach
from memory.curators.lint.wording.sameness import Likeness, likeness, wording_of
from memory.proposals.proposal import Check, Proposal
from memory.rules.rule import Rule, rule_saying
from memory.vault import layout
from memory.vault.markdown.document import Document
from mind.rules.conflicts import agree, conflict
from mind.rules.demands import Length
from mind.rules.instructions import LONGEST_RULE

_OF_RULES = re.compile(r"(?i)rule|prefer|style|tone|convention|behavio|instruct|how to|communic")
_OF_ONE_SUBJECT = re.compile(r"(?i)(?:^|/)[\d ._-]*(?:people|contacts|clients|projects)/")
_FIRM = re.compile(r"(?i)\b(?:never|always|not|don['’]t)\b")
_NARROWS = re.compile(r"(?i)(?:when|for|in|at|on|with|during|if)\b|e?mail|draft|work|home")


@dataclass(frozen=True)
class _Written:
    rule: Rule
    note: Document
    line: int
    occasion: str = ""  # the heading or the item that it stands under, if that narrows it

    @cached_property
    def stance(self) -> Stance:
        return stance_of(self.rule.text)

    @property
    def keys(self) -> set[str]:
        rule, stance = self.rule, self.stance
        questions = (f"?{question}" for question, _ in stance.wanted | stance.banned)
        marks = {*stance.wording.terms, *questions, type(rule.demand).__name__}
        scope = f"{rule.project} {rule.recipient} {self.occasion}".casefold()
        return {f"{scope} {mark}" for mark in marks}


def rules_at_odds(survey: Survey) -> Iterator[Proposal]:
    """A narrower rule is an exception to a wider one, so only those of one scope are compared."""
    rules = sorted(_rules(survey), key=lambda one: (one.note.path, one.line))
    pairs = likely_pairs([rule.keys for rule in rules], share=1, of_rarest=12)
    return from_each(pairs, lambda pair: _compared(rules[pair[0]], rules[pair[1]]))


def rules_broken_elsewhere(survey: Survey) -> Iterator[Proposal]:
    """A "never" in one note and its exception in another: whoever reads only one is misled."""
    lasting = [one for one in survey.statements if not one.markdown.startswith("[")]
    if page := survey.notes.get("CLAUDE.md"):
        lasting += statements_in(page)
    firm = list(_orders(one for one in lasting if _FIRM.search(one.markdown)))
    words = {word for _, order in firm for word in (order.step or order.deed)}
    near = (one for one in lasting if words and not words.isdisjoint(one.wording.terms))
    orders = list(_orders(near))
    pairs = likely_pairs([order.step or order.deed for _, order in orders], share=1, of_rarest=4)
    return from_each(pairs, lambda pair: _breach(orders[pair[0]], orders[pair[1]], survey))


def _orders(statements: Iterable[Statement]) -> Iterator[tuple[Statement, Order]]:
    for statement in statements:
        for _, text in sentences_in(statement.text):
            if len(text) <= LONGEST_RULE and (order := order_in(text)):
                yield statement, order


def _breach(
    one: tuple[Statement, Order], other: tuple[Statement, Order], survey: Survey
) -> Iterator[Proposal]:
    (rule, ban), (breach, leave) = (one, other) if one[1].is_banned else (other, one)
    notes = rule.note, breach.note
    if notes[0] is notes[1] or not (shared := shared_in_a_breach(ban, leave)):
        return
    for note, twin in (notes, notes[::-1]):
        is_its_own = kind_of(note.path) in ("person", "project") or _OF_ONE_SUBJECT.search(
            note.path
        )
        is_admitted = any(link.path == twin.path for link in survey.targets.links_in(note))
        if is_its_own or is_admitted or is_a_recipe(note) or is_a_clipping(note):
            return
    # "Never water in winter" may be said of one plant, so other notes need more in common.
    if shared >= (2 if all(_instructs(note, survey) for note in notes) else 3):
        also = [quote(rule.note, rule.line)]
        yield about_line(
            Check.CONFLICTING_RULES, breach.note, breach.line, also=also, confidence="medium"
        )


def _instructs(note: Document, survey: Survey) -> bool:
    is_a_memory = posixpath.join(posixpath.dirname(note.path), "MEMORY.md") in survey.notes
    is_called_so = _OF_RULES.search(f"{note.path} {note.title}") or "memory/" in note.path
    return note.path == "CLAUDE.md" or is_a_memory or bool(is_called_so)


def _compared(one: _Written, other: _Written) -> Iterator[Proposal]:
    if (one.note, one.line) == (other.note, other.line) or not _are_of_one_area(
        one.rule, other.rule
    ):
        return
    also = [quote(one.note, one.line)]
    if _conflict(one, other):
        yield about_line(Check.CONFLICTING_RULES, other.note, other.line, also=also)
    elif _are_the_same(one.rule, other.rule):
        yield about_line(Check.DUPLICATE, other.note, other.line, also=also)


def _are_of_one_area(one: Rule, other: Rule) -> bool:
    """Where no scope is written the area is only a guess from the rule's words."""
    is_stated = all(rule.entry and "Scope:" in rule.entry.markdown for rule in (one, other))
    return one.area == other.area or not (is_stated or (one.demand and other.demand))


def _conflict(one: _Written, other: _Written) -> bool:
    mine, theirs = one.rule.demand, other.rule.demand
    if isinstance(mine, Length) and isinstance(theirs, Length):
        # "Short" and "under 50 words" can both be met.
        are_counted = one.stance.wording.numbers and other.stance.wording.numbers
        return bool(are_counted) and mine != theirs and bool(mine.words) == bool(theirs.words)
    if mine and theirs:
        return conflict(mine, theirs)
    return are_opposed(one.stance, other.stance)


def _are_the_same(one: Rule, other: Rule) -> bool:
    if one.demand and other.demand and not isinstance(one.demand, Length):
        return agree(one.demand, other.demand)
    mine, theirs = wording_of(one.text), wording_of(other.text)
    return (
        len(mine.terms) > 1
        and mine.terms == theirs.terms
        and likeness(mine, theirs) is Likeness.SAME
    )


def _rules(survey: Survey) -> Iterator[_Written]:
    taken = set()
    for rule in survey.rulebook.rules:
        entry = rule.entry  # SOUL.md's paragraphs are read below, sentence by sentence
        if entry and entry.bullet and (note := survey.notes.get(entry.path)):
            taken.add((note.path, entry.line))
            yield _Written(rule, note, entry.line, _occasion(note.section_of(entry.line)))
    pages = (survey.notes.get(path) for path in (layout.SOUL, layout.OWNER, layout.AGENTS))
    yield from from_each(filter(None, pages), lambda page: _in_prose(page, taken, survey))


def _in_prose(page: Document, taken: set[tuple[str, int]], survey: Survey) -> Iterator[_Written]:
    """What the owner has written elsewhere for a model to follow. Their rules outrank ours."""
    templates = files("memory.vault") / "templates"
    ours = " ".join(
        word
        for name in ("soul", "agents")
        for word in (templates / f"{name}.template.md").read_text(encoding="utf-8").split()
    )
    for statement in statements_in(page):
        is_a_rule = page.path == layout.SOUL or any(map(_OF_RULES.search, statement.headings))
        if not is_a_rule or (page.path, statement.line) in taken or " · " in statement.text:
            continue
        occasion = _occasion(statement.parent or "".join(statement.headings[-1:]))
        for _, text in sentences_in(statement.text):
            if len(text) <= LONGEST_RULE and text not in ours:
                rule = rule_saying(text, survey.rulebook.names)
                yield _Written(rule, page, statement.line, occasion)


def _occasion(heading: str) -> str:
    return heading if _NARROWS.match(heading) else ""
