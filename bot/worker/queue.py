"""Working through one channel's messages: each takes effect once, or is set aside."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from bot.inbox import Waiting
from bot.wiring import Bot
from handlers.conversation.buttons import Operation
from memory.errors import StorageError

log = logging.getLogger(__name__)

# A turn that the process dies in is tried again, but a message that kills it must not for ever.
MOST_ATTEMPTS = 6


@dataclass(frozen=True)
class Outcome:
    turn: int
    followed: Sequence[tuple[Operation, str | None]] = ()
    model_calls: int = 0
    parked: bool = False


class Turns(ABC):
    """The caller holds the channel's lock, so that two processes never take the same message."""

    def __init__(self, bot: Bot, channel: str) -> None:
        self.bot = bot
        self.channel = channel

    @abstractmethod
    async def answer(self, waiting: Waiting) -> Outcome:
        """Read it, and do what it asks inside `open_turn`."""

    @abstractmethod
    async def park(self, waiting: Waiting, error: StorageError | None) -> Outcome:
        """Set it aside, with its words in the log, so that it blocks no other."""

    @abstractmethod
    async def follow_up(self) -> None:
        """The part of a turn that the receipt does not wait for, such as the git commit."""

    async def take_next(self) -> Outcome | None:
        """None when nothing is waiting. StorageError when the message has to go on waiting."""
        bot = self.bot
        if (waiting := await bot.inbox.next_waiting(self.channel)) is None:
            return None
        with bot.speaking(self.channel):
            try:
                outcome = await self._attempt(waiting)
            except StorageError:
                await bot.inbox.count_attempts(waiting, waiting.attempts)
                raise
        bot.outbox.posted[self.channel].set()
        return outcome

    async def take_all(self) -> list[Outcome]:
        outcomes = []
        while outcome := await self.take_next():
            outcomes.append(outcome)
            await self.follow_up()
        return outcomes

    async def take_leftovers(self) -> None:
        """What a process that died had taken in. This takes the lock itself, if it is free."""
        lock = self.bot.lock(self.channel)
        if await self.bot.inbox.has_backlog([self.channel]) and await lock.acquire(wait=False):
            try:
                await self.take_all()
            finally:
                lock.release()

    async def _attempt(self, waiting: Waiting) -> Outcome:
        if waiting.attempts >= MOST_ATTEMPTS:
            return await self.park(waiting, None)
        await self.bot.inbox.count_attempts(waiting, waiting.attempts + 1)
        try:
            return await self.answer(waiting)
        except StorageError as error:
            is_blameless = error.full or error.path == str(self.bot.database.path)
            if is_blameless or not await self.bot.inbox.is_waiting(waiting):
                raise
            return await self.park(waiting, error)
        except Exception:
            log.exception("Message %d could not be handled.", waiting.id)
            if not await self.bot.inbox.is_waiting(waiting):
                return Outcome(waiting.id)
            return await self.park(waiting, None)
