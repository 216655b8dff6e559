"""What a sentence asserts, and what it says has ended, arrived or been replaced."""

import re
from typing import NamedTuple

from mind.claims import cues
from mind.claims.cues import any_of
from mind.claims.details import details_changed
from mind.text.phrases import Phrase
from mind.text.sentences import sentences_in

_CLAUSE_END = re.compile(
    r"(?i)(, | [-–—]{1,2} |—| \(|\) |,? (?:but|so|though|although|because|which) "
    r"| and (?=(?:still|now|i|we|he|she|they|it|the|my|nobody|no one|nothing)\b))"
)
_ASKS = Phrase(
    r"(?:(?:did|does|do|has|have|is|are|was|were) (?:i|we|you|he|she|they|it|there)|did|does"
    r"|(?:has|is) (?!been|now)\w+|{question_word}|can|could|should|would|will|any (?:news|word))\b"
)
_ORDER = Phrase(
    r"(?:to-?do:|(?:please |(?!put|set|cut))"  # these may as well tell what was done
    r"{plain_action}(?! (?:is|are|has|was|number|now)\b) (?:the|my|a|to) )"
)
_TO_COME = any_of(r"will, \w+['’]ll, going to (?:be|get|have|\w+ (?:the|my|it)), gonna, soon")
_SETTLED_AHEAD = any_of(
    "from now on, going forward, instead, no longer, now, from (?:next|{month})"
)
_LONG_AGO = any_of(
    r"""
    used to(?! be\b), years (?:ago|back), in (?:19\d|20[01])\d, back in the day, back then,
    as a (?:kid|child|student|teenager), (?:previously|formerly|originally) \w+ed
    """
)
_LONGEST_AFTERTHOUGHT = 2  # words

_SIGNS = (
    *(cues.GRANTED, cues.REFUSED, cues.CHANGED, cues.ENDS, cues.HAS_ENDED, cues.FINISHED),
    *(cues.ABANDONED, cues.DELIVERED_BY_OTHERS, cues.AT_LAST),
)
_OBJECT_END = Phrase(
    r"\b(?:to|for|with|because|since|after|and|now|as|any ?more|last|this|in favou?r)\b|[,.;:(]"
)
_LEAD_IN = Phrase(r"^\s*(?:go(?:es|ing)? to|(?:working|going|dealing) with)\b")
_A_FEW_OF_THEM = Phrase(
    r" (?:\d+|an?|one|two|three|four|five|six|ten|some|several|loads|lots|half|another) "
)
_ONE_OCCASION = Phrase(r".{0,200}\b(?:is|are|was|were|got) (?:cancell?ed|called off)$")
# "Took the train instead of the car" tells of one day, unless a word like these says more.
_IN_PLACE_OF = Phrase(r"instead of|rather than")
_FOR_GOOD = any_of(
    r"""
    (?:switch|mov|migrat|chang|swapp|decid)(?:ed|ing), (?:going|went|go) with, us(?:e|es|ing), now,
    chose, picked, settled on, going forward, these days, after all, actually, turns out, any ?more,
    (?:we|i)['’](?:re|m) \w+ing
    """
)
_OPENS_WITH_A_DEED = Phrase(
    rf"(?:(?:[\w'’-]+ ){{0,3}}?[\w-]+ )??(?:{cues.PAST_VERB.pattern.pattern})"
)
_STATE = any_of(
    r"""
    is, are, am, has, have, (?:it|he|she|that)['’]s, every, costs?, takes, decided, chose, picked,
    agreed, booked, scheduled, planned, set, moved, switched, based, kept, went (?:with|for)
    """
)
_REJECTED = Phrase(
    r"\b((?:prefer|favou?r|cho+se|pick)\w* (?!to )[^,;]{1,80}?) (?:over|to) [^,;]+"
    r"|(?:\brather than|\binstead of|\bmore than|, not|\band not) [^,;]+"
)
_SUBJECT = Phrase(r"((?:[\w'’-]+ ){0,4}?[\w'’-]+) (?:is|are)\b")
# How a thing that is waited for shows up without being named.
_ARRIVALS = {
    "refund": Phrase(r"\b(?:paid|got|gave|sent) (?:\S+ ){0,3}?back\b|\bmoney (?:is )?back\b"),
    "quote": Phrase(r"\b(?:says|said|quoted|wants|can do it for)(?: \w+)? [£$€]\d"),
    "results": Phrase(r"\bc[ao]me back (?:all )?(?:normal|clear|fine|negative|positive)\b"),
}
_REPORTER = Phrase(r"^.{0,40}?\bsays?\b")
_OWED = Phrase(r"\bto (?:send|bring|return|deliver|e-?mail|share|post) ([^,.;(#]{2,60})")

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
        rf"(?: (?:to|into)|,(?: now)?(?: it's)? (?:with|in|to)) {_VALUE}",
        rf"\b(?:{_SWITCHED}(?: over)? to|going with|went with|now using|now on) {_VALUE} for "
        rf"(?P<thing>[^,;]{{2,80}})",
        rf"{_THING} (?:has |have |is |are )?(?:been |got )?{_SWITCHED}(?: from [^,;]{{2,40}}?)?"
        rf"(?: over)? to {_VALUE}",
        rf"{_THING}(?: is| are|['’]s| lives?)? now (?:\w+s )?{_VALUE}",
        rf"{_THING}(?: is| are|['’]s| lives?| go(?:es)?| meets?) {_VALUE} (?:now|from now on"
        r"|these days)\b",
        rf"\b(?:we're|i'm|we are|i am) (?:now )?(?:with|on|using) {_VALUE} for {_THING}(?: now"
        r"| these days|$)",
        rf"{_THING} (?:changed|reset), (?:it's )?(?:now )?{_VALUE}",
    )
]
_HAS_ONE_VALUE = any_of("password, passphrase, code, pin, network, ssid, username, colou?r, name")
_SOMEWHERE = r"(?:in|under|behind|on|at|inside|by|with|next to) "
_PLACE = Phrase(
    rf"\b(?:is|are|lives?|kept|keeps? [\w ]{{1,30}}?|stored|meets?|go(?:es)?)"
    rf"(?: \w+)? ({_SOMEWHERE}[^,;(]+)|: ({_SOMEWHERE}[^,;(]+)"
)
_NAME = re.compile(r"(?<=[\w:*,] )(?!I\b)(?!\w+days?\b)[A-Z][\w&.'’-]*(?: [A-Z][\w&'’-]*)*")
_CHOSEN = Phrase(
    r"\b(?:us(?:e|es|ing)|(?:going|went|is|are) with|chose|picked|hosted on|runs on) ([\w.+#-]+)"
)
_POST = Phrase(
    r"(?:^|\b(?:is|\w+['’]s) )(?:my|our) ((?:[\w-]+ )??[\w-]+)(?: at \w+)?"
    r"(?:[.,]|$| is (?-i:[A-Z]))"
)
_SEVERAL_HOLD_IT = any_of(
    r"friend, mate, teammate, colleague, co-?worker, neighbou?r, client, customer, student, pupil"
)
_SAID_TO_BE = Phrase(r"(?:\bis|\bare|:) ([^,;(]+)")


class Replacement(NamedTuple):
    thing: str
    value: str
    is_a_place: bool


def clauses(sentence: str) -> list[str]:
    return [clause for clause in _CLAUSE_END.split(sentence)[::2] if clause]


def asserted(sentence: str) -> str:
    """The sentence without the clauses that only ask, order, hope, deny or look far back."""
    is_a_request = "?" in sentence[-3:] or _ASKS.match(sentence) or _ORDER.match(sentence)
    if is_a_request or "back when" in sentence.lower():
        return ""
    parts = ["", *_CLAUSE_END.split(sentence)]
    kept: list[str] = []
    in_doubt = False
    for seam, clause in zip(parts[::2], parts[1::2], strict=True):
        in_doubt = in_doubt and "but" not in seam
        is_to_come = _TO_COME.search(clause) and not _SETTLED_AHEAD.search(clause)
        is_denied = cues.DENIES.search(cues.REFUSED.strip(cues.ENDS.strip(clause)))
        if is_to_come or cues.UNSURE.search(clause):
            if len(clause.split()) <= _LONGEST_AFTERTHOUGHT:
                return ""  # "…, I think" takes back all that came before
            in_doubt = True
        elif not (in_doubt or is_denied or _LONG_AGO.search(clause)):
            kept += [seam if kept else "", clause]
    said = "".join(kept).strip(" ,")
    return said + ")" * (said.count("(") > said.count(")"))


def is_news(text: str) -> bool:
    """Whether these words could outdate anything. It errs towards yes."""
    said = filter(None, map(asserted, sentences_in(text[:1000])))
    return any(any(sign.search(one) for sign in _SIGNS) or details_changed(one) for one in said)


def from_its_first_sign(text: str) -> str:
    """Without what leads up to the news ("the vet says"), and without signs or deeds."""
    start = min((found.start() for sign in _SIGNS if (found := sign.search(text))), default=0)
    return _blanked(text)[start:]


def without_signs(text: str) -> str:
    """And without whoever reports it."""
    return _REPORTER.strip(_blanked(text))


def _blanked(text: str) -> str:
    phrases = (*_SIGNS, *_ARRIVALS.values(), cues.PAST_VERB)
    signs = [found.span() for phrase in phrases for found in phrase.pattern.finditer(text)]
    return "".join(" " if any(a <= at < b for a, b in signs) else c for at, c in enumerate(text))


def is_a_record(text: str) -> bool:
    """ "Paid £40 for the boiler" stays true whatever the boiler costs later."""
    return bool(_OPENS_WITH_A_DEED.match(text)) and not (_STATE.search(text) or ":" in text)


def arrivals_in(text: str) -> list[str]:
    """The "refund" of "they paid the money back"."""
    return [thing for thing, phrase in _ARRIVALS.items() if phrase.search(text)]


def thing_owed(text: str) -> str:
    """The "quote" of "waiting for Sam to send a quote"."""
    found = _OWED.search(text)
    return found[1] if found else ""


def subject_in(text: str) -> str:
    """The words before "is", if they are few."""
    found = _SUBJECT.match(text)
    return found[1] if found else ""


def things_ended(text: str) -> list[str]:
    things = []
    for clause in clauses(text):
        for cue in cues.ENDS.pattern.finditer(clause):
            before, after = clause[: cue.start()], clause[cue.end() :]
            is_a_choice = _IN_PLACE_OF.match(cue[0]) and not _FOR_GOOD.search(text)
            is_one_occasion = _ONE_OCCASION.match(before + cue[0])
            if not (is_a_choice or is_one_occasion or _A_FEW_OF_THEM.match(after)):
                things += _OBJECT_END.split(_LEAD_IN.strip(after))[:1] or [before]
        if over := cues.HAS_ENDED.search(clause):
            things.append(clause[: over.start()])
    return things


def without_what_it_rejects(text: str) -> str:
    """Of "tea rather than coffee", the tea: giving up coffee cannot outdate it."""
    return _REJECTED.pattern.sub(lambda found: found[1] or "", text)


def has_one_value(thing: str) -> bool:
    """Another password replaces the old one, though no word tells of a change."""
    return _HAS_ONE_VALUE.search(thing) is not None


def post_held(text: str) -> str:
    """The "manager" of "Celeste is my manager"."""
    found = _POST.search(text)
    return found[1] if found else ""


def replacement_in(text: str) -> Replacement | None:
    found = next(filter(None, (pattern.search(text) for pattern in _REPLACEMENTS)), None)
    if found is None or _SEVERAL_HOLD_IT.fullmatch(found["thing"]):
        return None
    thing, value = found["thing"], found["value"]
    is_a_place = re.match(_SOMEWHERE, value) is not None
    is_a_name = _NAME.search(f"a {value}") or not re.search(r"(?i)\bnow\b", found[0])
    is_a_value = is_a_place or is_a_name or has_one_value(thing)
    return Replacement(thing, value, is_a_place) if is_a_value else None


def value_given(text: str, swap: Replacement) -> str:
    """The words of a stored sentence that the new value would replace."""
    if has_one_value(swap.thing):
        said = _SAID_TO_BE.search(text)
        return said[1] if said else ""
    if swap.is_a_place and (place := _PLACE.search(text)):
        return place[1] or place[2]
    thing = swap.thing.lower()
    names = (name for name in _NAME.findall(text) if name.lower().removesuffix("'s") not in thing)
    chosen = _CHOSEN.search(text)
    return next(names, chosen[1] if chosen else "")
