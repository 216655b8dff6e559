"""A clause in one spelling, so that the patterns need to know only that one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mind.times.english.vocabulary import (
    MONTHS,
    NUMBERS,
    SHORT_WEEKDAYS,
    SPELLINGS,
    WEEKDAYS,
    word_set,
)

OPAQUE = "_"  # stands for something that holds no time, whatever it looks like

_PIECE = re.compile(
    r"""
      [ap]\.m\b\.?
    | (?:2(?:day|nite|night|moro|morrow|mrw|moz)|b4)\b
    | (?P<number>\d+(?:[:.]\d+)*)(?P<ordinal>(?:st|nd|rd|th)(?![a-z]))?
    | [^\W\d_]+(?:['’][^\W\d_]+)?
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Links, addresses, file names, tags, prices, percentages and thousands.
_NO_TIME = re.compile(
    r"://|[^\W\d]\.(?:com|org|net|io|co|pdf|md|txt|docx?|xlsx?|csv|png|jpg)\b|\w_\w|@[^\W\d]"
    r"|^\W?#\w|[$£€¥₹]|\d[%°]|\d,\d{3}\b",
    re.IGNORECASE,
)
_NAMES = frozenset((*WEEKDAYS, *SHORT_WEEKDAYS, *MONTHS))
# Letters that may touch a digit. With any others it is a code or a measure: "B12", "5kg".
_MAY_TOUCH = _NAMES | word_set(
    "am pm a p ish oclock noon at in t z h m d w seconds minute hour day week month year"
)
_TYPED_APART = {
    "o clock": "oclock",
    "mid day": "noon",
    "mid night": "midnight",
    "to morrow": "tomorrow",
    "week end": "weekend",
    "lunch time": "lunchtime",
    "dinner time": "dinnertime",
    "tea time": "teatime",
    "bed time": "bedtime",
    # As dictation writes them: "7 p m", "7 p . m ."
    "a .": "a.",
    "p .": "p.",
    "a m": "am",
    "p m": "pm",
    "a. m": "am",
    "p. m": "pm",
}


class Word(NamedTuple):
    text: str  # lower case, one spelling, numbers in digits
    start: int
    end: int


def words_of(text: str) -> list[Word]:
    words: list[Word] = []
    for chunk in re.finditer(r"\S+", text):
        if _NO_TIME.search(chunk[0]):
            words.append(Word(OPAQUE, *chunk.span()))
            continue
        pieces = list(_PIECE.finditer(text, *chunk.span()))
        for word in _untangled([Word(_spelling(each), *each.span()) for each in pieces], text):
            if words and (joined := _joined(words[-1], word, text)):
                words[-1] = Word(joined, words[-1].start, word.end)
            else:
                words.append(word)
    return words


def _spelling(piece: re.Match[str]) -> str:
    if piece["number"]:
        return piece["number"] + ("th" if piece["ordinal"] else "")
    word = piece[0].lower().replace("’", "'")
    if word[1:3] == ".m":
        return f"{word[0]}m"
    if word.endswith("ish") and word[:-3] in NUMBERS:
        return f"{NUMBERS[word[:-3]]}ish"
    if word.endswith("'s") and word not in SPELLINGS:
        return f"{SPELLINGS.get(word[:-2], word[:-2])}'s"
    return NUMBERS.get(word) or SPELLINGS.get(word, word)


def _untangled(pieces: list[Word], text: str) -> Iterator[Word]:
    """The pieces of one run of characters, read in the light of those that they touch."""
    edge = Word("", 0, 0)
    for before, word, after in zip([edge, *pieces], pieces, [*pieces[1:], edge], strict=False):
        sides = (before.text, after.text)
        if word.text == "-" and all(sides):
            # Between numbers or names it makes a date or a range; elsewhere it only joins words.
            spelled = all(side[0].isdigit() for side in sides) and text[after.start].isalpha()
            if not spelled and all(map(_may_bound_a_range, sides)):
                yield word
        elif text[word.start].isdigit() and any(_is_foreign(side) for side in sides):
            yield word._replace(text=OPAQUE)
        elif word.text in ("a", "p") and before.text[:1].isdigit():
            yield word._replace(text=f"{word.text}.")  # "9a", unlike "9 a day"
        else:
            yield word


def _may_bound_a_range(word: str) -> bool:
    return word[0].isdigit() or word in _NAMES or word in ("am", "pm", "noon", "midnight")


def _is_foreign(neighbour: str) -> bool:
    return neighbour.isalpha() and neighbour not in _MAY_TOUCH


def _joined(first: Word, second: Word, text: str) -> str | None:
    """The one word that two make: "twenty first", "Oct.", "5 ish", "o clock"."""
    typed = text[first.start : first.end]
    if typed.isalpha() and re.fullmatch(r"[2-9]0 [1-9](th)?", f"{first.text} {second.text}"):
        return first.text[0] + second.text if text[second.start].isalpha() else None
    if second.text == "." and first.text in _NAMES and len(typed) <= 5:
        is_short = typed.lower() != first.text or first.text in SHORT_WEEKDAYS
        return first.text if is_short and first.end == second.start else None
    if second.text == "ish" and first.text[0].isdigit():
        return f"{first.text}ish"
    return _TYPED_APART.get(f"{first.text} {second.text}")
