"""The dates that a stored line names, and whether it speaks of them as still to come."""

import calendar
import datetime as dt
import re
from contextlib import suppress

from mind.claims.cues import any_of
from mind.times.names import A_MONTH, MONTH_STEMS

_NTH = r"(?:st|nd|rd|th)?"
DATE = re.compile(
    rf"""(?<![\w/.-])(?:\d{{4}}-\d\d-\d\d
    | \d\d?{_NTH}\ (?:of\ )?{A_MONTH}(?:,?\ 20\d\d)?
    | {A_MONTH}\ \d\d?{_NTH}(?![:.]\d)(?:,?\ 20\d\d)?
    | (?:{A_MONTH}|q[1-4]|spring|summer|autumn|fall)\ (?:of\ )?20\d\d
    | (?:(?<=\bin\ )|(?<=\bfor\ )|(?<=\bby\ )|(?<=\bto\ )
       |(?<=\bof\ )|(?<=early\ )|(?<=late\ )){A_MONTH}
    | \d\d?/\d\d?/20\d\d)(?![\w/])""",
    re.IGNORECASE | re.VERBOSE,
)
_SEAM = re.compile(r", (?!20\d\d\b(?!-))|[;()]| [-–—] |—| (?:and|but|so|since|after) ")
_DAY_IN_DIGITS = re.compile(r"(\d{4})[-._](\d\d)[-._](\d\d)")
_LAST_MONTH_OF = {"q1": 3, "q2": 6, "q3": 9, "q4": 12, "spr": 5, "sum": 8, "aut": 11, "fal": 11}
# With no year and no date of writing, a day is taken to be the nearer one, and rather to come.
_LONGEST_LOOK_BACK = dt.timedelta(days=135)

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


def day_in(text: str) -> dt.date | None:
    """As a stamp, a header or a file's name has it."""
    if found := _DAY_IN_DIGITS.search(text):
        with suppress(ValueError):
            return dt.date(*map(int, found.groups()))
    return None


def last_day_named(text: str, written: dt.date | None, today: dt.date) -> dt.date | None:
    """A month counts by its last day, and 4/3/2027 by the later of its readings."""
    days = (_day(found[0].lower(), written, today) for found in DATE.finditer(text))
    return max(filter(None, days), default=None)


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
        if sign and DATE.search(clause, sign.start()):
            return clause
    return ""


def month_and_day(date: str) -> str:
    """Equal for two ways of writing one day."""
    day = _day(date.lower(), dt.date(2000, 1, 1), dt.date(2000, 1, 1))
    return f"{day:%m-%d}" if day else date


def in_the_past_tense(sentence: str) -> str | None:
    """It says what was planned, since nothing shows that it took place."""
    for pattern, past in _TENSES.items():
        changed, count = re.subn(pattern, past, sentence, flags=re.IGNORECASE)
        if count:
            return changed.replace("  was to", " was to")
    return None


def _day(date: str, written: dt.date | None, today: dt.date) -> dt.date | None:
    numbers = [int(number) for number in re.findall(r"(?<!q)\d+", date)]
    with suppress(ValueError, OverflowError):
        if "-" in date:
            return dt.date(numbers[0], numbers[1], numbers[2])
        if "/" in date:
            low, high = sorted(numbers[:2])
            return dt.date(numbers[2], *((high, low) if high <= 12 else (low, high)))
        months = {name: n for n, name in enumerate(MONTH_STEMS, start=1)} | _LAST_MONTH_OF
        month = next(number for name, number in months.items() if name in date)
        day = next((number for number in numbers if number < 100), None)
        since = written or today - _LONGEST_LOOK_BACK
        years = [number for number in numbers if number >= 100] or [since.year, since.year + 1]
        days = [dt.date(year, month, day or calendar.monthrange(year, month)[1]) for year in years]
        return next((one for one in days if one >= since), days[-1])
    return None
