"""The figures, days and codes in a sentence: what a later message may give another of."""

import re
from typing import NamedTuple

from mind.claims.dates import month_and_day
from mind.text.numbers import UP_TO_TWENTY
from mind.times.written import NAMED_DATE

_DAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?|s)?"
_NUMBER = r"\d(?:[\d,.]{0,12}\d)?"
_SPELLED = UP_TO_TWENTY[2:11]
_UNITS = (
    r"%|percent|mg|mcg|ml|kg|g|lbs?|km|miles?|cm|mm|gb|tb|mbps|psi|bar|units?|degrees"
    r"|min(?:ute)?s?|h(?:ou)?rs?|days?|weeks?|months?|years?|people|guests|seats|times"
)
_KINDS = {
    "email": r"[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,5}",
    "link": r"https?://\S{1,300}",
    "date": f"(?x:{NAMED_DATE.pattern})",
    "phone": r"\+?\(?(?!\d{4}-\d\d-\d\d)\d(?:[ ().-]{0,2}\d){6,14}",
    "money": rf"[£$€₹]\s?{_NUMBER}k?|{_NUMBER}k? ?(?:[£$€]|quid|pounds|euros?|dollars|bucks|eur"
    r"|usd|gbp)",
    "time": r"\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d|noon|midday|half (?:past )?\d\d?",
    "weekday": _DAY,
    "amount": rf"(?:{_NUMBER}|{'|'.join(_SPELLED)}) ?(?P<unit>{_UNITS})",
    "ordinal": r"\d\d?(?:st|nd|rd|th)",
    "number": rf"{_NUMBER}k?(?![-\w])",
    "code": r"(?=[\w!#-]{0,30}\d)\w[\w!#-]{0,30}[\w!#]",
}
_VALUE = re.compile(
    r"(?<![\w@])(?!1:1\b)(?<!\b1:)"  # a 1:1 is a meeting
    rf"(?:{'|'.join(f'(?P<{kind}>{one})' for kind, one in _KINDS.items())})(?![\w@])",
    re.IGNORECASE,
)
# An old value, or the size of a change.
_FORMER = re.compile(
    r"(?i)\b(?:(?:from|not|was|instead of|rather than|used to be)(?: on| at| the)?"
    r"|(?:up|down|increased|rose|cut|raised|reduced|dropped)(?: by)?"
    r"|added|lost|gained|saved|trimmed|knocked) $"
)
_MAY_BE_BARE = {"money", "time", "amount", "code"}


class Figure(NamedTuple):
    kind: str
    text: str  # as it was written
    same: str  # equal for two ways of writing it
    unit: str = ""
    is_former: bool = False  # "from 9", "not Tuesday"

    def is_like(self, other: "Figure") -> bool:
        """Whether one could stand in the other's place. People leave out "£" and "pm"."""
        if self.kind == other.kind:
            return self.unit == other.unit
        kinds = {self.kind, other.kind}
        return "number" in kinds and bool(kinds & _MAY_BE_BARE)


def figures_in(text: str) -> list[Figure]:
    figures = []
    for found in _VALUE.finditer(text):
        kind = next(kind for kind in _KINDS if found[kind])
        before = text[max(0, found.start() - 20) : found.start()]
        unit = (found["unit"] or "").lower().replace("percent", "%").rstrip("s")[:3]
        is_former = _FORMER.search(before) is not None
        figures.append(Figure(kind, found[0], _same(kind, found[0].lower()), unit, is_former))
    return figures


def without_figures(text: str) -> str:
    return _VALUE.sub(" , ", text)


def _same(kind: str, text: str) -> str:
    match kind:
        case "date":
            return month_and_day(text)
        case "weekday":
            return text[:3]
        case "phone":
            return re.sub(r"\D", "", text)[-7:]  # with or without a country's code
        case "time":
            numbers = [*map(int, re.findall(r"\d+", text) or ["12"]), 30 * ("half" in text)]
            hour, minute = numbers[:2]
            return f"{hour % 12 or 12}{f'.{minute:02}' if minute else ''}"
        case "money" | "amount" | "number" | "ordinal":
            digits = re.sub(r"[^\d.]", "", re.sub(r"(?<=\d)k\b", "000", text)).removesuffix(".00")
            return digits or next(str(n) for n, word in enumerate(_SPELLED, 2) if word in text)
    return text
