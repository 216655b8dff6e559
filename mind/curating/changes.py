"""What a sentence says has ended, or has given way to something else."""

import re
from collections.abc import Container
from typing import Literal, NamedTuple

from mind.curating import cues, stance
from mind.curating.details import details_changed
from mind.embedded.words import Phrase, is_in, words_of

_SIGNS = (
    *(cues.GRANTED, cues.REFUSED, cues.CHANGED, cues.ENDS, cues.HAS_ENDED, cues.FINISHED),
    *(cues.ABANDONED, cues.DELIVERED_BY_OTHERS, cues.AT_LAST),
)
_OBJECT_END = Phrase(
    r"\b(?:to|for|with|because|since|after|and|now|as|any ?more|last|this|in favou?r)\b|[,.;:(]"
)
_LEAD_IN = Phrase(
    r"\s*(?:(?:going|go|goes|wants?|needs?|have) to|(?:working|going|dealing) with)\b"
)
_ONE_OCCASION = Phrase(r".{0,200}\b(?:was|were|got) (?:cancell?ed|called off)$")
_STATE = cues.any_of(
    """
    decided, chose, picked, agreed, settled, booked, scheduled, planned, set, fixed, capped, moved,
    changed, switched, started, based, hosted, insured, prescribed, parked, stored, kept, signed up,
    went (?:with|for|up|down), joined, registered, allowed, limited, closed, paid (?:on|by|monthly),
    increased, raised, upped, reduced, lowered, collected, charged, priced
    """
)
_OPENS_WITH_A_DEED = Phrase(
    rf"(?:(?:[\w'’-]+ ){{0,3}}?[\w-]+ )??(?P<verb>{cues.PAST_VERB.pattern.pattern})"
)
_PRESENT = cues.any_of(r"is, are, am, has, have, (?:it|he|she|that)['’]s, every, costs?, takes")
_NEGATIVE = cues.any_of("not, no, never, {negated}, avoids?, against, stop")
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
_POST = Phrase(r"(?:^|\b(?:is|\w+['’]s) )(?:my|our) ((?:[\w-]+ )?[\w-]+)(?: at \w+)?(?:[.,]|$)")
_SUBJECT = Phrase(r"((?:[\w'’-]+ ){0,4}?[\w'’-]+) (?:is|are)\b")
_SAID_TO_BE = Phrase(r"(?:\bis|\bare|:) ([^,;(]+)")


# How a thing that is waited for shows up without being named.
_ARRIVALS = {
    "refund": Phrase(r"\b(?:paid|got|gave|sent) (?:\S+ ){0,3}?back\b|\bmoney (?:is )?back\b"),
    "quote": Phrase(r"\b(?:says|said|quoted|wants|can do it for)(?: \w+)? [£$€]\d"),
    "results": Phrase(r"\bc[ao]me back (?:all )?(?:normal|clear|fine|negative|positive)\b"),
}
_SOMETHING = Phrase(
    r"\b(?:got|received|sent|emailed|brought|gave|found|booked|paid) (?:(?:me|us|over|round) )?"
    r"(?:an?|some) (?!yes|no\b|offer|place|date|slot|reply|answer)"
    r"([^,.;]{1,60}?)(?: (?:about|of|to|[io]n the)\b|[,.;]|$)"
)


class Replacement(NamedTuple):
    thing: str
    value: str
    kind: Literal["word", "place", "name", "either"]


def is_news(text: str) -> bool:
    """Whether these words could outdate anything. It errs towards yes."""
    said = filter(None, map(stance.asserted, stance.sentences(text[:1000])))
    return any(any(sign.search(one) for sign in _SIGNS) or details_changed(one) for one in said)


def from_its_first_sign(text: str) -> str:
    """Without what leads up to the news ("the vet says"), and without signs or deeds."""
    start = min((found.start() for sign in _SIGNS if (found := sign.search(text))), default=0)
    phrases = (*_SIGNS, *_ARRIVALS.values(), cues.PAST_VERB)
    signs = [found.span() for phrase in phrases for found in phrase.pattern.finditer(text)]
    kept = (" " if any(a <= at < b for a, b in signs) else one for at, one in enumerate(text))
    return "".join(kept)[start:]


def is_a_record(text: str) -> bool:
    """ "Paid £40 for the boiler" stays true whatever the boiler costs later."""
    deed = _OPENS_WITH_A_DEED.match(text)
    if deed is None or _STATE.match(text[deed.start("verb") :]):
        return False
    return not _PRESENT.search(text) and ":" not in text


def arrivals_in(text: str) -> list[str]:
    """The "refund" of "they paid the money back"."""
    return [thing for thing, phrase in _ARRIVALS.items() if phrase.search(text)]


def something_delivered(text: str) -> str:
    """The "letter" of "sent a letter about my tax". What was awaited would be "the" letter."""
    found = _SOMETHING.search(text)
    return found[1] if found else ""


def has_one_value(thing: str) -> bool:
    return _HAS_ONE_VALUE.search(thing) is not None


def post_held(text: str) -> str:
    """The "manager" of "Celeste is my manager"."""
    found = _POST.search(text)
    return found[1] if found else ""


def subject_in(text: str) -> str:
    """The words before "is", if they are few."""
    found = _SUBJECT.match(text)
    return found[1] if found else ""


def is_negative(text: str) -> bool:
    first = next(iter(stance.clauses(text)), "")
    return any(cue.search(first) for cue in (_NEGATIVE, cues.ENDS, cues.HAS_ENDED))


def is_led_by(text: str, known: Container[str]) -> bool:
    """Whether someone other than the owner is the subject."""
    opening = (re.sub(r"['’]s$", "", word.lower()) for word in words_of(text)[:2])
    return any(
        one in known or is_in("first_name", one) or is_in("relation", one) for one in opening
    )


def things_ended(text: str) -> list[str]:
    things = []
    for clause in stance.clauses(text):
        for cue in cues.ENDS.pattern.finditer(clause):
            if _ONE_OCCASION.match(clause[: cue.end()]):
                continue
            after = clause[cue.end() :]
            after = after[lead.end() :] if (lead := _LEAD_IN.match(after)) else after
            things += _OBJECT_END.split(after)[:1] or [clause[: cue.start()]]
        if over := cues.HAS_ENDED.search(clause):
            things.append(clause[: over.start()] + re.sub(r"^(\w+)['’]s.*|.*", r"\1", over[0]))
        if clause.lower().startswith("not "):
            things.append(clause[4:])
    return things


def replacement_in(text: str) -> Replacement | None:
    found = next(filter(None, (pattern.search(text) for pattern in _REPLACEMENTS)), None)
    if found is None:
        return None
    thing, value = found["thing"], found["value"]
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
    if swap.kind == "either" and (place := _PLACE.search(text)):
        return place[1] or place[2]
    chosen = _CHOSEN.search(text)
    return names[0] if names else chosen[1] if chosen else None
