"""Tokens used on each of the owner's days, against a daily cap."""

import datetime as dt
from collections.abc import Callable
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
