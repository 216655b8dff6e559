"""Measurements and payments, read back from their notes."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from memory.notes.destinations import is_pointer
from memory.vault import layout
from memory.vault.cache import Cache, PathFilter, once_per_note
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import plain
from mind.plan import INCOME, MONEY, SPENDING
from mind.text.money import amount_in, currency_of

_LINE = re.compile(r"(\S+ \d\d:\d\d) (\S+): (-?\d+(?:\.\d+)?) ?([^·]*)(?:· (.*))?")
_SORTED = re.compile(r"(.*?) ?\(([^;]*)(?:; (.*))?\)")  # money: "GBP (petrol; Sam)"
_COUNTED = re.compile(
    r"\b(?:steps|distance|floors|flights|calories|energy|dietary|protein|carb\w*|fib(?:er|re)"
    r"|coffee|caffeine|alcohol|cigarettes|spending|(?:push|pull|sit) ?ups|ascent|gain|sleep)\b"
    r"|^(?:water|run|walk|cycling|swim|nap|meditation|reading|writing|study|work)$"
)
_UNITS_COUNTED = ("h", "min", "s", "kcal", "kj", "km", "mi", "reps", "pages", "glasses", "cups")
_LEVELS = re.compile(
    r"\b(?:max|min|best|lowest|highest|goal|target|need|debt|score|quality|efficiency|performance"
    r"|consistency|latency|rate|hrv|pace|speed|length|temp\w*|weight)\b"
)
EXERCISES = ("run", "walk", "cycling", "swim")
_OF_A_NIGHT = re.compile(r"\b(?:sleep|bed|bedtime|awake)\b")

# A note that only names a price, such as a quote, is no payment.
_PAID = re.compile(r"(?i)(?:(?:i|we)(?:'ve| have)? )?(?:just )?(?:spent|paid|bought)\b(?! me\b)")
_EARNED = re.compile(r"(?i)income|earn|salary|revenue|got paid|paid me|refund")
_NOT_A_PAYMENT = re.compile(r"(?i)balance|saving|budget|worth|price|quote|debt|rate|weigh")


class Point(NamedTuple):
    at: dt.datetime  # on the wall clock
    name: str
    value: float
    unit: str
    has_a_time: bool = True
    entry: Entry | None = None
    words: str = ""  # the owner's own
    category: str = ""
    person: str = ""

    @property
    def amount(self) -> str:
        if self.unit.startswith("min/"):  # a pace
            minutes, seconds = divmod(round(self.value * 60), 60)
            return f"{minutes}:{seconds:02} {self.unit}"
        return f"{round(self.value, 2):.12g} {self.unit}".strip()


def adds_up(name: str, unit: str) -> bool:
    """Steps and minutes do. A pulse, a weight or a score is a level, of which there is a mean."""
    is_counted = unit in _UNITS_COUNTED or _COUNTED.search(name)
    return bool(is_counted) and unit != "%" and not _LEVELS.search(name)


def is_of_a_night(name: str) -> bool:
    return _OF_A_NIGHT.search(name) is not None


def points_in(vault: Vault) -> list[Point]:
    notes = vault.documents(vault.paths(layout.METRICS))
    return [point for note in notes for point in _points_of(note)]


@once_per_note
def _points_of(note: Document) -> list[Point]:
    return list(filter(None, map(point_of, note.entries)))


def point_of(entry: Entry) -> Point | None:
    if found := _LINE.match(entry.body):
        with suppress(ValueError):
            at, name = dt.datetime.fromisoformat(found[1]), found[2].replace("-", " ")
            unit, words = plain(found[4].strip()), plain(found[5] or "")
            point = Point(at, name, float(found[3]), unit, entry=entry, words=words)
            if name in MONEY and (parts := _SORTED.fullmatch(unit)):
                return point._replace(unit=parts[1], category=parts[2], person=parts[3] or "")
            return point
    return None


def usual_currency(vault: Vault, locale: str) -> str:
    """The one last used, else that of the owner's country."""
    for point in reversed(points_in(vault)):
        if point.name in MONEY and (code := currency_of(point.unit)):
            return code
    from babel.numbers import get_territory_currencies

    return next(iter(get_territory_currencies(locale.partition("_")[2])), "")


def as_money(point: Point, usual: str) -> Point | None:
    """Under its currency's code. A series such as "petrol", in pounds, is a category."""
    written = amount_in(point.words)
    unit = point.unit or (written[1] if written and written[0] == point.value else "")
    if point.name in MONEY:
        code = currency_of(unit, usual) if unit else usual
        return None if code is None else point._replace(unit=code)
    # Three capitals may as well be BPM, and pounds a weight.
    code = currency_of(unit.lower(), usual)
    if code is None or unit.lower().startswith("pound") or _NOT_A_PAYMENT.search(point.name):
        return None
    name = INCOME if _EARNED.search(point.name) else SPENDING
    return point._replace(name=name, unit=code, category=point.category or point.name)


def payments_in_notes(vault: Vault) -> list[Point]:
    """Those that were filed as plain words."""
    return _in_notes(vault, _notes(vault.paths()))


def _payments(note: Document) -> Iterator[Point]:
    for entry in note.entries if re.search(r"(?i)spent|paid|bought", note.text) else ():
        is_told = entry.date and _PAID.match(entry.text) and not is_pointer(entry)
        if is_told and entry.date and (amount := amount_in(entry.text)):
            at = dt.datetime.combine(entry.date, dt.time())
            words = f"{entry.text} {note.title}" if "proj." in note.path else entry.text
            yield Point(at, SPENDING, *amount, has_a_time=False, entry=entry, words=words)


_notes = PathFilter(lambda path: layout.within(path, layout.NOTES, layout.PEOPLE, layout.PROJECTS))
_in_notes = Cache(_payments)
