"""Working through one channel's messages: each takes effect once, or is set aside."""

import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from bot.inbox import Waiting
from bot.wiring import Bot
from bot.worker.status import status_of
from handlers.conversation.agent_calls import AgentCall
from handlers.conversation.buttons import Operation
from handlers.conversation.incoming import Message, Tap
from handlers.conversation.offers import Offer
from handlers.planner import Reading
from handlers.rules.style import in_style
from handlers.turn import Turn
from memory.errors import StorageError
from memory.forget.state import begin_forgetting
from mind.scene import Scene

log = logging.getLogger(__name__)

# A turn that the process dies in is tried again, but a message that kills it must not for ever.
MOST_ATTEMPTS = 6


Worded = TypeVar("Worded", Message, AgentCall)

_WORDS = ("text", "quoted", "caption", "details", "said", "did", "reason")  # and no ids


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


@asynccontextmanager
async def open_turn(
    bot: Bot,
    waiting: Waiting,
    reading: Reading | None = None,
    shown: Sequence[Offer] = (),
    *,
    parked: bool = False,
) -> AsyncIterator[Turn]:
    """The change, the replies and the message's leaving the inbox are one transaction."""
    incoming, using = waiting.incoming, bot.dependencies
    sent_at = incoming.sent_at if isinstance(incoming, Message) else waiting.received_at
    reading = reading or Reading(Scene(now=bot.owner.local(sent_at)), using.finder(sent_at))
    async with bot.writer.changing(waiting.id) as vault:
        turn = Turn(
            number=waiting.id,
            channel=waiting.channel,
            sent_at=sent_at,
            vault=vault,
            using=using,
            status=partial(status_of, bot),
            scene=reading.scene,
            searches=reading.finder,
            shown=shown,
            words=reading.contents.words,
            material=reading.material,
            is_a_tap=isinstance(incoming, Tap),
            prepared=reading.prepared,
        )
        yield turn
        await bot.reminders.follow(vault.edits)
        await bot.uses.count(turn.searches.consulted | turn.rules_applied, turn.today)
        if turn.forgotten:
            await begin_forgetting(bot.marks, turn.forgotten)
        vault.summary = vault.summary or "Log a message"
        now = turn.owner.local(bot.clock.now())
        replies = in_style(turn.replies, vault)
        await bot.outbox.post(waiting.channel, replies, now, waiting.id, turn.words or None)
        await bot.inbox.close(waiting, parked=parked)


async def is_logged(turn: Turn) -> bool:
    """A parked message that is tried again is in the log already."""
    return await turn.using.journal.of_turn(turn.number) is not None


def without_secrets(incoming: Worded, bot: Bot, earlier: str = "", *, keep: bool = True) -> Worded:
    """The bot's own credentials are struck. `earlier` is the message that this one may complete."""

    def clean(name: str, value: object) -> object:
        if isinstance(value, dict):
            return {field: clean(field, part) for field, part in value.items()}
        if isinstance(value, tuple):
            return tuple(clean(name, part) for part in value)
        if type(value) is not str:
            return value
        text = bot.settings.without_secrets(value)
        if name not in _WORDS:
            return text
        # What is replied to is not filed, so its secrets need no place of their own.
        if name == "quoted" or not keep:
            return bot.secrets.masked(text)
        return bot.secrets.hidden(text, earlier)

    return incoming.model_validate(clean("", incoming.model_dump()))
