"""The turns of coding agents. They see no offer, and tell nothing that is told only once."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.inbox import Waiting
from bot.wiring import Bot
from bot.worker.notices import leave_for_the_owner
from bot.worker.queue import Outcome, Turns, is_logged, open_turn
from handlers.agents import Harmless, log_call, read_capture, run_call
from handlers.conversation.agent_calls import AgentCall, Capture
from handlers.conversation.reply import Reply
from handlers.planner import Reading
from handlers.scene import scene_for
from handlers.status import troubles
from memory.errors import StorageError

AGENTS = "mcp"  # the channel that all servers of a home share


@dataclass(frozen=True)
class Result(Outcome):
    """A receipt is the answer to its own call, so nothing is ever posted to an agent."""

    replies: Sequence[Reply] = ()
    has_changed: bool = False


class AgentTurns(Turns):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot, AGENTS)
        self._captured: dict[int, list[Harmless]] = {}  # while a full disk makes a turn wait

    async def answer(self, waiting: Waiting) -> Outcome:
        bot, errand = self.bot, _errand_of(waiting)
        wish = errand.wish
        words = wish.text if isinstance(wish, Capture) else ""
        scene = scene_for(words, errand.sent_at, bot.vault, bot.owner)
        if isinstance(wish, Capture) and waiting.id not in self._captured:
            self._captured = {waiting.id: await read_capture(wish, scene, bot.dependencies)}
        async with open_turn(
            bot, waiting, Reading(scene, bot.dependencies.finder(errand.sent_at))
        ) as turn:
            if not await is_logged(turn):
                log_call(turn, errand)
            done = await run_call(turn, errand, self._captured.get(waiting.id, ()))
            await leave_for_the_owner(bot, done.for_the_owner, waiting.id)
        self._captured.clear()
        has_changed = turn.has_changed or bool(done.for_the_owner)  # a proposal can be withdrawn
        return Result(waiting.id, replies=done.replies, has_changed=has_changed)

    async def park(self, waiting: Waiting, error: StorageError | None) -> Outcome:
        bot, errand = self.bot, _errand_of(waiting)
        notice = troubles.parked(waiting.id, getattr(errand.wish, "text", ""), error)
        async with open_turn(bot, waiting, parked=True) as turn:
            if not await is_logged(turn):
                log_call(turn, errand)
            await leave_for_the_owner(bot, [notice], waiting.id)
        return Result(waiting.id, parked=True, replies=[notice])

    async def follow_up(self) -> None:
        await self.bot.writer.catch_up()


def _errand_of(waiting: Waiting) -> AgentCall:
    assert isinstance(waiting.incoming, AgentCall), "nothing else is put in this channel"
    return waiting.incoming
