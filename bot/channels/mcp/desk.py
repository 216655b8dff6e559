"""Taking an agent's errands through the inbox. All servers of a home share one channel."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from bot.channels.channel import Outgoing, UndeliverableError
from bot.channels.terminal.session import WaitingError
from bot.inbox import Waiting
from bot.relaying import AGENTS, leave_for_the_owner
from bot.turns import Outcome, Turns
from bot.wiring import Bot
from handlers import troubles
from handlers.agents.capturing import Harmless, read_capture
from handlers.agents.running import log_errand, run_errand
from handlers.conversation.context import context_for
from handlers.conversation.errands import Capture, Errand, Wish
from handlers.conversation.reply import Reply
from handlers.conversation.turn import Turn
from memory.errors import StorageError
from mind.interface import Context


@dataclass(frozen=True)
class Result(Outcome):
    replies: Sequence[Reply] = ()
    has_changed: bool = False


class _NoChat:
    """A receipt is the answer to its own call, so nothing is ever posted to an agent."""

    name = AGENTS

    def send(self, outgoing: Outgoing) -> AsyncIterator[str]:
        raise UndeliverableError("an agent hears only the answers to its calls")

    async def show_typing(self) -> None:
        return


@dataclass
class _AgentTurns(Turns):
    """They see no offer, and tell nothing that is told only once."""

    _captured: dict[int, list[Harmless]] = field(default_factory=dict)

    async def commit(self) -> None:
        self._captured.clear()
        await self.bot.writer.catch_up()

    async def _answer(self, waiting: Waiting) -> Outcome:
        bot, errand = self.bot, _errand_of(waiting)
        wish = errand.quoted
        words = wish.text if isinstance(wish, Capture) else ""
        context = context_for(words, errand.sent_at, bot.vault, bot.owner)
        if isinstance(wish, Capture) and waiting.id not in self._captured:
            self._captured[waiting.id] = await read_capture(wish, context, bot.faculties)
        async with self._turn(waiting, context) as turn:
            await _log_once(turn, errand)
            done = await run_errand(turn, errand, self._captured.get(waiting.id, ()))
            await leave_for_the_owner(bot, done.for_the_owner, waiting.id)
        return Result(waiting.id, replies=done.replies, has_changed=turn.has_changed)

    async def _park(self, waiting: Waiting, error: StorageError | None) -> Outcome:
        errand = _errand_of(waiting)
        notice = troubles.parked(waiting.id, getattr(errand.quoted, "text", ""), error)
        async with self._turn(waiting, Context(now=self.bot.now), parked=True) as turn:
            await _log_once(turn, errand)
            await leave_for_the_owner(self.bot, [notice], waiting.id)
        return Result(waiting.id, parked=True, replies=[notice])


class Desk:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._turns = _AgentTurns(bot, _NoChat())
        self._lock = bot.lock(AGENTS)
        self._under_way: set[asyncio.Task[Result]] = set()

    async def submit(self, agent: str, wish: Wish, ready: Callable[[], Awaitable[None]]) -> Result:
        """It goes on if the call is cancelled, which could otherwise cut a turn in half."""
        errand = Errand(sent_at=self.bot.clock.now(), agent=agent, quoted=wish)
        task = asyncio.create_task(self._take(self._turns.without_secrets(errand), ready))
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return await asyncio.shield(task)

    async def finish(self) -> None:
        await asyncio.gather(*self._under_way, return_exceptions=True)

    async def file_leftovers(self) -> None:
        """File what a server that died had taken in."""
        if await self._lock.acquire(wait=False):
            try:
                await self._work_through()
            finally:
                self._lock.release()

    async def _take(self, errand: Errand, ready: Callable[[], Awaitable[None]]) -> Result:
        async with self._lock:
            number = await self.bot.inbox.receive(AGENTS, errand)
            await ready()
            try:
                outcomes = await self._work_through()
            except StorageError as error:
                raise WaitingError(
                    f"It cannot be saved now: {error}. It is kept, and will be done once that is "
                    "mended, so do not send it again."
                ) from error
        own = next(outcome for outcome in outcomes if outcome.turn == number)
        return own if isinstance(own, Result) else Result(number, has_changed=True)

    async def _work_through(self) -> list[Outcome]:
        outcomes = []
        while outcome := await self._turns.take_next():
            outcomes.append(outcome)
            await self._turns.commit()
        return outcomes


def _errand_of(waiting: Waiting) -> Errand:
    assert isinstance(waiting.incoming, Errand), "nothing else is put in this channel"
    return waiting.incoming


async def _log_once(turn: Turn, errand: Errand) -> None:
    """A parked errand that is tried again is in the log already."""
    if await turn.journal.of_turn(turn.number) is None:
        log_errand(turn, errand)
