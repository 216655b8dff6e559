"""Small named values: who the owner is, when a channel last polled, what has been said once."""

from memory.state.database import Database


class Marks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> str | None:
        value: str | None = await self._database.value(
            "SELECT value FROM marks WHERE name = ?", name
        )
        return value

    async def set(self, name: str, value: str) -> None:
        await self._database.run("INSERT OR REPLACE INTO marks VALUES (?, ?)", name, value)

    async def clear(self, name: str) -> None:
        await self._database.run("DELETE FROM marks WHERE name = ?", name)

    async def update(self, name: str, value: str | None) -> bool:
        """Set or clear a mark, and say whether that is news: the way to tell something once."""
        if await self.get(name) == value:
            return False
        await (self.clear(name) if value is None else self.set(name, value))
        return True
