"""`jotkeep mcp`. It never ticks: what falls due is left to `run` or `chat`."""

import asyncio
import logging
import os
import signal
import threading

from bot.channels.mcp.desk import Desk
from bot.channels.mcp.server import server_for
from bot.process import stop_on
from bot.settings import Settings
from bot.wiring import Bot, open_bot
from bot.worker.agents import AGENTS, AgentTurns
from memory.errors import StorageError

log = logging.getLogger(__name__)

_DOWNLOAD_SECONDS = 20  # after which calls go by keywords until the encoder is there
_LAST_ANSWER_SECONDS = 0.1


async def mcp(settings: Settings) -> None:
    stop = stop_on(signal.SIGTERM, signal.SIGINT)
    async with open_bot(settings) as bot:
        with bot.loading_encoders() as loading:
            await _serve(bot, asyncio.create_task(_ended(loading)), stop)


async def _serve(bot: Bot, loaded: asyncio.Task[None], stop: asyncio.Event) -> None:
    desk = Desk(bot)
    server = server_for(desk, lambda: asyncio.shield(loaded))
    leftovers = asyncio.create_task(_file_leftovers(bot, loaded))
    serving = asyncio.create_task(server.run_stdio_async())
    stopped = asyncio.create_task(stop.wait())
    await asyncio.wait((serving, stopped), return_when=asyncio.FIRST_COMPLETED)
    await leftovers
    await desk.finish()
    if not serving.done():
        await asyncio.sleep(_LAST_ANSWER_SECONDS)
        await desk.finish()
        os._exit(0)  # the SDK reads its input on a thread that nothing can interrupt
    try:
        serving.result()
    except* BrokenPipeError:
        pass  # the client has gone, which is how a session ends


async def _ended(loading: threading.Thread) -> None:
    clock = asyncio.get_running_loop().time
    deadline = clock() + _DOWNLOAD_SECONDS
    while loading.is_alive() and clock() < deadline:
        await asyncio.sleep(0.02)


async def _file_leftovers(bot: Bot, loaded: asyncio.Task[None]) -> None:
    try:
        await bot.writer.catch_up()
        if await bot.inbox.has_backlog([AGENTS]):
            await loaded
            await AgentTurns(bot).take_leftovers()
    except StorageError as error:
        log.warning("Cannot save: %s. What was taken in waits until that is mended.", error)
