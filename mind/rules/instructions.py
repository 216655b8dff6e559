"""An instruction as the owner typed it: its rule, its reason, where it holds, what it demands."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from mind.rules.demands import Demand, FileAt, Greeting, KeepOff, SignOff, Style, Term, Timing
from mind.rules.forms import Forms, masked
from mind.rules.manner import read_show, read_style
from mind.rules.places import Names, read_ban, read_filing
from mind.rules.times import is_a_time, read_half_of_day, read_term, read_usual_time
from mind.text.phrases import Phrase
from mind.text.sentences import bare, sentence

Area = Literal["filing", "times", "drafts", "briefing", "nudges", "replies"]

LONGEST_RULE = 400  # characters

_FROM_NOW_ON = r"(?:from now on|from here on|in (?:the )?future|going forward|as a rule|new rule)"
_OBJECTION = Phrase(r"(?:(?:no|nope|nah|wrong|actually|ok|okay|also|and)[,.:!]+ ?)+")
_PREAMBLE = Phrase(
    rf"^(?:(?:{_FROM_NOW_ON}|rule:|please|remember(?: to|:)|make sure (?:to|you)"
    r"|i(?: want|'d like) you to|you (?:should|must|can)|can you|could you)[,:]? )+"
    rf"|(?:,? (?:{_FROM_NOW_ON}|please|thanks|ok\?))+[.!]*$|[.!]+$"
)
_ALWAYS = Phrase(r"^(?:always|just) ")
_REASON = Forms(
    r"(?P<rule>.+?)[,.;]? \(?(?:because|cos|cause|since(?= (?:i|we|it|they)\b)|so that) "
    r"(?P<reason>.+?)\)?",
    r"(?P<rule>(?:\S+ ){1,}?\S+?)(?:[,.;]| [-–—]) (?:as |so )?"
    r"(?P<reason>(?:i (?!mean\b)|(?:i'm|we|they|they're|otherwise) |it (?!goes|means|is an? )"
    r"|(?:it|that)'s (?=(?:\S+ ){2})(?!an? )).+)",
)
_IN_A_PROJECT = Forms(
    r"(?:in|for|on|within) (?:the |my )?(?P<label>project |#)?(?P<name>[\w' -]{1,40}?)"
    r"(?P<noun> project)?[,:] (?P<rule>.+)",
    r"(?:in|for|on|within) (?:the |my )?(?P<label>project |#)?(?P<name>[\w' -]{1,40}?)"
    r"(?P<noun> project)? (?P<rule>(?:always|never|don't|when|use|put|file) .+)",
    r"(?:in|for|on|within) (?:the |my )?(?P<label>project |#)?(?P<name>[\w'-]+)"
    r"(?P<noun> project)? (?P<rule>.+)",
    r"(?P<rule>.+),? (?:in|for|on|within) (?:the |my )?(?P<label>project |#)?"
    r"(?P<name>[\w' -]{1,40}?)(?P<noun> project)?",
)
_RECIPIENT = Phrase(
    r"\b(?:(?:e?-?mails?|drafts?|writ\w+|sign(?: off)?) to|emailing|greet) "
    r"(?!(?:be|under|a|one|two|three|the|my|me|\d+)\b)([^\W\d_][\w'-]*)"
)
_WHEN_WRITING = Phrase(r"^(?:when|if) (?:i'm |you're |you )?(?:emailing|writ\w+ to) [\w'-]+,? ")
_CONDITION = Phrase(r"\b(?:unless(?! i )|except|but|only (?:if|when)|apart from)\b")
_AREAS: dict[Area, Phrase] = {
    "briefing": Phrase(r"\b(?:briefings?|(?:my|the|morning) brief|brief me)\b"),
    "nudges": Phrase(r"\b(?:nudg\w+|nag\w*|pester\w*|(?:bug|ping)\w* me)\b"),
    "drafts": Phrase(r"\b(?:e?-?mail\w*|drafts?|sign(?:ing)? ?-?off|writing to)\b"),
    "replies": Phrase(r"\b(?:repl\w+|answers?|respon\w+|tone|call me|speak|talk)\b"),
    "times": Phrase(r"\b(?:remind\w*|times?|dates?|deadlines?|due|\d ?[ap]m|schedul\w+)\b"),
    "filing": Phrase(r"\b(?:fil(?:e|ing)|lists?|tasks?|notes?|ideas?|split|tag|put)\b"),
}
_LASTING = Phrase(
    rf"\b(?:{_FROM_NOW_ON}|always|never|whenever|by default|default|any ?time|every time)\b"
    r"|^(?:don't|do not) ever |^(?:when|if) i "
)
_ABOUT_ALL_WRITING = Phrase(
    r"\b(?:in|for) (?:my |all |any )*(?:e-?mails|drafts)\b"
    r"|^\w+ (?:all |my |your )*(?:answers|replies|responses|e-?mails|drafts)\b"
)
_SENTENCE_BREAK = Phrase(r"[.!?;] ")


@dataclass(frozen=True)
class Instruction:
    rule: str
    reason: str | None = None
    project: str | None = None
    objects: bool = False  # it opens with "no", so it is about the last turn too


def read_instruction(text: str, names: Names) -> Instruction:
    objection = _OBJECTION.match(text)
    rule, reason = _without_preamble(text[objection.end() :] if objection else text), None
    # What follows a comma may as well be the rest of the rule.
    for parts in _REASON.parts(rule):
        if "because" in rule or demand_in(parts["rule"], names) or not demand_in(rule, names):
            rule, reason = _without_preamble(parts["rule"]), parts["reason"]
            break
    project, rule = _take_project(rule, names)
    objects = objection is not None and objection[0][:1] in "nNwW"
    return Instruction(sentence(_without_preamble(rule)), reason, project, objects)


def is_an_instruction(text: str, names: Names) -> bool:
    """Whether words that change a draft clearly ask for it in every draft from now on."""
    if len(text) > LONGEST_RULE or "\n" in text or text.endswith("?"):
        return False
    instruction = read_instruction(bare(text), names)
    if _SENTENCE_BREAK.search(masked(f"{instruction.rule} {instruction.reason}")):
        return False
    demand = demand_in(instruction.rule, names)
    if isinstance(demand, Style) and _ABOUT_ALL_WRITING.search(instruction.rule):
        return True
    is_about_the_owner = re.match(r"(?i)(?:i|we)\b(?! want you)", text)
    return bool(demand and _LASTING.search(masked(text)) and not is_about_the_owner)


def demand_in(rule: str, names: Names) -> Demand | None:
    return _demand_in(rule, Names(tuple(names.lists), tuple(names.projects)))


def area_of(rule: str, demand: Demand | None) -> Area:
    match demand:
        case FileAt() | KeepOff():
            return "filing"
        case Term(meaning=meaning):
            return "times" if is_a_time(meaning) else "filing"
        case _ if isinstance(demand, Timing):
            return "times"
    named = [area for area, words in _AREAS.items() if words.search(masked(rule))]
    if isinstance(demand, Greeting | SignOff) and "replies" not in named:
        return "drafts"
    allowed = [area for area in named if demand is None or area not in ("times", "filing")]
    return next(iter(allowed), "replies")


def recipient_in(rule: str) -> str | None:
    found = _RECIPIENT.search(masked(rule))
    return found[1].title() if found else None


@lru_cache(maxsize=1024)
def _demand_in(rule: str, names: Names) -> Demand | None:
    if len(rule) > LONGEST_RULE or _CONDITION.search(masked(rule)):
        return None
    words = _ALWAYS.strip(_WHEN_WRITING.strip(_without_preamble(rule)))
    return (
        read_show(words)
        or read_half_of_day(words)
        or read_ban(words, names)
        or read_filing(words, names)
        or read_term(words)
        or read_usual_time(words)
        or read_style(words)
    )


def _without_preamble(text: str) -> str:
    return _PREAMBLE.strip(" ".join(text.split())) or text


def _take_project(rule: str, names: Names) -> tuple[str | None, str]:
    """In "tiles go in the kitchen project", the project is the place and not the scope."""
    for parts in _IN_A_PROJECT.parts(rule):
        is_labelled = parts["label"] or parts["noun"]
        project = names.project(parts["name"]) or (parts["name"] if is_labelled else None)
        whole, rest = demand_in(rule, names), demand_in(parts["rule"], names)
        if project and (rest or not whole):
            return project, parts["rule"]
    return None, rule
