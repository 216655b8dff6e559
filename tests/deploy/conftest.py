import asyncio
from contextlib import asynccontextmanager

import pytest

from bot import pulse
from bot.channels.platforms import open_platforms
from bot.service import serve
from tests.standins.telegram import TelegramStandIn


@pytest.fixture
async def telegram(home, monkeypatch, tmp_path):
    # Loading the usual certificates would be most of a test's time, and loopback needs none.
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    async with TelegramStandIn() as telegram:
        telegram.holds_polls = False
        monkeypatch.setenv("TELEGRAM_BOT_TOKEN", telegram.token)
        monkeypatch.setenv("TELEGRAM_API_URL", telegram.url)
        monkeypatch.setenv("TELEGRAM_OWNER_ID", str(telegram.owner.id))
        yield telegram


@pytest.fixture
def serving(telegram, chat, monkeypatch):
    """What `jotkeep run` does, in this process and with quicker beats. Gives its way to stop."""
    monkeypatch.setattr(pulse, "BEAT_SECONDS", 0.05)
    monkeypatch.setattr(pulse, "_SECOND_LOOK_SECONDS", 0)
    monkeypatch.setattr("heartbeat.clock.TICK_SECONDS", 0.05)

    @asynccontextmanager
    async def serving():
        home, stop = chat.bot.settings.home, asyncio.Event()
        async with pulse.run_lock(home), pulse.beating(home), open_platforms(chat.bot) as platforms:
            task = asyncio.create_task(serve(chat.bot, platforms, stop))
            try:
                await telegram.until(lambda: telegram.calls_to("getUpdates"))
                yield stop
            finally:
                stop.set()
                await task

    return serving
