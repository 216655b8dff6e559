"""A message's lines, without their bullets and with the heading that each stands under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mind.embedded.words import Phrase, words_of

_BULLET = re.compile(r"(?:[-*–—] |[•·▪◦☐] ?|-(?=[^\W\d])|\d\d?[.)] )?(?:\[ ?\] )?")
_RULE = re.compile(r"[-*_=~ ]*")
_KNOWN_HEADING = Phrase(
    r"(?:{shopping_list}|{task_list}|ideas|(?:\w+ )?(?:\w+ )list|packing|{day_word})"
    r"(?: (?:for )?{day_word})?"
)
_INLINE_HEADING = Phrase(r"((?:{task_list}(?: list)?(?: for)? )?{day_word}|{task_list}): (.+)")
_POINT = Phrase(
    r"(?!{preposition}|{conjunction}|{subordinator}|{subject}|{leaning}|{buying}|{determiner})"
    r"[^\W\d]+(?: [^\W\d]+){1,3}"
)
_LONGEST_HEADING = 7  # words


@dataclass(frozen=True)
class Line:
    text: str
    heading: str = ""


def lines_of(message: str) -> Iterator[Line]:
    rows = [" ".join(row.split()) for row in message.strip().splitlines()]
    heading, heading_used = "", False
    for row, below in zip(rows, _next_with_words(rows), strict=True):
        text = _without_bullet(row)
        if _RULE.fullmatch(text):
            heading = "" if heading_used else heading
        elif _heads(row, below):
            heading, heading_used = text.strip("#*_: "), False
        elif inline := _INLINE_HEADING.fullmatch(text):
            yield from (Line(point, inline[1]) for point in _points_in(inline[2]))
        else:
            yield Line(text, heading)
            heading_used = True
            if text != row and _without_bullet(below) == below:  # the bullets end here
                heading = ""


def _points_in(text: str) -> list[str]:
    """Three or more short phrases after a heading are its bullets, typed on one line."""
    points = text.split(", ")
    is_a_list = len(points) > 2 and all(map(_POINT.fullmatch, points))
    return points if is_a_list else [text]


def _next_with_words(rows: list[str]) -> list[str]:
    following = [""]
    for row in reversed(rows[1:]):
        following.append(following[-1] if _RULE.fullmatch(row) else row)
    return following[::-1][: len(rows)]


def _heads(row: str, below: str) -> bool:
    # A heading straight above another would inform nothing, and its words would be lost.
    return bool(below) and _looks_like_heading(row) and not _looks_like_heading(below)


def _looks_like_heading(row: str) -> bool:
    if row.rstrip("*_").endswith(":"):
        return 0 < len(words_of(row)) <= _LONGEST_HEADING
    return bool(_KNOWN_HEADING.fullmatch(row.strip("#*_ ")))


def _without_bullet(row: str) -> str:
    return _BULLET.sub("", row, count=1)
