"""What a note still has as open, and has since been settled."""

import re
from dataclasses import replace

from memory.curators.rot.finding import Finding, in_its_place, superseded, ticked
from memory.curators.rot.text.people import is_of_someone_else
from memory.curators.rot.text.statements import News, Statement, read_once
from memory.curators.rot.text.topics import (
    POSSIBLE,
    SURE,
    Topic,
    are_of_others,
    closeness,
    shares_only_a_qualifier,
    terms_in,
)
from memory.proposals.proposal import Check
from memory.tasks.task import WAITING
from memory.vault.markdown.text import plain
from mind.claims import changes, cues, stance
from mind.claims.values import are_numbered_apart

_RUNNING = re.compile(
    r"(?i)active|in[ -]progress|ongoing|under ?way|paused|on[ -]hold|open|current"
)
_WAS_OPEN = re.compile(r"(?i)\b(?:was|were) (?:still )?(?:\w+ing|blocked|stuck|on hold|in )")
_THE_WORK = "project renovation job build work thing whole entire lot decided"
_SETTLING = (cues.REFUSED, cues.GRANTED, cues.DELIVERED_BY_OTHERS, cues.AT_LAST)
_BY_THE_OWNER = re.compile(r"(?i)(?:^|\b(?:i|we|i['’]ve|we['’]ve|and) |, )(?:(?:just|finally) )?$")


def drifted(claim: Statement, news: News) -> Finding | None:
    if claim.label == "status" and claim.line.title and (ended := _project_ended(claim, news)):
        return ended
    if (old := open_topic(claim)) is None:
        return None
    if claim.line.is_a_decision and claim.label != "status":
        return None  # it is borne out, not superseded, when what it waited for comes
    if _keeps_it_open(old, news):
        return Finding(Check.STATUS_DRIFT, claim, news, "", confirms=True)
    if (
        not news.text
        or cues.STILL_OPEN.search(plain(news.markdown))
        or cues.STILL_WAITING.search(news.text)
    ):
        return None
    if _has_arrived_unnamed(old, claim, news):
        return Finding(Check.STATUS_DRIFT, claim, news, _settled(claim, news))
    if not (is_told := _settles(claim, news)) and not _is_an_outcome(news):
        return None
    if _is_of_another_thing(old, claim, news):
        return None
    readings = _settled_topics(news)
    if are_of_others(old, readings[0]) or is_of_someone_else(claim, news):
        return None
    score = max(closeness(old, new) for new in readings)
    if shares_only_a_qualifier(old, readings[0]):
        score = min(score, POSSIBLE)
    if not is_told:  # no word says that it is settled, so it must be the very thing
        is_that = len(old.words & readings[0].words) > 1 and old.share_in(readings[0].every) >= 0.5
        score = min(score, POSSIBLE) if is_that else 0
    return Finding(Check.STATUS_DRIFT, claim, news, _settled(claim, news), score)


@read_once
def open_topic(claim: Statement) -> Topic | None:
    """What is waited for: "tiles fitted, still waiting for the sink" is about the sink."""
    is_awaited = f"#{WAITING}" in claim.line.entry.markdown and claim.line.box
    if not (is_awaited or cues.OPEN.search(claim.text)) or cues.NEXT_STEP.search(claim.text):
        return None
    after = f"{_tail(claim)} {plain(claim.line.markdown).partition(claim.text)[2]}"
    is_not_now = cues.GENERAL_TRUTH.search(claim.text) or _WAS_OPEN.search(claim.text)
    if is_not_now or "~~" in claim.markdown or cues.ALREADY_SETTLED.search(after.strip()):
        return None
    parts = stance.clauses(claim.text)
    own = ", ".join(clause for clause in parts if cues.OPEN.search(clause))
    for text in (own, claim.text, f"{claim.before}, {own}", f"{claim.line.title}, {claim.text}"):
        topic = claim.topic_without(cues.OPEN, within=text)
        if topic.weight(topic.words) >= 1 or topic.pairs:  # "planning permission" is one name
            break
    return topic


def _tail(claim: Statement) -> str:
    """What follows the last sign that it is open: "applied in May, approved in June"."""
    ends = [found.end() for found in cues.OPEN.pattern.finditer(claim.text)]
    return ", ".join(stance.clauses(claim.text[max(ends, default=0) :])[1:]) if ends else ""


def _keeps_it_open(old: Topic, news: News) -> bool:
    parts = stance.clauses(plain(news.markdown))
    still = ", ".join(part for part in parts if cues.STILL_WAITING.search(part))
    new = news.topic_without(cues.OPEN, within=still)
    return (
        bool(old.words & new.words) and closeness(old, new) >= SURE and not are_of_others(old, new)
    )


def _has_arrived_unnamed(old: Topic, claim: Statement, news: News) -> bool:
    """ "The framer says £140" is the framer's quote."""
    arrived = terms_in(" ".join(changes.arrivals_in(news.text)))
    if not arrived & old.words or are_of_others(old, news.topic) or is_of_someone_else(claim, news):
        return False
    return replace(old, words=old.words - arrived).share_in(news.topic.words) >= 0.5


def _settles(claim: Statement, news: News) -> bool:
    text = news.text
    if news.line.box:
        return bool(cues.OPEN.search(text) or terms_in(text.split()[0]) & _awaited(claim))
    if any(cue.search(text) for cue in (cues.GRANTED, cues.REFUSED)):
        return True
    if _awaited_deeds(claim, news):
        return True
    if deed := cues.DELIVERED_BY_OTHERS.search(text):
        is_theirs = not _BY_THE_OWNER.search(text[: deed.start()])
        return is_theirs or bool(cues.CLOSES_A_DEAL.search(text))
    return bool(cues.AT_LAST.search(text)) and not cues.OPEN.search(text)


def _is_of_another_thing(old: Topic, claim: Statement, news: News) -> bool:
    delivered = terms_in(changes.something_delivered(news.text))
    if are_numbered_apart(claim.text, news.text) or (delivered and not delivered & old.every):
        return True
    # Frank was to fix the shower, and has fixed the radiator.
    deed, new = _awaited_deeds(claim, news), news.topic
    before, now = (topic.words - deed - topic.people - old.names for topic in (old, new))
    if deed:
        return bool(before and new.weight(now) >= 1 and not before & new.every)
    # The plumber was to send a quote, and has only come round.
    owed = terms_in(changes.thing_owed(claim.text))
    return bool(owed) and not owed & new.every


def _is_an_outcome(news: News) -> bool:
    """Someone other than the owner has done something about it."""
    deed = cues.PAST_VERB.search(news.text)
    is_theirs = deed and not _BY_THE_OWNER.search(news.text[: deed.start()])
    is_all = len(stance.clauses(news.text)) == len(stance.clauses(plain(news.markdown)))
    return bool(is_theirs and is_all and not news.line.box and not cues.OPEN.search(news.text))


def _awaited_deeds(claim: Statement, news: News) -> frozenset[str]:
    ticked_off = news.text.split()[:1] if news.line.box else []  # a task opens with its verb
    deeds = [*ticked_off, *cues.PAST_VERB.pattern.findall(news.text)]
    return terms_in(" ".join(deeds)) & _awaited(claim)


def _awaited(claim: Statement) -> frozenset[str]:
    verbs = (found[1] for found in cues.AWAITED_VERB.pattern.finditer(claim.text))
    return terms_in(" ".join(verbs))


@read_once
def _settled_topics(news: News) -> list[Topic]:
    """The whole sentence, and the clause that settles without the remarks around it."""
    topic = news.topic_without(*_SETTLING)
    if topic.weight(topic.words) < 1 and news.before:  # "Heard from the council. They said yes!"
        topic = news.topic_without(*_SETTLING, within=f"{news.before} {news.text}")
    parts = [part for part in stance.clauses(news.text) if any(c.search(part) for c in _SETTLING)]
    return [topic, *(news.topic_without(*_SETTLING, within=part) for part in parts)]


def _settled(claim: Statement, news: News) -> str:
    if claim.line.box:
        return ticked(claim, news)
    if claim.line.in_header and claim.label == "status":
        status = "refused" if cues.REFUSED.search(news.text) else "active"
        return in_its_place(claim, claim.prefix + status)
    return superseded(claim, news)


def _project_ended(claim: Statement, news: News) -> Finding | None:
    """The whole of it must have ended: the kitchen is not done when the kitchen tiling is."""
    if not _RUNNING.match(claim.text.partition(":")[2].strip(" \"'")) or news.line.box:
        return None
    title = terms_in(claim.line.title) - terms_in(_THE_WORK)
    for clause in stance.clauses(news.text.replace(" and ", ", ")):
        said = news.topic_without(cues.FINISHED, cues.ABANDONED, cues.RESUMED, within=clause)
        rest = said.words - title - terms_in(_THE_WORK)
        is_whole = re.search(r"(?i)\b(?:project|whole thing)\b", clause) and not said.words & title
        is_named = 2 * len(said.words & title) >= len(title) > 0 or (
            is_whole and title & said.around
        )
        if not is_named or said.weight(rest) > 0.5:
            continue
        if cues.RESUMED.search(clause) and "active" in claim.text.lower():
            return Finding(Check.STATUS_DRIFT, claim, news, "", confirms=True)
        for cue, status in ((cues.ABANDONED, "dropped"), (cues.FINISHED, "done")):
            if cue.search(clause):
                line = superseded(claim, news, status) or in_its_place(claim, claim.prefix + status)
                return Finding(Check.STATUS_DRIFT, claim, news, line)
    return None
