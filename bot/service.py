"""The running bot: listening, answering, sending and ticking side by side."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial

from bot import pulse
from bot.channel import Platform, Terminal, TryLaterError
from bot.channels.platforms import open_platforms
from bot.channels.terminal.chat import Chat
from bot.channels.terminal.session import Session
from bot.jobs.mail.dispatcher import dispatch_approved
from bot.jobs.routine import Routine
from bot.process import at_rest, cancel, give_back_memory
from bot.settings import PLATFORMS, Settings
from bot.wiring import Bot, open_bot
from bot.worker.agents import AgentTurns
from bot.worker.forget import forget_in_history
from bot.worker.notices import tell_of_problems
from bot.worker.owner import OwnerTurns
from handlers.conversation.reply import notice
from handlers.status import troubles
from handlers.wording.language import speaking
from heartbeat.clock import tick_forever
from memory.errors import StorageError

log = logging.getLogger(__name__)

_RETRY_SECONDS = 2.0
_FIRST_BACKOFF_SECONDS = 0.5
_LONGEST_BACKOFF_SECONDS = 30.0
_FAREWELL_SECONDS = 5.0


async def run_bot(settings: Settings, stop: asyncio.Event) -> None:
    async with open_bot(settings) as bot:
        if stop.is_set():
            return
        with bot.loading_encoders():
            bot.in_background(bot.search.keep_up())
            if bot.model:
                bot.in_background(bot.model.warm_up())
            if settings.platforms:
                async with open_platforms(bot) as platforms:
                    await serve(bot, platforms, stop)
            else:
                here = f"No {PLATFORMS} is set, so we chat here. Vault: {settings.vault}"
                print(here, flush=True)
                await Chat(Session(bot, always_ticks=True)).hold(stop)


async def serve(bot: Bot, platforms: Sequence[Platform], stop: asyncio.Event) -> None:
    """Until told to stop. The bot speaks first on the first platform, and answers on each."""
    names = [platform.name for platform in platforms]
    bot.controls = {platform.name: platform.controls for platform in platforms}
    routine = Routine(bot, names)
    served = [_ServedPlatform(bot, platform) for platform in platforms]
    # A `say` or an `mcp` may die with a message taken in. Its reply waits for the next `say`.
    unattended = (OwnerTurns(bot, Terminal([])), AgentTurns(bot))

    async def tick() -> None:
        unstuck = [one.name for one in served if not one.stuck]
        try:
            async with bot.lock(names[0]):
                # A backlog comes first: it may say that the task is done.
                if not await bot.inbox.has_backlog(unstuck):
                    await routine.ring_reminders()
        except StorageError:
            await tell_of_problems(bot, names[0])  # or reminders would fail in silence
            raise
        await served[0].turns.follow_up()
        pulse.alive("The tick")
        with pulse.excused("The tick", _longest_turn(bot)):
            for turns in unattended:
                await turns.take_leftovers()

    pulse.alive("The tick")
    # Jobs have ticks of their own, so that a slow one never delays a reminder.
    works = (
        tick,
        routine.sense_and_speak,
        routine.keep_up,
        routine.passes.tick,
        give_back_memory,
        partial(forget_in_history, bot, names[0]),
        partial(dispatch_approved, bot),  # also what a terminal chat that died had left
    )
    loops = (
        *(loop for one in served for loop in one.loops()),
        *(tick_forever(_guarded(work)) for work in works),
        stop.wait(),
    )
    tasks = [asyncio.create_task(loop) for loop in loops]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in ended:
            task.result()
        async with at_rest(bot, names):
            await asyncio.gather(*(one.let_replies_out() for one in served))
            await cancel(tasks)
    finally:
        await cancel(tasks)


class _ServedPlatform:
    """One platform's listening, answering and sending. Its troubles hold up no other platform."""

    def __init__(self, bot: Bot, platform: Platform) -> None:
        self.name = platform.name
        self.turns = OwnerTurns(bot, platform)
        self.stuck = False
        self._bot = bot
        self._platform = platform

    def loops(self) -> list[Coroutine[None, None, None]]:
        return [self._platform.listen(), self._answer(), self._send()]

    async def let_replies_out(self) -> None:
        with suppress(TimeoutError, StorageError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                while await self._bot.outbox.is_behind(self.name):
                    await asyncio.sleep(0.05)

    async def _answer(self) -> None:
        arrived = self._bot.inbox.arrived[self.name]
        while True:
            arrived.clear()
            try:
                async with self._bot.lock(self.name):
                    with pulse.excused("The tick", _longest_turn(self._bot)):
                        outcome = await self.turns.take_next()
                    await self.turns.follow_up()
            except StorageError as error:
                self._say_stuck(error)
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            except Exception:
                log.exception("Something failed between turns.")
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            self.stuck = False
            if outcome is None:
                self._bot.outbox.posted[self.name].set()  # recovery may have freed a receipt
                await arrived.wait()

    async def _send(self) -> None:
        posted, backoff = self._bot.outbox.posted[self.name], _FIRST_BACKOFF_SECONDS
        while True:
            posted.clear()
            try:
                await self._bot.outbox.deliver(self._platform)
            except TryLaterError as later:
                await asyncio.sleep(later.seconds or backoff)
                backoff = min(backoff * 2, _LONGEST_BACKOFF_SECONDS)
            except StorageError:
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                backoff = _FIRST_BACKOFF_SECONDS
                await posted.wait()

    def _say_stuck(self, error: StorageError) -> None:
        if self.stuck:
            return
        self.stuck = True
        log.warning("Cannot save: %s. Messages wait until that is mended.", error)
        with speaking(self._bot.owner.locale):
            told = notice(troubles.cannot_store(error))
        self._bot.outbox.post_unsaved(self.name, [told], self._bot.now)


def _longest_turn(bot: Bot) -> float:
    return pulse.LONG_WORK_SECONDS + bot.settings.model_timeout


def _guarded(work: Callable[[], Awaitable[None]]) -> Callable[[], Awaitable[None]]:
    async def guarded() -> None:
        try:
            await work()
        except StorageError as error:
            log.debug("The tick has to wait: %s", error)
        except Exception:
            log.exception("A tick failed.")

    return guarded
