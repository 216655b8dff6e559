"""How far each folder has been read."""

import datetime as dt

from pydantic import ValidationError

from mind.value import Value


class Place(Value):
    uid_validity: int
    since: dt.date  # older mail is left alone, even when it is moved in later
    highest: int = 0  # the last UID that has been noticed
    waiting: tuple[int, ...] = ()  # noticed and not yet read, lowest first


class Cursor(Value):
    account: str  # another account's folders can have the same names and UIDVALIDITY
    places: dict[str, Place]


def places_in(cursor: str | None, account: str) -> dict[str, Place]:
    """Without a sound cursor, reading starts again, which only repeats what is stored."""
    try:
        stored = Cursor.model_validate_json(cursor or "")
    except ValidationError:
        return {}
    return stored.places if stored.account == account else {}
