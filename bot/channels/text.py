"""Text as platforms measure and carry it."""

import re
from collections.abc import Callable
from typing import Any

MAX_MESSAGE_UNITS = 4096  # on Telegram

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def units(text: str) -> int:
    """The length in UTF-16 units, where most emoji count as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def head(text: str, length: int) -> str:
    """The most whole characters that fit in so many units."""
    return text[:length].encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore")


def well_formed(text: str) -> str:
    """Replace lone surrogates and NULs, which UTF-8 and SQLite cannot carry, unit for unit."""
    return _UNSTORABLE.sub("\ufffd", text)


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    match value:
        case str():
            return change(value)
        case list():
            return [map_strings(item, change) for item in value]
        case dict():
            return {change(field): map_strings(item, change) for field, item in value.items()}
    return value
