"""Days that go by a number: "14 march", "the 14th", "14/3", "2027-03-14"."""

import re

from mind.times.days import DayParts
from mind.times.english.rules import (
    MONTH,
    WEEKDAY,
    Hit,
    Reading,
    Rules,
    Standing,
    month_of,
    sure_if,
)
from mind.times.english.words import (
    CARRIES_ON,
    POINTS_AT_A_DAY,
    SHORT_WEEKDAYS,
    WEEKDAYS,
    word_set,
)
from mind.times.parts import TimeParts

rules = Rules()

_DAY = r"(?P<day>[0-3]?\d(?:th)?)"
_MONTH = rf"(?P<month>{MONTH})"
_NOT_AN_HOUR = r"(?! (?:am|pm|oclock|hour) )"
_YEAR = (
    rf"(?:(?: ,| of| in)? (?P<year>(?:19|20)\d\d|' \d\d|2 thousand(?: and)? \d\d?){_NOT_AN_HOUR})?"
)
_LAST_DAY = rf"(?P<link>-|to|until|through|and) (?:the )?(?P<last>[0-3]?\d(?:th)?){_NOT_AN_HOUR}"

_RANKED = word_set(
    "floor draft time attempt try edition birthday anniversary century place round grade street "
    "st avenue ave row hole page item option version session lesson day week month year"
)
_MEASURED = word_set(
    "cup cups tsp tbsp teaspoon tablespoon inch inches lb pound oz mile miles kg hour day of stars "
    "full done pint tank price off"
)


def _year(hit: Hit) -> int | None:
    digits = re.search(r"\d+$", hit["year"])
    if digits is None:
        return None
    year = int(digits[0])
    return year if year >= 100 else year + (2000 if year < 70 else 1900)


@rules.reads(
    rf"{_DAY}(?: {_LAST_DAY})?(?: day)?(?: of| [-/.])? {_MONTH}{_YEAR}",
    rf"{_MONTH}(?: the| [-/.])? {_DAY}{_NOT_AN_HOUR}(?: {_LAST_DAY})?{_YEAR}",
    rf"{_MONTH}(?: the)? {_DAY}(?= and )",
    rf"{_DAY} [-/.] {_MONTH} [-/.] (?P<year>(?:20)?\d\d)",
    rf"(?P<year>20\d\d)(?: [-/.,])? {_DAY}(?: of| [-/.])? {_MONTH}",
    rf"{_MONTH} [-/.] {_DAY} [-/.] (?P<year>20\d\d)",
    rf"(?P<year>20\d\d)(?: [-/.,])? {_MONTH}(?: [-/.])? {_DAY}",
)
def day_and_month(hit: Hit) -> Reading | None:
    last_word = hit.clause.word(hit.end - 1)
    if last_word == "may" and hit.after in word_set("be have not need want work take come"):
        return None
    could_be_a_person = (
        hit["month"] in ("april", "may", "june") and hit.before not in POINTS_AT_A_DAY
    )
    counts_something = could_be_a_person and last_word.isdigit() and _is_plural(hit.after)
    if counts_something or hit.is_labelled:  # "give May 2 tickets"
        return None
    day, last, month = hit.number("day"), hit.number("last"), month_of(hit["month"])
    if last is not None and last <= (day or 0):
        return None
    if hit["link"] == "and" and not hit.follows("between(?: the)?"):
        return None  # two days, not a stretch
    until = DayParts(day=last, month=month, year=_year(hit)) if last else None
    return Reading(TimeParts(day=day, month=month, year=_year(hit), until=until))


@rules.reads(rf"{_DAY}{_NOT_AN_HOUR}")
def day_in_a_list(hit: Hit) -> Reading | None:
    """The days that leave their month to another: "3, 10 and 17 may", "may 3 and 10"."""
    number = r"(?:the )?[0-3]?\d(?:th)?"
    more = rf"(?:, {number} )*(?:, )?and {number}"
    opening = rf"{MONTH} {number}(?: , {number})*"
    is_listed = (
        (hit.precedes(rf"{more}(?: of)? {MONTH}") and hit.before not in ("at", "/", "-"))
        or (hit["day"].endswith("th") and hit.precedes(rf"{more} of (?:every|next|this|the) month"))
        or hit.follows(rf"{opening}(?: ,)? and")
        or (hit.follows(f"{opening} ,") and hit.precedes(more))
    )
    if not is_listed or not hit.is_unclaimed or hit.is_labelled:
        return None
    return Reading(TimeParts(day=hit.number("day")))


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith("'s") and word not in CARRIES_ON


@rules.reads(r"(?P<day>[0-3]?\d)(?:th)?(?: day)? of (?:the |(?P<which>this|next|last) )+month")
def day_of_a_month(hit: Hit) -> Reading:
    return Reading(TimeParts(day=hit.number("day"), period="month", which=hit["which"] or None))


@rules.reads(r"(?P<the>the )?(?P<day>[0-3]?\d)th")
def day_alone(hit: Hit) -> Reading | None:
    day = hit.number("day") or 0
    if not 1 <= day <= 31 or _ranks_something(hit, day):
        return None
    in_digits = any(letter.isdigit() for letter in hit.typed)
    if not (hit["the"] or in_digits or hit.before in (*WEEKDAYS, "on")):
        return None  # "call Sam first tomorrow"
    is_pointed_at = hit.before in POINTS_AT_A_DAY or hit.is_whole_clause
    return Reading(
        TimeParts(day=day), sure_if(is_pointed_at or (hit["the"] and (in_digits or day > 5)))
    )


def _ranks_something(hit: Hit, number: int) -> bool:
    """As in "the 3rd floor", "the second one" and "Sam's 40th"."""
    is_owned = hit.before.endswith("'s") or hit.before in ("my", "his", "her", "their", "our")
    if number <= 5 and hit.precedes(rf"(?:and \w+ {WEEKDAY}s?|{WEEKDAY} (?:of|in|every))"):
        return not hit.precedes(rf"{WEEKDAY} in the (?!month)\w+")  # "the 3rd Monday in May"
    is_the_one = hit.after == "1" and not hit.precedes("1 [ap]m")
    if hit.after in _RANKED or is_the_one or (is_owned and not hit["the"]):
        return True
    if hit.is_unclaimed or hit.after[0].isdigit():
        return False
    # Few things are counted past the fifth, so "on the 14th water plants" is still a date.
    return not (hit.before in POINTS_AT_A_DAY and number > 5)


@rules.reads(rf"(?P<the>the )?(?P<day>[0-3]?\d){_NOT_AN_HOUR}")
def day_without_ending(hit: Hit) -> Reading | None:
    """As in "on the 15" and "Monday 21", where the number cannot be an hour."""
    day = hit.number("day") or 0
    if not (1 <= day <= 31 and hit.is_unclaimed) or hit.after == "-":
        return None
    follows_weekday = hit.before in (*WEEKDAYS, *SHORT_WEEKDAYS) and (day > 12 or hit["the"])
    if follows_weekday or (hit.before == "on" and (day > 12 or hit["the"]) and day > 1):
        return Reading(TimeParts(day=day))
    return None


@rules.reads(
    r"(?P<year>(?:19|20)\d\d)(?: [-/] |\.)(?P<month>[01]?\d)(?: [-/] |\.)(?P<day>[0-3]?\d)(?: t)?",
    r"(?:(?<=on )|(?<=by ))(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
)
def year_first(hit: Hit) -> Reading | None:
    stands_apart = hit.clause.text[: hit.clause.words[hit.start].start].endswith(" ")
    if hit.is_labelled or (hit.before in ("-", "/") and hit.two_before and not stands_apart):
        return None
    return Reading(TimeParts(year=_year(hit), month=hit.number("month"), day=hit.number("day")))


@rules.reads(
    r"(?P<a>\d\d?)(?P<mark> [-/] |\.)(?P<b>\d\d?)(?:(?P=mark)(?P<year>(?:19|20)?\d\d))?"
    + _NOT_AN_HOUR
)
def in_figures(hit: Hit) -> Reading | None:
    first, second = int(hit["a"]), int(hit["b"])
    day, month = (first, second) if hit.clause.day_first else (second, first)
    if month > 12:
        day, month = month, day
    if not (1 <= day <= 31 and 1 <= month <= 12) or hit.is_labelled or _is_part_of_a_code(hit):
        return None
    standing = _standing_in_figures(hit, first, second)
    return standing and Reading(TimeParts(day=day, month=month, year=_year(hit)), standing)


def _is_part_of_a_code(hit: Hit) -> bool:
    if hit.before == "/" or hit.after == "/":
        return True
    return hit["mark"] == " - " and "-" in (hit.before, hit.after) and len(hit["year"]) < 4


def _standing_in_figures(hit: Hit, first: int, second: int) -> Standing | None:
    is_pointed_at = hit.before in ("on", "by", "due", "until", "before")
    if len(hit["year"]) == 4 or (hit["year"] and (hit["mark"] == " / " or is_pointed_at)):
        return Standing.SURE
    if hit.after in _MEASURED:
        return None
    if hit["mark"] != " / ":  # "3-5" and "3.10" are hours or amounts unless "on" says otherwise
        return Standing.SURE if hit.before == "on" and hit.is_unclaimed else None
    if (first, second) == (24, 7) and not is_pointed_at:
        return None
    is_fraction = first <= second and second in (2, 3, 4, 5, 8, 10) and hit["a"][0] != "0"
    if is_fraction and not (is_pointed_at or hit.is_unclaimed or hit.after[0].isdigit()):
        return None
    is_alone = hit.is_whole_clause or hit.before in POINTS_AT_A_DAY
    return sure_if(not is_fraction or is_alone)
