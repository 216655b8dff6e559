"""Pictures: the week as a pair of bars for each day, and a trend as a line."""

import io
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from handlers.wording.dates import day_words
from handlers.wording.language import _
from memory.cycles.reviews import Week

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

_WIDTH, _HEIGHT, _MARGIN = 1080, 640, 56
_TOP, _FLOOR = 200, 550  # of the tallest bar
_INK, _FAINT, _COLOURS = "#1f2933", "#c5ccd3", ("#1c6dd0", "#b3bcc6")


def chart_of(week: Week) -> bytes:
    """Tasks done against tasks added. In a week with neither, its messages."""
    done = Counter(day for day, _text in week.done)
    series = {_("done"): done, _("added"): week.tasks_added}
    title = _("Tasks, week to {day}")
    if not any(counts[day] for counts in series.values() for day in week.days):
        title, series = _("Messages, week to {day}"), {_("sent"): week.messages}
    return _bars(
        title.format(day=day_words(week.last, week.last)),
        [day_words(day, day).split()[0] for day in week.days],
        {name: [counts[day] for day in week.days] for name, counts in series.items()},
    )


def trend_chart(title: str, unit: str, points: Sequence[tuple[str, float]]) -> bytes:
    pen, write, finish = _canvas()
    write(_MARGIN, _MARGIN, f"{title} ({unit})" if unit else title, 44, "lm")
    values = [value for _label, value in points]
    low, left = min(values), 3 * _MARGIN
    step, rise = (_WIDTH - 2 * left) / (len(points) - 1), (max(values) - low) or 1
    dots = [
        (left + step * at, _FLOOR - 40 - (_FLOOR - _TOP) * (value - low) / rise)
        for at, value in enumerate(values)
    ]
    pen.line(dots, _COLOURS[0], 5, "curve")
    pen.line((_MARGIN, _FLOOR, _WIDTH - _MARGIN, _FLOOR), _FAINT, 2)
    last = len(points) - 1
    for at in {0, last, values.index(low), values.index(max(values))}:
        x, y = dots[at]
        pen.ellipse((x - 9, y - 9, x + 9, y + 9), _COLOURS[0])
        write(x, y - 16, f"{round(values[at], 2):g}", 30, "mb")
    for at in (0, last):
        write(dots[at][0], _FLOOR + 40, points[at][0], 32, "mm")
    return finish()


def _canvas() -> tuple[
    "ImageDraw", Callable[[float, float, str, int, str], None], Callable[[], bytes]
]:
    from PIL import Image, ImageFont
    from PIL.ImageDraw import Draw

    image = Image.new("RGB", (_WIDTH, _HEIGHT), "white")
    pen = Draw(image)

    def write(x: float, y: float, text: str, size: int, anchor: str) -> None:
        # The font that comes with Pillow has no accents.
        bare = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
        pen.text((x, y), bare, _INK, ImageFont.load_default(size), anchor)

    def finish() -> bytes:
        file = io.BytesIO()
        image.quantize(32).save(file, "PNG", optimize=True)
        return file.getvalue()

    return pen, write, finish


def _bars(title: str, days: Sequence[str], series: Mapping[str, Sequence[int]]) -> bytes:
    pen, write, finish = _canvas()
    write(_MARGIN, _MARGIN, title, 44, "lm")
    slot = (_WIDTH - 2 * _MARGIN) / len(days)
    width = slot * 0.72 / len(series)
    unit = (_FLOOR - _TOP) / max(1, *(count for counts in series.values() for count in counts))
    for number, ((name, counts), colour) in enumerate(zip(series.items(), _COLOURS, strict=False)):
        key = _MARGIN + 280 * number
        pen.rectangle((key, 106, key + 28, 134), colour)
        write(key + 42, 120, f"{sum(counts)} {name}", 32, "lm")
        for position, count in ((at, count) for at, count in enumerate(counts) if count):
            left, top = _MARGIN + slot * (position + 0.14) + width * number, _FLOOR - unit * count
            pen.rectangle((left + 2, top, left + width - 2, _FLOOR), colour)
            write(left + width / 2, top - 8, str(count), 30, "mb")
    pen.line((_MARGIN, _FLOOR, _WIDTH - _MARGIN, _FLOOR), _FAINT, 2)
    for position, day in enumerate(days):
        write(_MARGIN + slot * (position + 0.5), _FLOOR + 40, day, 32, "mm")
    return finish()
