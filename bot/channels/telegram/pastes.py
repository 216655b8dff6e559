"""Telegram's apps cut a long paste into several messages, and mark none of them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.channels.telegram.update import Update, words_of
from bot.channels.text import MAX_MESSAGE_UNITS, units

# An app looks back from the limit for a good place to cut, so a part can be well short of it.
_SHORTEST_PART = MAX_MESSAGE_UNITS // 2
_NEARLY_FULL = 4000
_SECONDS_APART = 3
_COMMAND = re.compile(r"/\w+(@\w+)?(\s|$)")


def may_go_on(update: Update) -> bool:
    return _is_typed(update) and units(update.text) >= _SHORTEST_PART


def rejoin(parts: Sequence[Update]) -> str:
    text = words_of(parts[0].message)
    for before, part in pairwise(parts):
        text += _lost_between(before.text, part.text) + words_of(part.message)
    return text


def _is_typed(update: Update) -> bool:
    return (
        bool(update.text)
        and not update.is_edit
        and "forward_origin" not in update.message
        and isinstance(update.message.get("date"), int)
    )


def continues(before: Update, update: Update) -> bool:
    return (
        may_go_on(before)
        and _is_typed(update)
        and update.message["date"] - before.message["date"] <= _SECONDS_APART
        # Two texts that would have fitted in one message were not cut apart.
        and units(before.text) + units(update.text) >= _NEARLY_FULL
        and not _COMMAND.match(update.text)
    )


def _lost_between(before: str, after: str) -> str:
    """Telegram trims each part, so the white space at the cut has to be guessed."""
    if units(before) >= MAX_MESSAGE_UNITS or before[-1].isspace() or after[0].isspace():
        return ""
    # Apps cut at a line's end when there is one nearby.
    return "\n" if "\n" in before[-300:] or not after[0].islower() else " "
