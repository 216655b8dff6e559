"""The day by which a promise is to be kept."""

import datetime as dt
import re
from functools import lru_cache
from zoneinfo import ZoneInfo

from memory.mail.meaning.promises import Promise
from mind.text.phrases import Phrase
from mind.times.finder import find_time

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
