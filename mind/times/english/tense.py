"""Whether a clause tells of what has happened, so that its date is not next year's."""

from collections.abc import Sequence

from mind.times.english.rules import Clause, Phrase
from mind.times.english.vocabulary import word_set
from mind.times.parts import TimeParts

_PAST = word_set(
    """
    was were went had did met saw spoke talked visited bought sold paid spent sent came took
    gave ate drank ran swam slept wrote broke died happened arrived returned finished completed
    signed called rang emailed phoned attended received stayed flew drove weighed
    """
)
# A request, a plan or a correction: "I was told to call on friday", "it was moved to monday".
_LOOKS_AHEAD = word_set(
    """
    remind reminder remember need needs must should will i'll we'll please pls can could shall have
    has is are am i'm we're it's let's going gonna told asked supposed meant thinking hoping
    planning wondering planned scheduled rescheduled booked invited moved pushed postponed changed
    due expected expecting promised said says better not sorry actually no if next
    """
)
# After these a new thought starts, which the past tense before them does not reach.
_BREAKS = word_set(", ; : . - and but so then that about re")
_SUBJECTS = word_set("i we he she they you what who which that")
_BEFORE_A_VERB = word_set("to get")
_OWNERS = word_set("i we he she they the my our")
_ORDERS = word_set("check ask see confirm tell find make call email text ring chase send pay")
_TAKE_TO = word_set("went spoke talked flew drove came returned")
_POINTS_AHEAD = word_set("for to by before")


def has_happened(parts: TimeParts, used: Sequence[Phrase], clause: Clause) -> bool:
    day = parts if parts.names_day else parts.until
    if day is None or parts.repeat or clause.mentions(_LOOKS_AHEAD):
        return False
    # "Today", "this friday" and a date with its year say for themselves when they are.
    if day.which or day.year or day.days is not None or day.weeks or day.months:
        return False
    if (day.month or clause.today.month, day.day) == (clause.today.month, clause.today.day):
        return False
    words = clause.between(0, len(clause.words))
    verb = next((number for number, word in enumerate(words) if word in _PAST), None)
    if verb is None or clause.word(used[0].start - 1) in _POINTS_AHEAD:
        return False
    opening = used[-1].end if used[-1].end <= verb else 0  # "on 3 feb I met Ana"
    subject = [word for word in words[opening:verb] if word != ","]
    # "Return the shoes I bought on friday" and "get paid on friday" ask for something.
    if not _SUBJECTS.isdisjoint(subject[1:]) or not _BEFORE_A_VERB.isdisjoint(subject):
        return False
    if opening:
        return subject[:1] in ([], ["i"], ["we"], ["he"], ["she"], ["they"])
    if words[verb] not in ("was", "were") and len(subject) > 1 and subject[0] not in _OWNERS:
        return False  # "check the invoice went out on friday"
    is_a_correction = subject in (["it"], ["that"]) and verb + 1 == used[0].start
    if is_a_correction or not _ORDERS.isdisjoint(subject[:1]):
        return False
    between = words[verb : used[0].start]
    has_a_purpose = "to" in between and words[verb] not in _TAKE_TO
    return verb < used[0].start and _BREAKS.isdisjoint(between) and not has_a_purpose
