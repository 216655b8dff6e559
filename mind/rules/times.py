"""Rules about words and times: "when I say EOD I mean 6pm", "the gym is always at 7"."""

import datetime as dt
import re
from functools import lru_cache

from mind.rules.demands import HalfOfDay, Term, UsualTime
from mind.rules.forms import Forms, unquoted
from mind.rules.places import read_subject
from mind.times.finder import find_time
from mind.times.when import When

_SOME_MIDNIGHT = dt.datetime(2024, 1, 1, 0, 1, tzinfo=dt.UTC)
_LONGEST_TERM, _LONGEST_MEANING = 4, 6  # words

_TERM = Forms(
    r"(?:when|whenever|if) i (?:say|write|type|put|text) (?P<word>.+?),? (?:i (?:always )?mean"
    r"|(?:it|that) (?:always )?means|that's|it's|use|assume|make it) (?P<meaning>.+)",
    r"by (?P<word>.+?),? i (?:always )?mean (?P<meaning>.+)",
    r"(?:for me,? )?(?P<word>.+?) (?:always )?(?:means|stands for|is short for|=) (?P<meaning>.+?)"
    r"(?: (?:for|to) me)?(?:,? not .+)?",
    r"(?:read|take|treat) (?P<word>.+?) (?:as|to mean) (?P<meaning>.+)",
    r"(?:spell|write) (?P<word>.+?) as (?P<meaning>.+)",
    r"(?:my )?(?P<word>mornings?|afternoons?|evenings?|tonight|lunch ?time|bed ?time|eod|cob) "
    r"(?:is|are|starts? at)(?: always)? (?P<meaning>(?:at )?\d.*)",
)
_HALF = Forms(
    r"read (?:a bare |at )?(?P<first>\d\d?)(?: to (?:at )?(?P<last>\d\d?))? as (?P<half>[ap]m)",
    r"(?:assume|default to|use) (?P<half>[ap]m)(?: (?:if|when|unless) i .+)?",
    r"(?:bare )?(?:times|hours)(?: without .+)? (?:are|mean)(?: always)? (?P<half>[ap]m)"
    r"(?: unless i .+)?",
)
_UNSAID = (
    r"(?:(?:if|when|unless) (?:i (?:don't|do not|give|say|name)|no time|there's no) [^,]*?time"
)
_UNSAID += r"|unless i (?:say|tell you) (?:otherwise|so|different\w*))"
_USUAL_TIME = Forms(
    rf"{_UNSAID},? (?:remind me|use|make it|assume|default to|set it for) (?P<time>.+)",
    r"(?:remind me|set (?:reminders|tasks) for) (?P<time>(?:at )?\d.*?)"
    rf"(?: by default|,? {_UNSAID})",
    r"(?:(?:my|the|set|make) )*default (?:reminder |task )?time(?: for (?P<subject>.+?))?"
    r" (?:is |to |should be )?(?P<time>(?:at )?\d.*)",
    r"(?:for (?P<subject>.+?),? )?(?:always )?(?:assume|default to) (?P<time>(?:at )?\d.*)",
    r"(?P<subject>.+?) (?:(?:is|are) (?:always|usually)|(?:should )?defaults? to) (?P<time>.+)",
    r"(?:set|schedule|put|book|make|remind me (?:about|of)) (?P<subject>.+?) (?:for|at) "
    rf"(?P<time>.+?)(?: by default|,? {_UNSAID}(?: is said)?)?",
)
_AN_AMOUNT = re.compile(r"(?i)-?\.?\d(?!\d?(?:[:.]\d\d)? ?[ap]m|\d?:\d\d)")
_EVERY_TASK = ("tasks", "task", "reminders", "reminder", "todos")


def read_term(sentence: str) -> Term | HalfOfDay | None:
    if (parts := _TERM.first(sentence)) is None:
        return None
    word, meaning = unquoted(parts["word"]), unquoted(parts["meaning"])
    if len(word.split()) > _LONGEST_TERM or len(meaning.split()) > _LONGEST_MEANING:
        return None
    if "=" in sentence and _AN_AMOUNT.match(meaning):
        return None  # "N = 24" is a figure, and no word of the owner's
    hour, time = re.fullmatch(r"(?i)(?:at )?(\d\d?)", word), clock_time(meaning)
    if hour and time and int(hour[1]) % 12 == time.hour % 12:
        return HalfOfDay(int(hour[1]), int(hour[1]), pm=time.hour >= 12)
    return None if hour or word.casefold() == "it" else Term(word, meaning)


def read_half_of_day(sentence: str) -> HalfOfDay | None:
    if (parts := _HALF.first(sentence)) is None:
        return None
    first, last = parts.get("first"), parts.get("last") or parts.get("first")
    return HalfOfDay(int(first or 1), int(last or 11), pm=parts["half"].lower() == "pm")


def read_usual_time(sentence: str) -> UsualTime | None:
    for parts in _USUAL_TIME.parts(sentence):
        if time := clock_time(parts["time"]):
            words = parts.get("subject", "")
            subject = read_subject(words)
            is_any = not words or subject.topic.lower() in _EVERY_TASK
            return UsualTime(None if is_any else subject, time)
    return None


def clock_time(words: str) -> dt.time | None:
    """The time of day, if that is all that the words say."""
    when = _only_a_time(words)
    if when is None or when.repeat or when.instant or when.names_day:
        return None
    return when.due.time if when.due else None


def is_a_time(words: str) -> bool:
    return _only_a_time(words) is not None


def as_a_phrase(time: str) -> str:
    return f"at {time}" if time[:1].isdigit() else time


@lru_cache(maxsize=512)
def _only_a_time(words: str) -> When | None:
    found = find_time(as_a_phrase(words), _SOME_MIDNIGHT, day_first=True)
    return found.when if found and found.when.due and not found.rest.strip() else None
