"""Words beside a time that change it, but that no pattern could take in."""

from collections.abc import Sequence

from mind.times.english.rules import Clause, Hit, Phrase
from mind.times.parts import TimeParts

_EXCEPT = "except|excluding|apart from|other than"
_BEFORE = (
    rf"(?:{_EXCEPT})(?: on| for| in)?(?: the)?|every(?: other)?(?: the)?"
    r"|(?:\d+|a) (?:day|week) (?:before|after)(?: the)?"
)
_AFTER_AN_HOUR = r"(?:his|her|their|your) time"


def leaves_a_piece(used: Sequence[Phrase], parts: TimeParts, clause: Clause) -> bool:
    """Better to ask than to ring on the very day that was excepted."""
    taken = {number for phrase in used for number in range(phrase.start, phrase.end)}
    for phrase in used:
        hit = Hit(clause, {}, phrase.start, phrase.end)
        if phrase.start - 1 not in taken and hit.follows(_BEFORE):
            return True
        if phrase.end in taken:
            continue
        if parts.repeat and hit.precedes(rf"(?:, )?(?:{_EXCEPT}|but not)"):
            if phrase.end + 1 not in taken:
                return True
        elif phrase.parts.hour is not None and hit.precedes(_AFTER_AN_HOUR):
            return True
    return False
