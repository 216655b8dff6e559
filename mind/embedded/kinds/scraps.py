"""Scraps pasted to be found again, of which the classifier can only guess."""

import re

from mind.embedded.kinds.judge import Verdict
from mind.embedded.wording import bare
from mind.embedded.words import Phrase, is_in, words_of

_CONTACT = re.compile(r"[^\s@]+@[^\s@]+\.\w+|(?:https?://|www\.)\S+|\+?(?:\(?\d\)?[ -]?){7,15}")
_CODE = re.compile(r"(?=.*\d)[A-Z\d#*-]+(?: [A-Z\d#*-]+){0,7}|(?=\S*\d)\S+")
_LETTERS = re.compile(r"[^\W\d]{1,2}(?: [^\W\d]{1,2})+")
_WANTED = Phrase(r"{lacking}|{buying}|{run_out}|{adding}|\b(?:needs?|more|no|\w*list)\b|[\d,:]")
_SURELY_GOODS = 0.65
_GUESSES = ("chat", "person", "item")
_FAMILIAR = ("goods", "pleasantry", "pleasantry_padding", "filler", "exclamation")


def is_scrap(thing: str, verdict: Verdict, *, alone: bool) -> bool:
    """Among other things an unknown word is likely to be shopping; `alone`, it may be anything."""
    text = bare(thing)
    if _CONTACT.fullmatch(text):
        return True
    words = words_of(text)
    if verdict.explicit or any(is_in(name, word) for name in _FAMILIAR for word in words):
        return False
    if _CODE.fullmatch(text) or _LETTERS.fullmatch(text):
        return verdict.kind in _GUESSES
    if alone and verdict.kind == "item" and verdict.chance < _SURELY_GOODS:
        return not _WANTED.search(text)  # a bare term: "protein folding"
    return alone and len(words) == 1 and verdict.kind in (*_GUESSES, "change")
