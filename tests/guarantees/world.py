"""The bot between a Telegram stand-in, a model stand-in and a real SMTP server.

It does the work of `jotkeep run` one piece after another, so that a seed always tells one story.
"""

import datetime as dt
import os
from collections import Counter
from contextlib import AsyncExitStack, nullcontext
from unittest.mock import patch
from zoneinfo import ZoneInfo

from bot.channels.platforms import open_platforms
from bot.channels.telegram.channel import TelegramChannel
from bot.channels.timings import Timings
from bot.jobs.mail.dispatcher import dispatch_approved
from bot.jobs.routine import Routine
from bot.settings import load_settings
from bot.wiring import open_bot
from bot.worker.owner import OwnerTurns
from heartbeat.clock import StandingClock
from tests.guarantees.crashing import Killed, killed_at, put_back_what_the_kill_left
from tests.guarantees.files import Files
from tests.guarantees.gullible import gullible
from tests.standins.mail import PASSWORD, USER, SmtpServer
from tests.standins.openai import OpenAIStandIn
from tests.standins.telegram import TelegramStandIn

ZONE = ZoneInfo("America/New_York")
DAILY_TOKENS = 30_000


class WatchedTelegram(TelegramStandIn):
    """Remembers every update, and what was on disk at the instant that each reply arrived."""

    def __init__(self, files):
        super().__init__()
        self.updates = []
        self.on_disk_at = {}
        self._files = files

    def push(self, **update):
        super().push(**update)
        self.updates.append(self.pending[-1])

    def _send_message(self, parameters):
        message = super()._send_message(parameters)
        self.on_disk_at[message["message_id"]] = self._files.entries()
        return message


class World:
    def __init__(self, home, encoder, start):
        self.clock = StandingClock(start.replace(tzinfo=ZONE).astimezone(dt.UTC))
        self.files = Files(home / "vault")
        self.telegram = WatchedTelegram(self.files)
        self.model = OpenAIStandIn()
        self.smtp = SmtpServer()
        self.secrets = (self.telegram.token, self.model.key, PASSWORD)
        self.tokens_by_day = Counter()  # before each day's latest call
        self._home, self._encoder = home, encoder
        self._servers, self._process = AsyncExitStack(), AsyncExitStack()
        self._latest_call = {}
        self.model.otherwise = self._answer_and_count

    @property
    def now(self):
        return self.clock.now()

    @property
    def today(self):
        return self.now.astimezone(ZONE).date()

    async def open(self):
        await self._servers.enter_async_context(self.telegram)
        await self._servers.enter_async_context(self.model)
        self._servers.enter_context(self.smtp)
        self._servers.enter_context(patch.dict(os.environ, self._settings()))
        unpaced = Timings(between_messages=1e-6)
        self._servers.enter_context(patch.object(TelegramChannel, "timings", unpaced))
        await self._start()
        await self.let_it_work()

    async def close(self):
        await self._process.aclose()
        await self._servers.aclose()

    async def let_it_work(self, crash=None, edit=None):
        """Until it has nothing left to do. Gives the number of times that it was killed."""
        kills = 0
        while True:
            try:
                with killed_at(crash, self._home) if crash else nullcontext():
                    if kills:
                        await self._deliver()  # at a start, sending does not wait for recovery
                        await self._turns.follow_up()
                    await self._work()
                return kills
            except Killed:
                await self._process.aclose()
                put_back_what_the_kill_left(self._home)
                self.clock.instant += dt.timedelta(minutes=crash.minutes_down)
                if crash.edited_meanwhile:
                    edit()
                await self._start()
                crash, kills = crash.then, kills + 1

    async def _start(self):
        opened = open_bot(load_settings(), self.clock, self._encoder)
        self._bot = await self._process.enter_async_context(opened)
        [self._channel] = await self._process.enter_async_context(open_platforms(self._bot))
        self._turns = OwnerTurns(self._bot, self._channel)
        self._routine = Routine(self._bot, [self._channel.name])
        await self._channel._introduce()

    async def _work(self):
        while self.telegram.pending:  # the second poll confirms what the first one brought
            await self._channel.poll(wait=0)
        while await self._turns.take_next():
            await self._deliver()
            await self._turns.follow_up()
        await dispatch_approved(self._bot)
        await self._deliver()
        routine = self._routine
        for job in (routine.ring_reminders, routine.passes.tick, routine.sense_and_speak):
            await job()
            await self._deliver()
        await routine.keep_up()

    async def _deliver(self):
        await self._bot.outbox.deliver(self._channel)

    def _answer_and_count(self, request):
        self.tokens_by_day[self.today] += self._latest_call.get(self.today, 0)
        self._latest_call[self.today] = request.tokens
        return gullible(request)

    def _settings(self):
        return {
            "JOTKEEP_HOME": str(self._home),
            "JOTKEEP_TIMEZONE": ZONE.key,
            "TELEGRAM_BOT_TOKEN": self.telegram.token,
            "TELEGRAM_API_URL": self.telegram.url,
            "TELEGRAM_OWNER_ID": str(self.telegram.owner.id),
            "JOTKEEP_MODEL": self.model.model,
            "OPENAI_BASE_URL": self.model.url,
            "OPENAI_API_KEY": self.model.key,
            "JOTKEEP_DAILY_TOKENS": str(DAILY_TOKENS),
            "JOTKEEP_SMTP_URL": self.smtp.url,
            "JOTKEEP_MAIL_PASSWORD": PASSWORD,
            "JOTKEEP_MAIL_FROM": f"Alex Moss <{USER}>",
            # Loading the usual certificates would be most of a restart, and loopback needs none.
            "SSL_CERT_FILE": "",
            "SSL_CERT_DIR": str(self._home),
        }
