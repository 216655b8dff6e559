"""Searching the vault. All of the work is done on one thread, away from the event loop."""

from __future__ import annotations

import asyncio
import datetime as dt
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from memory.search.passages import Hit
from memory.vault.folder import Vault
from mind.encoder import Encoder
from mind.query import Fit

if TYPE_CHECKING:
    from memory.search.index import Backlog, Index

T = TypeVar("T")

# How many lines a query encodes for itself, at about 10 ms each.
_EMBEDS_ALONE, _EMBEDS_WITH_HELP = 48, 8
_STEP_SECONDS = 0.5
_START_SECONDS = 3  # start-up, and the messages that waited for it, come first
_IDLE_SECONDS = 20  # a query looks at the files itself, so only vectors wait this long
# Reading notes holds Python's lock, which replies need too, so it is done in short steps.
_SHORT_STEP_SECONDS, _REST_SECONDS = 0.1, 0.2

log = logging.getLogger(__name__)


class Search:
    """Costs nothing until it is used."""

    def __init__(self, vault: Vault, path: Path, encoder: Encoder) -> None:
        self._root = vault.root
        self._path = path
        self._encoder = encoder
        self._worker = ThreadPoolExecutor(1, "search")
        self._index: Index | None = None
        self._jobs = 0  # running or waiting
        self._embeds = _EMBEDS_ALONE

    async def find(self, query: str, today: dt.date, limit: int) -> list[Hit]:
        """The best lines first, however weak."""
        return await self._run(lambda index: index.find(query, today, limit, self._embeds))

    async def evidence(
        self, question: str, today: dt.date, limit: int, fit: Fit = "sure"
    ) -> list[Hit]:
        """The lines that bear on a question, each fact once, down to those of this fit."""
        hits = await self._run(lambda index: index.evidence(question, today, limit, self._embeds))
        return [hit for hit in hits if fit in ("far", hit.fit) or hit.fit == "sure"]

    async def notes_on(self, text: str, today: dt.date, limit: int) -> list[str]:
        """The notes that have most of these words. It encodes nothing, so it is quick."""
        return await self._run(lambda index: index.notes_on(text, today, limit))

    async def catch_up(self, progress: Callable[[int, int], None] | None = None) -> None:
        """Bring keywords and vectors fully up to date, reporting lines done and lines in all.

        Raises StorageError if the index cannot be written.
        """
        await asyncio.to_thread(self._encoder.load)
        await self._run(lambda index: index.check())
        finished = False
        while not finished:
            done, lines, finished = await self._step(_STEP_SECONDS)
            if progress and lines:
                progress(done, lines)
        await self._run(lambda index: index.require_file())

    async def keep_up(self) -> None:
        """Follow the vault in the background until cancelled."""
        self._embeds = _EMBEDS_WITH_HELP
        pause, length = float(_START_SECONDS), _SHORT_STEP_SECONDS
        try:
            while True:
                await asyncio.sleep(pause)
                try:
                    backlog = await self._step(length)
                except Exception:
                    log.exception("The search index could not be brought up to date.")
                    pause = 30 * _IDLE_SECONDS
                    continue
                pause = _IDLE_SECONDS if backlog.finished else _REST_SECONDS
                encoding = backlog.done < backlog.lines
                length = 4 * _STEP_SECONDS if encoding else _SHORT_STEP_SECONDS
        finally:
            self._embeds = _EMBEDS_ALONE

    async def purge(self) -> None:
        """Leave no trace in the index file of lines that are gone from the vault."""
        await self._run(lambda index: index.purge())

    async def close(self) -> None:
        if self._index or self._jobs:
            await self._run(lambda index: index.close())
            self._index = None

    async def _step(self, seconds: float) -> Backlog:
        """Some background work, cut short as soon as anything else wants the thread."""

        def step(index: Index) -> Backlog:
            deadline = time.monotonic() + seconds
            return index.advance(lambda: self._jobs != 1 or time.monotonic() > deadline)

        return await self._run(step)

    async def _run(self, work: Callable[[Index], T]) -> T:
        self._jobs += 1
        try:
            return await asyncio.wrap_future(self._worker.submit(lambda: work(self._opened())))
        finally:
            self._jobs -= 1

    def _opened(self) -> Index:
        if self._index is None:
            from memory.search.index import Index  # numpy is slow to import

            self._index = Index(self._root, self._path, self._encoder)
        return self._index
