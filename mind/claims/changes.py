"""What a sentence says has ended or arrived."""

import re
from collections.abc import Container

from mind.claims import cues, stance
from mind.claims.details import details_changed
from mind.text.phrases import Phrase, is_in, words_of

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
_A_FEW_OF_THEM = Phrase(
    r" (?:\d+|an?|one|two|three|four|five|six|ten|some|several|loads|lots|half|another) "
)
_ONE_OCCASION = Phrase(r".{0,200}\b(?:is|are|was|were|got) (?:cancell?ed|called off)$")
# "Took the train instead of the car" tells of one day, unless a word like these says more.
_IN_PLACE_OF = Phrase(r"instead of|rather than")
_FOR_GOOD = cues.any_of(
    r"""
    (?:switch|mov|migrat|chang|swapp|decid)(?:ed|ing), (?:going|went|go) with, us(?:e|es|ing), now,
    chose, picked, settled on, going forward, these days, after all, actually, turns out, any ?more,
    (?:we|i)['’](?:re|m) \w+ing
    """
)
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
_SOMETHING = Phrase(
    r"\b(?:got|received|sent|emailed|brought|gave|found|booked|paid) (?:(?:me|us|over|round) )?"
    r"(?:an?|some) (?!yes|no\b|offer|place|date|slot|reply|answer)"
    r"([^,.;]{1,60}?)(?: (?:about|of|to|[io]n the)\b|[,.;]|$)"
)
_REPORTER = Phrase(r"^.{0,40}?\bsays?\b")
_OWED = Phrase(r"\bto (?:send|bring|return|deliver|e-?mail|share|post) ([^,.;(#]{2,60})")


def is_news(text: str) -> bool:
    """Whether these words could outdate anything. It errs towards yes."""
    said = filter(None, map(stance.asserted, stance.sentences(text[:1000])))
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


def thing_owed(text: str) -> str:
    """The "quote" of "waiting for Sam to send a quote"."""
    found = _OWED.search(text)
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
            is_a_choice = _IN_PLACE_OF.match(cue[0]) and not _FOR_GOOD.search(text)
            if is_a_choice or _ONE_OCCASION.match(clause[: cue.end()]):
                continue
            if _A_FEW_OF_THEM.match(after := clause[cue.end() :]):
                continue
            after = after[lead.end() :] if (lead := _LEAD_IN.match(after)) else after
            things += _OBJECT_END.split(after)[:1] or [clause[: cue.start()]]
        if over := cues.HAS_ENDED.search(clause):
            things.append(clause[: over.start()] + re.sub(r"^(\w+)['’]s.*|.*", r"\1", over[0]))
        if clause.lower().startswith("not ") and _FOR_GOOD.search(text):
            things.append(clause[4:])
    return things


def without_what_it_rejects(text: str) -> str:
    """Of "tea rather than coffee", the tea: giving up coffee cannot outdate it."""
    return _REJECTED.pattern.sub(lambda found: found[1] or "", text)
