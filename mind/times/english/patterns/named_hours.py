"""Times of day by name, and the clocks of other places: "noon", "this evening", "EST"."""

import re

from mind.times.english.rules import WEEKDAY, Hit, Reading, Rules, Standing, sure_if
from mind.times.english.words import POINTS_AT_AN_HOUR
from mind.times.parts import TimeParts
from mind.times.zones import zone_of

rules = Rules()

_PART = r"(?P<part>morning|afternoon|evening|night)"
_MEALS = {
    "breakfast": "morning",
    "lunch": "noon",
    "after lunch": "afternoon",
    "tea": "evening",
    "dinner": "evening",
    "supper": "evening",
    "bed": "night",
}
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


@rules.reads(r"(?:12(?::00)? (?:oclock )?)?(?P<name>noon|midnight)")
def noon_or_midnight(hit: Hit) -> Reading:
    parts = TimeParts(hour=12, meridiem="pm") if hit["name"] == "noon" else TimeParts(hour=24)
    return Reading(parts, sure_if(hit.is_unclaimed or hit.before in POINTS_AT_AN_HOUR))


@rules.reads(
    r"(?:(?:early|late|later) )?(?P<lead>this |last |in the |during the |at )?"
    rf"(?:early |late |mid )?{_PART}",
    r"(?P<lead>this |in the )?(?P<part>am|pm|eve)",
)
def part_of_day(hit: Hit) -> Reading | None:
    lead = hit["lead"].strip()
    part = {"am": "morning", "pm": "afternoon", "eve": "evening"}.get(hit["part"], hit["part"])
    if (hit["part"], hit.after) == ("am", "i"):
        return None
    parts = TimeParts(day_part=part, days={"this": 0, "last": -1}.get(lead))
    if lead in ("this", "last") or hit.is_whole_clause:
        return Reading(parts)
    if hit.after == "of":  # "the morning of the 14th"
        return Reading(parts, Standing.BESIDE)
    is_pointed_at = lead or hit.before in ("by", "until", "before")
    return Reading(parts, sure_if(is_pointed_at and hit.is_unclaimed, Standing.AFTER))


@rules.reads(rf"early(?= tomorrow | {WEEKDAY} )")
def early(hit: Hit) -> Reading | None:
    """Not where it goes with the verb: "leave early friday", "bed early tomorrow"."""
    if hit.follows(r"(?:leave|leaving|finish|home|bed|close|closes|off|out)(?: \w+)?"):
        return None
    return Reading(TimeParts(day_part="morning"))


@rules.reads(r"1th thing")
def first_thing(hit: Hit) -> Reading:
    return Reading(TimeParts(day_part="morning"), sure_if(hit.after in ("", ".", ",")))


@rules.reads(
    r"(?:(?P<lead>this|every) )?(?P<meal>lunch|dinner|supper|tea|bed)time",
    r"(?:(?P<lead>every)|over) (?P<meal>lunch)(?= at | [.,] | $)",
    r"(?:on|in|during) (?:my|the) (?P<meal>lunch) (?:break|hour)",
    r"(?<=at )(?P<meal>breakfast|lunch|dinner)",
    r"(?P<meal>after lunch)",
)
def mealtime(hit: Hit) -> Reading:
    is_pointed_at = hit.before in POINTS_AT_AN_HOUR or hit["meal"] == "after lunch"
    days, repeat = {"this": (0, None), "every": (None, "every day")}.get(hit["lead"], (None, None))
    parts = TimeParts(day_part=_MEALS[hit["meal"]], days=days, repeat=repeat)
    is_sure = is_pointed_at or hit["lead"] or hit.is_whole_clause
    return Reading(parts, sure_if(is_sure, Standing.AFTER))


@rules.reads(r"eod|eop|cob|close of (?:business|play)|end of (?:the )?(?:work |working )?day")
def end_of_day(hit: Hit) -> Reading | None:
    is_a_saying = hit.two_before == "at" and hit.after in (",", "it", "it's", "i", "we")
    if is_a_saying or (hit.typed == "cob" and hit.before != "by"):
        return None
    return Reading(TimeParts(day_part="evening"))


@rules.reads(
    rf"(?P<name>{'|'.join(_ZONE_CALLED)})(?: (?P<offset>[-+] \d\d?))?(?:(?: standard)? time)?",
    r"(?:(?<=\d )|(?<=[ap]m )|(?<=noon ))(?P<place>[a-z]+(?: [a-z]+)?) time",
)
def zone(hit: Hit) -> Reading | None:
    if not re.search(r"(\d|^[ap]m|noon|midnight|oclock|\()$", hit.before):
        return None
    if len(hit["name"]) == 2 and not hit.typed.isupper():  # "3pm pt" may be physiotherapy
        return None
    name = _ZONE_CALLED.get(hit["name"]) or zone_of(hit["place"])
    if name == "UTC" and hit["offset"]:
        name = f"Etc/GMT{-int(hit['offset'].replace(' ', '')):+}"  # these count westward
    return Reading(TimeParts(zone=name), Standing.AFTER) if name else None
