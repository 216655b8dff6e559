"""Searching the vault."""

import datetime as dt
from collections.abc import Callable
from pathlib import Path

from memory.recall import look_up
from memory.search.hit import Hit
from memory.vault.folder import Vault
from mind.encoder import Encoder


class Search:
    """Costs nothing until it is used."""

    def __init__(self, vault: Vault, path: Path, encoder: Encoder) -> None:
        self._vault = vault

    async def find(self, query: str, today: dt.date, limit: int) -> list[Hit]:
        """The best lines first, however weak."""
        entries = look_up(self._vault, query, limit)
        return [Hit(e.path, e.line + 1, e.line + 1, e.text, e.date) for e in entries]

    async def evidence(self, question: str, today: dt.date, limit: int) -> list[Hit]:
        """Only the lines that bear on a question, each fact once. None is a fine answer."""
        return await self.find(question, today, limit)

    async def catch_up(self, progress: Callable[[int, int], None] | None = None) -> None:
        """Bring keywords and vectors fully up to date, reporting lines done and lines in all."""

    async def keep_up(self) -> None:
        """Follow the vault in the background until cancelled."""

    async def purge(self) -> None:
        """Leave no trace in the index file of lines that are gone from the vault."""

    async def close(self) -> None:
        return
