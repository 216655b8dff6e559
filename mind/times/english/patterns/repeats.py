"""Things that come round: "daily", "every other friday", "first monday of the month"."""

import re

from mind.times.english.rules import (
    MONTH,
    WEEKDAY,
    WORKING_DAY,
    Hit,
    Reading,
    Rules,
    Standing,
    sure_if,
    weekday_of,
)
from mind.times.english.words import WEEKDAYS, word_set
from mind.times.parts import TimeParts

rules = Rules()

_EVERY = r"(?:(?:once )?every|alternate)(?: (?P<count>other|single|\d{1,3}(?:th)?))?"
_AND = r"(?: (?:,|and|, and|/|\+))?"
_DAYS = rf"(?P<days>{WEEKDAY}s?(?:{_AND} {WEEKDAY}s?){{0,6}})"
_EVERY_MONTH = r"(?:of |in )?(?:every|the) month"

_ADVERBS = {
    "hourly": "hour",
    "daily": "day",
    "everyday": "day",
    "nightly": "day",
    "weekly": "week",
    "biweekly": "2 weeks",
    "fortnightly": "2 weeks",
    "monthly": "month",
    "quarterly": "3 months",
    "yearly": "year",
    "annually": "year",
}
_DAY_PARTS = ("morning", "afternoon", "evening", "night")
_DAY_PART = "|".join(_DAY_PARTS)
_REPEATS = word_set("every daily everyday nightly weekdays workdays weeknights")
_ARTICLES = word_set("the a my our your his her their this that")


def _interval(hit: Hit) -> int:
    is_alternate = hit["count"] == "other" or hit.clause.word(hit.start) == "alternate"
    return 2 if is_alternate else hit.number("count") or 1


def _names(words: str) -> str:
    return " ".join(filter(None, map(weekday_of, words.split())))


@rules.reads(
    rf"{_EVERY} (?P<unit>minute|hour|h|day|week|fortnight|month|quarter|year|{_DAY_PART})",
    r"every (?P<count>\d\d?) (?:-|or|to) \d\d? (?P<unit>hour|day|week|month|year)",
    r"once (?:a|per) (?P<unit>hour|day|week|fortnight|month|quarter|year)",
    r"every (?P<count>couple|few)(?: of)? (?P<unit>hour|day|week|month|year)",
)
def every_so_long(hit: Hit) -> Reading:
    count = {"couple": 2, "few": 3}.get(hit["count"]) or _interval(hit)
    unit = hit["unit"]
    if unit in _DAY_PARTS:
        return Reading(TimeParts(repeat=f"every {count} days", day_part=unit))
    if unit == "minute" and count % 60 == 0:
        count, unit = count // 60, "hour"
    times, unit = {"fortnight": (2, "week"), "quarter": (3, "month"), "h": (1, "hour")}.get(
        unit, (1, unit)
    )
    return Reading(TimeParts(repeat=f"every {count * times} {unit}s"))


@rules.reads(
    r"(?P<count>twice|thrice|[2-9] times|[2-9] x|_ x) "
    r"(?:(?:a|per|every) (?P<unit>hour|day|night|week|month|year)|(?P<adverb>daily|weekly|monthly))"
)
def several_times(hit: Hit) -> Reading | None:
    short = re.match(r"([2-9])x\b", hit.typed, re.IGNORECASE)  # "3x" is spelled as a code
    times = {"twice": 2, "thrice": 3}.get(hit["count"]) or hit.number("count")
    times = int(short[1]) if short else times
    unit = _ADVERBS.get(hit["adverb"]) or hit["unit"].replace("night", "day")
    return Reading(TimeParts(repeat=f"every {unit}", times=times)) if times else None


@rules.reads(f"(?P<adverb>{'|'.join(_ADVERBS)})")
def adverb(hit: Hit) -> Reading | None:
    if hit.before in _ARTICLES:  # "the weekly report"
        return None
    day_part = "night" if hit["adverb"] == "nightly" else None
    parts = TimeParts(repeat=f"every {_ADVERBS[hit['adverb']]}", day_part=day_part)
    has_an_hour = hit.start == 0 and hit.clause.mentions({"at"})  # "daily standup at 10"
    is_sure = hit.is_unclaimed or has_an_hour or hit.after in ("reminder", "alarm")
    return Reading(parts, sure_if(is_sure))


@rules.reads(
    rf"{_EVERY} {_DAYS}",
    rf"(?=\w+days ){_DAYS}",
)
def on_weekdays(hit: Hit) -> Reading | None:
    # Even with no apostrophe, "mondays report" only says which report.
    describes = not (hit.is_unclaimed or hit.after[0].isdigit() or hit.before == "on")
    if describes and hit.clause.word(hit.start).endswith("days"):
        return None
    return Reading(TimeParts(repeat=f"every {_interval(hit)} weeks on {_names(hit['days'])}"))


@rules.reads(
    rf"(?:every|every day|daily)(?: from)? "
    rf"(?P<first>{WEEKDAY}) (?:-|to|through) (?P<last>{WEEKDAY})"
)
def on_a_run_of_weekdays(hit: Hit) -> Reading:
    keys = [day[:3] for day in WEEKDAYS] * 2
    first = keys.index(hit["first"][:3])
    run = keys[first : keys.index(hit["last"][:3], first) + 1]
    return Reading(TimeParts(repeat=f"every week on {' '.join(run)}"))


@rules.reads(
    r"(?:except|but not|but|apart from|excluding|other than|not)(?: on| for| at)?(?: the)? "
    rf"(?:{_DAYS}|(?P<weekends>weekends?))"
)
def on_all_days_but(hit: Hit) -> Reading | None:
    is_a_correction = hit.clause.word(hit.start) == "not" and not hit.typed.endswith("s")
    if is_a_correction or not hit.clause.mentions(_REPEATS):
        return None
    spared = ("sat", "sun") if hit["weekends"] else _names(hit["days"]).split()
    return Reading(TimeParts(spared=spared), sure_if(hit.is_unclaimed, Standing.AFTER))


@rules.reads(
    r"(?:for )?(?P<count>\d\d?) (?:times|sessions|lessons|classes|doses|payments)(?! a | per )"
)
def so_many_times(hit: Hit) -> Reading | None:
    if not hit.follows(r"(?:every|daily|weekly|monthly|\w+days)(?: \S+){0,5}"):
        return None
    return Reading(TimeParts(count=hit.number("count")), Standing.AFTER)


@rules.reads(rf"(?:for )?(?:the )?next (?P<count>\d\d?) (?P<weekday>{WEEKDAY})s")
def the_next_weekdays(hit: Hit) -> Reading:
    return Reading(TimeParts(repeat=f"every {hit['weekday']}", count=hit.number("count")))


@rules.reads(r"every (?:half(?: a)? hour|(?:hour|day|week|month) and a half)")
def beyond_any_rule(hit: Hit) -> Reading:
    return Reading(TimeParts(unclear=True))


@rules.reads(
    rf"{_EVERY} (?P<kind>weekday|workday|(?:work|working|business|week) day|weekend)",
    rf"(?P<kind>weekdays|workdays|weekends|weeknights|weekday(?= (?:{_DAY_PART})s))",
)
def on_working_days_or_weekends(hit: Hit) -> Reading:
    # A chore for every weekend is done once; an alarm on weekends rings on both days.
    days = {"weekend": "sat", "weekends": "sat sun"}.get(hit["kind"], "weekdays")
    day_part = "night" if hit["kind"] == "weeknights" else None
    return Reading(TimeParts(repeat=f"every {_interval(hit)} weeks on {days}", day_part=day_part))


@rules.reads(rf"(?:(?P<weekday>{WEEKDAY}) )?(?P<part>{_DAY_PART})s")
def in_parts_of_days(hit: Hit) -> Reading | None:
    if hit["weekday"]:
        return Reading(TimeParts(repeat=f"every {hit['weekday']}", day_part=hit["part"]))
    if hit.before == "weekday":
        return Reading(TimeParts(day_part=hit["part"]))
    return None


@rules.reads(
    rf"(?:every )?(?P<nth>[1-5]th|last) (?P<weekday>{WEEKDAY}) {_EVERY_MONTH}",
    rf"every (?P<nth>1th|last) (?P<weekday>{WEEKDAY})",
    r"(?P<nth>[0-3]?\dth|last|end)(?: day)? (?:of )?every month",
    r"every (?P<nth>[0-3]?\dth|last|end)(?: day)? of (?:the )?month",
    r"every month (?:on )?the (?P<nth>[0-3]?\d)(?= at | [.,] | $)",
    r"every (?P<nth>[0-3]?\dth)(?= at | [.,] | $)",
    r"the (?P<nth>[0-3]?\d)(?:th monthly(?= at | [.,] | $)| of every month)",
    rf"(?:every )?(?P<nth>[1-5]th) and (?P<also>[1-5]th|last) (?P<weekday>{WEEKDAY})s?"
    rf"(?: {_EVERY_MONTH})?",
    rf"(?P<nth>1th|last) (?P<working>{WORKING_DAY}) (?:of )?every month",
    rf"every (?P<nth>1th|last) (?P<working>{WORKING_DAY}) of the month",
    rf"(?:every month|monthly) on the (?P<nth>[1-5]th|last) (?:(?P<weekday>{WEEKDAY})|day)",
)
def within_each_month(hit: Hit) -> Reading:
    nth = hit.number("nth") or "last"
    if hit["also"] and hit.precedes(rf"(?:of|in) (?:{MONTH}|this|next)"):
        return Reading(TimeParts(unclear=True))  # two days of one month are no repeat
    day = "weekday" if hit["working"] else hit["weekday"]
    return Reading(TimeParts(repeat=f"every month on the {nth} {hit['also']} {day}"))


@rules.reads(
    rf"every(?= (?:[0-3]?\d(?:th)? (?:of )?)?{MONTH} | christmas | halloween )",
    r"every(?= \d\d? / \d\d? (?!day|hour|week|month))",
)
def every_year_on(hit: Hit) -> Reading:
    return Reading(TimeParts(repeat="every year"))
