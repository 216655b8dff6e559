"""The store against itself: what is wrong with the notes whatever happens in the world."""

from memory.curators.lint.budgets import over_budget
from memory.curators.lint.findings import from_each
from memory.curators.lint.links.dead import dead_links, unwritten_links
from memory.curators.lint.places.archives import half_archived
from memory.curators.lint.places.dead_lines import dead_index_lines
from memory.curators.lint.places.index_facts import index_only_facts
from memory.curators.lint.places.misfiled import misfiled
from memory.curators.lint.places.unlisted import unlisted_notes
from memory.curators.lint.relative_dates import relative_dates
from memory.curators.lint.repeats.duplicates import duplicates
from memory.curators.lint.rules import rules_at_odds, rules_broken_elsewhere
from memory.curators.lint.survey import Survey
from memory.curators.world import World
from memory.notes.graph import Link
from memory.proposals.proposal import Check, Proposal

_CHECKS = (
    *(rules_at_odds, duplicates, relative_dates, misfiled, index_only_facts, over_budget),
    *(rules_broken_elsewhere, half_archived, dead_links, dead_index_lines, unlisted_notes),
)


def lint(world: World) -> list[Proposal]:
    """In the order of `Check`, and no key twice. It changes nothing."""
    survey, order = Survey(world), list(Check)
    found: dict[str, Proposal] = {}
    for proposal in from_each(_CHECKS, lambda check: check(survey)):
        found.setdefault(proposal.key, proposal)
    return sorted(found.values(), key=lambda one: (order.index(one.check), one.path, one.line))


def unwritten(world: World) -> list[Link]:
    """Links by a bare name that no note answers to. They are no fault: the note may yet come."""
    return unwritten_links(Survey(world))
