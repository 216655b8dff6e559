"""What time alone has outdated: a date that has passed, and a next step that was never taken."""

import datetime as dt
import re
from dataclasses import replace

from memory.curators.past import PASSED, UPDATE
from memory.curators.rot.finding import Finding, in_its_place, superseded, ticked
from memory.curators.rot.text.statements import News, Statement, read_once
from memory.curators.rot.text.topics import SURE, Topic, are_of_others, closeness, terms_in
from memory.notes.destinations import without_date
from memory.proposals.proposal import CALENDAR, Check
from memory.vault import layout
from mind.claims import cues, dates

STALE_AFTER = dt.timedelta(days=21)
# What the bot files for the next weeks is a diary entry, which few want reworded.
_NEAR_FUTURE = dt.timedelta(days=28)
_GRACE_FOR_A_JOTTING = dt.timedelta(days=14)
_GRACE = dt.timedelta(days=2)
_AHEAD = re.compile(r"(?i)upcoming|coming up")
_LAST_TIME = re.compile(r"(?i)\W*last[ _-]\w+(?: \w+)?\W*:")
_STEPS = re.compile(r"(?i)next(?: (?:steps?|actions?|up))?:?")
_PASSED = re.compile(r"\(date passed\)|\b(?:was|were) to\b|^Past\b")


def passed_date(claim: Statement, today: dt.date) -> Finding | None:
    line, text = claim.line, claim.text
    if line.box or line.in_header or not dates.DATE.search(text):
        return None
    day = dates.last_day_named(text, line.day, today)
    if day is None or day + _GRACE > today or (line.is_stamped and line.day and day <= line.day):
        return None
    is_ahead = _AHEAD.match(line.heading) or _AHEAD.match(text)
    plan = text if is_ahead else dates.dated_plan(text, ends_in_its_day=bool(line.entry.id))
    is_planned = is_ahead or dates.PLANNED.search(plan)
    if not plan or dates.RECURS.search(text) or _LAST_TIME.match(line.markdown):
        return None
    if claim.is_of_the_past or _PASSED.search(text) or UPDATE.search(line.markdown):
        return None
    is_a_jotting = _is_a_jotting(claim, day, is_planned=bool(is_planned))
    if is_a_jotting and (day + _GRACE_FOR_A_JOTTING > today or not dates.WILL.search(text)):
        return None
    if not is_planned and dates.ALREADY.search(text):
        return None
    past = dates.in_the_past_tense(claim.markdown) or claim.markdown
    past = re.sub(r"^\W{0,2}Upcoming\b", lambda found: found[0].replace("Upcoming", "Past"), past)
    stop = "." if past.endswith(".") else ""
    words = f"{past.removesuffix('.')} {PASSED}{stop}"
    return Finding(
        Check.PASSED_DATE, claim, None, in_its_place(claim, words), is_slight=is_a_jotting
    )


def _is_a_jotting(claim: Statement, day: dt.date, *, is_planned: bool) -> bool:
    line = claim.line
    if not (line.is_stamped and line.day):
        return False
    is_ordinary = without_date(claim.text)[1] or not is_planned
    is_near = day - line.day < _NEAR_FUTURE and bool(is_ordinary)
    return is_near or bool(line.entry.id and layout.within(line.path, layout.DESK))


def step_taken(claim: Statement, news: News) -> Finding | None:
    if (step := step_of(claim)) is None or not news.text:
        return None
    verb = terms_in(" ".join(_words_of_step(claim).split()[:1]))
    is_over = news.line.box or news.line.path.startswith(CALENDAR)
    deeds = [news.text.split()[0]] if is_over else cues.PAST_VERB.pattern.findall(news.text)
    new = news.topic
    if are_of_others(step, new) or not (step.words - verb) & new.words:
        return None
    score = closeness(step, new)
    is_that_deed = verb & terms_in(" ".join(deeds))
    is_done = deeds and (
        is_over or cues.GRANTED.search(news.text) or cues.FINISHED.search(news.text)
    )
    if not (is_that_deed or (deeds and step.share_in(new.every | verb) > 0.7) or is_done):
        return (
            Finding(Check.STALE_NEXT_STEP, claim, news, "", confirms=True)
            if score >= SURE
            else None
        )
    if step.share_in(new.every | verb) < 0.5:
        score *= 0.6
    line = ticked(claim, news) if claim.line.box else _done(claim, news)
    return Finding(Check.STALE_NEXT_STEP, claim, news, line, score)


def step_left(claim: Statement, today: dt.date) -> Finding | None:
    day = claim.line.day
    if day is None or today - day < STALE_AFTER or step_of(claim) is None:
        return None
    named = dates.last_day_named(claim.text, day, today)
    if (named and named + _GRACE > today) or cues.WAITS_ITS_TURN.search(claim.text):
        return None
    return Finding(Check.STALE_NEXT_STEP, claim, None, "")


@read_once
def step_of(claim: Statement) -> Topic | None:
    is_listed = (
        _STEPS.fullmatch(claim.line.heading) and claim.line.entry.bullet and not claim.before
    )
    if not (is_listed or cues.NEXT_STEP.search(claim.text)) or UPDATE.search(claim.line.markdown):
        return None
    topic = claim.topic_without(within=_words_of_step(claim))
    is_void = claim.is_of_the_past or re.search(r"(?i)\b(?:none|done)\b|✅", claim.text)
    return topic if topic.words and not is_void else None


def _words_of_step(claim: Statement) -> str:
    found = cues.NEXT_STEP.search(claim.text)
    return claim.text[found.end() :] if found else claim.text


def _done(claim: Statement, news: News) -> str:
    if claim.line.in_header:
        return ""
    unlabelled = replace(claim)
    unlabelled.prefix = ""
    return superseded(unlabelled, news)
