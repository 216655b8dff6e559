"""The process: stopping it without cutting work in half, and keeping it small for months."""

import asyncio
import ctypes
import platform
import signal
import sys
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from memory.errors import StorageError

if TYPE_CHECKING:
    from bot.wiring import Bot

# For each of mail, a pass and a write. What takes longer is taken up again at the next start.
GRACE_SECONDS = 10.0

_MOST_ARENAS = -8  # M_ARENA_MAX in malloc.h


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


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, and what one has freed is no use to the next."""
    if library := _glibc():
        library.mallopt(_MOST_ARENAS, 1)


async def give_back_memory() -> None:
    """glibc keeps what a pass or a first search has freed, unless it is asked."""
    if library := _glibc():
        library.malloc_trim(0)


@contextmanager
def without(*modules: str) -> Iterator[None]:
    """A library that is imported inside finds these optional companions missing."""
    hidden = [name for name in modules if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
