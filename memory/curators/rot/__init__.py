"""The rot curator: sets what the notes claim against what has been said since."""

import asyncio
import datetime as dt
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice

from memory.curators.rot import checks
from memory.curators.rot.details import old_detail
from memory.curators.rot.finding import Finding, superseded, ticked
from memory.curators.rot.news import (
    Claim,
    News,
    claims_in,
    lines_in,
    names_in,
    news_in,
    read_logs,
    read_world,
)
from memory.curators.statements import Line, Moment
from memory.curators.world import World
from memory.log import log_path
from memory.proposals import docket
from memory.proposals.proposal import Check, Proposal
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from mind.claims.changes import is_news
from mind.claims.topics import POSSIBLE, SURE, closeness, is_a_narrower_kind
from mind.claims.vocabulary import terms_in
from mind.interface import Comparison, Mind, Passage
from mind.scene import Scene
from mind.text.phrases import Phrase

_Pair = tuple[Claim, News]

_CHECKS = (checks.status_drift, old_detail, checks.contradiction, checks.step_taken)
_RECENT = dt.timedelta(days=180)  # news that is older may be older than an undated line too
_MOST_SHARING_A_WORD, _MOST_CANDIDATES = 150, 16
_MOST_ENCODED, _ALIKE = 200, 0.5
_MOST_SLIGHT = 3
_MOST_JUDGED, _MOST_FOR_ONE_NEWS, _WORTH_JUDGING = 16, 2, 1.0
_FIRST_PERSON = Phrase(r"(?:i|we|my)\b")
_AT_REST = Phrase(
    r"status\W+(?:done|complete|finished|dropped|paused|archived|cancel|on.hold|someday)"
)


def rot(world: World) -> list[Proposal]:
    """All that rules can find, with at most one proposal for a line."""
    today, known = world.today, names_in(world.vault.paths())
    lines, dated = read_world(world)
    claims = claims_in(lines, known)
    resting = {line.path for line in lines if _AT_REST.match(line.markdown.lstrip("*"))}
    aged = [checks.passed_date(claim, today) for claim in claims]
    aged += [checks.step_left(claim, today) for claim in claims if claim.line.path not in resting]
    # A value in doubt may still be the latest, and then no earlier one is to be proposed.
    told = (
        one
        for one in _findings(_likely_pairs(claims, news_in(dated, known), today))
        if one.confirms or one.check is not Check.STATUS_DRIFT or checks.is_plain(one)
    )
    encoded = count()

    def is_alike(claim: Claim, news: News) -> bool:
        if not world.encoder.ready or next(encoded) >= _MOST_ENCODED:
            return False
        old, new = world.encoder.encode([claim.text, news.text])
        return float(old @ new) >= _ALIKE

    latest = _latest([*told, *filter(None, aged)], is_alike)
    plain = (one for one in latest if one.check is not Check.CONTRADICTION or checks.is_plain(one))
    found = sorted((one.proposal() for one in plain), key=lambda one: one.order)
    slight = [one for one in found if one.confidence == "low"]
    unanswered = (one for one in slight if not docket.is_answered(world.vault, one))
    return [*(one for one in found if one.confidence != "low"), *islice(unanswered, _MOST_SLIGHT)]


def outdated_by(
    news: Entry, notes: Sequence[Document], vault: Vault, today: dt.date
) -> list[Proposal]:
    """What an entry that was just filed or ticked plainly outdates in these notes."""
    filed = read_logs(vault.documents([log_path(today)])).filed
    known = names_in([*vault.paths(layout.PEOPLE), *(note.path for note in notes)])
    lines = lines_in(vault.documents([news.path]), filed)
    same = [one for one in lines if one.entry.id == news.id and one.entry.same_as(news)]
    moment = filed.get(news.id or "", Moment(today, sys.maxsize))
    said = news_in((replace(one, moment=moment, is_stamped=True) for one in same[-1:]), known)
    pairs = _likely_pairs(claims_in(lines_in(notes, filed), known), said, today)
    sure = _latest(_findings(pairs), lambda _claim, _news: False)
    return [one.proposal() for one in sure if checks.is_plain(one)]


async def judged(
    world: World, mind: Mind, scene: Scene, since: dt.date | None, found: Sequence[Proposal]
) -> list[Proposal]:
    """What a model finds in the pairs that rules left. One call, and none if there are none."""
    if not mind.reads_rules:
        return []
    # A vault's cache belongs to one thread.
    apart = replace(world, vault=Vault(world.vault.root))
    pairs = await asyncio.to_thread(_unsettled, apart, since, found)
    comparisons = [
        Comparison(
            Passage(claim.text, claim.line.title, claim.line.day),
            Passage(news.whole, news.line.speaker or "me", news.line.day),
        )
        for claim, news in pairs
    ]
    proposals = []
    for verdict in await mind.compare(comparisons, scene) if pairs else ():
        claim, news = pairs[verdict.position]
        words = verdict.reworded.rstrip(".")
        if claim.label and words.lower().startswith(f"{claim.label}:"):
            words = words.partition(":")[2].strip()
        line = ticked(claim, news) if claim.line.task else superseded(claim, news, words)
        proposals.append(Finding(Check(verdict.kind), claim, news, line, score=0).proposal())
    return proposals


def _unsettled(world: World, since: dt.date | None, found: Sequence[Proposal]) -> list[_Pair]:
    """The likeliest, one for a line."""
    settled = {(proposal.path, proposal.current) for proposal in found}
    known, (lines, dated) = names_in(world.vault.paths()), read_world(world, since)
    left = (line for line in lines if (line.path, line.entry.markdown) not in settled)
    pairs = _likely_pairs(claims_in(left, known), news_in(dated, known), world.today)
    scores = {pair: _likelihood(*pair) for pair in pairs}
    chosen: dict[Line, _Pair] = {}
    for claim, news in sorted(scores, key=lambda pair: -scores[pair]):
        if scores[claim, news] < _WORTH_JUDGING or len(chosen) == _MOST_JUDGED:
            break
        uses = sum(news.text.lower() == other.text.lower() for _, other in chosen.values())
        if uses < _MOST_FOR_ONE_NEWS:
            chosen.setdefault(claim.line, (claim, news))
    return list(chosen.values())


def _likelihood(claim: Claim, news: News) -> float:
    adds_a_figure = any(figure.text not in claim.text for figure in news.figures)
    only_repeats = news.topic.words <= claim.topic.words and not adds_a_figure
    is_a_sign = is_news(news.text)
    if not news.text or claim.is_of_the_past or claim.line.in_header:
        return 0
    if (only_repeats and not is_a_sign) or not claim.topic.every & news.topic.every:
        return 0
    can_age = claim.awaited or claim.step or claim.details
    return closeness(claim.topic, news.topic) + 0.6 * is_a_sign + 0.6 * bool(can_age)


def _likely_pairs(claims: Iterable[Claim], news: Iterable[News], today: dt.date) -> Iterator[_Pair]:
    """For each piece of news, the few older sentences that share its rarest words."""
    holding: defaultdict[str, list[Claim]] = defaultdict(list)
    own_details: list[Claim] = []  # "I moved to Leeds" shares no word with the old address
    for claim in claims:
        for term in terms_in(f"{claim.text} {claim.line.title}"):
            holding[term].append(claim)
        is_own = claim.line.path in (layout.OWNER, layout.AGENTS) or _FIRST_PERSON.match(claim.text)
        if is_own and claim.details:
            own_details.append(claim)
    for one in news:
        scores: Counter[Claim] = Counter()
        earlier = one.before if one.details else ""  # "Saw Priya. She moved to York."
        for term in sorted(terms_in(f"{earlier} {one.whole} {one.line.title} {one.line.speaker}")):
            if len(sharing := holding.get(term, [])) <= _MOST_SHARING_A_WORD:
                scores.update(dict.fromkeys(sharing, _MOST_SHARING_A_WORD // (len(sharing) + 4)))
        older = (old for old, _ in scores.most_common() if _is_newer(one.line, old.line, today))
        yield from ((claim, one) for claim in islice(older, _MOST_CANDIDATES))
        if one.details:
            own = (old for old in own_details[-_MOST_SHARING_A_WORD:] if old not in scores)
            yield from ((old, one) for old in own if _is_newer(one.line, old.line, today))


def _is_newer(news: Line, claim: Line, today: dt.date) -> bool:
    new, old = news.moment, claim.moment
    if new is None or new.day > today or news.entry == claim.entry:
        return False
    if old is None:
        return today - new.day <= _RECENT
    if new.day != old.day or (new.order and old.order):
        return new > old
    # With no log to ask, a note is taken to be written from the top down.
    return news.path == claim.path and news.entry.line > claim.entry.line


def _findings(pairs: Iterable[_Pair]) -> list[Finding]:
    found = (check(claim, news) for claim, news in pairs for check in _CHECKS)
    return [finding for finding in found if finding and finding.score >= POSSIBLE]


def _latest(findings: list[Finding], is_alike: Callable[[Claim, News], bool]) -> list[Finding]:
    """The last word on each line. Where words leave a doubt, the two must be alike in meaning."""
    confirmed: dict[tuple[Claim, Check], Moment] = {}
    for one in sorted(findings, key=_moment):
        if one.confirms:
            confirmed[one.claim, one.check] = _moment(one)
    placed = {one.news for one in findings if not _is_narrower(one)}
    chosen: dict[Line, Finding] = {}
    for one in sorted(findings, key=_rank, reverse=True):
        is_overruled = confirmed.get((one.claim, one.check), _moment(one)) > _moment(one)
        if one.confirms or is_overruled or one.claim.line in chosen:
            continue
        if one.news in placed and _is_narrower(one):
            continue  # news of "the cleaner" is of the window cleaner only if there is no other
        if one.score >= SURE or (one.news and is_alike(one.claim, one.news)):
            chosen[one.claim.line] = one
    return list(chosen.values())


def _is_narrower(finding: Finding) -> bool:
    news = finding.news if finding.check is Check.CONTRADICTION else None
    return news is not None and is_a_narrower_kind(finding.claim.topic, news.topic)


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
