"""The whole bot in this process, with real git and SQLite. Only the clock is faked."""

import datetime as dt
import re
import subprocess
from contextlib import AsyncExitStack

from bot.channel import message_id
from bot.channels.terminal.session import Session
from bot.settings import load_settings
from bot.wiring import open_bot
from handlers.conversation.incoming import Message
from heartbeat.clock import StandingClock


class Dialogue:
    """Each step gives the text that came back; `received` has it message by message."""

    def __init__(self, encoder):
        self.encoder = encoder
        self.clock = StandingClock(dt.datetime(2027, 1, 1, tzinfo=dt.UTC))
        self.messages = []
        self._stack = AsyncExitStack()

    async def restart(self, at=None):
        await self.close()
        settings = load_settings()
        self.vault = settings.vault
        self.bot = await self._stack.enter_async_context(
            open_bot(settings, self.clock, self.encoder)
        )
        self.session = Session(self.bot, always_ticks=True)
        if at:
            self.clock.instant = self.instant(at)
        return await self._step(self.session.tick())

    async def close(self):
        await self._stack.aclose()

    async def say(self, text, reply_to=None, **options):
        replied = reply_to and message_id(reply_to.message)
        return await self._step(self.session.say(text, reply_to=replied, **options))

    async def forward(self, text, author):
        message = Message(sent_at=self.clock.now(), text=text, forwarded_from=author)
        return await self._step(self.session.receive(message))

    async def press(self, label, on=None):
        return await self._step(self.session.press(label, on and message_id(on.message)))

    async def wait_until(self, at):
        return await self._step(self.session.advance(self.clock, self.instant(at)))

    @property
    def received(self):
        return [message.plain for message in self.messages]

    @property
    def times(self):
        return [f"{message.at:%m-%d %H:%M}" for message in self.messages]

    @property
    def last(self):
        return self.messages[-1]

    @property
    def buttons(self):
        return [label for row in self.last.buttons for label in row]

    def read(self, path):
        return (self.vault / path).read_text(encoding="utf-8")

    def write(self, path, content):
        file = self.vault / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def edit(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def entries(self, path="user/inbox.md"):
        """A note's list lines, without bullets and block ids."""
        lines = self.read(path).splitlines()
        return [re.sub(r" \^\w+$", "", line[2:]) for line in lines if line.startswith("- ")]

    def notes(self):
        """Every file but the logs, byte for byte."""
        files = (file.relative_to(self.vault) for file in self.vault.rglob("*") if file.is_file())
        return {
            str(file): (self.vault / file).read_bytes()
            for file in files
            if file.parts[0] not in (".git", "logs")
        }

    def git(self, *arguments):
        return git(self.vault, *arguments)

    async def _step(self, work):
        self.outcome = await work
        self.messages = self.session.take_unread()
        return "\n".join(self.received)

    def instant(self, at):
        """A time today, or a full date and time, on the owner's wall clock."""
        wall = at if "T" in at else f"{self.bot.now.date()}T{at}"
        moment = dt.datetime.fromisoformat(wall)
        return moment if moment.tzinfo else self.bot.owner.instant(moment, self.clock.now())


def git(vault, *arguments):
    done = subprocess.run(
        ["git", *arguments], cwd=vault, capture_output=True, text=True, check=True
    )
    return done.stdout.strip()
