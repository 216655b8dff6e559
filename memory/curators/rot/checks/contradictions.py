"""An arrangement that has ended, or has given way to another."""

import datetime as dt
import re
from dataclasses import replace

from memory.curators.rot.checks.figures import other_figure
from memory.curators.rot.finding import Finding, superseded
from memory.curators.rot.text.people import is_of_someone_else
from memory.curators.rot.text.statements import News, Statement, read_once
from memory.curators.rot.text.topics import (
    SURE,
    Topic,
    are_of_others,
    closeness,
    is_only_a_part,
    terms_in,
)
from memory.proposals.proposal import Check
from mind.claims import changes, cues, replacements
from mind.claims.dates import last_day_named
from mind.claims.details import facet_of_field
from mind.claims.values import without_figures

_GRACE = dt.timedelta(days=3)


def contradicted(claim: Statement, news: News) -> Finding | None:
    is_comparable = any(old.is_like(new) for new in news.figures for old in claim.figures)
    if not (is_comparable or _endings(news) or _replacement(news)):
        return None
    if news.is_an_exception or not _stands(claim) or _was_over_by_then(claim, news):
        return None
    if is_of_someone_else(claim, news):
        return _succeeded(claim, news)
    figure = None if news.line.box else other_figure(claim, news)
    if figure and figure.score >= SURE:
        return figure
    findings = [_ended(claim, news), _replaced(claim, news), _succeeded(claim, news), figure]
    return max(filter(None, findings), key=lambda finding: finding.score, default=None)


@read_once
def _stands(claim: Statement) -> bool:
    """Whether it says how things are, and not what once happened or what might."""
    is_a_step = claim.line.box or cues.NEXT_STEP.search(claim.text)
    return not (claim.is_of_the_past or is_a_step or changes.is_a_record(claim.text))


def _was_over_by_then(claim: Statement, news: News) -> bool:
    """Last month's appointment is not the one that has now been moved."""
    if not (news.line.day and claim.line.entry.id and claim.text.endswith(")")):
        return False
    day = last_day_named(claim.text, claim.line.day, news.line.day)
    return day is not None and day + _GRACE < news.line.day


def _ended(claim: Statement, news: News) -> Finding | None:
    if not (claim.label or cues.ARRANGEMENT.search(claim.text)) or changes.is_negative(claim.text):
        return None
    if news.topic.people - claim.topic.every and changes.is_led_by(news.text, news.known):
        return None
    if news.topic.relatives - claim.topic.every:
        return None  # what Dylan's friend gives up, Dylan has not
    if changes.is_led_by(claim.text, claim.known) and not claim.topic.people & news.topic.every:
        return None
    if claim.line.is_about_a_person and not terms_in(claim.line.title) & news.topic.every:
        return None  # the owner's giving up coffee says nothing of theirs
    best = 0.0
    old = claim.topic_without(within=changes.without_what_it_rejects(claim.text))
    for words in _endings(news):
        gone = news.topic_without(within=words)
        is_another = are_of_others(old, gone) or is_only_a_part(old, gone)
        is_another = is_another or _only_qualifies(gone, claim)
        # What Spotify has stays true when the owner leaves it.
        having = terms_in(claim.text.partition(" has ")[0]) if " has " in claim.text else None
        is_its_own = bool(having and having <= gone.words - gone.people)
        if not (is_another or is_its_own) and gone.weight(gone.words & old.words) >= 0.8:
            share = gone.share_in(old.every)
            is_whole = share == 1 and gone.words <= old.words
            best = max(best, SURE * is_whole, closeness(old, gone) * (1 if share >= 0.5 else 0.6))
    return (
        Finding(Check.CONTRADICTION, claim, news, superseded(claim, news), best) if best else None
    )


def _only_qualifies(gone: Topic, claim: Statement) -> bool:
    """The garden is not the garden waste that "is collected on Fridays"."""
    subject = claim.topic_without(within=changes.subject_in(claim.text))
    return is_only_a_part(gone, subject)


@read_once
def _endings(news: News) -> list[str]:
    text = (
        re.sub(r"(?i)^(cancel|sell|quit)\b", "dropped", news.text) if news.line.box else news.text
    )
    return changes.things_ended(text)


def _replaced(claim: Statement, news: News) -> Finding | None:
    """A provider, a tool, a place or a word that has given way to another."""
    if news.line.box or (swap := _replacement(news)) is None:
        return None
    thing = news.topic_without(cues.CHANGED, within=swap.thing)
    value, old = terms_in(swap.value), claim.topic
    if not value or not thing.words & old.every or news.topic.owners - old.every - value:
        return None
    if swap.kind != "word" and not terms_in(without_figures(swap.value)):
        return None  # "moved to 4pm" can only take the place of another time
    if thing.words <= thing.people:
        return None  # where someone now lives or works is a detail of theirs
    thing = replace(thing, names=frozenset(), around=thing.around - value)
    is_a_detail = facet_of_field(claim.label) and claim.line.is_about_a_person
    if is_a_detail or claim.label == "status":
        return None
    old_value = replacements.value_given(claim.text, swap)
    if old_value is None:
        return None
    subject = terms_in(changes.subject_in(claim.text)) - terms_in(old_value) - old.owners
    if "'s " in claim.text.replace("’", "'") and subject - news.topic.every:
        return None  # "Biscuit's vet" is not what has changed when Biscuit's food has
    held = claim.topic_without(cues.CHANGED, within=claim.text.replace(old_value, " , "))
    if not held.words & thing.words and (claim.label or not held.words):
        held = replace(held, words=held.words | terms_in(claim.line.title) & thing.words)
    score = closeness(held, thing) * (1 if thing.share_in(old.every) >= 0.6 else 0.5)
    if value - thing.words <= old.every or terms_in(old_value) <= value | thing.words:
        is_whole = score >= SURE and bool(value & old.words)
        return Finding(Check.CONTRADICTION, claim, news, "", confirms=True) if is_whole else None
    return Finding(Check.CONTRADICTION, claim, news, superseded(claim, news), score)


def _succeeded(claim: Statement, news: News) -> Finding | None:
    """Someone else is now the owner's manager, dentist or landlord."""
    swap, post = _replacement(news), terms_in(replacements.post_held(claim.text))
    if swap is None or not post or terms_in(swap.thing.rpartition(":")[2]) != post:
        return None
    is_another = terms_in(swap.value) and not terms_in(swap.value) & claim.topic.every
    if not is_another or swap.kind != "name" or news.topic.owners - claim.topic.every:
        return None
    return Finding(Check.OLD_DETAIL, claim, news, superseded(claim, news))


@read_once
def _replacement(news: News) -> replacements.Replacement | None:
    return replacements.replacement_in(news.text)
