"""Which phrases of a clause are times."""

from collections.abc import Iterable
from dataclasses import replace

from mind.times.english.patterns import (
    clock,
    dates,
    lengths,
    named_days,
    named_hours,
    repeats,
    vague,
)
from mind.times.english.repeat_ends import without_idle_lengths
from mind.times.english.rules import Clause, Phrase, Standing
from mind.times.english.words import word_set
from mind.times.parts import TimeParts

# Of two phrases on the same words, the earlier rule's wins.
_RULES = (
    *repeats.rules,
    *lengths.rules,
    *named_days.rules,
    *dates.rules,
    *clock.rules,
    *named_hours.rules,
    *vague.rules,
)
_GLUE = word_set(", ( ) - at on of the in around from by to until through and or / + then again")
_LEADS_TO_AN_HOUR = word_set(", at on from around")
_UNCERTAIN = (Standing.VAGUE, Standing.CONDITION)


def phrases_in(clause: Clause) -> list[Phrase]:
    """In order, none overlapping, and only those whose neighbours bear them out."""
    found = [phrase for rule in _RULES for phrase in rule.phrases(clause)]
    # "After the weekend" is a time before it is a condition.
    definite = _leftmost_longest(each for each in found if each.standing not in _UNCERTAIN)
    uncertain = _leftmost_longest(each for each in found if each.standing in _UNCERTAIN)
    # A phrase with no parts is there only to keep shorter ones off its words.
    kept = _borne_out([each for each in definite if each.parts.model_fields_set], clause)
    kept = without_idle_lengths(kept, clause)
    if not kept:
        return uncertain[:1]
    # "An hour before the 3pm call" is not at 3pm.
    starts = {phrase.start for phrase in kept if phrase.parts.hour is not None}
    return [each for each in uncertain if each.end in starts and each.end - each.start > 2][
        :1
    ] or kept


def are_neighbours(first: Phrase, second: Phrase, clause: Clause) -> bool:
    return second.start - first.end <= 3 and _GLUE.issuperset(
        clause.between(first.end, second.start)
    )


def _leftmost_longest(phrases: Iterable[Phrase]) -> list[Phrase]:
    chosen: list[Phrase] = []
    for phrase in sorted(phrases, key=lambda each: (each.start, -each.end)):
        if not chosen or phrase.start >= chosen[-1].end:
            chosen.append(phrase)
    return chosen


def _borne_out(phrases: list[Phrase], clause: Clause) -> list[Phrase]:
    kept: list[Phrase] = []
    unanchored: list[Phrase] = []
    for phrase, following in zip(phrases, [*phrases[1:], None], strict=False):
        before = kept[-1] if kept and are_neighbours(kept[-1], phrase, clause) else None
        after = following if following and are_neighbours(phrase, following, clause) else None
        if _stands(phrase, before, after, clause):
            kept.append(phrase)
        elif phrase.standing is Standing.BEFORE_DAY and _counts_from_an_event(phrase, clause):
            unanchored.append(
                replace(phrase, parts=TimeParts(unclear=True), standing=Standing.CONDITION)
            )
    return kept or unanchored[:1]


def _stands(phrase: Phrase, before: Phrase | None, after: Phrase | None, clause: Clause) -> bool:
    match phrase.standing:
        case Standing.BEFORE_DAY:
            return after is not None and after.parts.names_day
        case Standing.AFTER:
            return before is not None and _completes(phrase, before, clause)
        case Standing.BESIDE:
            return any(other and _completes(phrase, other, clause) for other in (before, after))
    return True


def _completes(phrase: Phrase, other: Phrase, clause: Clause) -> bool:
    """Whether a doubtful phrase supplies what its neighbour lacks."""
    mine, theirs = phrase.parts, other.parts
    if mine.hour is not None:
        # An hour needs a day, not another number: "chapters 4, 5 and 6".
        link = clause.between(min(phrase.end, other.end), max(phrase.start, other.start))
        return _LEADS_TO_AN_HOUR.issuperset(link) and theirs.hour is None and not theirs.minutes
    # Two doubtful days bear each other out only if one is a weekday: "sat 14th", not "1/2, 3/4".
    is_trusted = other.standing in (Standing.SURE, Standing.BEFORE_DAY)
    return is_trusted or bool(mine.weekday or theirs.weekday) or not mine.names_day


def _counts_from_an_event(phrase: Phrase, clause: Clause) -> bool:
    return clause.word(phrase.end - 1) in ("before", "after")
