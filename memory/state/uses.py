"""How often each note was really consulted, and each rule (as `^id`) applied, by day."""

import datetime as dt
from collections.abc import Iterable

from memory.state.database import Database


class Uses:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def count(self, paths: Iterable[str], day: dt.date) -> None:
        for path in paths:
            await self._database.run(
                "INSERT INTO uses VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
                path,
                str(day),
            )

    async def by_day(self) -> dict[dt.date, dict[str, int]]:
        days: dict[dt.date, dict[str, int]] = {}
        for path, day, count in await self._database.rows("SELECT path, day, count FROM uses"):
            days.setdefault(dt.date.fromisoformat(day), {})[path] = count
        return days

    async def drop_before(self, day: dt.date) -> None:
        await self._database.run("DELETE FROM uses WHERE day < ?", str(day))

    async def totals(self) -> dict[str, int]:
        return dict(await self._database.rows("SELECT path, sum(count) FROM uses GROUP BY path"))
