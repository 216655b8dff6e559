"""Times of day by number: "5pm", "at 3", "half 4", "0730", "3-5pm"."""

from mind.times.english.rules import Hit, Reading, Rules, Standing, month_of, sure_if
from mind.times.english.words import MONTHS, MOVES, POINTS_AT_AN_HOUR, word_set
from mind.times.parts import TimeParts

rules = Rules()

_HOUR = r"(?P<hour>[012]?\d)"
_MERIDIEM = r"(?P<meridiem>am|pm|a\.|p\.)"
_MINUTE = r"(?:(?P<mark>[:.]| h | oh | o | )(?P<minute>[0-5]\d|(?<= oh )\d|(?<= o )\d)(?::\d\d)?)?"
_ENDING = rf"(?P<ish>ish)?(?P<oclock> oclock)?(?:(?: \.(?= [ap]m))? {_MERIDIEM})?(?: ish| sharp)?"
_FIGURES = r"[012]?\d(?:[:.][0-5]\d)?"

_SETS = word_set("alarm reminder timer set schedule scheduled")
_HAPPENS_AT_AN_HOUR = word_set(
    "train bus flight ferry taxi alarm wake meeting call appointment appt dentist doctor gp vet "
    "pick pickup leave leaves class lesson gym interview haircut remind standup"
)
_APPOINTMENTS = word_set(
    "dentist doctor doctors gp vet physio optician haircut appointment appt meeting interview "
    "standup gym yoga lunch dinner breakfast brunch drinks pickup taxi"
)
_NOT_ABOUT_TIME = word_set(
    "look looking looked priced valued capped rated sell sold selling increase increased reduce "
    "reduced multiply divide divided won lost aged"
)
_NAMES_A_PRICE = word_set("cost costs paid spent pay was for owe owes")
_COUNTED = word_set(
    "percent % point people each per k kg km lb mph quid x of minute hour day week month year "
    "seconds hundred thousand million / _"
)
_DAYLIGHT = word_set("morning afternoon evening")
_AFTER_DARK = word_set("tonight night evening overnight")
_STREETS = word_set("street st road rd avenue ave lane drive way close place square")
_BOOKS = word_set("john luke mark matthew genesis exodus psalm psalms romans proverbs")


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
    # "At six forty minutes" is clumsy, but counts nothing.
    is_an_amount = hit.after in _COUNTED and not (hit["minute"] and hit.after == "minute")
    if hour > 24 or hit.is_labelled or hit.before == "/" or is_an_amount:
        return None
    standing = _standing_with_minutes(hit) if hit["minute"] else _standing_of_bare_hour(hit)
    return standing and Reading(_clock(hit, hour, minute), standing)


def _standing_with_minutes(hit: Hit) -> Standing | None:
    if hit["mark"] == ":":
        is_verse = hit.before in _BOOKS and int(hit["minute"]) % 5
        is_a_duration = hit.before in ("in", "pace", "took", "pb") or hit.after == "minute"
        return sure_if(not (is_verse or is_a_duration))
    if _is_pointed_at(hit) or hit["ish"] or hit["meridiem"]:
        return Standing.SURE
    if not hit.is_unclaimed or hit.before in _NAMES_A_PRICE:
        return None
    is_round = int(hit["minute"]) % 5 == 0
    is_told = hit.before in ("is", "it's") and hit.typed[0].isalpha()
    fits = is_told or hit.is_whole_clause or hit.clause.mentions(_HAPPENS_AT_AN_HOUR)
    if hit["mark"] == " " and not hit.typed[0].isalpha():
        return Standing.AFTER
    return sure_if(is_round and fits)


def _standing_of_bare_hour(hit: Hit) -> Standing | None:
    if hit["h"] and int(hit["hour"]) <= 12 and hit.before != "at":
        return (
            Standing.AFTER if hit.typed[-1] == "h" and int(hit["hour"]) > 6 else None
        )  # "slept 7h"
    if _is_pointed_at(hit) or (hit["ish"] and hit.is_unclaimed):
        return Standing.SURE
    if (
        not hit.is_unclaimed
        or hit.before in ("for", "in", "the")
        or not 1 <= int(hit["hour"]) <= 12
    ):
        return None
    following = [word for word in hit.clause.between(hit.end, hit.end + 3) if word != ","]
    is_in_a_day_part = following[:2] == ["at", "night"] or (
        following[:1] in (["in"], ["this"]) and _DAYLIGHT.intersection(following)
    )
    # Elsewhere a number before a day is a count: "buy 3 tomorrow".
    is_an_hour = hit.start == 0 or hit.before in _APPOINTMENTS
    otherwise = Standing.BESIDE if is_an_hour else Standing.AFTER
    return sure_if(is_in_a_day_part or hit["meridiem"], otherwise)


def _is_listed(hit: Hit) -> bool:
    """Among numbers that are surely hours: "at 9, 1 and 5", "8 and 10pm"."""
    if not hit.is_unclaimed or hit.before in MONTHS:
        return False
    more = rf"(?:, {_FIGURES} )*(?:, )?(?:and|or)"
    if hit.precedes(rf"{more} {_FIGURES} [ap]m"):
        return not hit.follows(r"for|in|the|on")
    opening = rf"(?:at {_FIGURES}|\d\d?:\d\d|{_FIGURES} [ap]m|noon)(?: , {_FIGURES})*"
    closes = hit.follows(rf"{opening}(?: ,)? (?:and|or)")
    return closes or (hit.follows(f"{opening} ,") and hit.precedes(f"{more} {_FIGURES}"))


def _is_pointed_at(hit: Hit) -> bool:
    """A preposition makes the number an hour, and nothing around it makes it an amount."""
    if hit.two_before in _NOT_ABOUT_TIME:
        return False
    if _is_listed(hit):
        return True
    if hit.before == "at" and (hit.start == 1 or hit.two_before == "me"):
        return True
    if hit.before == "at":
        is_address = hit.clause.word(hit.end + 1) in _STREETS and not hit.is_unclaimed
        is_count = hit.after.endswith("s") and not hit.is_unclaimed and not hit["minute"]
        return not (is_address or (is_count and not hit.after.endswith(("'s", "ss", "his"))))
    if not hit.is_unclaimed:
        return False
    if hit.before == "about":
        return hit.two_before == "at"
    if hit.before == "for":
        return hit.clause.mentions(_SETS) or (hit.start == 1 and not hit.after)
    if hit.before in ("to", "it"):
        return hit.clause.mentions(MOVES | {"shift", "make"}) or hit.start == 1
    return hit.before in POINTS_AT_AN_HOUR and (hit.before, hit.after) != ("from", "to")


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
    r"(?:a )?(?P<amount>half|quarter|[1-5]?\d)(?P<unit> minute)? "
    rf"(?P<way>past|after|to|until|before) (?:{_HOUR}|(?P<name>noon|midnight)){_ENDING}",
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
    if hour == 12 and (parts.meridiem or hit["name"]):  # the hour before is in the other half
        half = "pm" if parts.meridiem == "am" else "am"
        parts = parts.model_copy(update={"meridiem": half})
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
    is_a_bare_end = hit["last"] and not (hit["last_minute"] or hit["last_meridiem"])
    if is_a_bare_end and hit["link"] == "until" and month_of(hit.after):
        return None  # "at 6pm until 1 feb"
    if hit["link"] == "and" and hit["from"] != "between ":
        return None
    if hit["link"] == "to" and (hit["from"] or hit.before == "from") and hit.clause.mentions(MOVES):
        return None  # "move it from 5 to 6" is no range
    parts = _clock(hit, hour, hit.number("minute") or 0)
    closing = hit["last_meridiem"] if hit["last"] else "pm"
    if not parts.meridiem and closing in ("am", "pm"):
        crosses_twelve = hour % 12 > last % 12
        half = closing if not crosses_twelve else {"am": "pm", "pm": "am"}[closing]
        parts = parts.model_copy(update={"meridiem": half})
    spans_noon = hour in (10, 11) and last % 12 < hour and not hit.clause.mentions(_AFTER_DARK)
    if spans_noon and not parts.meridiem:  # "party 11-1"
        parts = parts.model_copy(update={"meridiem": "am"})
    if closing or hit["meridiem"] or ":" in hit.typed:
        return Reading(parts)
    if not hit.is_unclaimed or hit.after == "-":
        return None
    is_sure = (hit["from"] or hit.before == "at") and max(hour, last) <= 12
    return Reading(parts, sure_if(is_sure))
