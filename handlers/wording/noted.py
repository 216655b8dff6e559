"""What was noted for a day, as it stands above that day's tasks."""

import datetime as dt
from collections.abc import Sequence

from handlers.wording.dates import day_words
from handlers.wording.entries import and_more, short
from memory.notes.destinations import Dated

_MOST_LINES = 5
_LINE = 90  # characters


def noted_lines(noted: Sequence[Dated], today: dt.date, *, dated: bool = False) -> list[str]:
    lines = [
        "📌 " + (f"{day_words(one.due.day, today)}, " if dated else "") + short(one.text, _LINE)
        for one in noted[:_MOST_LINES]
    ]
    return lines + and_more(len(noted) - len(lines))
