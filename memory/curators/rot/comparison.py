"""Setting stored sentences against newer ones, and keeping one finding for a line."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from memory.curators.rot.checks.age import step_taken
from memory.curators.rot.checks.contradictions import contradicted
from memory.curators.rot.checks.old_details import old_detail
from memory.curators.rot.checks.status import drifted
from memory.curators.rot.finding import Finding
from memory.curators.rot.text.lines import Line, Moment
from memory.curators.rot.text.statements import News, Statement
from memory.curators.rot.text.topics import POSSIBLE, SURE, is_another_kind, terms_in
from memory.proposals.proposal import Check
from memory.vault import layout
from memory.vault.markdown.text import plain

Pair = tuple[Statement, News]

_CHECKS = (drifted, old_detail, contradicted, step_taken)
_RECENT = dt.timedelta(days=180)  # news that is older may be older than an undated line too
_MOST_SHARING_A_WORD = 150
_MOST_CANDIDATES = 16


def is_newer(news: Line, claim: Line, today: dt.date) -> bool:
    if news.moment is None or news.moment.day > today or news.entry == claim.entry:
        return False
    if claim.moment is None:
        return today - news.moment.day <= _RECENT
    if news.moment.is_after(claim.moment):
        return True
    if news.day != claim.day or news.moment == claim.moment != Moment(news.moment.day):
        return False
    # With no log to ask, a note is taken to be written from the top down.
    is_below = news.path == claim.path and news.entry.line > claim.entry.line
    return is_below and not (news.moment.order and claim.moment.order)


def likely_pairs(
    claims: Iterable[Statement], news: Iterable[News], today: dt.date
) -> Iterator[Pair]:
    """For each piece of news, the few older sentences that share its rarest words."""
    holding: defaultdict[str, list[Statement]] = defaultdict(list)
    own_details: list[Statement] = []  # "I moved to Leeds" shares no word with the old address
    for claim in claims:
        for term in terms_in(f"{claim.text} {claim.line.title} {claim.before}"):
            holding[term].append(claim)
        if claim.line.path in (layout.OWNER, layout.AGENTS) or re.match(
            r"(?i)(?:i|we|my)\b", claim.text
        ):
            own_details += [claim] if claim.details or _has_a_contact(claim) else []
    for one in news:
        scores: Counter[Statement] = Counter()
        for term in sorted(
            terms_in(f"{plain(one.markdown)} {one.before} {one.line.title} {one.line.speaker}")
        ):
            if len(sharing := holding.get(term, [])) <= _MOST_SHARING_A_WORD:
                scores.update(dict.fromkeys(sharing, _MOST_SHARING_A_WORD // (len(sharing) + 4)))
        older = (old for old, _ in scores.most_common() if is_newer(one.line, old.line, today))
        yield from ((claim, one) for claim in islice(older, _MOST_CANDIDATES))
        if one.changes or (one.is_a_change and _has_a_contact(one)):
            own = (old for old in own_details[-_MOST_SHARING_A_WORD:] if old not in scores)
            yield from ((old, one) for old in own if is_newer(one.line, old.line, today))


def _has_a_contact(statement: Statement) -> bool:
    return any(figure.kind in ("phone", "email") for figure in statement.figures)


def findings_in(pairs: Iterable[Pair]) -> list[Finding]:
    found = (check(claim, news) for claim, news in pairs for check in _CHECKS)
    return [finding for finding in found if finding and finding.score >= POSSIBLE]


def standing(findings: Sequence[Finding], is_borne_out: Callable[[Finding], bool]) -> list[Finding]:
    """The latest word on each line. A finding that words leave in doubt needs bearing out."""
    confirmed: defaultdict[Statement, list[Finding]] = defaultdict(list)
    best: defaultdict[News | None, float] = defaultdict(float)
    for finding in findings:
        if finding.confirms:
            confirmed[finding.claim].append(finding)
        else:
            best[finding.news] = max(best[finding.news], finding.score)
    placed = {one.news for one in findings if not _is_of_a_narrower_kind(one)}
    chosen: dict[Line, Finding] = {}
    for finding in sorted(findings, key=_rank, reverse=True):
        if finding.confirms or finding.claim.line in chosen:
            continue
        if any(_overrules(other, finding) for other in confirmed[finding.claim]):
            continue
        if finding.news in placed and _is_of_a_narrower_kind(finding):
            continue
        # News that plainly settles one thing is not also about another that is a little like it.
        if finding.score >= SURE or (best[finding.news] <= finding.score and is_borne_out(finding)):
            chosen[finding.claim.line] = finding
    return list(chosen.values())


def _is_of_a_narrower_kind(finding: Finding) -> bool:
    """News of "the cleaner" is of the window cleaner only if there is no other."""
    claim, news = finding.claim, finding.news
    if news is None or finding.check is not Check.CONTRADICTION:
        return False
    return is_another_kind(news.topic, claim.topic)


def _overrules(confirming: Finding, finding: Finding) -> bool:
    if finding.news is None or confirming.news is None:
        return confirming.check == finding.check
    is_another_message = _moment(confirming) > _moment(finding)
    is_the_same_kind = confirming.check == finding.check != Check.STALE_NEXT_STEP
    return is_another_message and is_the_same_kind


def _moment(finding: Finding) -> Moment:
    return (finding.news and finding.news.line.moment) or Moment(dt.date.min)


def _rank(finding: Finding) -> tuple[bool, bool, dt.date, bool, bool, bool, Moment, float]:
    news, moment = finding.news, _moment(finding)
    return (
        news is not None and finding.score >= SURE,
        finding.check == Check.STATUS_DRIFT,
        moment.day,
        news is not None and not news.line.speaker,
        news is not None and not layout.within(news.line.path, layout.LOGS),
        finding.check == Check.OLD_DETAIL,
        moment,
        finding.score,
    )
