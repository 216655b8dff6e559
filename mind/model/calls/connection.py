"""Calls to the endpoint, each counted, paid for and kept within its turn's deadline."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mind.interface import Spend, Trouble
from mind.model.budget import estimate_tokens
from mind.model.calls.completion import Completion, Message
from mind.model.calls.failure import ModelError, OptionRefusedError
from mind.model.endpoint import Endpoint

if TYPE_CHECKING:
    from mind.model.calls.client import Client


@dataclass
class Allowance:
    """What one turn may use, and the calls that it has made."""

    deadline: float  # on the event loop's clock
    token_cap: int  # for each answer
    calls: int = 0


class Connection:
    def __init__(self, endpoint: Endpoint, spend: Spend) -> None:
        self._endpoint = endpoint
        self._spend = spend
        self._opening: asyncio.Task[Client] | None = None
        self._bare = False

    async def open(self) -> "Client":
        if self._opening is None:
            self._opening = asyncio.create_task(asyncio.to_thread(self._import_client))
        # A turn that runs out of time must not cancel the import for the next one.
        return await asyncio.shield(self._opening)

    async def close(self) -> None:
        opening, self._opening = self._opening, None
        if opening is not None:
            (client,) = await asyncio.gather(opening, return_exceptions=True)
            if not isinstance(client, BaseException):
                await client.close()

    async def complete(self, messages: Sequence[Message], allowance: Allowance) -> Completion:
        try:
            return await self._call(messages, allowance, bare=self._bare)
        except OptionRefusedError:
            completion = await self._call(messages, allowance, bare=True)
            self._bare = True
            return completion

    async def _call(
        self, messages: Sequence[Message], allowance: Allowance, bare: bool
    ) -> Completion:
        if await self._spend.tokens_left() <= 0:
            raise ModelError(Trouble.CAP)
        async with asyncio.timeout_at(allowance.deadline):
            client = await self.open()
        sent = sum(estimate_tokens(message.content) for message in messages)
        allowance.calls += 1
        try:
            async with asyncio.timeout_at(allowance.deadline):
                completion = await client.complete(messages, allowance.token_cap, bare)
        except TimeoutError:
            # A provider bills for a request that nobody waited for.
            await self._spend.record(sent, 0)
            raise
        await self._spend.record(
            completion.prompt_tokens or sent,
            completion.completion_tokens or estimate_tokens(completion.text),
        )
        return completion

    def _import_client(self) -> "Client":
        from mind.model.calls.client import Client

        try:
            return Client(self._endpoint)
        except Exception:  # a malformed URL or proxy setting, whose error would repeat it
            raise ModelError(Trouble.UNREACHABLE) from None
