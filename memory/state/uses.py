"""How often each note was really consulted, by day."""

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

    async def totals(self) -> dict[str, int]:
        return dict(await self._database.rows("SELECT path, sum(count) FROM uses GROUP BY path"))
