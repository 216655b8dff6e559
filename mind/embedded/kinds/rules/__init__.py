"""Forms of words that settle a text's kind. The first rule that matches decides.

To add one, put it in the group that it belongs to, above any broader rule that would hide it.
"""

from mind.embedded.kinds.rules import openings, questions, records, statements, storing, tending
from mind.embedded.kinds.rules.parts import Rule
from mind.embedded.words import Phrase

RULES = (
    *openings.STATUSES,
    *openings.LABELS,
    *openings.REPLIES,
    *openings.INSTRUCTIONS,
    *records.RECORDS,
    *openings.DENIALS,
    *openings.REMINDING,
    *questions.SEEMING,
    *questions.ASKING_OUTRIGHT,
    *questions.SHOWING_THINGS,
    *tending.MOVING,
    *tending.TICKING,
    *tending.CALLING_OFF,
    *tending.DROPPING,
    *tending.DROPPING_LATER,
    *storing.REMINDERS,
    *storing.LISTS,
    *storing.EMAILS,
    *statements.NEEDS,
    *statements.THOUGHTS,
    *statements.FACTS,
    *statements.HELP,
)

# People give the bot a name of their own: "Jeeves, what's on today".
_ADDRESS = Phrase(r"\w+(?:[,:] | (?=what|show|tell|remind|cancel|delete|remove))(?<!^to )(?<!^i )")


def settled_kinds(text: str) -> frozenset[str]:
    """The kinds that the form of `text` allows; empty when its form says nothing."""
    kinds = _kinds_of_form(text)
    if not kinds and (address := _ADDRESS.match(text)):
        return _kinds_of_form(text[address.end() :]) & {"ask", "remove", "draft", "task", "item"}
    return kinds


def rule_for(text: str) -> Rule | None:
    return next((rule for rule in RULES if rule.form.match(text)), None)


def is_a_record(text: str) -> bool:
    return any(rule.form.match(text) for rule in records.RECORDS) and (
        rule_for(text) in records.RECORDS
    )


def _kinds_of_form(text: str) -> frozenset[str]:
    rule = rule_for(text)
    return rule.kinds if rule else frozenset()
