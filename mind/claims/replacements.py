"""What a sentence says has given way to something else."""

import re
from typing import Literal, NamedTuple

from mind.claims import cues
from mind.text.phrases import Phrase

_THING, _VALUE = r"(?P<thing>[^,;]{2,80}?)", r"(?P<value>[^,;(]{2,80})"
_SWITCHED = r"(?:switch|chang|mov|migrat|transferr|swapp|relocat)(?:ed|ing)"
_REPLACEMENTS = [
    Phrase(pattern)
    for pattern in (
        rf"\bnew {_THING}(?: is|:|['’]s|,(?= (?-i:[A-Z]))) {_VALUE}",
        rf"\b(?:get|buy|order|bank|us|rent)\w* {_THING} (?:from|with|through|at|for) {_VALUE} "
        r"(?:now|these days|instead)\b",
        rf"{_VALUE} is (?:now )?(?:my|our|the|\w+['’]s) new (?P<thing>[^,;]{{2,80}})",
        rf"{_VALUE} (?:has |is |\w+'s )?(?:taken|took|taking|takes) over (?:as )?"
        rf"(?P<thing>[^,;]{{2,80}}?)(?: from\b|[,;]|$)",
        rf"\b{_SWITCHED} (?!(?:over )?to\b|from\b){_THING}(?: from [^,;]{{2,40}}?)?(?: over)?"
        rf"(?P<how> (?:to|into)|,(?: now)?(?: it's)? (?:with|in|to)) {_VALUE}",
        rf"\b(?:{_SWITCHED}(?: over)? to|going with|went with|now using|now on) {_VALUE} for "
        rf"(?P<thing>[^,;]{{2,80}})",
        rf"{_THING} (?:has |have |is |are )?(?:been |got )?{_SWITCHED}(?: from [^,;]{{2,40}}?)?"
        rf"(?: over)?(?P<how> to) {_VALUE}",
        rf"{_THING}(?: is| are|['’]s| lives?)? now (?P<verb>\w+s )?{_VALUE}",
        rf"{_THING}(?: is| are|['’]s| lives?| go(?:es)?| meets?) {_VALUE} (?:now|from now on"
        r"|these days)\b",
        rf"\b(?:we're|i'm|we are|i am) (?:now )?(?:with|on|using) {_VALUE} for {_THING}(?: now"
        r"| these days|$)",
        rf"{_THING} (?:changed|reset), (?:it's )?(?:now )?{_VALUE}",
    )
]
_HAS_ONE_VALUE = cues.any_of(
    "password, passphrase, code, pin, network, ssid, username, colou?r, name"
)
_ONE_OF_MANY = cues.any_of(
    """
    ref(?:erence)?, quote, estimate, invoice, bill, order, booking, ticket, tracking, claim, case,
    confirmation, receipt, serial, flight, seat, total, balance, score
    """
)
_SOMEWHERE = r"(?:in|under|behind|on|at|inside|by|with|next to) "
_PLACE = Phrase(
    rf"\b(?:is|are|lives?|kept|keeps? [\w ]{{1,30}}?|stored|meets?|go(?:es)?)"
    rf"(?: \w+)? ({_SOMEWHERE}[^,;(]+)|: ({_SOMEWHERE}[^,;(]+)"
)
_NAME = re.compile(r"(?<=[\w:*,] )(?!I\b)(?!\w+days?\b)[A-Z][\w&.'’-]*(?: [A-Z][\w&'’-]*)*")
_LEADING_NAME = re.compile(
    r"(?:[A-Z][\w.]* ){1,3}(?=is (?:my|our|the)|does|runs|leads|handles|looks)"
)
_CHOSEN = Phrase(
    r"\b(?:us(?:e|es|ing)|(?:going|went|is|are) with|chose|picked|hosted on|runs on) ([\w.+#-]+)"
)
_POST = Phrase(
    r"(?:^|\b(?:is|\w+['’]s) )(?:my|our) ((?:[\w-]+ )??[\w-]+)(?: at \w+)?"
    r"(?:[.,]|$| is (?-i:[A-Z]))"
)
_SEVERAL_HOLD_IT = cues.any_of(
    r"friend, mate, teammate, colleague, co-?worker, neighbou?r, client, customer, student, pupil"
)
_SAID_TO_BE = Phrase(r"(?:\bis|\bare|:) ([^,;(]+)")


class Replacement(NamedTuple):
    thing: str
    value: str
    kind: Literal["word", "place", "name", "either"]


def has_one_value(thing: str) -> bool:
    return _HAS_ONE_VALUE.search(thing) is not None


def post_held(text: str) -> str:
    """The "manager" of "Celeste is my manager"."""
    found = _POST.search(text)
    return found[1] if found else ""


def is_one_of_many(thing: str) -> bool:
    """Each order or booking has its own, so another is no correction."""
    return _ONE_OF_MANY.search(thing) is not None


def replacement_in(text: str) -> Replacement | None:
    found = next(filter(None, (pattern.search(text) for pattern in _REPLACEMENTS)), None)
    if found is None:
        return None
    thing, value = found["thing"], found["value"]
    if _SEVERAL_HOLD_IT.fullmatch(thing):
        return None
    if has_one_value(thing):
        return Replacement(thing, value, "word")
    if re.match(_SOMEWHERE, value) or (found.groupdict().get("how") and value.startswith("the ")):
        return Replacement(thing, value, "either")
    is_a_name = _NAME.search(f"a {value}") or not re.search(r"(?i)\bnow\b", found[0])
    return Replacement(thing, value, "name") if is_a_name else None


def value_given(text: str, swap: Replacement) -> str | None:
    """The words of a stored sentence whose place the new value would take."""
    thing = swap.thing.lower()
    names = [name for name in _NAME.findall(text) if name.lower().removesuffix("'s") not in thing]
    names += [name.strip() for name in _LEADING_NAME.findall(text) if name.lower() not in thing]
    if swap.kind == "word":
        said = _SAID_TO_BE.search(text) if has_one_value(text) else None
        return said[1] if said else None
    if swap.kind == "either" and (place := _PLACE.search(text)) and not cues.OPEN.search(text):
        return place[1] or place[2]
    chosen = _CHOSEN.search(text)
    return names[0] if names else chosen[1] if chosen else None
