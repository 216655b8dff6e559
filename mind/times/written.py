"""Dates and times of day as people write them in a file, where there is no "today" to go by."""

import datetime as dt
import re

from dateutil import parser

_WEEKDAY = re.compile(r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? ", re.IGNORECASE)
_LINKED = re.compile(r"^\[\[([^\[\]|]{8,20})\]\]")  # to that day's note
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)")
_NAMED = re.compile(
    r"(?:\d\d?\w{0,2}\.?[- ][^\W\d]{3,9}\.?|[^\W\d]{3,9}\.? \d\d?\w{0,2}),?[- ]\d{4}(?!\d)"
)
_TIME = re.compile(
    r"(?:T|,? ?at |, ?|@ ?)?(?P<hour>\d\d?)(?:[:.h](?P<minute>\d\d)(?::\d\d)?)?"
    r"(?: ?(?P<half>[ap])\.? ?m\b\.?)?",
    re.IGNORECASE,
)


def read_day(text: str) -> tuple[dt.date | None, str]:
    """The date that the text opens with, if it reads the same in every country, and the rest."""
    words = _LINKED.sub(r"\1", text)
    if weekday := _WEEKDAY.match(words):
        words = words[weekday.end() :]
    try:
        if found := _YEAR_FIRST.match(words):
            day = dt.date(*map(int, found.groups()))
        elif found := _YEAR_LAST.match(words):
            month, number = sorted(map(int, found.groups()[:2]))
            if month < number <= 12:
                return None, text
            day = dt.date(int(found[3]), month, number)
        elif found := _NAMED.match(words):
            day = _named(found[0])
        else:
            return None, text
    except (ValueError, OverflowError):
        return None, text
    return (day, words[found.end() :].strip()) if 1900 < day.year < 3000 else (None, text)


def read_time(text: str) -> tuple[dt.time | None, str]:
    """The time that the text opens with, and the rest."""
    if (found := _TIME.match(text)) is None or not (found["minute"] or found["half"]):
        return None, text
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if found["half"] and hour <= 12:
        hour = hour % 12 + (12 if found["half"].lower() == "p" else 0)
    if hour > 23 or minute > 59:
        return None, text
    return dt.time(hour, minute), text[found.end() :].strip()


def _named(words: str) -> dt.date:
    """dateutil fills in what is missing, as the month in "5 Monday 2027", so it is asked twice."""
    fillings = (dt.datetime(2000, 1, 1), dt.datetime(2004, 3, 3))
    one, other = (parser.parse(words, default=filling, ignoretz=True) for filling in fillings)
    if one != other:
        raise ValueError(words)
    return one.date()
