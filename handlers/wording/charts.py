"""Pictures: the week as a pair of bars for each day, and a trend as a line."""

import io
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from handlers.wording.dates import day_words
from handlers.wording.language import _
from memory.cycles.reviews import Week

_WIDTH, _HEIGHT, _MARGIN = 1080, 640, 56
_TOP, _FLOOR = 200, 550  # of the tallest bar
_INK, _FAINT, _COLOURS = "#1f2933", "#c5ccd3", ("#1c6dd0", "#b3bcc6")


class _Chart:
    def __init__(self, title: str) -> None:
        from PIL import Image, ImageDraw

        self._image = Image.new("RGB", (_WIDTH, _HEIGHT), "white")
        self.pen = ImageDraw.Draw(self._image)
        self.write(_MARGIN, _MARGIN, title, 44, "lm")

    def write(self, x: float, y: float, text: str, size: int, anchor: str) -> None:
        from PIL import ImageFont

        # The font that comes with Pillow has no accents.
        bare = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
        self.pen.text((x, y), bare, _INK, ImageFont.load_default(size), anchor)

    def png(self, axis: Iterable[tuple[float, str]]) -> bytes:
        """Draws the axis, with each label at its x."""
        self.pen.line((_MARGIN, _FLOOR, _WIDTH - _MARGIN, _FLOOR), _FAINT, 2)
        for x, label in axis:
            self.write(x, _FLOOR + 40, label, 32, "mm")
        file = io.BytesIO()
        self._image.quantize(32).save(file, "PNG", optimize=True)
        return file.getvalue()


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
    chart = _Chart(f"{title} ({unit})" if unit else title)
    values = [value for _label, value in points]
    low, left = min(values), 3 * _MARGIN
    step, rise = (_WIDTH - 2 * left) / (len(points) - 1), (max(values) - low) or 1
    dots = [
        (left + step * at, _FLOOR - 40 - (_FLOOR - _TOP) * (value - low) / rise)
        for at, value in enumerate(values)
    ]
    chart.pen.line(dots, _COLOURS[0], 5, "curve")
    last = len(points) - 1
    for at in {0, last, values.index(low), values.index(max(values))}:
        x, y = dots[at]
        chart.pen.ellipse((x - 9, y - 9, x + 9, y + 9), _COLOURS[0])
        chart.write(x, y - 16, f"{round(values[at], 2):g}", 30, "mb")
    return chart.png((dots[at][0], points[at][0]) for at in (0, last))


def _bars(title: str, days: Sequence[str], series: Mapping[str, Sequence[int]]) -> bytes:
    chart = _Chart(title)
    slot = (_WIDTH - 2 * _MARGIN) / len(days)
    width = slot * 0.72 / len(series)
    unit = (_FLOOR - _TOP) / max(1, *(count for counts in series.values() for count in counts))
    for number, ((name, counts), colour) in enumerate(zip(series.items(), _COLOURS, strict=False)):
        key = _MARGIN + 280 * number
        chart.pen.rectangle((key, 106, key + 28, 134), colour)
        chart.write(key + 42, 120, f"{sum(counts)} {name}", 32, "lm")
        for position, count in ((at, count) for at, count in enumerate(counts) if count):
            left, top = _MARGIN + slot * (position + 0.14) + width * number, _FLOOR - unit * count
            chart.pen.rectangle((left + 2, top, left + width - 2, _FLOOR), colour)
            chart.write(left + width / 2, top - 8, str(count), 30, "mb")
    return chart.png((_MARGIN + slot * (at + 0.5), day) for at, day in enumerate(days))
