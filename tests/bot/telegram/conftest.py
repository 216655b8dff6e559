import asyncio
import datetime as dt
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from bot.channel import Outgoing
from bot.channels.receiver import Host
from bot.channels.telegram.channel import TelegramChannel
from bot.channels.timings import Timings
from bot.inbox import Inbox
from handlers.conversation.incoming import Incoming
from heartbeat.clock import StandingClock
from memory.state.database import Database
from memory.state.marks import Marks
from tests.standins.telegram import TelegramStandIn

NOW = dt.datetime(2027, 1, 4, 9, tzinfo=dt.UTC)
INCOMING = TypeAdapter(Incoming)
QUICK = Timings(
    shortest_poll=0.01,
    shortest_retry=0.01,
    longest_retry=0.02,
    paste_gap=0.05,
    download_retry=0.01,
    between_messages=0.001,
)


class Home:
    """A real state database, and a Telegram channel on it that can be started again and again."""

    def __init__(self, telegram, database, folder):
        self.telegram = telegram
        self.database = database
        self.spool = folder / "spool"
        self.clock = StandingClock(NOW)
        self.marks = Marks(database)
        self.inbox = Inbox(database, self.clock, self.spool)
        self.announced = []

    def channel(self, *, token=None, url=None, paired=True, files=None, **timings):
        host = Host(
            self.inbox,
            self.marks,
            self.clock,
            self.announced.append,
            cannot_store=lambda error: f"Not saved: {error.cause}",
        )
        return TelegramChannel(
            host,
            self.telegram.token if token is None else token,
            api_url=url or self.telegram.url,
            owner_id=self.telegram.owner.id if paired else None,
            commands=[("today", "What is due"), ("/undo", "Take it back")],
            files=files,
            timings=replace(QUICK, **timings),
        )

    @asynccontextmanager
    async def listening(self, **options):
        async with self.channel(**options) as channel:
            listener = asyncio.create_task(channel.listen())
            try:
                yield channel
            finally:
                listener.cancel()
                with suppress(asyncio.CancelledError):
                    await listener

    async def stored(self):
        rows = await self.database.rows("SELECT incoming FROM inbox ORDER BY id")
        return [INCOMING.validate_json(incoming) for (incoming,) in rows]

    async def settled(self):
        """All that is in the inbox, once Telegram has nothing left to deliver."""
        await self.telegram.until(lambda: not self.telegram.pending)
        return await self.stored()

    async def catch_up(self, **options):
        """Run the channel just long enough to take the backlog."""
        async with self.listening(**options):
            return await self.settled()

    async def polls(self, count):
        """Wait for so many further polls to begin."""
        target = len(self.telegram.calls_to("getUpdates")) + count
        await self.telegram.until(lambda: len(self.telegram.calls_to("getUpdates")) >= target)

    async def announcement(self, words):
        [line] = await self.telegram.until(
            lambda: [line for line in self.announced if words in line]
        )
        return line

    @staticmethod
    async def send(channel, text, **fields):
        outgoing = Outgoing(offer=7, message=7, kind="receipt", at=NOW, text=text, **fields)
        return [platform_id async for platform_id in channel.send(outgoing)]


@pytest.fixture(autouse=True)
def no_certificates(monkeypatch, tmp_path):
    """Loading the usual ones would be most of each test's time, and loopback needs none."""
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))


@pytest.fixture
async def telegram():
    async with TelegramStandIn() as telegram:
        yield telegram


@pytest.fixture
def owner(telegram):
    return telegram.owner


@pytest.fixture
async def home(telegram, tmp_path):
    async with Database.open(tmp_path / "state.db") as database:
        yield Home(telegram, database, tmp_path)


@pytest.fixture
async def channel(home):
    async with home.listening() as channel:
        yield channel
