"""Which project a text speaks of."""

import re

from mind.embedded.wording import is_grammar, trimmed
from mind.embedded.words import Phrase
from mind.interface import Context

_TAG = re.compile(r"(?<!\S)#([^\W\d_][\w-]*)")
_NAMED = Phrase(
    r"\b(?:for|on|in|of) (?:project ([^\W\d_][\w-]*)|(?:the|my|our) ([\w-]+) project\b)"
)
_NOT_NAMES = ("new", "next", "big", "whole", "same", "other", "last", "manager", "management")


def take_project(text: str, context: Context) -> tuple[str | None, str]:
    """The project, and `text` without its #tag. A project named in words stays in the text."""
    if tag := _TAG.search(text):
        return known_project(tag[1], context) or tag[1], trimmed(text.replace(tag[0], "", 1))
    if known := known_project(text, context):
        return known, text
    named = _NAMED.search(text)
    name = (named[1] or named[2]) if named else None
    return (name if name and not is_grammar(name) and name not in _NOT_NAMES else None), text


def known_project(text: str, context: Context) -> str | None:
    spaced = _spaced(text)
    named = (name for name in context.projects if _spaced(name).strip() and _spaced(name) in spaced)
    return max(named, key=len, default=None)


def _spaced(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.lower())
    return f" {' '.join(words)} "
