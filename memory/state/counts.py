"""Daily counts: the tokens spent, and how often each note or rule (as `^id`) was used."""

import datetime as dt
from collections.abc import Callable, Iterable
from typing import NamedTuple

from memory.state.database import Database


class Usage(NamedTuple):
    calls: int = 0
    tokens: int = 0


class DailySpend:
    def __init__(self, database: Database, cap: int, today: Callable[[], dt.date]) -> None:
        self.cap = cap
        self._database = database
        self._today = today

    async def used(self) -> Usage:
        rows = await self._database.rows(
            "SELECT calls, prompt_tokens + completion_tokens FROM spend WHERE day = ?",
            str(self._today()),
        )
        return Usage(*rows[0]) if rows else Usage()

    async def tokens_in(self, days: int) -> int:
        query = "SELECT total(prompt_tokens + completion_tokens) FROM spend WHERE day > ?"
        return int(await self._database.value(query, str(self._today() - dt.timedelta(days))))

    async def tokens_left(self) -> int:
        return max(0, self.cap - (await self.used()).tokens)

    async def record(self, prompt_tokens: int, completion_tokens: int) -> None:
        await self._database.run(
            """
            INSERT INTO spend VALUES (?, 1, ?, ?) ON CONFLICT DO UPDATE SET
                calls = calls + 1,
                prompt_tokens = prompt_tokens + excluded.prompt_tokens,
                completion_tokens = completion_tokens + excluded.completion_tokens
            """,
            str(self._today()),
            prompt_tokens,
            completion_tokens,
        )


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
