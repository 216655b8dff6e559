"""Asking a model about the pairs that rules could not settle."""

import asyncio
import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from memory.curators.rot.checks.age import step_of
from memory.curators.rot.checks.status import open_topic
from memory.curators.rot.comparison import Pair
from memory.curators.rot.finding import Finding, superseded, ticked
from memory.curators.rot.survey import Survey
from memory.curators.rot.text.statements import News, Statement
from memory.curators.rot.text.topics import closeness
from memory.curators.world import World
from memory.proposals.proposal import Check, Proposal
from memory.vault.folder import Vault
from memory.vault.markdown.text import plain
from mind.claims.changes import is_news
from mind.interface import Comparison, Mind, Passage
from mind.scene import Scene

_WORTH_ASKING = 1.0
_MOST_PAIRS = 16
_MOST_FOR_ONE_NEWS = 2


async def judged(
    world: World, mind: Mind, scene: Scene, since: dt.date | None, known: Sequence[Proposal]
) -> list[Proposal]:
    """In one call, and in none if there is nothing new to judge or no model to judge it."""
    if not mind.reads_rules:
        return []
    # A vault's cache belongs to one thread.
    apart = replace(world, vault=Vault(world.vault.root))
    pairs = await asyncio.to_thread(_unsettled, apart, since, known)
    if not pairs:
        return []
    comparisons = [
        Comparison(
            Passage(claim.text, claim.line.title, claim.line.day),
            Passage(plain(news.markdown), news.line.speaker or "me", news.line.day),
        )
        for claim, news in pairs
    ]
    proposals = []
    for verdict in await mind.compare(comparisons, scene):
        claim, news = pairs[verdict.position]
        words = verdict.reworded.rstrip(".")
        if claim.label and words.lower().startswith(f"{claim.label}:"):
            words = words.partition(":")[2].strip()
        line = ticked(claim, news) if claim.line.box else superseded(claim, news, words)
        proposals.append(Finding(Check(verdict.kind), claim, news, line, score=0).proposal())
    return proposals


def _unsettled(world: World, since: dt.date | None, known: Sequence[Proposal]) -> list[Pair]:
    """The likeliest, one for a line."""
    settled = {(proposal.path, proposal.current) for proposal in known}
    scored = [
        (score, claim, news)
        for claim, news in Survey(world, since).pairs
        if (claim.line.path, claim.line.entry.markdown) not in settled
        and (score := _likelihood(claim, news)) >= _WORTH_ASKING
    ]
    chosen: list[Pair] = []
    for _, claim, news in sorted(scored, key=lambda one: -one[0]):
        is_taken = any(claim.line is other.line for other, _ in chosen)
        uses = sum(news.text.lower() == other.text.lower() for _, other in chosen)
        if not is_taken and uses < _MOST_FOR_ONE_NEWS:
            chosen.append((claim, news))
        if len(chosen) == _MOST_PAIRS:
            break
    return chosen


def _likelihood(claim: Statement, news: News) -> float:
    adds_a_figure = any(figure.text not in claim.text for figure in news.figures)
    only_repeats = news.topic.words <= claim.topic.words and not adds_a_figure
    is_a_sign = is_news(news.text)
    if not news.text or claim.is_of_the_past or claim.line.in_header:
        return 0
    if (only_repeats and not is_a_sign) or not claim.topic.every & news.topic.every:
        return 0
    can_age = open_topic(claim) or step_of(claim) or claim.details
    return closeness(claim.topic, news.topic) + 0.6 * is_a_sign + 0.6 * bool(can_age)
