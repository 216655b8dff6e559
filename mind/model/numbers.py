"""The numbers that a model was shown, and the sums that it writes, such as {=4600-4350}."""

import ast
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise

from mind.model.reply import FaultError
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

_SUM = re.compile(r"\{ ?=([^{}]*)\}?")
_PLAIN = re.compile(r"[0-9.:+\-*/() ]{1,200}")
_CLOCK = re.compile(r"(?<![\d.])(\d\d?):(\d\d)(?![\d.])")
_LARGEST = 10**12
# Shares, and the lengths of a month, a year, an hour or a kilometre, which nobody needs to say.
_COMMON = {*range(32), 52, 60, 100, 365, 1000}
_SIGNS: dict[type[ast.operator], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def numbers_in(text: str) -> set[float]:
    """However they are written: "10k" is 10,000, 17:00 has a 5, "1,200" two meanings."""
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


def stray_number(text: str, allowed: set[float]) -> str | None:
    """The first run of digits that is none of the allowed numbers."""
    return next((one for one in re.findall(r"\d+", text) if float(one) not in allowed), None)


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


def worked_out(prose: str, shown: set[float]) -> str:
    """With each sum's result in its place. Raises FaultError."""
    return _SUM.sub(lambda found: _result(found[1], shown), prose)


def without_sums(prose: str) -> str:
    return _SUM.sub(" ", prose)


def _result(written: str, shown: set[float]) -> str:
    plain, allowed = re.sub(r"(?<=\d),(?=\d{3}\b)", "", written).strip(), shown | _COMMON

    def in_minutes(clock: re.Match[str]) -> str:
        hour, minute = int(clock[1]), int(clock[2])
        if shown.isdisjoint({hour, hour % 12}) or (minute and minute not in shown):
            raise FaultError(f"a sum has the time {clock[0]}, which you were not shown")
        allowed.add(60 * hour + minute)
        return str(60 * hour + minute)

    fault = FaultError("a sum must be short, like {=(40+2)*3/4}, and never divide by zero")
    if not _PLAIN.fullmatch(plain):
        raise fault
    try:
        tree = ast.parse(_CLOCK.sub(in_minutes, plain), mode="eval").body
        value = _value(tree, allowed)
    except (SyntaxError, ValueError, ArithmeticError):
        raise fault from None
    if abs(value) >= _LARGEST or not isinstance(tree, ast.BinOp):
        raise fault
    return f"{value.quantize(Decimal('0.01'), ROUND_HALF_UP) + 0:f}".removesuffix(".00")


def _value(node: ast.expr, allowed: set[float]) -> Decimal:
    match node:
        case ast.Constant(value=int() | float() as number):
            if number not in allowed:
                raise FaultError(f"a sum has the number {number}, which you were not shown")
            return Decimal(str(number))
        case ast.UnaryOp(op=ast.USub()):
            return -_value(node.operand, allowed)
        case ast.BinOp() if type(node.op) in _SIGNS:
            return _SIGNS[type(node.op)](_value(node.left, allowed), _value(node.right, allowed))
    raise ValueError
