"""Another price, time, day or code for the same thing."""

import re
from dataclasses import replace

from memory.curators.rot.finding import Finding, superseded, with_value
from memory.curators.rot.text.statements import News, Statement, read_once
from memory.curators.rot.text.topics import (
    POSSIBLE,
    SURE,
    Topic,
    are_of_others,
    closeness,
    is_another_kind,
    share_a_thing,
    terms_in,
)
from memory.proposals.proposal import Check
from mind.claims import changes, cues, replacements, stance
from mind.claims.values import Figure


def other_figure(claim: Statement, news: News) -> Finding | None:
    given = [one for one in news.figures if not one.is_former]
    if news.topic.people:  # a person may have several numbers, which `old_detail` tells apart
        given = [one for one in given if one.kind not in ("phone", "email")]
    pairs = [
        (old, new)
        for new in given
        for old in claim.figures
        if old.is_like(new) and not old.is_former
    ]
    if not pairs:
        return None
    old_topic, new_topic = _subject_of(claim), _subject_of(news)
    if not share_a_thing(old_topic, new_topic) or _is_a_named_persons(claim, news):
        return None
    lead = news.text.partition(pairs[0][1].text)[0]
    if is_another_kind(old_topic, news.topic_without(cues.CHANGED, cues.PAST_VERB, within=lead)):
        return None
    score = 0 if are_of_others(old_topic, new_topic) else closeness(old_topic, new_topic)
    subjects = [terms_in(changes.subject_in(one.text)) for one in (claim, news)]
    is_shared = subjects[0] & new_topic.every or subjects[1] & old_topic.every
    if (all(subjects) and not is_shared) or _lacks_its_head(claim, news):
        return None
    differing = [
        (old, new)
        for old, new in pairs
        if not any(new.equals(one) for one in claim.figures)
        and not any(old.equals(one) for one in given)
    ]
    if not differing:
        is_whole = len(pairs) >= len(claim.figures) and score >= SURE
        return Finding(Check.CONTRADICTION, claim, news, "", confirms=True) if is_whole else None
    named = [(o, n) for o, n in differing if any(f.is_former and f.equals(o) for f in news.figures)]
    if named and old_topic.words & new_topic.every:
        differing, score = named, score + 1
    elif not news.is_a_change:
        score = score if _is_restated(claim, news, differing[0][1]) else 0
    elif _names_its_subject(claim, news):
        score = max(score, SURE)
    if changes.is_a_record(news.text) and not news.is_a_change:
        return None
    if score < POSSIBLE:
        return None
    old, new = differing[0]
    is_plain = len(differing) == 1 and old.kind == new.kind and len(given) == 1
    line = with_value(claim, news, old.text, new.text) if is_plain else superseded(claim, news)
    check = Check.OLD_DETAIL if old.kind in ("phone", "email") else Check.CONTRADICTION
    return Finding(check, claim, news, line, score)


def _is_a_named_persons(claim: Statement, news: News) -> bool:
    """Nadia's rent is not the rent."""
    return bool(claim.topic.owners - news.topic.every)


def _names_its_subject(claim: Statement, news: News) -> bool:
    """ "My day rate" is one thing, however common each of its words."""
    subject = changes.subject_in(claim.text).lower()
    is_whole = _subject_of(news).words <= _subject_of(claim).every
    return len(subject.split()) > 2 and subject in news.text.lower() and is_whole


def _lacks_its_head(claim: Statement, news: News) -> bool:
    """The thesis's word limit is not its words. A price or a code can go without saying."""
    words = changes.subject_in(claim.text).split()
    head = terms_in(words[-1]) if words else frozenset()
    goes_unsaid = claim.topic.weight(head) < 1 or replacements.has_one_value(" ".join(words))
    return not (goes_unsaid or head & news.topic.every)


def _is_restated(claim: Statement, news: News, figure: Figure) -> bool:
    """With no word of change, it must be the very same thing, of which there is only one."""
    old, new = _subject_of(claim), _subject_of(news)
    is_lasting = figure.kind not in ("weekday", "time", "date") or not claim.line.entry.id
    is_said_to_be = re.search(r"(?i)\b(?:is|are|costs?)\b|:", news.text)
    return bool(
        is_lasting
        and is_said_to_be
        and not replacements.is_one_of_many(f"{claim.text} {news.text}")
        and new.weight(new.words) >= 0.8
        and new.words <= old.every
        and old.share_in(new.every) > 0.6
    )


@read_once
def _subject_of(statement: Statement) -> Topic:
    """The clauses that lead up to a figure, without the remarks that follow."""
    parts = stance.clauses(statement.text)
    figures = [figure.text for figure in statement.figures]
    holding = (at for at, part in enumerate(parts) if any(one in part for one in figures))
    last = max(holding, default=len(parts))
    topic = statement.topic_without(cues.CHANGED, within=", ".join(parts[: last + 1]))
    return topic if topic.words else replace(topic, words=topic.around)
