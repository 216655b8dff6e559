"""A clause without its time."""

import re
from collections.abc import Sequence

from mind.times.english.rules import Clause, Phrase, Standing
from mind.times.english.scanner import are_neighbours
from mind.times.english.vocabulary import word_set

Span = tuple[int, int]

_HEDGES = word_set("the around about sometime")
_PREPOSITIONS = word_set(
    "on at by for from to until through before after between during over starting beginning"
)
_TAKES_NO_ON = word_set("today tonight tomorrow yesterday this next last every in at daily")
_TAILS = (
    ["at", "the", "latest"],
    ["latest"],
    ["itself"],
    ["onwards"],
    ["sometime"],
    ["my", "time"],
    ["local", "time"],
)
_LEADS = (["week", "of"], ["week", "commencing"], ["week", "beginning"], ["w", "/", "c"])
_GOES_WITH_BY = word_set("stop drop swing come pop")


def spans_of(phrases: Sequence[Phrase], clause: Clause) -> tuple[Span, ...]:
    """Where the phrases are in the text, with their prepositions; neighbours make one span."""
    spans: list[Span] = []
    for previous, phrase in zip([None, *phrases], phrases, strict=False):
        start = clause.words[_with_preposition(phrase, clause)].start
        if previous and (are_neighbours(previous, phrase, clause) or start <= spans[-1][1] + 1):
            start = spans.pop()[0]
        end = clause.words[phrase.end - 1].end
        for tail in _TAILS:
            if clause.between(phrase.end, phrase.end + len(tail)) == tail:
                end = clause.words[phrase.end + len(tail) - 1].end
        if clause.word(phrase.end) == ")" and "(" in clause.text[start:end]:
            end = clause.words[phrase.end].end
        spans.append((start, end))
    return tuple(spans)


def _with_preposition(phrase: Phrase, clause: Clause) -> int:
    start = phrase.start
    if phrase.standing is Standing.CONDITION:
        return start
    if clause.between(max(start - 2, 0), start) == ["end", "of"]:
        start -= 2
    for lead in _LEADS:
        if clause.between(max(start - len(lead), 0), start) == lead:
            start -= len(lead)
    for _ in range(2):  # "around the 14th"
        start -= clause.word(start - 1) in _HEDGES
    if clause.between(max(start - 3, 0), start) == ["no", "later", "than"]:
        return start - 3
    if clause.between(max(start - 2, 0), start) == ["not", "before"]:
        return start - 2
    if not _is_its_preposition(clause.word(start - 1), phrase, clause):
        return start
    start -= 1
    return start - 1 if clause.word(start - 1) in ("starting", "beginning", "sometime") else start


def _is_its_preposition(word: str, phrase: Phrase, clause: Clause) -> bool:
    """Not the tail of a verb: "put the heating on tomorrow", "stop by tonight"."""
    first = clause.word(phrase.start)
    if word in ("on", "over"):
        takes_on = first not in _TAKES_NO_ON or clause.word(phrase.start - 1) == "the"
        return takes_on and phrase.parts.hour is None
    if word == "by":
        return clause.word(phrase.start - 2) not in _GOES_WITH_BY
    return word in _PREPOSITIONS and first not in ("in", "at", "every")


def without(spans: Sequence[Span], text: str) -> str:
    """Only the seams are tidied: the owner's other punctuation stays."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    rest, *pieces = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    for piece in pieces:
        rest = _sewn(rest.rstrip(), piece.lstrip())
    return " ".join(rest.split())


def _sewn(left: str, right: str) -> str:
    if left.endswith("(") and right.startswith(")"):
        left, right = left[:-1].rstrip(), right[1:].lstrip()
    if not left:
        return right.lstrip(",;:.!?-–— ")
    if not right or right[0] in ".!?":
        return left.rstrip(",;:-–— ") + right
    if re.match("[,;:]", right):
        return left.rstrip(",;:") + (right[1:] if left.endswith(",") else right)
    return f"{left} {right}"
