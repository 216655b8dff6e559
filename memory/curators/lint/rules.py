"""Rules that cannot both be followed, and rules that are written twice."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import combinations, islice
from typing import NamedTuple

from memory.curators import genres
from memory.curators.lint.survey import (
    Survey,
    about_line,
    from_each,
    likely_pairs,
    own_lines,
    quote,
    statements_in,
)
from memory.curators.statements import Statement
from memory.proposals.proposal import Check, Proposal
from memory.rules.rule import Rule, rule_saying
from memory.rules.rulebook import Rulebook
from memory.vault import layout
from memory.vault.markdown.document import Document
from mind.claims.topics import wording_of
from mind.claims.vocabulary import Terms
from mind.rules import conflicts
from mind.rules.demands import Length
from mind.rules.instructions import LONGEST_RULE
from mind.text.phrases import Phrase

_OF_RULES = re.compile(r"(?i)rule|prefer|style|tone|convention|behavio|instruct|how to|communic")
_NARROWS = re.compile(r"(?i)(?:when|for|in|at|on|with|during|if)\b|e?mail|draft|work|home")
_NOT_PROSE = re.compile(r" · |~~")  # a rule with its fields, or one that is struck out
_FIRM = re.compile(r"(?i)\b(?:never|always|not|don['’]t)\b")
_ORDER = Phrase(
    r"(?P<occasion>(?:for|when|if|on|in|with|during)\b[^,:]{0,60}, |[^,:]{1,40}: )?"
    r"(?:(?:you|we|i|it's|it is|please|just|can|may|should|must|ok|okay|fine|to) )*"
    r"(?:(?P<ban>never|don't|do not|not)(?: ever)? |(?P<always>always) "
    r"|(?P<skip>skip|no need (?:to|for)) )?"
    r"(?P<deed>[^,;(—]+?)(?: (?P<joint>without|before|until) (?P<other>[^,;(—]+?))?"
    r"(?: (?P<case>(?:for|when|if) [^,;(—]+?))?"
    r"(?:[,;(—.!]| (?:and|but|not|instead|rather|because) |$)"
)
_ALLOWS_FOR_IT = Phrase(r"\b(?:unless|except)\b|\?")
_MOST_RULES = 300


class _Written(NamedTuple):
    """A rule, and where it stands."""

    rule: Rule
    note: Document
    line: int
    heading: str

    @property
    def scope(self) -> tuple[str | None, ...]:
        occasion = self.heading.casefold() if _NARROWS.match(self.heading) else ""
        return self.rule.area, self.rule.project, self.rule.recipient, occasion


class _Order(NamedTuple):
    """What a sentence in any note allows or forbids."""

    statement: Statement
    verb: Terms
    deed: Terms
    step: Terms  # what must come first, or may be left out
    is_banned: bool  # the deed; with a step, the deed without that step
    is_firm: bool  # with "never" or "always"
    occasion: Terms


def rules_at_odds(survey: Survey) -> Iterator[Proposal]:
    """A narrower rule is an exception to a wider one, so only those of one scope are compared."""
    found = islice(_rules(survey), _MOST_RULES)
    for one, other in combinations(sorted(found, key=lambda rule: (rule.note.path, rule.line)), 2):
        is_apart = (one.note.path, one.line) != (other.note.path, other.line)
        if one.scope == other.scope and is_apart and (check := _fault(one.rule, other.rule)):
            yield about_line(check, other.note, other.line, also=[quote(one.note, one.line)])


def _rules(survey: Survey) -> Iterator[_Written]:
    """The rulebook's list items, and then each sentence of prose that a model is to follow."""
    rulebook, listed = Rulebook(survey.world.vault), set()
    for rule in rulebook.rules:
        entry = rule.entry
        if entry and (entry.bullet or " · " in entry.markdown):
            listed.add((entry.path, entry.line))
            note = survey.notes[entry.path]
            yield _Written(rule, note, entry.line, note.section_of(entry.line))
    for page in filter(None, map(survey.notes.get, (layout.SOUL, layout.OWNER, layout.AGENTS))):
        lines = (line for line in own_lines(page) if not _NOT_PROSE.search(line.markdown))
        for one in statements_in(lines):
            line = one.line
            is_a_rule = page.path == layout.SOUL or any(map(_OF_RULES.search, line.above))
            is_read = (page.path, line.entry.line) in listed or one.text in _template_sentences()
            if is_a_rule and not is_read and one.wording.terms and len(one.text) <= LONGEST_RULE:
                rule = rule_saying(one.text, rulebook.names)
                yield _Written(rule, page, one.number, line.heading)


@cache
def _template_sentences() -> frozenset[str]:
    """The owner's rules outrank these, so they conflict with none."""
    folder = files("memory.vault") / "templates"
    names = ("soul.template.md", "agents.template.md")
    pages = (Document(name, (folder / name).read_bytes()) for name in names)
    return frozenset(one.text for page in pages for one in statements_in(own_lines(page)))


def _fault(one: Rule, other: Rule) -> Check | None:
    mine, theirs = one.demand, other.demand
    if (
        isinstance(mine, Length)
        and isinstance(theirs, Length)
        and bool(mine.words) != bool(theirs.words)
    ):
        return None  # "short" and "under 50 words" can both be met
    if mine and theirs:
        are_opposed, agree = conflicts.conflict(mine, theirs), conflicts.agree(mine, theirs)
    else:
        are_opposed = conflicts.says_the_opposite(one.text, other.text)
        agree = conflicts.says_the_same(one.text, other.text)
    return Check.CONFLICTING_RULES if are_opposed else Check.DUPLICATE if agree else None


def rules_broken_elsewhere(survey: Survey) -> Iterator[Proposal]:
    """A "never" in one note and its exception in another: whoever reads only one is misled."""
    general = [
        one
        for one in survey.statements
        if not one.line.task and genres.kind_of(one.line.path) not in ("person", "project")
    ]
    if page := survey.notes.get("CLAUDE.md"):
        general += statements_in(own_lines(page))
    firm = _orders(one for one in general if _FIRM.search(one.markdown))
    words = {word for order in firm for word in (order.step or order.deed)}
    orders = list(_orders(one for one in general if not words.isdisjoint(one.wording.order)))
    pairs = likely_pairs([order.step or order.deed for order in orders], share=1, of_rarest=4)
    return from_each(pairs, lambda pair: _breach(orders[pair[0]], orders[pair[1]], survey))


def _orders(statements: Iterable[Statement]) -> Iterator[_Order]:
    for statement in statements:
        text = statement.text
        if (
            len(text) > LONGEST_RULE
            or _ALLOWS_FOR_IT.search(text)
            or not (found := _ORDER.match(text))
        ):
            continue
        deed, step, is_banned = found["deed"], found["other"] or "", bool(found["ban"])
        if (
            found["joint"] or ""
        ).lower() == "before":  # "ask before deleting": never delete unasked
            deed, step, is_banned = step, deed, not (is_banned or found["skip"])
        elif found["skip"]:
            deed, step = "", deed
        occasion = _terms(f"{found['occasion'] or ''} {found['case'] or ''}")
        verb, is_firm = _terms(deed.partition(" ")[0]), bool(found["ban"] or found["always"])
        yield _Order(statement, verb, _terms(deed), _terms(step), is_banned, is_firm, occasion)


def _terms(text: str) -> Terms:
    wording = wording_of(text)
    return wording.terms | set(wording.numbers)


def _breach(one: _Order, other: _Order, survey: Survey) -> Iterator[Proposal]:
    ban, leave = (one, other) if one.is_banned else (other, one)
    notes = ban.statement.line.note, leave.statement.line.note
    if notes[0] is notes[1] or not (shared := _shared_in_a_breach(ban, leave)):
        return
    for note, twin in (notes, notes[::-1]):
        is_admitted = any(link.path == twin.path for link in survey.targets.links_in(note))
        if is_admitted or genres.is_a_recipe(note) or genres.is_a_clipping(note):
            return
    # "Never water in winter" may be said of one plant, so other notes need more in common.
    if shared >= (2 if all(_instructs(note, survey) for note in notes) else 3):
        also, number = [quote(notes[0], ban.statement.number)], leave.statement.number
        yield about_line(Check.CONFLICTING_RULES, notes[1], number, also=also, confidence="medium")


def _shared_in_a_breach(ban: _Order, other: _Order) -> int:
    """How many words the two have in common, if the other allows what the one forbids."""
    if not ban.is_banned or other.is_banned or not (ban.is_firm or other.is_firm):
        return 0
    if bool(ban.step) != bool(other.step) or not ban.occasion <= other.occasion | other.deed:
        return 0
    if not ban.step:
        is_that = ban.verb == other.verb and ban.deed <= other.deed | other.occasion
        return len(ban.deed | ban.occasion | ban.verb) if is_that else 0
    is_that = ban.verb == other.verb and (ban.deed <= other.deed or other.deed <= ban.deed)
    if (is_that or not other.deed) and (ban.step <= other.step or other.step <= ban.step):
        # "Without" counts as one.
        return len((ban.deed | ban.step) & (other.deed | other.step | other.occasion)) + 1
    return 0


def _instructs(note: Document, survey: Survey) -> bool:
    is_a_memory = posixpath.join(posixpath.dirname(note.path), "MEMORY.md") in survey.notes
    is_called_so = _OF_RULES.search(f"{note.path} {note.title}") or "memory/" in note.path
    return note.path == "CLAUDE.md" or is_a_memory or bool(is_called_so)
