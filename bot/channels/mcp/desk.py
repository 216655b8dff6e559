"""Putting an agent's errand in the inbox, and waiting for its turn."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.channel import WaitingError
from bot.wiring import Bot
from bot.worker.agents import AGENTS, AgentTurns, Result
from bot.worker.queue import without_secrets
from handlers.conversation.agent_calls import AgentCall, Wish
from memory.errors import StorageError


class Desk:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._turns = AgentTurns(bot)
        self._lock = bot.lock(AGENTS)
        self._under_way: set[asyncio.Task[Result]] = set()

    async def submit(self, agent: str, wish: Wish, ready: Callable[[], Awaitable[None]]) -> Result:
        """It goes on if the call is cancelled, which could otherwise cut a turn in half."""
        errand = AgentCall(sent_at=self.bot.clock.now(), agent=agent, wish=wish)
        task = asyncio.create_task(self._take(without_secrets(errand, self.bot), ready))
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return await asyncio.shield(task)

    async def finish(self) -> None:
        await asyncio.gather(*self._under_way, return_exceptions=True)

    async def _take(self, errand: AgentCall, ready: Callable[[], Awaitable[None]]) -> Result:
        async with self._lock:
            number = await self.bot.inbox.receive(AGENTS, errand)
            await ready()
            try:
                outcomes = await self._turns.take_all()
            except StorageError as error:
                raise WaitingError(
                    f"It cannot be saved now: {error}. It is kept, and will be done once that is "
                    "mended, so do not send it again."
                ) from error
        own = next(outcome for outcome in outcomes if outcome.turn == number)
        return own if isinstance(own, Result) else Result(number, has_changed=True)
