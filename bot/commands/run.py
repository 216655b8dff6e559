"""`jotkeep run`. The bot is imported late, so that the lock and the pulse come first."""

import asyncio
import os
import signal
import stat
import sys
import threading
from typing import TYPE_CHECKING

from bot import pulse
from bot.commands.failure import CommandError
from bot.process import share_one_heap, stop_on

if TYPE_CHECKING:
    from bot.settings import Settings
    from bot.wiring import Bot

# `chat` and `status` hold the lock for an instant, to see whether a bot is running.
_LOCK_SECONDS = 0.5
_LOADING_SECONDS = 5
_PLATFORMS = "TELEGRAM_BOT_TOKEN or MATRIX_HOMESERVER"


async def run(settings: "Settings") -> None:
    if not (settings.platforms or _has_input()):
        # It is no failure: the chat in the terminal meets the end of its input, and ends.
        print(
            f"jotkeep: there is no {_PLATFORMS}, and no terminal to chat in. Run `jotkeep setup`, "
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
            await _serve(settings, stop)
    finally:
        lock.release()


def _has_input() -> bool:
    """A terminal, a pipe or a file. A service manager gives /dev/null, or nothing."""
    if sys.stdin is None:
        return False
    return sys.stdin.isatty() or not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)


async def _serve(settings: "Settings", stop: asyncio.Event) -> None:
    from bot.channels.terminal.chat import Chat
    from bot.channels.terminal.session import Session
    from bot.wiring import open_bot
    from heartbeat.clock import SystemClock

    async with open_bot(settings, SystemClock()) as bot:
        if stop.is_set():
            return
        # A download must hold up neither the first message nor the exit.
        loading = threading.Thread(target=bot.load_encoders, daemon=True)
        loading.start()
        background = [asyncio.create_task(bot.search.keep_up())]
        if bot.model:
            background.append(asyncio.create_task(bot.model.warm_up()))
        try:
            if settings.platforms:
                await _on_platforms(bot, stop)
            else:
                here = f"No {_PLATFORMS} is set, so we chat here. Vault: {settings.vault}"
                print(here, flush=True)
                await Chat(Session(bot, always_ticks=True)).hold(stop)
        finally:
            for task in background:
                task.cancel()
            # Python aborts if it exits while that thread is inside onnxruntime.
            loading.join(_LOADING_SECONDS)


async def _on_platforms(bot: "Bot", stop: asyncio.Event) -> None:
    from bot.channels.platforms import open_platforms
    from bot.service import serve

    async with open_platforms(bot) as platforms:
        await serve(bot, platforms, stop)
