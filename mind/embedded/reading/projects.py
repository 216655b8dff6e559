"""Which project a text speaks of."""

import re

from mind.embedded.wording import is_grammar, trimmed
from mind.embedded.words import Phrase
from mind.interface import Context

_TAG = re.compile(r"(?<!\S)#([^\W\d_][\w-]*)")
_NAMED = Phrase(
    r"(?:\b(?:for|on|in|of) |^(?=project \S+: ))"
    r"(?:project ([^\W\d_][\w-]*)|(?:the|my|our) ([\w-]+) project\b)"
)
_WANTS_A_NOUN = Phrase(r"(?:(?!off|over){preposition}|\b(?:the|an?|my|our|and|is)) $")
_PREDICATE = Phrase(r"['’]s\b| (?:is|are|was|has|needs|will|should)\b")
_NOT_NAMES = (
    "new",
    "next",
    "big",
    "whole",
    "same",
    "other",
    "last",
    "manager",
    "management",
    "idea",
    "note",
    "update",
    "status",
)


def take_project(text: str, context: Context) -> tuple[str | None, str]:
    """The project, and `text` without its #tag, unless the sentence needs the tag as a word."""
    if tag := _TAG.search(text):
        before, after = text[: tag.start()], text[tag.end() :]
        word = tag[1] if _is_in_the_sentence(before, after) else ""
        return known_project(tag[1], context) or tag[1], trimmed(f"{before}{word}{after}")
    if known := known_project(text, context):
        return known, text
    named = _NAMED.search(text)
    name = (named[1] or named[2]) if named else None
    return (
        name if name and not is_grammar(name) and name.lower() not in _NOT_NAMES else None
    ), text


def _is_in_the_sentence(before: str, after: str) -> bool:
    """As in "tiles for #kitchen" and "#atlas is late", but not "call the tiler #kitchen"."""
    if not before.strip():
        return bool(_PREDICATE.match(after))
    return bool(_WANTS_A_NOUN.search(before[-20:]) or _PREDICATE.match(after))


def known_project(text: str, context: Context) -> str | None:
    spaced = _spaced(text)
    named = (name for name in context.projects if _spaced(name).strip() and _spaced(name) in spaced)
    return max(named, key=len, default=None)


def _spaced(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.lower())
    return f" {' '.join(words)} "
