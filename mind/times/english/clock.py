"""Times of day: "5pm", "at 3", "half 4", "0730", "3-5pm", "this evening", "3pm EST"."""

import re

from mind.times.english.rules import Hit, Reading, Rules, Standing, sure_if
from mind.times.english.vocabulary import MONTHS, word_set
from mind.times.parts import TimeParts
from mind.times.zones import zone_of

rules = Rules()

_HOUR = r"(?P<hour>[012]?\d)"
_MERIDIEM = r"(?P<meridiem>am|pm|a\.|p\.)"
_MINUTE = r"(?:(?P<mark>[:.]| h | oh | o | )(?P<minute>[0-5]\d|(?<= oh )\d|(?<= o )\d)(?::\d\d)?)?"
_ENDING = rf"(?P<ish>ish)?(?P<oclock> oclock)?(?: {_MERIDIEM})?(?: ish| sharp)?"
_PART = r"(?P<part>morning|afternoon|evening|night)"

_POINTS_AT_AN_HOUR = word_set("at by around before after until from")
_MOVES = word_set(
    "move moved push pushed change changed reschedule shift postpone snooze bump make"
)
_SETS = word_set("alarm reminder timer set schedule scheduled")
_HAPPENS_AT_AN_HOUR = word_set(
    "train bus flight ferry taxi alarm wake meeting call appointment appt dentist doctor gp vet "
    "pick pickup leave leaves class lesson gym interview haircut remind standup"
)
_NOT_ABOUT_TIME = word_set(
    "look looking looked priced valued capped rated sell sold selling up down increase increased "
    "reduce reduced multiply divide divided won lost aged"
) - {"up", "down"}
_COUNTED = word_set(
    "percent % point people each per k kg km lb mph quid x of minute hour day week month year "
    "seconds hundred thousand million / _"
)
_STREETS = word_set("street st road rd avenue ave lane drive way close place square")
_BOOKS = word_set("john luke mark matthew genesis exodus psalm psalms romans proverbs")
_ZONES = {
    "America/New_York": "est edt et eastern",
    "America/Chicago": "cst cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific",
    "Europe/London": "bst",
    "Europe/Paris": "cet cest",
    "Europe/Athens": "eet eest",
    "Asia/Kolkata": "ist",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
    "UTC": "utc gmt z",
}
_ZONE_CALLED = {name: zone for zone, names in _ZONES.items() for name in names.split()}


def _clock(hit: Hit, hour: int, minute: int) -> TimeParts:
    meridiem = f"{hit['meridiem'][0]}m" if hit["meridiem"] else None
    if hit["hour"].startswith("0") and not meridiem:
        meridiem = "am"
    return TimeParts(hour=hour, minute=minute, meridiem=meridiem)


@rules.reads(rf"{_HOUR}{_MINUTE}{_ENDING}(?P<h> h)?")
def time_of_day(hit: Hit) -> Reading | None:
    hour, minute = int(hit["hour"]), hit.number("minute") or 0
    if hit["mark"] == " " and hit.is_labelled:  # "room 4 10am"
        return None
    if hit["meridiem"] in ("am", "pm") or hit["oclock"]:
        return Reading(_clock(hit, hour, minute))
    if hour > 24 or hit.is_labelled or hit.before in ("/", "in") or hit.after in _COUNTED:
        return None
    standing = _standing_with_minutes(hit) if hit["minute"] else _standing_of_bare_hour(hit)
    return standing and Reading(_clock(hit, hour, minute), standing)


def _standing_with_minutes(hit: Hit) -> Standing | None:
    if hit["mark"] == ":":
        is_verse = hit.before in _BOOKS and int(hit["minute"]) % 5
        return None if is_verse or hit.before in ("pace", "took", "pb") else Standing.SURE
    if _is_pointed_at(hit) or hit["ish"] or hit["meridiem"]:
        return Standing.SURE
    if not hit.is_unclaimed or hit.before in word_set("cost costs paid spent pay was for owe owes"):
        return None
    is_round = int(hit["minute"]) % 5 == 0
    fits = hit.is_whole_clause or hit.clause.mentions(_HAPPENS_AT_AN_HOUR)
    if hit["mark"] == " " and not hit.typed[0].isalpha():
        return Standing.AFTER
    return sure_if(is_round and fits)


def _standing_of_bare_hour(hit: Hit) -> Standing | None:
    if hit["h"] and int(hit["hour"]) <= 12 and hit.before != "at":
        return None  # "slept 7h"
    if _is_pointed_at(hit) or (hit["ish"] and hit.is_unclaimed):
        return Standing.SURE
    if not hit.is_unclaimed or hit.before == "for" or not 1 <= int(hit["hour"]) <= 12:
        return None
    is_in_a_day_part = hit.after in ("in", "this") and hit.before != "the"
    next_two = hit.clause.between(hit.end + 1, hit.end + 3)
    if is_in_a_day_part and {"morning", "afternoon", "evening"} & set(next_two):
        return Standing.SURE
    return Standing.AFTER


def _is_pointed_at(hit: Hit) -> bool:
    """A preposition makes the number an hour, and nothing around it makes it an amount."""
    if hit.two_before in _NOT_ABOUT_TIME:
        return False
    if hit.before == "at":
        is_address = hit.clause.word(hit.end + 1) in _STREETS and not hit.is_unclaimed
        is_count = hit.after.endswith("s") and not hit.is_unclaimed and not hit["minute"]
        return not (is_address or (is_count and not hit.after.endswith(("'s", "ss"))))
    if not hit.is_unclaimed:
        return False
    if hit.before == "about":
        return hit.two_before == "at"
    if hit.before == "for":
        return hit.clause.mentions(_SETS) or (hit.start == 1 and not hit.after)
    if hit.before in ("to", "it"):
        return hit.clause.mentions(_MOVES) or hit.start == 1
    return hit.before in _POINTS_AT_AN_HOUR and (hit.before, hit.after) != ("from", "to")


@rules.reads(rf"{_HOUR}(?P<minute>[0-5]\d)(?P<ish>ish)?(?: {_MERIDIEM}| (?P<h>hour|h))?")
def without_colon(hit: Hit) -> Reading | None:
    hour, minute = int(hit["hour"]), int(hit["minute"])
    parts = _clock(hit, hour, minute)
    if hit["meridiem"] in ("am", "pm"):
        return Reading(parts) if hour <= 12 else None
    in_a_long_number = hit.before.isdigit() or hit.after.isdigit() or hit.before in ("-", "/", "+")
    if hour > 23 or hit.is_labelled or in_a_long_number or hit.after in _COUNTED:
        return None
    if hit["hour"].startswith("0") and len(hit["hour"]) == 2:
        return Reading(parts) if hit.is_unclaimed or hit.before == "at" else None
    could_be_a_year = 2020 < hour * 100 + minute < 2060 and hit.before != "at"
    if minute % 5 or could_be_a_year or not hit.is_unclaimed or hit.before in MONTHS:
        return None
    is_sure = _is_pointed_at(hit) and (hit.before == "at" or hit["h"] or hour > 9)
    return Reading(parts, sure_if(is_sure, Standing.AFTER))


@rules.reads(
    r"(?:a )?(?P<amount>half|quarter|[1-5]?\d)(?P<unit> minute)? (?P<way>past|after|to|until|before)"
    rf" (?:{_HOUR}|(?P<name>noon|midnight)){_ENDING}",
    rf"(?P<amount>half) {_HOUR}{_ENDING}",
)
def past_or_to(hit: Hit) -> Reading | None:
    minutes = {"half": 30, "quarter": 15}.get(hit["amount"]) or int(hit["amount"])
    hour = {"noon": 12, "midnight": 24}.get(hit["name"]) or int(hit["hour"])
    if not (hit.is_unclaimed or hit["meridiem"] or hit.before == "at" or hit["way"] == "past"):
        return None
    if hit["amount"].isdigit() and not hit["unit"] and hit["way"] != "past":
        # "Ten to five" is a time; "10 to 11" and "from ten to five" are ranges.
        reads_as_minutes = hit.before == "at" or hit.typed[0].isalpha()
        if minutes % 5 or not reads_as_minutes or hit.before == "from" or hit["way"] == "until":
            return None
    if hit["way"] in ("", "past", "after"):
        return Reading(_clock(hit, hour, minutes))
    parts = _clock(hit, hour - 1 or 12, 60 - minutes)
    if hour == 12 and (parts.meridiem or hit["name"]):
        parts = TimeParts(
            hour=23 if parts.meridiem == "am" else 11, minute=60 - minutes, meridiem="am"
        )
    return Reading(parts)


@rules.reads(
    rf"(?P<from>from |between )?{_HOUR}(?:[:.](?P<minute>[0-5]\d))?(?: {_MERIDIEM})? "
    r"(?P<link>-|to|until|and) "
    r"(?:(?P<last>[012]?\d)(?P<last_minute>[:.][0-5]\d)?(?: (?P<last_meridiem>am|pm|oclock))?|noon)"
)
def hours_from_to(hit: Hit) -> Reading | None:
    """Only the start is kept, but the end may be what says which half of the day it is in."""
    hour, last = int(hit["hour"]), hit.number("last") or 12
    if hour > 23 or last > 24 or hit.is_labelled or hit.before in ("-", "/"):
        return None
    if hit["link"] == "and" and hit["from"] != "between ":
        return None
    parts = _clock(hit, hour, hit.number("minute") or 0)
    closing = hit["last_meridiem"] if hit["last"] else "pm"
    if not parts.meridiem and closing in ("am", "pm"):
        crosses_twelve = hour % 12 > last % 12
        half = closing if not crosses_twelve else {"am": "pm", "pm": "am"}[closing]
        parts = parts.model_copy(update={"meridiem": half})
    if closing or hit["meridiem"] or ":" in hit.typed:
        return Reading(parts)
    if not hit.is_unclaimed or hit.after == "-":
        return None
    is_sure = (hit["from"] or hit.before == "at") and max(hour, last) <= 12
    return Reading(parts, sure_if(is_sure))


@rules.reads(r"(?:12(?::00)? (?:oclock )?)?(?P<name>noon|midnight)")
def noon_or_midnight(hit: Hit) -> Reading:
    parts = TimeParts(hour=12, meridiem="pm") if hit["name"] == "noon" else TimeParts(hour=24)
    return Reading(parts, sure_if(hit.is_unclaimed or hit.before in _POINTS_AT_AN_HOUR))


@rules.reads(
    rf"(?:(?:early|late|later) )?(?P<lead>this |last |in the |during the |at )?(?:early |late |mid )?{_PART}",
    r"(?P<lead>this |in the )?(?P<part>am|pm|eve)",
)
def part_of_day(hit: Hit) -> Reading | None:
    lead = hit["lead"].strip()
    part = {"am": "morning", "pm": "afternoon", "eve": "evening"}.get(hit["part"], hit["part"])
    if hit["part"] == "am" and hit.after == "i":
        return None
    parts = TimeParts(day_part=part, days={"this": 0, "last": -1}.get(lead))
    if lead in ("this", "last") or hit.is_whole_clause:
        return Reading(parts)
    if hit.after == "of":  # "the morning of the 14th"
        return Reading(parts, Standing.BESIDE)
    is_pointed_at = lead or hit.before in ("by", "until", "before")
    return Reading(parts, sure_if(is_pointed_at and hit.is_unclaimed, Standing.AFTER))


@rules.reads(
    r"(?P<name>1th thing|lunchtime|dinnertime|teatime|bedtime|(?<=at )(?:lunch|breakfast|dinner)"
    r"|after lunch|eod|cob|eop|close of (?:business|play)|end of (?:the )?(?:work |working )?day)"
)
def hour_by_habit(hit: Hit) -> Reading | None:
    if hit["name"] == "1th thing":
        is_sure = hit.after in ("", ".", ",")
        return Reading(TimeParts(day_part="morning"), sure_if(is_sure))
    part = {"lunch": "noon", "after": "afternoon", "break": "morning", "bedti": "night"}.get(
        hit["name"][:5], "evening"
    )
    if re.match("eo|cob|close|end", hit["name"]):
        if hit.two_before == "at" and hit.after in (",", "it", "it's", "i", "we"):
            return None  # the figure of speech
        return (
            Reading(TimeParts(day_part="evening"))
            if hit.before != "the" or hit["name"] != "cob"
            else None
        )
    is_pointed_at = hit.before in _POINTS_AT_AN_HOUR or hit["name"] == "after lunch"
    return Reading(TimeParts(day_part=part), sure_if(is_pointed_at, Standing.AFTER))


@rules.reads(
    rf"(?P<name>{'|'.join(_ZONE_CALLED)})(?: (?P<offset>[-+] \d\d?))?(?:(?: standard)? time)?",
    r"(?:(?<=\d )|(?<=[ap]m )|(?<=noon ))(?P<place>[a-z]+(?: [a-z]+)?) time",
)
def zone(hit: Hit) -> Reading | None:
    if not re.search(r"(\d|^[ap]m|noon|midnight|oclock|\()$", hit.before):
        return None
    name = _ZONE_CALLED.get(hit["name"]) or zone_of(hit["place"])
    if len(hit["name"]) == 2 and not hit.typed.isupper():  # "3pm pt" may be physiotherapy
        return None
    if name == "UTC" and hit["offset"]:
        name = f"Etc/GMT{-int(hit['offset'].replace(' ', '')):+}"  # these count westward
    return Reading(TimeParts(zone=name), Standing.AFTER) if name else None
