"""One turn's talk with the model: the request, one round of queries, and one try at a repair."""

import asyncio
from collections.abc import Sequence

from pydantic import ValidationError

from mind.endpoint.completion import Message
from mind.endpoint.connection import Calls
from mind.endpoint.failure import ModelError
from mind.interface import Trouble
from mind.model import prompt
from mind.model.operations import Review, query_of, review
from mind.model.reply import FaultError, parse
from mind.model.view import View

_MOST_QUERIES = 4


class Exchange:
    def __init__(self, text: str, view: View, calls: Calls) -> None:
        # The best plan so far. It outlasts a repair that fails or never comes.
        self.best = Review()
        self._text = text
        self._view = view
        self._calls = calls
        self._messages: list[Message] = []
        self._has_looked = False

    async def run(self) -> None:
        """Raises ModelError or TimeoutError unless it ends with a faultless plan."""
        async with asyncio.timeout_at(self._calls.deadline):
            self._messages = await prompt.opening(self._text, self._view)
        reply, self.best = await self._next_plan()
        if not self.best.faults:
            return
        self._messages += prompt.repair(reply, self.best.faults)
        _, repaired = await self._next_plan()
        if not repaired.faults or len(repaired.kept) >= len(self.best.kept):
            self.best = repaired
        if repaired.faults:
            raise ModelError(Trouble.NONSENSE)

    async def _next_plan(self) -> tuple[str, Review]:
        while True:
            completion = await self._calls.complete(self._messages)
            try:
                reply = parse(completion.text)
            except FaultError as fault:
                if completion.abandoned:
                    trouble = Trouble.UNFINISHED if completion.is_cut else Trouble.NONSENSE
                    raise ModelError(trouble) from None
                return completion.text, Review(faults=[str(fault)])
            if not reply.look or self._has_looked:
                return completion.text, review(reply.plan, self._text, self._view)
            self._has_looked = True
            async with asyncio.timeout_at(self._calls.deadline):
                results = await self._results(reply.look[:_MOST_QUERIES])
            self._messages += prompt.looked_up(reply.look[:_MOST_QUERIES], results)

    async def _results(self, queries: Sequence[object]) -> list[dict[str, object]]:
        results: list[dict[str, object]] = []
        for given in queries:
            try:
                query = query_of({"words": given} if isinstance(given, str) else given, self._view)
            except (FaultError, ValidationError) as error:
                results.append({"error": str(error)[:200]})
            else:
                found = await self._view.scene.memory.run(query, "far")
                results.append(self._view.result(found, len(queries)))
        return results
