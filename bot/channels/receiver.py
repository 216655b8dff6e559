"""What every platform does alike: poll, retry, download, store, and tell of trouble."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from bot import pulse
from bot.channel import ChannelError
from bot.channels.health import RIVAL, STALLED, Health, Trouble
from bot.channels.text import Json
from bot.channels.timings import Timings
from bot.inbox import Inbox
from handlers.conversation.incoming import MAX_FILE_BYTES, Attachment, Incoming, Message, NotFetched
from handlers.wording.language import Controls
from heartbeat.clock import Clock
from memory.errors import StorageError
from memory.state.marks import Marks

Batch = TypeVar("Batch")

_DOWNLOAD_TRIES = 3  # few, since every later message waits behind this one

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Host:
    """What a platform needs of the bot."""

    inbox: Inbox
    marks: Marks
    clock: Clock
    announce: Callable[[str], None]  # a line for the operator
    cannot_store: Callable[[StorageError], str]  # the words for the owner


class Receiver(ABC, Generic[Batch]):
    """A platform fills in the abstract methods, and adds `send` and `show_typing`."""

    name: str
    part: pulse.Part  # its name in `jotkeep status --check`
    controls = Controls()
    timings = Timings()
    keeps_messages = "meanwhile"  # while the bot cannot store them

    def __init__(self, host: Host, timings: Timings | None) -> None:
        self.host = host
        self.timings = timings or self.timings
        self.health = Health(self.name, host.marks, host.announce, self._trouble_of)
        self._failing_since: float | None = None
        self._rival_seen_at: float | None = None
        self._is_owner_warned = False

    @abstractmethod
    async def fetch(self, wait: float) -> Batch:
        """Ask once for news, signing in first if need be. The server may take `wait` seconds."""

    @abstractmethod
    async def take(self, batch: Batch) -> bool:
        """`store` the owner's messages, and only then confirm them. Says whether there was news."""

    @abstractmethod
    async def download(self, file: Json) -> bytes | NotFetched:
        """One try. After an exception there is another."""

    @abstractmethod
    async def tell(self, text: str) -> bool:
        """Write to the owner without the outbox. Says whether it went."""

    @abstractmethod
    def diagnose(self, error: Exception) -> Trouble:
        """What an error of the platform's library means."""

    @abstractmethod
    async def close(self) -> None:
        """Close the connection."""

    async def tend(self) -> float:
        """Do what follows each poll. Gives how long the next one may wait."""
        return self.timings.long_poll

    async def mend(self, error: Exception) -> bool:
        """Remove the cause of a failed poll, where it can. True if nobody need be told."""
        return False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def listen(self) -> None:
        """Fill the inbox until cancelled. Only a wrong setting ends it, with ChannelError."""
        pulse.alive(self.part)
        wait = 0.0  # at the start and after trouble, learn at once that all is well
        while True:
            try:
                await self.poll(wait)
                wait = await self.tend()
            except ChannelError:
                raise
            except Exception as error:
                wait, trouble = 0, self._trouble_of(error)
                if not await self.mend(error):
                    await self._report(error, trouble)
                await asyncio.sleep(trouble.wait or self._back_off())

    async def poll(self, wait: float) -> None:
        started = time.monotonic()
        batch = await self.fetch(wait)
        await self.health.working("polling")
        had_news = await self.take(batch)
        await self._note_success()
        if wait and not had_news:
            await asyncio.sleep(started + self.timings.shortest_poll - time.monotonic())

    async def store(
        self,
        incoming: Incoming,
        keys: Sequence[str],
        files: Sequence[Json] = (),
        raw: str | None = None,
    ) -> None:
        """Put it in the inbox, unless its first key shows that it is there already.

        `files` has the platform's description of each attachment. Raises only StorageError.
        """
        inbox, fetched = self.host.inbox, list[Attachment]()
        if await inbox.has_seen(keys[0]):
            return
        try:
            if files and isinstance(incoming, Message):
                for attachment, file in zip(incoming.attachments, files, strict=True):
                    fetched.append(await self._with_file(attachment, file))
                incoming = incoming.with_attachments(fetched)
            await inbox.receive(self.name, incoming, keys=keys, raw=raw)
        except StorageError:
            for attachment in fetched:
                if attachment.file:  # the next try fetches it again
                    attachment.file.unlink(missing_ok=True)
            raise
        pulse.alive(self.part)

    async def _with_file(self, attachment: Attachment, file: Json) -> Attachment:
        with pulse.excused(self.part, _DOWNLOAD_TRIES * self.timings.transfer):
            content = await self._content_of(file)
        if isinstance(content, str):
            return attachment.model_copy(update={"file": None, "problem": content})
        spooled = await asyncio.to_thread(self.host.inbox.spool, content)
        return attachment.model_copy(update={"file": spooled, "problem": None})

    async def _content_of(self, file: Json) -> bytes | NotFetched:
        wait = 0.0
        for _ in range(_DOWNLOAD_TRIES):
            await asyncio.sleep(wait)
            try:
                async with asyncio.timeout(self.timings.transfer):
                    content = await self.download(file)
            except Exception as error:
                asked = self._trouble_of(error).wait
                wait = min(asked or self.timings.download_retry, self.timings.longest_retry)
            else:
                return content if len(content) <= MAX_FILE_BYTES else "too-large"
        return "unavailable"

    def _trouble_of(self, error: Exception) -> Trouble:
        if isinstance(error, StorageError):
            return Trouble(
                f"Messages cannot be stored ({error}). {{name}} keeps them {self.keeps_messages}.",
                "Messages from {name} are being stored again.",
            )
        return STALLED if isinstance(error, TimeoutError) else self.diagnose(error)

    async def _note_success(self) -> None:
        pulse.alive(self.part)
        await self.health.working("storing")
        self._is_owner_warned = False
        # Two pollers take turns to cut each other off, so one good poll proves nothing.
        seen_at = self._rival_seen_at
        if seen_at is None or time.monotonic() - seen_at >= self.timings.rival_gone:
            await self.health.working("sharing")
            self._failing_since = None

    async def _report(self, error: Exception, trouble: Trouble) -> None:
        # Only its type: a library's error can hold a URL or a header, and with it the token.
        _log.info("A poll of %s failed (%s)", self.name, type(error).__name__)
        pulse.failing(self.part, self.health.named(trouble.problem))
        if isinstance(error, StorageError):
            await self.health.failing("storing", trouble)
            if not self._is_owner_warned:
                self._is_owner_warned = await self.tell(self.host.cannot_store(error))
        elif trouble == RIVAL:
            self._rival_seen_at = time.monotonic()
            await self.health.failing("sharing", trouble)
        else:
            await self.health.failing("polling", trouble)

    def _back_off(self) -> float:
        """A fifth of the time that the trouble has lasted, so a short one costs little."""
        now, timings = time.monotonic(), self.timings
        if self._failing_since is None:
            self._failing_since = now
        fifth = (now - self._failing_since) / 5
        return min(max(fifth, timings.shortest_retry), timings.longest_retry)
