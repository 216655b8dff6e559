"""Finds what a letter promises, by when, and whether a later letter shows it kept."""

import datetime as dt
import re
from dataclasses import dataclass
from functools import lru_cache
from zoneinfo import ZoneInfo

from memory.mail.requests import quoted, sentences_of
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
    r"|\b(?:te|le|os|les|se) (?:(?:lo|la|los|las) )?(?P<spanish>env[ií]o|enviaré|mando|mandaré"
    r"|paso|pasaré|llamo|llamaré|confirmo|confirmaré|aviso|avisaré)\b"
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
    r"|think|guess|suppose|whether|said|says|some ?day|some ?time|one day|at some point|si|quizás?"
    r"|adjunto)\b"
)
_OPEN_CONDITION = Phrase(
    r"(?<!see )(?<!check )(?<!ask )(?<!out )\bif\b|\b(?:unless|in case|as needed|some ?day"
    r"|some ?time|one day|at some point|adjunt[oa]s?)\b"
)
_QUOTATION = Phrase(r"[\"“][^\"“”]*[\"”]")
_SENDS = Phrase(
    r"(?:send|resend|be sending|share|forward|e?mail|attach|provide|have|get(?! back)|put|draft"
    r"|write|prepare|circulate|submit|upload|scan|sign|fill|finish|update|revise|pull|dig|return"
    r"|let you have|complete|review|env|mand|pas[oa])"
)
_ANSWERS = Phrase(
    r"\b(?:get back to you|come back to you|let you know|reply|respond|revert|follow up"
    r"|confirm\w*|avis\w+)\b"
)
_NOT_THE_MATTER = terms(
    """
    over across back next week month morning afternoon evening end day first thing later soon asap
    shortly before after once latest ready early possible ll today tonight tomorrow eod cob monday
    tuesday wednesday thursday friday saturday sunday weekend will send know sorry thanks lo te
    hoy mañana lunes martes miércoles jueves viernes semana instead then promise
    """
)

_DEADLINE = Phrase(r"\b(?:by|before|no later than|within)\b.*")
_ASIDE = Phrase(
    r"\b(?:you (?:asked|requested|sent|mentioned)|we (?:discussed|agreed))(?: for| about)?"
    r" (?:on )?{day_word}|\b(?:from|of|for) (?:last \w+|yesterday|{day_word})\b"
)
# The time grammar reads English only.
_IN_ENGLISH = {
    "por la mañana": "",
    "esta mañana": "today",
    "pasado mañana": "in 2 days",
    "mañana": "tomorrow",
    "hoy": "today",
    "esta tarde": "today",
    "esta noche": "today",
    "esta semana": "this week",
    "la semana que viene": "next week",
    "la próxima semana": "next week",
    "lunes": "on Monday",
    "martes": "on Tuesday",
    "miércoles": "on Wednesday",
    "jueves": "on Thursday",
    "viernes": "on Friday",
    "sábado": "on Saturday",
    "domingo": "on Sunday",
}
_SPANISH = re.compile(rf"\b(?:{'|'.join(_IN_ENGLISH)})\b")

_SHORTEST_ANSWER = 5  # words in a sentence; "Thanks, Sam" answers nothing
_NOT_YET = Phrase(
    r"\b(?:not|never|yet|still|haven't|hasn't|didn't|can't|couldn't|won't|I'll|will|would|once"
    r"|when|if|in advance|look(?:ing)? forward|bear with|working on|no|todavía|aún)\b|\?"
)
_STALLING = Phrase(
    r"\b(?:yet|still|bear with|working on|more time|(?:haven't|not) (?:forgotten|had|heard)"
    r"|todavía|aún)\b"
)
_CLAUSES = Phrase(r"[,;] (?:but |and )?| but | [–—-] ")
_HANDING_OVER = Phrase(
    r"\bhere(?: it is| they are| you (?:go|are)|(?:'s| is| are) (?:the|my|your|our|that|a link)"
    r"(?! (?:thing|problem|issue|deal|catch)\b))|\b(?:attached|attaching|enclosed|adjunt[oa]s?)\b"
    r"|\baquí (?:tienes|tiene|está|va)\b"
)
_ALL_DONE = Phrase(
    r"\bas promised\b|\blo prometido\b|^(?:(?:all|it's|that's|this is|now) )*(?:done|sorted)\b"
)
_REPORTING = Phrase(
    r"(?:^|\b(?:I|we|I've|we've|have|just|now|is|are|been|it's|all) )"
    r"(?P<verb>{irregular_past}|\w{2,}ed)\b"
)
_THANKING = Phrase(
    r"\b(?:(?:thanks|thank you|cheers)(?: \w+){0,2} for|gracias por|got|received|recib\w+)\b"
    r"(?! (?:it\W*$|to\b|(?:the|your) (?:update|heads|reply|note|message|e?mail|offer|quick)"
    r"|letting|offering|agreeing|getting back|confirming))"
    r"|\b(?:arrived|came through|looks? (?:great|good|perfect))\b"
)
_RECEIPT = Phrase(
    r"\bfor (?:sending|sharing|forwarding) (?:it|this|that|these|them|those|over|through)\b"
    r"|\bfor (?:sending|sharing)\W*$|^(?:(?:well|safely|all) )?(?:received|recibido)(?: it)?"
    r"(?: with thanks| safely)?\W*$|\b(?:it|they) (?:arrived|came through)|\bpor enviar"
    r"|\b(?:the|your) (?:files?|attachments?|documents?)\b"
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
    own = _QUOTATION.pattern.sub(lambda other: "_" * len(other[0]), sentence)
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
    if in_spanish := _SPANISH.findall(promise.sentence.lower()):
        readings = [" ".join(_IN_ENGLISH[words] for words in in_spanish)]
    for words in filter(None, readings):
        found = find_time(words, sent.astimezone(zone), day_first=day_first)
        if found and found.when.due:
            return found.when.until or found.when.due.day
    return None


@dataclass(frozen=True)
class _Signs:
    named: frozenset[str]  # the terms in the clauses that hand over, report or thank
    verbs: frozenset[str] = frozenset()  # of what is said to be done, or thanked for
    is_handed_over: bool = False
    is_all_done: bool = False
    is_an_answer: bool = False
    to_come: frozenset[str] = frozenset()  # the terms in the clauses that promise or stall


def names(letter: Letter, promise: Promise) -> bool:
    """Whether the letter speaks of the very thing that was promised."""
    signs = _delivery(letter.text) if letter.is_mine else _thanks(letter.text)
    return bool(promise.matter & signs.named)


def delivers(letter: Letter, promise: Promise) -> bool:
    """For the owner's letter in the promise's thread."""
    if _puts_off(letter, promise):
        return False
    signs = _delivery(letter.text)
    is_handed_over = letter.has_attachments or signs.is_handed_over
    return (
        signs.is_all_done
        or bool(terms(promise.deed) & signs.verbs)
        or (is_handed_over and (promise.is_to_send or names(letter, promise)))
        or (promise.is_to_answer and signs.is_an_answer)
    )


def delivers_elsewhere(letter: Letter, promise: Promise) -> bool:
    """For a letter that hands something over in another thread: it has to name the thing."""
    named = promise.matter & (_delivery(letter.text).named | terms(letter.subject))
    return len(named) * 2 > len(promise.matter) and not _puts_off(letter, promise)


def hands_over(letter: Letter) -> bool:
    signs = _delivery(letter.text)
    return letter.has_attachments or signs.is_handed_over or signs.is_all_done


def acknowledges(letter: Letter, promise: Promise) -> bool:
    """A bare "Thanks!" is for the promise, not for the thing."""
    signs = _thanks(letter.text)
    return (
        names(letter, promise)
        or bool(terms(promise.deed) & signs.verbs)
        or (signs.is_handed_over and promise.is_to_send)
    )


def _puts_off(letter: Letter, promise: Promise) -> bool:
    """Whatever else the letter brings, it says that this thing is still to come."""
    to_come = promise.matter & _delivery(letter.text).to_come
    return bool(to_come) and not names(letter, promise)


@lru_cache(maxsize=32_768)
def _delivery(text: str) -> _Signs:
    facts = _facts(text)
    reports = {clause: found["verb"] for clause in facts if (found := _REPORTING.search(clause))}
    handing = list(filter(_HANDING_OVER.search, facts))
    finishing = list(filter(_ALL_DONE.search, facts))
    says_something = any(
        len(words_of(sentence)) >= _SHORTEST_ANSWER and not sentence.endswith("?")
        for sentence in sentences_of(text)
    )
    delays = [clause for clause in _clauses(text) if _STALLING.search(clause)]
    delays += [promise.clause for promise in promises_in(text)]
    return _Signs(
        named=terms(" ".join([*reports, *handing, *finishing])),
        verbs=terms(" ".join(reports.values())),
        is_handed_over=bool(handing),
        is_all_done=bool(finishing),
        is_an_answer=says_something and not delays,
        to_come=terms(" ".join(delays)),
    )


@lru_cache(maxsize=32_768)
def _thanks(text: str) -> _Signs:
    thanking = list(filter(_THANKING.search, _facts(text)))
    named = terms(" ".join(thanking))
    deeds = (word for word in words_of(" ".join(thanking)) if word.endswith("ing"))
    return _Signs(named, terms(" ".join(deeds)), any(map(_RECEIPT.search, thanking)))


def _facts(text: str) -> list[str]:
    """The clauses that say what is so, rather than what is not yet."""
    return [clause for clause in _clauses(text) if not _NOT_YET.search(clause)]


def _clauses(text: str) -> list[str]:
    return [clause for sentence in sentences_of(text) for clause in _CLAUSES.split(sentence)]
