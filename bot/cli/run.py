"""`jotkeep run`. The bot is imported late, so that the lock and the pulse come first."""

import asyncio
import os
import signal
import stat
import sys

from bot import pulse
from bot.console import CommandError
from bot.process import share_one_heap, stop_on
from bot.settings import PLATFORMS, Settings

# `chat` and `status` hold the lock for an instant, to see whether a bot is running.
_LOCK_SECONDS = 0.5


async def run(settings: Settings) -> None:
    if not (settings.platforms or _has_input()):
        # It is no failure: the chat in the terminal meets the end of its input, and ends.
        print(
            f"jotkeep: there is no {PLATFORMS}, and no terminal to chat in. Run `jotkeep setup`, "
            f"or set one in the environment or in {settings.home / 'config.toml'}.",
            file=sys.stderr,
        )
    share_one_heap()
    # In the terminal, Ctrl-C belongs to the prompt.
    stop = stop_on(signal.SIGTERM, *([signal.SIGINT] if settings.platforms else []))
    lock = pulse.run_lock(settings.home)
    try:
        await asyncio.wait_for(lock.acquire(), _LOCK_SECONDS)
    except TimeoutError:
        raise CommandError(
            f"jotkeep is already running on {settings.home}. Stop it first, or talk to it "
            "with `jotkeep say` or `jotkeep chat`."
        ) from None
    try:
        async with pulse.beating(settings.home):
            from bot.service import run_bot

            await run_bot(settings, stop)
    finally:
        lock.release()


def _has_input() -> bool:
    """A terminal, a pipe or a file. A service manager gives /dev/null, or nothing."""
    if sys.stdin is None:
        return False
    return sys.stdin.isatty() or not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)
