"""Calls to the endpoint, each counted, paid for and kept within its turn's deadline."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from mind.endpoint.budget import estimate_tokens
from mind.endpoint.completion import Completion, Media, Message
from mind.endpoint.failure import ModelError, OptionRefusedError
from mind.endpoint.provider import Endpoint, Options
from mind.interface import Spend, Trouble

if TYPE_CHECKING:
    from mind.endpoint.client import Client

# Guesses, for when a provider reports no usage.
_TOKENS_A_PICTURE = 1_000
_AUDIO_BYTES_A_TOKEN = 250
# On top of the cap. Not for every model: some servers count the cap against a context or a quota.
_ROOM_TO_THINK = 8_000
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')


class Connection:
    """The client, and what has been learned of its endpoint."""

    def __init__(
        self, endpoint: Endpoint, spend: Spend, masked: Callable[[str], str] = str
    ) -> None:
        self.endpoint = endpoint
        self.spend = spend
        self.options = Options.ALL  # fewer, once the endpoint has refused some
        self.thinks = endpoint.always_thinks
        self._masked = masked
        self._opening: asyncio.Task[Client] | None = None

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

    def without_secrets(self, content: str) -> str:
        """All that comes from the owner or their notes stands in a prompt as a JSON string."""

        def masked(found: re.Match[str]) -> str:
            with suppress(ValueError):
                if (text := self._masked(plain := json.loads(found[0]))) != plain:
                    return json.dumps(text, ensure_ascii=False)
            return found[0]

        return _JSON_STRING.sub(masked, content)

    def _import_client(self) -> "Client":
        from mind.endpoint.client import Client

        try:
            return Client(self.endpoint)
        except Exception:  # a malformed URL or proxy setting, whose error would repeat it
            raise ModelError(Trouble.UNREACHABLE) from None


class Calls:
    """The calls of one turn, which share a deadline. Each raises ModelError if it fails."""

    def __init__(
        self, connection: Connection, token_cap: int = 0, extra_seconds: float = 0
    ) -> None:
        seconds = connection.endpoint.timeout + extra_seconds
        self.deadline = asyncio.get_running_loop().time() + seconds
        self.count = 0
        self._connection = connection
        self._token_cap = token_cap  # for each answer

    async def complete(self, messages: Sequence[Message]) -> Completion:
        """Asks again if an option is refused, or if thinking left no room for the answer."""
        connection = self._connection
        options, thinks = connection.options, connection.thinks
        messages = [replace(m, content=connection.without_secrets(m.content)) for m in messages]
        sent = sum(
            estimate_tokens(message.content) + _TOKENS_A_PICTURE * len(message.pictures)
            for message in messages
        )
        while True:
            token_cap = self._token_cap + thinks * _ROOM_TO_THINK
            try:
                async with self._client(sent) as client:
                    completion = await client.complete(messages, token_cap, options)
            except OptionRefusedError as refusal:
                options = refusal.fewer
                continue
            connection.options, written = options, estimate_tokens(completion.text)
            await connection.spend.record(
                completion.prompt_tokens or sent, completion.completion_tokens or written
            )
            # A long answer that is cut is a model that rambles, which more room would not help.
            if not completion.is_cut or written > token_cap / 2:
                return completion
            if thinks:
                raise ModelError(Trouble.UNFINISHED)
            thinks = connection.thinks = True

    async def transcribe(self, model: str, recording: Media) -> str:
        sent = len(recording.content) // _AUDIO_BYTES_A_TOKEN
        async with self._client(sent) as client:
            seconds = self.deadline - asyncio.get_running_loop().time()
            heard = await client.transcribe(model, recording, seconds)
        await self._connection.spend.record(
            heard.usage.input_tokens or sent,
            heard.usage.output_tokens or estimate_tokens(heard.text),
        )
        return heard.text

    @asynccontextmanager
    async def _client(self, tokens_sent: int) -> AsyncIterator["Client"]:
        """For one call, if the day's tokens and the deadline allow it."""
        spend, client = self._connection.spend, None
        if await spend.tokens_left() <= 0:
            raise ModelError(Trouble.CAP)
        try:
            async with asyncio.timeout_at(self.deadline):
                client = await self._connection.open()
                self.count += 1
                yield client
        except TimeoutError:
            if client:  # a provider bills for a request that nobody waited for
                await spend.record(tokens_sent, 0)
            raise ModelError(Trouble.TIMEOUT) from None
