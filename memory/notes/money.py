"""What was spent and earned. It is kept in one note, and older lines are read where they are."""

import datetime as dt
import re
from collections.abc import Iterator

from memory.notes.destinations import is_pointer
from memory.notes.metrics import Point, points_in
from memory.vault import layout
from memory.vault.cache import Cache, Sieve
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from mind.plan import INCOME, MONEY, SPENDING
from mind.text.money import amount_in, currency_of

# A note that only names a price, such as a quote, is no payment.
_PAID = re.compile(r"(?i)(?:(?:i|we)(?:'ve| have)? )?(?:just )?(?:spent|paid|bought)\b(?! me\b)")
_EARNED = re.compile(r"(?i)income|earn|salary|revenue|got paid|paid me|refund")
_NOT_A_PAYMENT = re.compile(r"(?i)balance|saving|budget|worth|price|quote|debt|rate|weigh")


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


_notes = Sieve(lambda path: layout.within(path, layout.NOTES, layout.PEOPLE, layout.PROJECTS))
_in_notes = Cache(_payments)
