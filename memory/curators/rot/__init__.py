"""The rot curator: memory against the world."""

import datetime as dt
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from memory.curators.rot.comparison import findings_in, likely_pairs, standing
from memory.curators.rot.model_verdicts import judged
from memory.curators.rot.plainness import is_plain
from memory.curators.rot.survey import Survey, names_in
from memory.curators.rot.text.lines import Moment, lines_of
from memory.curators.rot.text.sources import read_logs
from memory.curators.rot.text.statements import claims_in, news_in
from memory.curators.world import World
from memory.log import log_path
from memory.proposals import docket
from memory.proposals.proposal import Proposal
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry

__all__ = ["judged", "outdated_by", "rot"]

_MOST_SLIGHT = 3


def rot(world: World) -> list[Proposal]:
    """All that rules can find, with at most one proposal for a line."""
    found = [finding.proposal() for finding in Survey(world).findings()]
    slight = [one for one in found if one.confidence == "low"]
    unanswered = (one for one in slight if not docket.is_answered(world.vault, one))
    return [*(one for one in found if one.confidence != "low"), *islice(unanswered, _MOST_SLIGHT)]


def outdated_by(
    news: Entry, notes: Sequence[Document], vault: Vault, today: dt.date
) -> list[Proposal]:
    """What an entry that was just filed or ticked plainly outdates in these notes.

    What is less plain is left to the week's pass.
    """
    orders = read_logs(vault.documents([log_path(today)])).orders
    known = names_in([*vault.paths(layout.PEOPLE), *(note.path for note in notes)])
    homes = vault.documents([news.path])
    same = [one for home in homes for one in lines_of(home, orders, only=news)]
    if not same:
        return []
    moment = orders.get(news.id or "", Moment(today, sys.maxsize))
    said = list(news_in(replace(same[-1], moment=moment, is_stamped=True), known))
    lines = (line for note in notes for line in lines_of(note, orders))
    claims = (claim for line in lines for claim in claims_in(line, known))
    findings = findings_in(likely_pairs(claims, said, today))
    sure = standing(findings, lambda _: False)
    return [finding.proposal() for finding in sure if is_plain(finding)]
