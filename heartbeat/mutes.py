"""Whether the owner's rules shut out, or ask for, a subject."""

from memory.rules.rule import Rule
from memory.rules.rulebook import Rulebook
from mind.measures import measure_named
from mind.rules.demands import Show
from mind.rules.instructions import Area
from mind.text.words import terms


def rule_on(book: Rulebook, area: Area, *descriptions: str) -> Rule | None:
    """The first rule whose whole subject is in one of the descriptions."""
    held = [terms(description) for description in descriptions]
    for rule in book.on(area):
        if isinstance(rule.demand, Show):
            topic = rule.demand.topic
            names = (terms(topic), terms(measure_named(topic) or "") if " " not in topic else None)
            if any(name and name <= words for name in names for words in held):
                return rule
    return None


def is_muted(book: Rulebook, area: Area, *descriptions: str) -> bool:
    rule = rule_on(book, area, *descriptions)
    return rule is not None and isinstance(rule.demand, Show) and not rule.demand.wanted
