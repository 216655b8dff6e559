"""Whether two rules cannot both be followed."""

from mind.rules.demands import (
    Avoid,
    Demand,
    Emoji,
    FileAt,
    Greeting,
    HalfOfDay,
    KeepOff,
    Length,
    Require,
    Show,
    SignOff,
    Subject,
    Term,
    UsualTime,
)
from mind.rules.times import clock_time
from mind.text.phrases import Phrase, plain, words_of
from mind.text.sentences import is_grammar
from mind.text.words import stem

_NEGATION = Phrase(r"\b(?:never|don't|do not|not|no|stop|quit|avoid)\b")
_ALWAYS = Phrase(r"\b(?:always|ever|any ?more|please)\b")
# Each is one choice, of whose sides a rule can want only one.
_CHOICES = [
    [Phrase(rf"\b(?:{side})\b") for side in sides]
    for sides in (
        (
            "short(?:er)?|brief(?:ly)?|concise|(?:one|two) (?:line|sentence)s?",
            "long(?:er)?|detail(?:ed)?|thorough",
        ),
        ("formal(?:ly)?", "informal(?:ly)?|casual(?:ly)?"),
        ("metric|kilomet(?:re|er)s?", "imperial|miles"),
        ("celsius", "fahrenheit"),
        ("24[- ]?hour", "12[- ]?hour"),
        ("british", "american"),
    )
]
_IN_ANY_RULE = "keep give use make write be replies reply answers units distances tone"


def agree(one: Demand, other: Demand) -> bool:
    """They ask the same, however they are worded."""
    return _matter(one) == _matter(other) and _wish(one) == _wish(other)


def conflict(one: Demand, other: Demand) -> bool:
    if isinstance(one, HalfOfDay) and isinstance(other, HalfOfDay):
        return one.pm != other.pm and one.first <= other.last and other.first <= one.last
    for ban, filing in ((one, other), (other, one)):
        if isinstance(ban, KeepOff) and isinstance(filing, FileAt):
            is_barred = ban.place == filing.place if ban.place else bool(filing.place.list)
            return is_barred and _named(ban.subject) == _named(filing.subject)
    return _matter(one) == _matter(other) and _wish(one) != _wish(other)


def says_the_opposite(one: str, other: str) -> bool:
    """For sentences that make no demand: a ban on what the other asks, or the other choice."""
    if is_a_ban(one) or is_a_ban(other):
        return _gist(one) == _gist(other) and is_a_ban(one) != is_a_ban(other)
    for first, second in _CHOICES:
        sides = {(bool(first.search(text)), bool(second.search(text))) for text in (one, other)}
        if sides == {(True, False), (False, True)}:
            mine, theirs = (_gist(first.strip(second.strip(text))) for text in (one, other))
            return mine ^ theirs <= _gist(_IN_ANY_RULE)
    return False


def says_the_same(one: str, other: str) -> bool:
    return _gist(one) == _gist(other) and is_a_ban(one) == is_a_ban(other)


def is_a_ban(sentence: str) -> bool:
    return _NEGATION.search(sentence) is not None


def _matter(demand: Demand) -> tuple[object, ...]:
    """What it is about."""
    match demand:
        case FileAt(subject, place):
            return FileAt, _named(subject), place.project is None
        case KeepOff(subject, barred):
            return KeepOff, _named(subject), barred
        case UsualTime(subject):
            return UsualTime, subject and _named(subject)
        case Term(word):
            return Term, word.casefold()
        case HalfOfDay(first, last):
            return HalfOfDay, first, last
        case Avoid(words) | Require(words):
            return Require, words.casefold()
        case Show(topic):
            return Show, _gist(topic)
    return (type(demand),)


def _wish(demand: Demand) -> object:
    match demand:
        case FileAt(place=wanted) | UsualTime(time=wanted) | HalfOfDay(pm=wanted):
            return wanted
        case Emoji(wanted=on) | Show(wanted=on):
            return on
        case Term(meaning=meaning):
            return clock_time(meaning) or meaning.casefold()
        case Avoid(instead=instead):
            return Avoid, instead.casefold()
        case Require(words) | Greeting(words) | SignOff(words):
            return words.casefold()
        case KeepOff():
            return None
        case Length():
            return demand


def _named(subject: Subject) -> frozenset[str]:
    return _gist(" ".join((subject.topic, *subject.opens, *subject.mentions, *subject.like)))


def _gist(text: str) -> frozenset[str]:
    words = words_of(_ALWAYS.strip(_NEGATION.strip(text)))
    return frozenset(stem(plain(word)) for word in words if not is_grammar(word))
