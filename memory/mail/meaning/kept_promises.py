"""Tell whether a later letter shows a promise kept."""

from dataclasses import dataclass
from functools import lru_cache

from memory.mail.meaning.promises import Promise, promises_in
from memory.mail.meaning.sentences import sentences_of
from memory.state.sensed import Letter
from mind.text.phrases import Phrase, words_of
from mind.text.words import terms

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
