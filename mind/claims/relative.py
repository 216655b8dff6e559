"""Words for a day that only mean something to one who knows when they were written."""

import datetime as dt
import re
from dataclasses import dataclass

from mind.text.numbers import A_COUNT, count_of
from mind.text.phrases import Phrase, words_of
from mind.text.sentences import is_past
from mind.times.days import DayParts, stretch_of
from mind.times.names import A_WEEKDAY

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May)|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_LENGTH = rf"(?:about |around )?(?P<count>{A_COUNT}) (?P<unit>day|week|fortnight|month|year)s?"
_PERIOD = r"(?P<period>weekend|week|month|quarter|year)"
_FORMS = [
    Phrase(rf"(?<![\w-])(?:{form})(?![\w-])")
    for form in (
        r"(?P<day>(?:the )?day (?:after tomorrow|before yesterday))",
        rf"(?P<weekday>{A_WEEKDAY}),? (?P<which>next|last|this) (?P<period>week)",
        rf"(?P<which>next|last|this)(?: coming)? (?:"
        rf"(?P<weekday>{A_WEEKDAY}|tues?|thu(?:rs)?|fri)"
        rf"|{_PERIOD}|spring|summer|autumn|fall|winter|christmas|easter|term|{_MONTH})",
        rf"in {_LENGTH}(?:'? time)?(?P<ahead>)",
        rf"{_LENGTH} (?:(?P<ago>ago)|from (?:now|today))",
        r"(?P<day>tomorrow|yesterday|tonight|last night|this (?:morning|afternoon|evening))",
        rf"(?:(?<=\bon )|(?<=\bby )|(?<=\buntil ))(?P<weekday>{A_WEEKDAY})(?P<bare>)",
    )
]
_HINT = re.compile(r"next|last|this|day|tomorrow|tonight|ago|week|month|year|fortnight")
_CLAUSE_END = r"[;—]| - |,? but "
_DAYS = {"after": 2, "before": -2, "tomorrow": 1, "yesterday": -1, "last": -1}
_UNITS = {"day": 1, "week": 7, "fortnight": 14, "month": 1, "year": 12}  # in days, or months
_QUOTED = re.compile(
    r"\"[^\"]{1,300}\"|“[^”]{1,300}”|(?<!\w)['‘][^'’]{1,200}['’](?!\w)|`[^`]{1,300}`"
    r"|(?<![\w*])[*_][^*_]{1,100}[*_](?![\w*])|\[\[[^\]]{1,200}\]\]|\[[^\]]{1,200}\]\([^)]{0,300}\)"
    r"|https?://\S+|<!--.{0,500}?-->|~~[^~]{1,300}~~"
)
_DATE = Phrase(
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?|\b\d\d?[/.]\d\d?[/.]\d{{2,4}}"
    rf"|\b{_MONTH}\.? \d{{1,4}}(?:\b|st|nd|rd|th)"
    rf"|\b\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH}\b|\((?:19|20)\d\d(?:-\d\d)?\)"
)
_HABIT = Phrase(
    r"\b(?:every|each|always|usually|often|never|whenever|typically|normally|generally|tends? to"
    rf"|{A_WEEKDAY}s|when (?:i|you) say|means|the (?:night|evening|day) before(?! yesterday))\b"
)
# A step of a method counts from whenever it is followed.
_A_STEP = Phrase(
    r"(?:^|[,.] | and | then )\W*(?:\d+\W+)?(?:rest|soak|chill|pro(?:of|ve)|marinate|refrigerate"
    r"|freeze|thaw|defrost|steep|ferment|brine|bake|knead|strain|drain|simmer|reheat|set aside"
    r"|(?:leave|let|allow) (?:[\w-]+ ){0,4}?(?:rise|rest|sit|stand|set|dry|cool|cure|soak|pro(?:of"
    r"|ve)|in the fridge))\b(?! (?:of|day|sale)\b)"
)
_DETERMINER = Phrase(r"\b(?:the|an?|my|his|her|their|our|its|your|very|\w+['’]s) $")
_OF_SOMETHING = Phrase(r" (?:of|in (?:the|a) (?:month|row|year))\b")
_IS_AHEAD = Phrase(
    r"\b(?:will|due|going to|(?:is|are|am|['’]m|['’]re|['’]s) \w+ing|coming|arriv(?:es?|ing)"
    r"|deadline|scheduled|booked|planned|off to|promised|expect\w+)\b|\w['’]ll\b"
)
_PART_OF_A_DAY = re.compile(r"(?:['’]s\b)?(?: (?:morning|afternoon|evening|night)\b)?")
_LEADS_TO_A_DAY = Phrase(r"\b(?:on|by|until|till|from|since|for|before|after|of|to) $")


@dataclass(frozen=True)
class Relative:
    start: int
    end: int
    parts: DayParts | None  # None where even the day of writing would not tell: "a few weeks ago"
    unit: str = "day"  # how exact it is


def has_a_date(text: str) -> bool:
    return _DATE.search(text) is not None


def relative_dates_in(sentence: str) -> list[Relative]:
    """In the order in which they stand. Not in a quotation or a title, and not of a habit."""
    if not _HINT.search(sentence.lower()):
        return []
    text = _QUOTED.sub(lambda quoted: "·" * len(quoted[0]), sentence).replace("\n", " ")
    found: list[Relative] = []
    for form in _FORMS:
        for words in form.pattern.finditer(text):
            is_free = all(words.end() <= one.start or one.end <= words.start() for one in found)
            if is_free and _counts_from_now(words, text):
                found.append(_read(words))
    return sorted(found, key=lambda one: one.start)


def made_absolute(sentence: str, relative: Relative, written: dt.date) -> str | None:
    """The sentence with the day, week, month or year in place of the words for it."""
    if relative.parts is None:
        return None
    first = stretch_of(relative.parts, written).first
    name = {
        "day": f"{first}",
        "week": f"the week of {first}",
        "weekend": f"the weekend of {first}",
        "quarter": f"Q{(first.month + 2) // 3} {first.year}",
        "month": f"{first:%Y-%m}",
        "year": f"{first.year}",
    }[relative.unit]
    before, after = sentence[: relative.start], sentence[relative.end :]
    words = sentence[relative.start : relative.end]
    part = _PART_OF_A_DAY.findall(after)[0]
    if part or re.search(r"(?i)night|morning|noon|evening", words):
        # No date reads well in their place, so it goes beside them.
        return f"{before}{words}{part} ({first}){after[len(part) :]}"
    if not _LEADS_TO_A_DAY.search(before[-20:]):
        name = f"{'on' if relative.unit in ('day', 'weekend') else 'in'} {name}"
    return f"{before}{name[0].upper() + name[1:] if words[0].isupper() else name}{after}"


def _counts_from_now(words: re.Match[str], text: str) -> bool:
    said, before, after = words[0], text[: words.start()], text[words.end() :]
    clause = re.split(_CLAUSE_END, before)[-1] + said + re.split(_CLAUSE_END, after)[0]
    is_bare = "bare" in words.groupdict()
    # As in "saw Tomorrow Never Dies".
    is_a_title = said.istitle() and not is_bare and re.search(r"[a-z] $", before)
    # As in "built in two weeks".
    is_a_length = "ahead" in words.groupdict() and any(map(is_past, words_of(before)))
    # As in "closed on Sunday".
    is_of_any_week = is_bare and not _IS_AHEAD.search(clause)
    is_general = is_of_any_week or _HABIT.search(clause) or _A_STEP.search(before[-200:])
    # As in "left the next week".
    counts_from_then = said.lower().startswith(("next", "last")) and _DETERMINER.search(
        before[-30:]
    )
    is_no_day = is_general or is_a_title or is_a_length
    return not (is_no_day or counts_from_then or _OF_SOMETHING.match(after))


def _read(words: re.Match[str]) -> Relative:
    named = {name: value.lower() for name, value in words.groupdict().items() if value}
    count, period = named.get("count", ""), named.get("period")
    parts: dict[str, object] = {}
    unit = "day"
    if day := named.get("day"):
        parts = {"days": next((days for word, days in _DAYS.items() if word in day.split()), 0)}
    elif weekday := named.get("weekday"):
        parts = {"weekday": weekday[:3], "which": named.get("which"), "period": period}
    elif period:
        parts, unit = {"period": period, "which": named["which"]}, period
    elif count and not re.search("few|couple", count):
        number = count_of(count) * _UNITS[named["unit"]] * (-1 if "ago" in named else 1)
        unit = named["unit"] if named["unit"] in ("month", "year") else "day"
        parts = {"days" if unit == "day" else "months": number}
    return Relative(*words.span(), DayParts.model_validate(parts) if parts else None, unit)
