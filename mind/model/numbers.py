"""The numbers that a text gives grounds for."""

import re
from contextlib import suppress
from itertools import pairwise

from mind.text.numbers import CARDINALS

_SPELLED: dict[str, float] = {
    **CARDINALS,
    **dict.fromkeys(("a", "an", "once"), 1),
    **dict.fromkeys(("twice", "couple"), 2),
    "no": 0,
    "half": 0.5,
    "dozen": 12,
    "hundred": 100,
    "thousand": 1000,
}


def numbers_in(text: str) -> set[float]:
    """Those that it has, however written: "10k" is 10,000, 17:00 has a 5, "1,200" two meanings."""
    plain = _pieces(text)
    numbers = {_number(word) for word in plain if _is_number(word)}
    numbers |= set(map(float, re.findall(r"\d+\.\d+", text)))
    for written in re.findall(r"\d+(?:[.,]\d+| \d{3}\b)+", text):
        for point, grouping in (".,", ",."):
            with suppress(ValueError):
                numbers.add(float(re.sub(f"[ {grouping}]", "", written).replace(point, ".")))
    for first, second in pairwise(map(_SPELLED.get, plain)):
        if first and second and (second >= 100 or second < 10 < first):
            numbers.add(first * second if second >= 100 else first + second)  # "twenty five"
    thousands = re.findall(r"(?i)(\d{1,9}(?:\.\d{1,3})?) ?(?:k|mil|thousand)\b", text)
    hours = re.findall(r"\b(\d\d):\d\d", text)
    return (
        numbers | {round(1000 * float(n)) for n in thousands} | {int(h) % 12 or 12 for h in hours}
    )


def readings_of(text: str) -> set[float]:
    """What a measurement in it may come to, read generously: "7h30" allows 7.5 and 450."""
    numbers = numbers_in(text)
    for first, second in pairwise(_number(word) for word in _pieces(text) if _is_number(word)):
        numbers |= {first + second, first * second, first + second / 60, first * 60 + second}
    if re.search(r"\d ?(k|mil)\b|thousand", text, re.IGNORECASE):
        numbers |= {1000 * number for number in numbers}
    if re.search(r"half|\bmedi[ao]\b|demi|halb|[½半]", text, re.IGNORECASE):
        numbers |= {number + 0.5 for number in numbers}
    return numbers


def is_among(value: float, numbers: set[float]) -> bool:
    return any(abs(abs(value) - number) < 0.05 for number in numbers)


def has_digits(text: str) -> bool:
    return re.search(r"\d", text) is not None


def _is_number(word: str) -> bool:
    return word.isdecimal() or word in _SPELLED


def _number(word: str) -> float:
    return float(word) if word.isdecimal() else _SPELLED[word]


def _pieces(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", text.lower())
