"""`jotkeep run`."""

import asyncio
import signal
import threading

from bot.channels.terminal.chat import Chat
from bot.channels.terminal.session import RUNNING, Session
from bot.commands.failure import CommandError
from bot.serving import Serving
from bot.settings import Settings
from bot.wiring import Bot, open_bot
from handlers import troubles
from handlers.talking import COMMANDS
from handlers.wording.language import _, speaking
from heartbeat.clock import SystemClock
from memory.errors import StorageError

# `chat` and `status` hold the lock for an instant, to see whether a bot is running.
_LOCK_SECONDS = 0.5


async def run(settings: Settings) -> None:
    async with open_bot(settings, SystemClock()) as bot:
        try:
            await asyncio.wait_for(bot.lock(RUNNING).acquire(), _LOCK_SECONDS)
        except TimeoutError:
            raise CommandError(
                f"jotkeep is already running on {settings.home}. Stop it first, or talk to it "
                "with `jotkeep say` or `jotkeep chat`."
            ) from None
        # A download must hold up neither the first message nor the exit.
        threading.Thread(target=bot.load_encoders, daemon=True).start()
        background = [asyncio.create_task(bot.search.keep_up())]
        if bot.model:
            background.append(asyncio.create_task(bot.model.warm_up()))
        try:
            if settings.telegram_token:
                await _on_telegram(bot, settings.telegram_token.get_secret_value())
            else:
                print(f"No TELEGRAM_BOT_TOKEN is set, so we chat here. Vault: {settings.vault}")
                await Chat(Session(bot, always_ticks=True)).hold()
        finally:
            for task in background:
                task.cancel()


async def _on_telegram(bot: Bot, token: str) -> None:
    from bot.channels.telegram.channel import TelegramChannel

    def cannot_store(error: StorageError) -> str:
        with speaking(bot.owner.locale):
            return troubles.cannot_store(error)

    with speaking(bot.owner.locale):
        menu = [(name, _(purpose)) for name, purpose in COMMANDS.items()]
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with TelegramChannel(
        token,
        api_url=bot.settings.telegram_url,
        owner_id=bot.settings.telegram_owner,
        inbox=bot.inbox,
        marks=bot.marks,
        clock=bot.clock,
        commands=menu,
        announce=lambda line: print(line, flush=True),
        cannot_store=cannot_store,
    ) as telegram:
        await Serving(bot, telegram).until(stop, telegram.listen())
