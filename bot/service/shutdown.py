"""Stopping when asked to: what is under way is finished, and nothing else is begun."""

import asyncio
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from memory.errors import StorageError

if TYPE_CHECKING:
    from bot.wiring import Bot

# For each of mail, a pass and a write. What takes longer is taken up again at the next start.
GRACE_SECONDS = 10.0


def stop_on(*numbers: signal.Signals) -> asyncio.Event:
    """From now on these signals only set the event."""
    stop = asyncio.Event()
    for number in numbers:
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


@asynccontextmanager
async def at_rest(bot: "Bot", channels: Sequence[str]) -> AsyncIterator[None]:
    """Entered once the turns under way are over. Inside, cancelling cuts no work in half."""
    async with AsyncExitStack() as held:
        for channel in channels:
            await held.enter_async_context(bot.lock(channel))
        for name in ("mail", "passes", "writer"):
            with suppress(TimeoutError, StorageError):
                async with asyncio.timeout(GRACE_SECONDS):
                    await held.enter_async_context(bot.lock(name))
        yield


async def cancel(tasks: Sequence[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
