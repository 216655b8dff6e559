"""Whether a message calls for a skill, and the words by which one is taught."""

import datetime as dt
import re
from dataclasses import dataclass
from functools import lru_cache

from mind.text.phrases import Phrase
from mind.text.sentences import sentence
from mind.times.finder import find_time

_LONGEST = 8_000  # characters
_SLIGHT = r"(?:my|the|our|an?|mi|el|la)"
_BEFORE = (
    r"\W*(?:(?:ok|okay|hey|please|pls|can you|could you|let['’]?s|time for|show(?: me)?|give me"
    r"|run|do)[\s,]+){0,3}"
)
_AFTER = r"(?:[\s,]+(?:please|pls|now|time))?[\s.!?]*"
_ABOUT = r"\s+(?:to|for|about)\s+(?P<subject>[^.!?,\n]{1,40})"
_MORE = re.compile(r"[.!?;\n]\s*\S|\b(?:with|and then)\b")

_TEACHING = Phrase(
    r"(?:/skills? (?:add|new)|(?:(?:add|create|make|learn|here's) )?(?:an? )?(?:new )?skill)"
    r"(?: (?:called|named) (?P<name>[^:\n]{1,60}))?(?::\s*|,? (?=when)|(?<=add) |(?<=new) )"
    r"(?:when(?:ever)? i (?:say|type|send|text|ask for) )?"
    r"(?:[\"“'«](?P<quoted>[^\n\"”»]{1,60}?)[\"”'»][:,]?\s+|(?P<trigger>[^:,\n]{1,60})(?:[:,]\s+|\n))?"
    r"(?P<steps>[\s\S]*)"
)
_WITHOUT_THE_WORD = Phrase(r"when(?:ever)? i say [^,]{1,60}, (?:add|remind me|show me|tell me) ")
_BETWEEN_STEPS = re.compile(
    r"(?i)\n|,? and (?=(?:show me|tell me|remind me|add|what)\b)"
    r"|;\s|[,.]?\s+(?:and )?then\b,?|(?<=[.?])\s+(?=\S)|(?<!\S)\d[.)]\s"
)


@dataclass(frozen=True)
class Call:
    is_whole: bool  # else the message only mentions the trigger
    subject: str = ""  # the words for the trigger's `*`


@dataclass(frozen=True)
class Teaching:
    title: str
    trigger: str
    steps: tuple[str, ...]


def call_in(text: str, trigger: str, now: dt.datetime) -> Call | None:
    """A message with a time or a further sentence in it has more to be filed, and only mentions."""
    if len(text) > _LONGEST or (patterns := _patterns(trigger)) is None:
        return None
    whole, mention = patterns
    if found := whole.fullmatch(text):
        subject = (found.groupdict().get("subject") or "").strip()
        is_more = (
            ":" not in trigger
            and subject
            and (_MORE.search(subject) or find_time(subject, now, day_first=True))
        )
        return Call(not is_more, subject)
    return Call(False) if mention.search(text) else None


def teaching_in(text: str) -> Teaching | None:
    """Of "new skill: when I say packing, add socks to the packing list"."""
    text = f"skill: {text}" if _WITHOUT_THE_WORD.match(text) else text
    if len(text) > _LONGEST or (found := _TEACHING.fullmatch(text.strip())) is None:
        return None
    trigger = (found["quoted"] or found["trigger"] or found["name"] or "").strip()
    parts = (part.strip(" ,.-•*") for part in _BETWEEN_STEPS.split(found["steps"]))
    steps = tuple(sentence(part) for part in parts if part)
    # "New skill: juggling, finally" tells of the owner's own.
    is_meant = (
        found["name"] or found["quoted"] or re.match(r"(?is)/|.{0,90}\bwhen", text) or steps[1:]
    )
    if not (trigger and steps and is_meant):
        return None
    return Teaching(sentence(found["name"] or trigger.rstrip(" *:")), trigger, steps)


@lru_cache(maxsize=1024)
def _patterns(trigger: str) -> tuple[re.Pattern[str], re.Pattern[str]] | None:
    """Articles and apostrophes do not matter. Only a `*` at the end stands for further words."""
    words = re.findall(r"[^\W_]+(?:['’][^\W_]+)?", trigger[:200])
    words = [word for word in words if not re.fullmatch(f"(?i){_SLIGHT}", word)] or words
    if not words:
        return None
    spelt = (re.sub("['’]", "['’]?", word) for word in words)
    phrase = rf"[\s,-]+(?:{_SLIGHT}\s+)?".join(spelt)
    if trigger.rstrip().endswith("*"):
        ending = rf"{':' if ':' in trigger else ''}\s+(?:{_SLIGHT}\s+(?=\S+$))?(?P<subject>.+?)\??"
    else:
        ending = f"(?:{_ABOUT})?{_AFTER}" if words[1:] else _AFTER
    flags = re.IGNORECASE | re.DOTALL
    whole = re.compile(rf"{_BEFORE}(?:{_SLIGHT}\s+)?{phrase}{ending}", flags)
    return whole, re.compile(rf"(?<!\w){phrase}(?!\w)", flags)
