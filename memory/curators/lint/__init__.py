"""The lint curator: what is wrong with the notes whatever happens in the world."""

from memory.curators.lint import indexes, links, places, rules
from memory.curators.lint.duplicates import duplicates
from memory.curators.lint.relative_dates import relative_dates
from memory.curators.lint.survey import Survey, from_each
from memory.curators.world import World
from memory.notes.graph import Link
from memory.proposals.proposal import Proposal

_CHECKS = (
    *(duplicates, rules.rules_at_odds, rules.rules_broken_elsewhere, relative_dates),
    *(places.misfiled, places.half_archived, places.over_budget, links.dead_links),
    *(indexes.index_only_facts, indexes.dead_index_lines, indexes.unlisted_notes),
)


def lint(world: World) -> list[Proposal]:
    """In the order of `Check`, and no key twice. It changes nothing."""
    survey = Survey(world)
    found: dict[str, Proposal] = {}
    for proposal in from_each(_CHECKS, lambda check: check(survey)):
        found.setdefault(proposal.key, proposal)
    return sorted(found.values(), key=lambda one: one.order)


def unwritten(world: World) -> list[Link]:
    """Links by a bare name that no note has. They are no fault: the note may yet come."""
    return links.unwritten_links(Survey(world))
