"""The same fact, or the same open task, twice."""

from collections.abc import Iterator
from functools import cached_property

from memory.curators.lint.findings import about_line, from_each, quote
from memory.curators.lint.kinds import is_history, is_ours
from memory.curators.lint.repeats.facts import Fact, facts_in, may_repeat
from memory.curators.lint.repeats.pairs import likely_pairs
from memory.curators.lint.repeats.twins import twin_notes
from memory.curators.lint.survey import Survey
from memory.curators.lint.wording.sameness import Likeness, Wording, likeness, swapped_word
from memory.proposals.proposal import Check, Proposal
from memory.vault import layout

_SAME_MEANING, _SAME_BUT_FOR_A_WORD, _SAME_TASK = 0.82, 0.87, 0.88
_MOST_WEIGHED = 200  # pairs a pass, since the encoder takes milliseconds for each


def duplicates(survey: Survey) -> Iterator[Proposal]:
    twins = list(from_each([survey], twin_notes))
    yield from twins
    # What two notes on one subject share is settled when they are merged.
    merged = {frozenset(evidence.path for evidence in twin.evidence) for twin in twins}
    yield from _Repeats(survey, merged).proposals()


class _Repeats:
    def __init__(self, survey: Survey, merged: set[frozenset[str]]) -> None:
        self._survey, self._merged = survey, merged
        self._spare: set[tuple[str, int]] = set()
        self._unsure: list[tuple[Fact, Fact]] = []

    def proposals(self) -> Iterator[Proposal]:
        facts = list(from_each(self._survey.statements, facts_in))
        keys = [_keys(fact) for fact in facts]
        pairs = (
            (facts[one], facts[other]) for one, other in likely_pairs(keys, share=2, of_rarest=5)
        )
        alike = (pair for pair in pairs if _share_enough(pair[0].wording, pair[1].wording))
        yield from from_each(alike, self._by_words)
        if self._survey.world.encoder.ready:
            self._unsure.sort(key=lambda pair: len(pair[0].wording.terms ^ pair[1].wording.terms))
            yield from from_each(self._unsure[:_MOST_WEIGHED], self._by_meaning)

    def _by_words(self, pair: tuple[Fact, Fact]) -> Iterator[Proposal]:
        if not may_repeat(*pair) or (found := likeness(*_comparable(*pair))) is Likeness.DIFFERENT:
            return
        if pair[0].stage != pair[1].stage and pair[0].wording.terms != pair[1].wording.terms:
            return  # that is rot's business
        if frozenset(fact.path for fact in pair) in self._merged:
            return
        # The bot takes a task with one more word for another task, and so may its owner.
        is_longer = pair[0].task and pair[0].wording.terms != pair[1].wording.terms
        if found is Likeness.SAME and not is_longer:
            yield from self._proposal(*pair)
        elif not (pair[0].task and pair[0].task.list_name):
            self._unsure.append(pair)

    def _by_meaning(self, pair: tuple[Fact, Fact]) -> Iterator[Proposal]:
        one, other = self._survey.world.encoder.encode([_in_full(*pair), _in_full(*pair[::-1])])
        least = _SAME_BUT_FOR_A_WORD if swapped_word(*_comparable(*pair)) else _SAME_MEANING
        if float(one @ other) >= (_SAME_TASK if pair[0].task else least):
            yield from self._proposal(*pair)

    def _proposal(self, one: Fact, other: Fact) -> Iterator[Proposal]:
        kept, spare = (
            (other, one) if self._worth(other, one) > self._worth(one, other) else (one, other)
        )
        places = [(fact.path, fact.statement.line) for fact in (kept, spare)]
        if self._spare.intersection(places):
            return
        self._spare.add(places[1])
        mine, theirs = _comparable(kept, spare)
        can_go = self._is_removable(spare) and theirs.terms <= mine.terms
        can_go = can_go and (is_ours(spare.path) or kept.path == spare.path)  # each may need it
        if kept.task and spare.task:
            is_covered = set(spare.task.tags) <= set(kept.task.tags)
            can_go = (
                can_go
                and is_covered
                and (layout.within(kept.path, layout.DESK) or kept.path == spare.path)
            )
        yield about_line(
            Check.DUPLICATE,
            spare.statement.note,
            spare.statement.line,
            "" if can_go else None,
            also=[quote(kept.statement.note, kept.statement.line)],
            confidence="high" if mine.terms == theirs.terms else "medium",
        )

    def _worth(self, fact: Fact, rival: Fact) -> tuple[object, ...]:
        """Keep what has a day, says more, cannot simply go, or is in its subject's note."""
        return (
            bool(fact.task and fact.task.due),
            bool(fact.task) and layout.within(fact.path, layout.DESK),  # only there is it a task
            len(_comparable(fact, rival)[0].terms),
            not self._is_removable(fact),
            fact.kind in ("person", "project"),
        )

    def _is_removable(self, fact: Fact) -> bool:
        """It is a whole list item, with nothing under it and no link to it."""
        entry, lines = fact.statement.entry, fact.statement.note.lines
        below = "".join(lines[entry.line + 1 : entry.line + 2])
        depth = len(entry.bullet) - len(entry.bullet.lstrip())
        has_more = len(below) - len(below.lstrip()) > depth
        is_whole = bool(entry.bullet) and not (fact.is_a_part or has_more)
        return is_whole and f"^{entry.id}" not in self._pointed_at

    @cached_property
    def _pointed_at(self) -> set[str]:
        notes = self._survey.notes.values()
        pointing = (note for note in notes if b"#^" in note.content and not is_history(note.path))
        return {link.fragment for link in from_each(pointing, self._survey.targets.links_in)}


def _keys(fact: Fact) -> list[str]:
    """Only lines with the same numbers can be the same, so no others need meet."""
    terms = fact.wording.terms
    if len(terms) < 3:  # too few to meet by, without the name that goes unsaid
        terms = terms | fact.subject | ({""} if len(terms) == 1 else set())
    numbers = " ".join(sorted(fact.wording.numbers))
    return [f"{numbers} {term}" for term in terms] if numbers else list(terms)


def _share_enough(one: Wording, other: Wording) -> bool:
    shared = len(one.terms & other.terms) + len(one.numbers)
    return shared * 2 >= min(len(one.terms), len(other.terms)) + len(one.numbers)


def _comparable(one: Fact, other: Fact) -> tuple[Wording, Wording]:
    """In a person's note their name goes without saying."""
    if one.task:
        return one.wording, other.wording
    subjects = [fact.subject for fact in (one, other) if fact.kind in ("person", "project")]
    whole = one.statement.wording, other.statement.wording
    only = one.subject - other.subject, other.subject - one.subject
    if len(subjects) == 2 and only[0] & whole[1].terms and only[1] & whole[0].terms:
        return whole  # each speaks of the other: "Partner is Mia", "Partner is Jon"
    understood = frozenset().union(*subjects)
    return one.wording.without(understood), other.wording.without(understood)


def _in_full(fact: Fact, rival: Fact) -> str:
    """With its subject if the other names it, or the encoder would hold that against them."""
    is_named = [bool(fact.subject & one.statement.wording.terms) for one in (fact, rival)]
    if fact.kind == "person" and is_named == [False, True]:
        return f"{fact.statement.note.title.split(' ')[0]} {fact.text}"
    return fact.text
