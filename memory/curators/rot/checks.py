"""The ways in which a stored sentence can have stopped being true."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import replace

from memory.curators.past import PASSED
from memory.curators.rot.finding import Finding, in_its_place, superseded, ticked, with_value
from memory.curators.rot.news import Claim, News
from memory.curators.statements import Statement
from memory.notes.destinations import without_date
from memory.proposals.proposal import Check
from memory.vault import layout
from mind.claims import changes, cues, dates
from mind.claims.topics import (
    POSSIBLE,
    SURE,
    Topic,
    closeness,
    shares_only_a_qualifier,
)
from mind.claims.values import without_figures
from mind.claims.vocabulary import is_someone, terms_in
from mind.text.phrases import Phrase
from mind.times.written import last_day_named

_STALE_AFTER = dt.timedelta(days=21)
_GRACE = dt.timedelta(days=2)
# What the bot files for the next weeks is a diary entry, which few want reworded.
_NEAR_FUTURE = dt.timedelta(days=28)
_GRACE_FOR_A_JOTTING = dt.timedelta(days=14)
_LAST_TIME = re.compile(r"(?i)\W*last[ _-]\w+(?: \w+)?\W*:")
_AHEAD = re.compile(r"(?i)upcoming|coming up")
_RUNNING = re.compile(
    r"(?i)active|in[ -]progress|ongoing|under ?way|paused|on[ -]hold|open|current"
)
_THE_WORK = "project renovation job build work thing whole entire lot decided"
_SETTLING = (cues.REFUSED, cues.GRANTED, cues.DELIVERED_BY_OTHERS, cues.AT_LAST)
_BY_THE_OWNER = re.compile(r"(?i)(?:^|\b(?:i|we|i['’]ve|we['’]ve|and) |, )(?:(?:just|finally) )?$")
_THEIR_OWN = Phrase(r"(.{2,40}?) (?:ha(?:s|ve) )?(?:\w+ed|put) (?:up )?(?:its|their) ")


def status_drift(claim: Claim, news: News) -> Finding | None:
    """What a note still has as open has been settled."""
    if claim.label == "status" and (ended := _project_ended(claim, news)):
        return ended
    if (old := claim.awaited) is None or claim.line.is_a_decision:
        return None
    still = ", ".join(filter(cues.STILL_WAITING.search, changes.clauses(news.whole)))
    if still and closeness(old, news.topic_without(cues.OPEN, within=still)) >= SURE:
        return Finding(Check.STATUS_DRIFT, claim, news, "", confirms=True)
    if not news.text or cues.STILL_OPEN.search(news.whole) or _is_of_someone_else(claim, news):
        return None
    arrived = terms_in(" ".join(changes.arrivals_in(news.text))) & old.words
    if arrived and replace(old, words=old.words - arrived).share_in(news.topic.words) >= 0.5:
        score = SURE  # "the framer says £140" is the framer's quote
    elif _settles(claim, news) and not _is_of_another_thing(old, claim, news):
        parts = (one for one in changes.clauses(news.text) if any(c.search(one) for c in _SETTLING))
        readings = [news.topic_without(*_SETTLING, within=text) for text in (news.text, *parts)]
        score = max(closeness(old, new) for new in readings)
        score = min(score, POSSIBLE) if shares_only_a_qualifier(old, readings[0]) else score
    else:
        return None
    return Finding(Check.STATUS_DRIFT, claim, news, _settled(claim, news), score)


def _settled(claim: Claim, news: News) -> str:
    if claim.line.in_header and claim.label == "status":
        status = "refused" if cues.REFUSED.search(news.text) else "active"
        return in_its_place(claim, claim.prefix + status)
    return ticked(claim, news) if claim.line.task else superseded(claim, news)


def _settles(claim: Claim, news: News) -> bool:
    text = news.text
    if news.line.task:
        return bool(cues.OPEN.search(text) or _awaited_deeds(claim, news))
    if cues.GRANTED.search(text) or cues.REFUSED.search(text) or _awaited_deeds(claim, news):
        return True
    if deed := cues.DELIVERED_BY_OTHERS.search(text):
        return not _BY_THE_OWNER.search(text[: deed.start()])
    return cues.AT_LAST.search(text) is not None


def _is_of_another_thing(old: Topic, claim: Claim, news: News) -> bool:
    new = news.topic
    numbers = [{f.same for f in one.figures if f.kind == "number"} for one in (claim, news)]
    if all(numbers) and not numbers[0] & numbers[1]:
        return True  # invoice 114 is not invoice 117
    if deed := _awaited_deeds(claim, news):  # Frank was to fix the shower, and fixed the radiator
        before, now = (topic.words - deed - topic.people - old.names for topic in (old, new))
        return bool(before and now and not before & new.every)
    # The plumber was to send a quote, and has only come round.
    owed = terms_in(changes.thing_owed(claim.text))
    return bool(owed) and not owed & new.every


def _awaited_deeds(claim: Claim, news: News) -> frozenset[str]:
    return news.deeds & terms_in(" ".join(cues.AWAITED_VERB.pattern.findall(claim.text)))


def _project_ended(claim: Claim, news: News) -> Finding | None:
    """The whole of it must have ended: the kitchen is not done when the kitchen tiling is."""
    if not _RUNNING.match(claim.text.partition(":")[2].strip(" \"'")) or news.line.task:
        return None
    title = terms_in(claim.line.title) - terms_in(_THE_WORK)
    for clause in changes.clauses(news.text.replace(" and ", ", ")):
        said = news.topic_without(cues.FINISHED, cues.ABANDONED, within=clause)
        is_named = 2 * len(said.words & title) >= len(title) > 0
        is_whole = said.weight(said.words - title - terms_in(_THE_WORK)) <= 0.5
        for cue, status in ((cues.ABANDONED, "dropped"), (cues.FINISHED, "done")):
            if is_named and is_whole and cue.search(clause):
                line = superseded(claim, news, status) or in_its_place(claim, claim.prefix + status)
                return Finding(Check.STATUS_DRIFT, claim, news, line)
    return None


def _is_of_someone_else(claim: Claim, news: News) -> bool:
    old, new = claim.topic, news.topic
    if (theirs := _THEIR_OWN.match(news.text)) and terms_in(theirs[1]) - old.every:
        return True  # "the cafe changed its password"
    if new.owners - old.every:
        return True
    is_mine = re.search(r"(?i)\bmy\b", news.text) is not None
    if claim.line.is_about_a_person and not terms_in(claim.line.title) & new.every:
        return is_mine or bool(new.people - old.every)
    return is_mine and bool(old.owners - new.every)


def contradiction(claim: Claim, news: News) -> Finding | None:
    """An arrangement has ended, or has another value."""
    if not (news.endings or news.replacement or (news.figures and claim.figures)):
        return None
    is_no_state = claim.is_of_the_past or claim.line.task or changes.is_a_record(claim.text)
    if is_no_state or news.is_an_exception:
        return None
    if _has_a_successor(claim, news):
        return Finding(Check.OLD_DETAIL, claim, news, superseded(claim, news))
    if _is_of_someone_else(claim, news):
        return None
    if claim.line.entry.id and claim.text.endswith(")") and news.line.day:
        # Last month's appointment is not the one that has now been moved.
        day = last_day_named(claim.text, claim.line.day, news.line.day)
        if day and day + _GRACE < news.line.day:
            return None
    if (figure := _other_figure(claim, news)) and figure.score >= SURE:
        return figure
    findings = [*_ended(claim, news), _replaced(claim, news), figure]
    return max(filter(None, findings), key=lambda finding: finding.score, default=None)


def _has_a_successor(claim: Claim, news: News) -> bool:
    """Someone else is now the owner's manager, dentist or landlord."""
    swap = news.replacement
    if swap is None or news.topic.owners or terms_in(swap.value) & claim.topic.every:
        return False
    post = terms_in(changes.post_held(claim.text))
    return bool(post) and post == terms_in(swap.thing.rpartition(":")[2])


def _ended(claim: Claim, news: News) -> Iterator[Finding]:
    if not news.endings or cues.DENIES.search(claim.text) or cues.ENDS.search(claim.text):
        return
    is_led_by_someone = any(map(is_someone, news.text.split()[:2]))
    if is_led_by_someone and news.topic.people - claim.topic.every:
        return  # what Ben gives up, the owner has not
    if claim.line.is_about_a_person and not terms_in(claim.line.title) & news.topic.every:
        return  # nor has Ben what the owner gives up
    old = claim.topic_without(within=changes.without_what_it_rejects(claim.text))
    having = terms_in(claim.text.partition(" has ")[0]) if " has " in claim.text else None
    for words in news.endings:
        gone = news.topic_without(within=words)
        # What Spotify has stays true when the owner leaves it.
        is_its_own = having and having <= gone.words - gone.people
        if not is_its_own and gone.weight(gone.words & old.words) >= 0.8:
            score = max(SURE * (gone.words <= old.words), closeness(old, gone))
            yield Finding(Check.CONTRADICTION, claim, news, superseded(claim, news), score)


def _replaced(claim: Claim, news: News) -> Finding | None:
    """A provider, a tool, a place or a password has been replaced."""
    if (swap := news.replacement) is None or claim.label == "status":
        return None
    old, value = claim.topic, terms_in(swap.value)
    thing = news.topic_without(cues.CHANGED, within=swap.thing)
    old_value = changes.value_given(claim.text, swap)
    # A new time can only replace a time, and a person's new home or job is a detail of theirs.
    if not (old_value and terms_in(without_figures(swap.value))) or thing.words <= thing.people:
        return None
    if value - thing.words <= old.every:
        return None
    held = claim.topic_without(cues.CHANGED, within=claim.text.replace(old_value, " , "))
    score = closeness(held, replace(thing, around=thing.around - value))
    score *= 1 if thing.share_in(old.every) >= 0.6 else 0.5
    return Finding(Check.CONTRADICTION, claim, news, superseded(claim, news), score)


def _other_figure(claim: Claim, news: News) -> Finding | None:
    """Another price, time, day or code for the same thing."""
    given = [one for one in news.figures if not one.is_former]
    if news.topic.people:  # a person's phone and email are details of theirs
        given = [one for one in given if one.kind not in ("phone", "email")]
    pairs = [(old, new) for new in given for old in claim.figures if old.is_like(new)]
    if not pairs or news.line.task:
        return None
    before, now = _subject_of(claim), _subject_of(news)
    is_restated = changes.has_one_value(changes.subject_in(news.text)) and now.words == before.words
    if not (news.is_a_change or is_restated):
        return None
    head = terms_in(changes.subject_in(claim.text).rpartition(" ")[2])
    lacks_its_head = before.weight(head) >= 1 and not head & now.every  # a word limit, and words
    if lacks_its_head or claim.topic.owners - now.every:
        return None
    score = closeness(before, now)
    differing = [
        (old, new) for old, new in pairs if new.same not in {f.same for f in claim.figures}
    ]
    if not differing:
        confirmed = Finding(Check.CONTRADICTION, claim, news, "", confirms=True)
        return confirmed if score >= SURE else None
    old, new = differing[0]
    is_plain = len(differing) == len(given) == 1 and old.kind == new.kind
    line = with_value(claim, news, old.text, new.text) if is_plain else superseded(claim, news)
    check = Check.OLD_DETAIL if old.kind in ("phone", "email") else Check.CONTRADICTION
    return Finding(check, claim, news, line, score)


def _subject_of(statement: Statement) -> Topic:
    """The clauses that lead up to a figure, without the remarks that follow."""
    parts = changes.clauses(statement.text)
    figures = [figure.text for figure in statement.figures]
    holding = (at for at, part in enumerate(parts) if any(one in part for one in figures))
    last = max(holding, default=len(parts))
    topic = statement.topic_without(cues.CHANGED, within=", ".join(parts[: last + 1]))
    return topic if topic.words else replace(topic, words=topic.around)


def step_taken(claim: Claim, news: News) -> Finding | None:
    if not (claim.step and news.deeds):
        return None
    step, verb = claim.topic_without(within=claim.step), terms_in(claim.step.partition(" ")[0])
    is_that = verb & news.deeds or step.share_in(news.topic.every | verb) > 0.7
    if not (is_that and (step.words - verb) & news.topic.words):
        return None
    unlabelled = replace(claim)
    unlabelled.prefix = ""  # "Next step:" goes with the old words
    line = ticked(claim, news) if claim.line.task else superseded(unlabelled, news)
    return Finding(Check.STALE_NEXT_STEP, claim, news, line, closeness(step, news.topic))


def step_left(claim: Claim, today: dt.date) -> Finding | None:
    day = claim.line.day
    if day is None or today - day < _STALE_AFTER or not terms_in(claim.step):
        return None
    named = last_day_named(claim.text, day, today)
    is_still_ahead = (named and named + _GRACE > today) or cues.WAITS_ITS_TURN.search(claim.step)
    return None if is_still_ahead else Finding(Check.STALE_NEXT_STEP, claim, None, "")


def passed_date(claim: Claim, today: dt.date) -> Finding | None:
    line, text = claim.line, claim.text
    day = last_day_named(text, line.day, today)
    written = line.day if line.is_stamped else None
    if day is None or day + _GRACE > today or (written and day <= written):
        return None
    is_ahead = _AHEAD.match(line.heading) or _AHEAD.match(text)
    plan = text if is_ahead else dates.dated_plan(text, ends_in_its_day=bool(line.entry.id))
    is_a_record = claim.is_of_the_past or _LAST_TIME.match(line.markdown) or PASSED in text
    if line.task or line.in_header or not plan or is_a_record or dates.RECURS.search(text):
        return None
    is_ordinary = without_date(text)[1] or not (is_ahead or dates.PLANNED.search(plan))
    is_on_the_desk = line.entry.id and layout.within(line.path, layout.DESK)
    is_a_jotting = bool(
        written and (is_on_the_desk or (is_ordinary and day - written < _NEAR_FUTURE))
    )
    if is_a_jotting and (day + _GRACE_FOR_A_JOTTING > today or not dates.WILL.search(text)):
        return None
    past = dates.in_the_past_tense(claim.markdown) or claim.markdown
    past = re.sub(r"^(\W{0,2})Upcoming(?=\W{0,2}:)", r"\1Past", past)
    words = f"{past.removesuffix('.')} {PASSED}{'.' if past.endswith('.') else ''}"
    proposed = in_its_place(claim, words)
    return Finding(Check.PASSED_DATE, claim, None, proposed, is_slight=is_a_jotting)


def is_plain(finding: Finding) -> bool:
    """Whether the news speaks of nothing but the stored thing and its new value.

    Most wrong findings have a word left over: "sold the van seats", "sent a letter".
    """
    claim, news = finding.claim, finding.news
    if news is None or news.line.task:
        return True
    values = [news.replacement.value if news.replacement else "", *(d.value for d in news.details)]
    known = claim.topic.every | news.topic.people | terms_in(" ".join(values))
    if finding.check is not Check.CONTRADICTION:
        known |= news.topic.names  # whoever approved it. Wren's quote is another quote
    parts = changes.clauses(news.text)
    telling = max(parts, key=lambda part: len(terms_in(part) & claim.topic.every), default="")
    rest = news.topic_without(within=changes.from_its_first_sign(telling))
    if not (rest.words - rest.people) & claim.topic.words:
        # "The council's newsletter came" leaves a word over, as "the fitter fixed it" does not.
        rest = news.topic_without(within=changes.without_signs(telling))
    return rest.weight(rest.words - known) < 1
