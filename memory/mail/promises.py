"""Finds what a letter promises, by when, and whether a later letter shows it kept."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from zoneinfo import ZoneInfo

from memory.mail.requests import own_words, quoted, sentences_of
from memory.state.sensed import Letter
from mind.text.phrases import Phrase, words_of
from mind.text.words import terms
from mind.times.finder import find_time

_ADVERBS = r"(?:(?:also|then|just|definitely|certainly|now|still|quickly|go ahead and|be sure to"
_ADVERBS += r"|make sure (?:to|I)) )*"
_COMMITTING = Phrase(
    r"(?:\b(?:I'll|I will|I shall|we['’]ll|we will|I promise to|I(?:'m| am) going to)|^will"
    r"|(?:(?<=[,–—-] )|(?<= but ))will"
    r"|\bI can(?= (?:get|send) (?:you|it|that)\b.{0,40}\bby\b)"
    rf"|\blet me(?= (?:check|find out|look into|ask|get back))) {_ADVERBS}"
    r"(?P<deed>{action}|provide|revert|dig|be sending)"
    r"|\b(?P<handing>you'll|you will) (?:have|get|receive)(?= .{1,40}\b(?:by|{day_word})\b)"
)
_NO_DEED = Phrase(
    r"(?:see|talk|speak|catch)(?: up)?(?: (?:to|with))? (?:you|ya|soon|then|later|how|what|if)\b"
    r"|(?:see|meet|join|miss|try|go|leave|stop|wait|take|keep|wish|walk|drive|work(?! on| out)"
    r"|attend|listen|watch|start(?! on)|park|learn|stay|travel|visit|host)\b"
    r"(?! (?:a (?:\w+ )?look|care of|through|over))"
    r"|have (?:to|a (?:think|go|coffee|beer)|the \w+\W*$|(?:no|limited|more time)\b)"
    r"|let you (?!know|have)|let you know (?:if|how it|should)|do (?:my|our) best|do\W*$"
    r"|get (?:there|in|home|going|the (?:train|bus)|a (?:taxi|cab)|back(?! to))\b|make it\b"
    r"|look (?:forward|out|an?|like)\b|get (?:through this|by|over it)\b"
    r"|(?:pass|give|send|tell) .{0,20}\b(?:love|regards|best|hello|hi)\b"
    r"|call it (?:a|quits)|grab\b|cut to|put it this way|give you that\W*$|tell you what\W*$"
    r"|pick (?:you|it up from there)|run (?:late|a (?:bit|few))|reach out\W*$"
)
_HEDGE = Phrase(
    r"\b(?:if|unless|maybe|perhaps|probably|hopefully|might|in case|otherwise|doubt|not sure"
    r"|think|guess|suppose|whether|said|says|some ?day|some ?time|one day|at some point)\b"
)
_OPEN_CONDITION = Phrase(
    r"(?<!see )(?<!check )(?<!ask )(?<!out )\bif\b|\b(?:unless|in case|as needed|some ?day"
    r"|some ?time|one day|at some point)\b"
)
_SENDS = Phrase(
    r"(?:send|resend|be sending|share|forward|e?mail|attach|provide|have|get(?! back)|put|draft"
    r"|write|prepare|circulate|submit|upload|scan|sign|fill|finish|update|revise|pull|dig|return"
    r"|let you have|complete|review)"
)
_ANSWERS = Phrase(
    r"\b(?:get back to you|come back to you|let you know|reply|respond|revert|follow up"
    r"|confirm\w*)\b"
)
_NOT_THE_MATTER = terms(
    """
    over across back next week month morning afternoon evening end day first thing later soon asap
    shortly before after once latest ready early possible ll today tonight tomorrow eod cob monday
    tuesday wednesday thursday friday saturday sunday weekend will send know sorry thanks
    instead then promise
    """
)

_DEADLINE = Phrase(r"\b(?:by|before|no later than|within)\b.*")
_ASIDE = Phrase(
    r"\b(?:you (?:asked|requested|sent|mentioned)|we (?:discussed|agreed))(?: for| about)?"
    r" (?:on )?{day_word}|\b(?:from|of|for) (?:last \w+|yesterday|{day_word})\b"
)

_SHORTEST_ANSWER = 5  # words in a sentence; "Thanks, Sam" answers nothing
_NOT_YET = Phrase(
    r"\b(?:not|never|yet|still|haven't|hasn't|didn't|can't|couldn't|won't|I'll|will|would|once"
    r"|when|if|in advance|look(?:ing)? forward|bear with|working on|no)\b|\?"
)
_STALLING = Phrase(
    r"\b(?:yet|still|bear with|working on|more time|(?:haven't|not) (?:forgotten|had|heard))\b"
)
_CLAUSES = Phrase(r"[,;] (?:but |and )?| but | [–—-] ")
_HANDING_OVER = Phrase(
    r"\bhere(?: it is| they are| you (?:go|are)|(?:'s| is| are) (?:the|my|your|our|that|a link)"
    r"(?! (?:thing|problem|issue|deal|catch)\b))|\b(?:attached|attaching|enclosed)\b"
)
_ALL_DONE = Phrase(r"\bas promised\b|^(?:(?:all|it's|that's|this is|now) )*(?:done|sorted)\b")
_REPORTING = Phrase(
    r"(?:^|\b(?:I|we|I've|we've|have|just|now|is|are|been|it's|all) )"
    r"(?P<verb>{irregular_past}|\w{2,}ed)\b"
)


@dataclass(frozen=True)
class Promise:
    quote: str
    sentence: str
    clause: str  # from "I'll" on
    deed: str  # its verb
    matter: frozenset[str]  # the terms for what was promised; none for "I'll send it"
    is_to_send: bool
    is_to_answer: bool

    def renews(self, earlier: "Promise") -> bool:
        is_same_deed = self.deed == earlier.deed or (self.is_to_send and earlier.is_to_send)
        return is_same_deed and (self.matter <= earlier.matter or earlier.matter <= self.matter)


@lru_cache(maxsize=32_768)
def promises_in(text: str) -> tuple[Promise, ...]:
    return tuple(filter(None, map(_promise, sentences_of(text))))


def _promise(sentence: str) -> Promise | None:
    if sentence.endswith("?"):
        return None
    own = own_words(sentence)
    for found in _COMMITTING.pattern.finditer(own):
        verb = found.lastgroup or 0
        deed = own[found.start(verb) :]
        is_hedged = _HEDGE.search(own[: found.start()]) or _OPEN_CONDITION.search(deed)
        if is_hedged or _NO_DEED.match(deed):
            continue
        is_to_answer = bool(_ANSWERS.search(deed))
        return Promise(
            quote=quoted(sentence, found.start()),
            sentence=sentence,
            clause=sentence[found.start() :],
            deed="send" if verb == "handing" else found[verb].lower(),
            matter=terms(sentence[found.end() :]) - _NOT_THE_MATTER,
            is_to_send=is_to_answer or verb == "handing" or bool(_SENDS.match(deed)),
            is_to_answer=is_to_answer,
        )
    return None


@lru_cache(maxsize=16_384)
def deadline(
    promise: Promise, sent: dt.datetime, zone: ZoneInfo, *, day_first: bool
) -> dt.date | None:
    """The last day of a stretch such as "next week", since only then is it late."""
    clause = _ASIDE.strip(promise.clause)
    stated = _DEADLINE.search(clause)
    lead_in = promise.sentence.removesuffix(promise.clause)
    readings = [stated[0] if stated else "", clause]
    if len(lead_in.split()) <= 3 and not _ASIDE.search(lead_in):  # "On Monday I'll…"
        readings.append(lead_in + clause)
    for words in filter(None, readings):
        found = find_time(words, sent.astimezone(zone), day_first=day_first)
        if found and found.when.due:
            return found.when.until or found.when.due.day
    return None


@dataclass(frozen=True)
class _Progress:
    """What a later letter of the owner's says."""

    named: frozenset[str]  # the terms in the clauses that hand over or report
    verbs: frozenset[str]  # of what is said to be done
    to_come: frozenset[str]  # the terms in the clauses that promise or stall
    is_handed_over: bool
    is_all_done: bool
    is_an_answer: bool


def kept_by(letter: Letter, promises: Iterable[Promise]) -> list[Promise]:
    """For a letter in their thread. If it names some of the things, it keeps only those."""
    said = _progress(letter.text)
    is_handed_over = letter.has_attachments or said.is_handed_over
    kept = [
        one
        for one in promises
        if not _is_put_off(one, said)
        if said.is_all_done
        or terms(one.deed) & said.verbs
        or (is_handed_over and (one.is_to_send or one.matter & said.named))
        or (one.is_to_answer and said.is_an_answer)
    ]
    return [one for one in kept if one.matter & said.named] or kept


def is_kept_elsewhere(promise: Promise, letter: Letter) -> bool:
    """A letter in another thread has to hand something over, and name it."""
    said = _progress(letter.text)
    named = promise.matter & (said.named | terms(letter.subject))
    hands_over = letter.has_attachments or said.is_handed_over or said.is_all_done
    return hands_over and len(named) * 2 > len(promise.matter) and not _is_put_off(promise, said)


def _is_put_off(promise: Promise, said: _Progress) -> bool:
    return bool(promise.matter & said.to_come) and not promise.matter & said.named


@lru_cache(maxsize=32_768)
def _progress(text: str) -> _Progress:
    sentences = sentences_of(text)
    clauses = [clause for sentence in sentences for clause in _CLAUSES.split(sentence)]
    facts = [clause for clause in clauses if not _NOT_YET.search(clause)]
    reports = {clause: found["verb"] for clause in facts if (found := _REPORTING.search(clause))}
    handing = list(filter(_HANDING_OVER.search, facts))
    finishing = list(filter(_ALL_DONE.search, facts))
    delays = [*filter(_STALLING.search, clauses), *(one.clause for one in promises_in(text))]
    statements = (one for one in sentences if not one.endswith("?"))
    return _Progress(
        named=terms(" ".join([*reports, *handing, *finishing])),
        verbs=terms(" ".join(reports.values())),
        to_come=terms(" ".join(delays)),
        is_handed_over=bool(handing),
        is_all_done=bool(finishing),
        is_an_answer=not delays and any(len(words_of(s)) >= _SHORTEST_ANSWER for s in statements),
    )
