"""Days and stretches that go by a name: "tomorrow", "next tue", "end of month", "easter"."""

import datetime as dt
import re

from mind.times import holidays
from mind.times.days import WEEKDAY_KEYS, DayParts, stretch_of
from mind.times.english.rules import (
    MONTH,
    WEEKDAY,
    WORKING_DAY,
    Hit,
    Reading,
    Rules,
    month_of,
    sure_if,
    weekday_of,
)
from mind.times.english.words import POINTS_AT_A_DAY, SHORT_WEEKDAYS, word_set
from mind.times.parts import TimeParts
from mind.times.repeat import LAST, WORKING_DAYS

rules = Rules()

_WHICH = (
    r"(?P<which>this coming|this past|this|next|last|coming|upcoming|following|previous|current)"
)
_EDGE = r"(?P<edge>start|beginning|early|middle|mid|end|late|later|(?:1th|last) day)(?: of| in)?"
_PERIOD = r"(?P<period>weekend|week|month|quarter|year)"
_NTH = r"(?P<nth>[1-5]th|last|final)"
_A_MONTH = rf"(?:(?P<month>{MONTH})(?: (?P<year>20\d\d))?|(?:the|{_WHICH}) month)"
# "Tomorrow's tasks" asks about the day; "Monday's report" only says which report.
_AGENDA = (
    r"(?:reminders?|tasks?|schedule|agenda|calendar|list|plans?|appointments|events|meetings"
    r"|alarms?|todos?|to dos?)"
)
# As the words come out of `words_of`: "year's" is "year", and other possessives stay.
_HOLIDAY = "|".join(
    re.sub(r"s\b", "'?s?", name.replace("years", "year")) if "christmas" not in name else name
    for name in sorted(holidays.NAMES, key=len, reverse=True)
)

_WHICH_MEANS = {
    "next": "next",
    "following": "next",
    "this": "this",
    "current": "this",
} | dict.fromkeys(("last", "previous", "this past"), "last")
_EDGE_MEANS = (
    dict.fromkeys(("start", "beginning", "early", "1th day"), "start")
    | dict.fromkeys(("middle", "mid"), "middle")
    | dict.fromkeys(("end", "late", "later", "last day"), "end")
)
_DAYS_AWAY = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_BEFORE_SAT_OR_SUN_AS_WORDS = word_set("the a my some of i we he she they you just get got")
_NOT_A_HOLIDAY_ALONE = word_set(
    "may earth mothers fathers canada independence labor memorial presidents veterans boxing "
    "pancake groundhog columbus remembrance anzac mlk"
)


@rules.reads(
    r"(?:(?:later|earlier)(?: on)? )?(?P<name>today|tonight|tomorrow|yesterday)",
    rf"(?P<name>today|tonight|tomorrow|yesterday)'?s(?= {_AGENDA} )",
)
def near_day(hit: Hit) -> Reading:
    day_part = "night" if hit["name"] == "tonight" else None
    return Reading(TimeParts(days=_DAYS_AWAY[hit["name"]], day_part=day_part))


@rules.reads(r"(?:the )?(?:next|following) day|overmorrow")
def next_day(hit: Hit) -> Reading | None:
    days = 2 if hit.typed.lower() == "overmorrow" else 1
    return Reading(TimeParts(days=days)) if hit.is_unclaimed else None


@rules.reads(
    rf"(?:{_WHICH} )?(?P<weekday>{WEEKDAY})(?:'s(?= {_AGENDA} ))?",
    rf"(?P<weekday>{WEEKDAY}) (?P<which>next|coming)(?= [.,!?]| $| at )",
)
def weekday(hit: Hit) -> Reading | None:
    parts = TimeParts(weekday=weekday_of(hit["weekday"]), which=_WHICH_MEANS.get(hit["which"]))
    if hit.before == "a" and hit.two_before == "on":  # any Friday at all
        return None
    if hit["weekday"] not in SHORT_WEEKDAYS or hit["which"]:
        return Reading(parts)
    is_the_exam = hit.typed == "SAT" and not hit.clause.text.isupper()
    if is_the_exam or hit.before in _BEFORE_SAT_OR_SUN_AS_WORDS:
        return None
    closes = hit.after in ("", ".", ",", "!", "?", ":", "-")
    is_pointed_at = hit.before in POINTS_AT_A_DAY and hit.is_unclaimed
    return Reading(parts, sure_if(closes or is_pointed_at or (hit["weekday"] == "wed")))


@rules.reads(rf"(?P<count>[1-9]) (?P<weekday>{WEEKDAY})s from (?:now|today)")
def weekdays_from_now(hit: Hit) -> Reading:
    weekday, weeks = weekday_of(hit["weekday"]), int(hit["count"])
    # The first of them is still to come, unless today is that weekday.
    weeks -= weekday != WEEKDAY_KEYS[hit.clause.today.weekday()]
    return Reading(TimeParts(weekday=weekday, weeks=weeks))


@rules.reads(rf"(?P<weekday>{WEEKDAY}) (?:(?P<far>after next|fortnight)|week)")
def weekday_a_week_on(hit: Hit) -> Reading | None:
    """The British "Friday week" is a week on Friday."""
    which = "next" if hit["far"] == "after next" else None
    weeks = 2 if hit["far"] == "fortnight" else 1
    parts = TimeParts(weekday=weekday_of(hit["weekday"]), which=which, weeks=weeks)
    return Reading(parts) if hit.is_unclaimed and hit.after != "after" else None


@rules.reads(
    rf"(?:{_EDGE} )?(?:the )?(?:{_WHICH} )?{_PERIOD}",
    rf"(?:(?:the|this) )?{_PERIOD} (?P<edge>end)",
    rf"(?:the )?{_PERIOD} (?P<after_next>after next)",
)
def period(hit: Hit) -> Reading | None:
    unit, edge = hit["period"], _EDGE_MEANS.get(hit["edge"])
    which = _WHICH_MEANS.get(hit["which"])
    if hit["which"].endswith("coming") and unit != "weekend":
        which = "next"
    if hit["after_next"]:
        return Reading(_after_next(unit))
    if hit.after == "of" or not (hit["which"] or edge or unit == "weekend"):
        return None
    if not (hit["which"] or edge):  # "over the weekend", but not "a long weekend"
        is_pointed_at = hit.before in POINTS_AT_A_DAY | {"at", "over", "during"}
        if not (hit.is_unclaimed and (is_pointed_at or hit.is_whole_clause)):
            return None
    return Reading(TimeParts(period=unit, which=which, edge=edge))


@rules.reads(r"(?:the )?rest of (?:the|this) (?P<period>week|month|year)")
def rest_of_a_period(hit: Hit) -> Reading:
    return Reading(TimeParts(period=hit["period"], which="this"))


def _after_next(unit: str) -> TimeParts:
    if unit.startswith("week"):
        return TimeParts(period=unit, which="next", weeks=1)
    months = {"month": 1, "quarter": 3, "year": 12}[unit]
    return TimeParts(period=unit, which="next", months=months)


@rules.reads(r"eo(?P<unit>[wmqy])|midweek")
def period_in_short(hit: Hit) -> Reading:
    unit = {"m": "month", "q": "quarter", "y": "year"}.get(hit["unit"], "week")
    return Reading(TimeParts(period=unit, edge="end" if hit["unit"] else "middle"))


@rules.reads(
    rf"(?:{_EDGE} |(?P<in>in|during) |{_WHICH} )?(?P<month>{MONTH})(?: (?P<year>20\d\d))?",
    rf"(?P<month>{MONTH}) (?P<edge>end)(?= [.,] | $)",
)
def month(hit: Hit) -> Reading | None:
    parts = TimeParts(
        month=month_of(hit["month"]),
        year=hit.number("year"),
        edge=_EDGE_MEANS.get(hit["edge"]),
        which=_WHICH_MEANS.get(hit["which"]),
    )
    if hit["edge"] or hit["year"] or hit["in"]:
        return Reading(parts)
    if hit["which"]:  # "this may take a while"
        return Reading(parts) if hit.is_unclaimed and hit.typed.lower() != "this may" else None
    if hit.precedes(rf"(?:to|until|through|-) {MONTH}") or hit.follows(
        rf"{MONTH} (?:to|until|through|-)"
    ):
        return Reading(parts)
    could_be_a_person = hit.typed.lower() in ("jan", "april", "may", "june", "august")
    could_be_a_person &= (hit.start, hit.after) != (1, "") or hit.before == "for"  # just "by june"
    pointers = {"until", "before"} if could_be_a_person else POINTS_AT_A_DAY - {"on", "to"}
    return Reading(parts) if hit.before in pointers and hit.is_unclaimed else None


@rules.reads(
    rf"{_NTH} (?:(?P<weekday>{WEEKDAY})|(?P<period>weekend|week))(?: (?:of|in) {_A_MONTH})?"
)
def nth_in_month(hit: Hit) -> Reading | None:
    nth = hit.number("nth") or LAST
    names_month = hit["month"] or hit.clause.word(hit.end - 1) == "month"
    if not names_month and (hit["period"] or nth == LAST or not hit.is_unclaimed):
        return None
    return Reading(
        TimeParts(
            nth=nth,
            weekday=weekday_of(hit["weekday"]),
            month=month_of(hit["month"]),
            year=hit.number("year"),
            which=_WHICH_MEANS.get(hit["which"]),
            period="month" if hit["which"] else hit["period"] or None,
        )
    )


@rules.reads(rf"(?P<nth>1th|last|final) {WORKING_DAY} (?:of|in) {_A_MONTH}")
def working_day_of_a_month(hit: Hit) -> Reading:
    edge, step = ("start", 1) if hit["nth"] == "1th" else ("end", -1)
    month, which = month_of(hit["month"]), _WHICH_MEANS.get(hit["which"])
    parts = DayParts(edge=edge, month=month, year=hit.number("year"), which=which)
    day = stretch_of(parts, hit.clause.today).first
    while day.weekday() not in WORKING_DAYS:
        day += dt.timedelta(days=step)
    return Reading(TimeParts(year=day.year, month=day.month, day=day.day))


@rules.reads(rf"(?:{_WHICH} )?(?P<name>{_HOLIDAY}|nye)(?P<day> day)?(?: (?P<year>20\d\d))?")
def holiday(hit: Hit) -> Reading | None:
    name = hit["name"].replace("'", "").replace("nye", "new year eve").replace("year", "years")
    name = name if name in holidays.NAMES else f"{name}s"
    if (name in _NOT_A_HOLIDAY_ALONE and not hit["day"]) or hit.before in ("happy", "merry"):
        return None
    if not (hit.is_unclaimed or hit.after[0].isdigit()):
        # "Christmas presents" has no date, and "Black Friday deals" is not on the coming Friday.
        return Reading(TimeParts())
    names_one_day = hit["day"] or hit["which"] or hit["year"] or name.endswith(("eve", "day"))
    is_pointed_at = hit.before in (POINTS_AT_A_DAY | {"at", "over"}) - {"for", "to"}
    parts = TimeParts(holiday=name, year=hit.number("year"), which=_WHICH_MEANS.get(hit["which"]))
    return Reading(parts, sure_if(names_one_day or is_pointed_at or hit.is_whole_clause))
