"""Cut a letter into sentences, across the line breaks that a mail program put in."""

import re

from mind.text.sentences import sentences_in

_LONGEST_QUOTE = 160
_LONGEST_SENTENCE = 600
_SHORTEST_WRAPPED_LINE = 55
_BULLET = re.compile(r"(?:[-*•]|\d\d?[.)]) +")


def sentences_of(text: str) -> list[str]:
    return [one[:_LONGEST_SENTENCE] for one in sentences_in("\n".join(_unwrapped(text)))]


def quoted(sentence: str, point: int = 0) -> str:
    """Short enough for a briefing, and still showing what stands at `point`."""
    if len(sentence) > _LONGEST_QUOTE and point > _LONGEST_QUOTE // 3:
        sentence = "…" + sentence[point:]
    if len(sentence) <= _LONGEST_QUOTE:
        return sentence
    return sentence[: _LONGEST_QUOTE - 1].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def _unwrapped(text: str) -> list[str]:
    lines: list[str] = []
    above = ""
    for given in text.split("\n"):
        line = " ".join(given.split())
        if bullet := _BULLET.match(line):
            lines.append(line[bullet.end() :])
        elif line and _runs_on(above, line):
            lines[-1] += " " + line
        elif line:
            lines.append(line)
        above = line
    return lines


def _runs_on(above: str, line: str) -> bool:
    return len(above) >= _SHORTEST_WRAPPED_LINE or (above[-1:].isalnum() and line[0].islower())
