"""Whether a stored line speaks of its dates as still to come."""

import datetime as dt
import re

from mind.claims.cues import any_of
from mind.times.written import NAMED_DATE, last_day_named

_SEAM = re.compile(r", (?!20\d\d\b(?!-))|[;()]| [-–—] |—| (?:and|but|so|since|after) ")

WILL = any_of(r"will, \w+['’]ll, (?:is|are|am|\w+['’](?:s|re|m)) going to(?! (?:the|an?|my)\b)")
PLANNED = any_of(
    r"""
    will, \w+['’]ll, going to, upcoming, coming up, forthcoming,
    (?:is|are) (?:due|set|to be|on for), scheduled, planned, slated, expected, booked (?:for|in),
    pencill?ed, plan(?:s|ning)? (?:to|is), aim(?:s|ing)? (?:to|for), targeting,
    due (?:to|on|in|back|out|by|for), about to, on track, next (?:\w+ ){0,2}?(?:is|on),
    next \w+(?: \w+)?:, intends? to, hoping to, looking forward
    """
)
UNDER_WAY = any_of(
    r"""
    (?:is|are|am|i'm|we're|\w+['’]s) (?!\w*thing)\w+ing, launches, starts, begins, opens, arrives,
    ships, leaves, flies, goes live, kicks off, takes place, moves, returns, happens, closes,
    ^(?:flying|going|moving|starting|launching|visiting|speaking|presenting|leaving|travell?ing)
    """
)
RECURS = any_of(r"every, each, annual(?:ly)?, yearly, birthday, anniversary, born, since, always")

_TO_COME = r"(?= (?:\w+ing|scheduled|planned|slated|expected|booked|pencil|due|set|on|to))"
_TENSES = {
    r"\b(I|he|she|it)(?: will|['’]ll)\b": r"\1 was to",
    r"\b(we|they|you)(?: will|['’]ll)\b": r"\1 were to",
    r"\b([a-z]+[^\Wsui]s) will\b": r"\1 were to",
    r"(?<=\w )will\b|['’]ll\b": " was to",
    rf"\b(?:is|am){_TO_COME}": "was",
    rf"\bare{_TO_COME}": "were",
    rf"\b(we|they)['’]re{_TO_COME}": r"\1 were",
    rf"\b(I)['’]m{_TO_COME}": r"\1 was",
}


def dated_plan(text: str, *, ends_in_its_day: bool) -> str:
    """The clause in which a date is that of something to come.

    In "1 December (call, she is advising a studio)" the date is the call's. A date in brackets at
    the end tells when the line was written, unless it `ends_in_its_day`, as the bot's lines do.
    """
    if ends_in_its_day:
        text = re.sub(r" \(([^()]*)\)$", r" \1", text)
    text = re.sub(r"(?i)^((?:on|in|by|from) [^,]{4,20}), (.*)", r"\2 \1", text.rstrip("."))
    for clause in _SEAM.split(text):
        sign = PLANNED.search(clause) or UNDER_WAY.search(clause)
        if sign and NAMED_DATE.search(clause, sign.start()):
            return clause
    return ""


def month_and_day(date: str) -> str:
    """Equal for two ways of writing one day."""
    leap_year = dt.date(2000, 1, 1)
    day = last_day_named(f"in {date}", leap_year, leap_year)  # a bare month needs its "in"
    return f"{day:%m-%d}" if day else date


def in_the_past_tense(sentence: str) -> str | None:
    """It says what was planned, since nothing shows that it took place."""
    for pattern, past in _TENSES.items():
        changed, count = re.subn(pattern, past, sentence, flags=re.IGNORECASE)
        if count:
            return changed.replace("  was to", " was to")
    return None
