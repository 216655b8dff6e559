"""What the bot has brought up unasked, and how the owner took it."""

import datetime as dt
import hashlib
from collections.abc import Iterable
from typing import Literal, NamedTuple

from memory.state.database import Database

Way = Literal["briefing", "wrap-up", "nudge", "review"]
Response = Literal["useful", "not now", "stop", "answered"]


class RaisedItem(NamedTuple):
    at: dt.datetime
    way: Way
    kind: str
    response: Response | None


def digest_of(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


class Raised:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def record(self, way: Way, kind: str, keys: Iterable[str], at: dt.datetime) -> None:
        await self._database.run_many(
            "INSERT INTO raised (at, way, kind, key) VALUES (?, ?, ?, ?)",
            [(at.isoformat(), way, kind, digest_of(key)) for key in keys],
        )

    async def last(self, key: str) -> RaisedItem | None:
        return next(
            iter(await self._select("key = ? ORDER BY at DESC LIMIT 1", digest_of(key))), None
        )

    async def since(self, first: dt.datetime) -> list[RaisedItem]:
        """Oldest first. A briefing is there once for each thing in it."""
        return await self._select("at >= ? ORDER BY at", first.isoformat())

    async def respond(self, key: str, response: Response) -> bool:
        """To the latest nudge with this key. False if that is no news."""
        row = await self._database.value(
            "SELECT max(id) FROM raised WHERE key = ? AND way = 'nudge'", digest_of(key)
        )
        before = await self._database.value("SELECT response FROM raised WHERE id = ?", row)
        if before == response or (before and response == "answered"):
            return False
        await self._database.run("UPDATE raised SET response = ? WHERE id = ?", response, row)
        return True

    async def _select(self, condition: str, *values: object) -> list[RaisedItem]:
        rows = await self._database.rows(
            f"SELECT at, way, kind, response FROM raised WHERE {condition}", *values
        )
        return [RaisedItem(dt.datetime.fromisoformat(at), *rest) for at, *rest in rows]
