"""`jotkeep run` on a platform: listening, answering, sending and ticking side by side."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress

from bot import pulse
from bot.channels.channel import Channel, Outgoing, TryLaterError, UndeliverableError
from bot.channels.terminal.session import Session
from bot.mail.dispatching import dispatch_approved
from bot.routine import Routine
from bot.stopping import at_rest, cancel
from bot.turns import Turns
from bot.wiring import Bot
from handlers import troubles
from handlers.wording.language import speaking
from heartbeat.ticking import tick_forever
from memory.errors import StorageError

log = logging.getLogger(__name__)

_RETRY_SECONDS = 2.0
_FIRST_BACKOFF_SECONDS = 0.5
_LONGEST_BACKOFF_SECONDS = 30.0
_FAREWELL_SECONDS = 5.0


class Serving:
    def __init__(self, bot: Bot, channel: Channel) -> None:
        self._bot = bot
        self._channel = channel
        self._turns = Turns(bot, channel)
        self._lock = bot.lock(channel.name)
        self._routine = Routine(bot, channel.name)
        self._stuck = False
        self._longest_turn = pulse.LONG_WORK_SECONDS + bot.settings.model_timeout

    async def until(self, stop: asyncio.Event, listen: Coroutine[None, None, None]) -> None:
        pulse.alive("The tick")
        # Jobs have ticks of their own, so that a slow one never delays a reminder.
        routine = self._routine
        works = (
            self._tick,
            routine.sense_and_speak,
            routine.keep_up,
            routine.care.tick,
            self._dispatch,
        )
        ticks = [tick_forever(_guarded(work)) for work in works]
        loops = (listen, self._answer(), self._send(), *ticks, stop.wait())
        tasks = [asyncio.create_task(loop) for loop in loops]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in ended:
                task.result()
            async with at_rest(self._bot, self._channel.name):
                await self._let_replies_out()
                await cancel(tasks)
        finally:
            await cancel(tasks)

    async def _answer(self) -> None:
        arrived = self._bot.inbox.arrived
        while True:
            arrived.clear()
            try:
                async with self._lock:
                    with pulse.excused("The tick", self._longest_turn):
                        outcome = await self._turns.take_next()
                    await self._turns.commit()
            except StorageError as error:
                await self._say_stuck(error)
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            except Exception:
                log.exception("Something failed between turns.")
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            self._stuck = False
            if outcome is None:
                self._bot.outbox.posted.set()  # recovery may have freed a receipt
                await arrived.wait()

    async def _send(self) -> None:
        posted, backoff = self._bot.outbox.posted, _FIRST_BACKOFF_SECONDS
        while True:
            posted.clear()
            try:
                await self._bot.outbox.deliver(self._channel)
            except TryLaterError as later:
                await asyncio.sleep(later.seconds or backoff)
                backoff = min(backoff * 2, _LONGEST_BACKOFF_SECONDS)
            except StorageError:
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                backoff = _FIRST_BACKOFF_SECONDS
                await posted.wait()

    async def _tick(self) -> None:
        bot, name = self._bot, self._channel.name
        async with self._lock:
            # A backlog comes first: it may say that the task is done.
            if self._stuck or await bot.inbox.next_waiting(name) is None:
                await self._routine.ring_reminders()
        await self._turns.commit()
        pulse.alive("The tick")
        with pulse.excused("The tick", self._longest_turn):
            await Session(bot).file_leftovers()

    async def _dispatch(self) -> None:
        await dispatch_approved(self._bot)  # also what a terminal chat that died had left

    async def _say_stuck(self, error: StorageError) -> None:
        """Past the outbox, which cannot be written either."""
        if self._stuck:
            return
        self._stuck = True
        log.warning("Cannot save: %s. Messages wait until that is mended.", error)
        with speaking(self._bot.owner.locale):
            notice = Outgoing(0, 0, "notice", self._bot.now, troubles.cannot_store(error))
        with suppress(TryLaterError, UndeliverableError):
            async for _ in self._channel.send(notice):
                pass

    async def _let_replies_out(self) -> None:
        with suppress(TimeoutError, StorageError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                while await self._bot.outbox.is_behind(self._channel.name):
                    await asyncio.sleep(0.05)


def _guarded(work: Callable[[], Awaitable[None]]) -> Callable[[], Awaitable[None]]:
    async def guarded() -> None:
        try:
            await work()
        except StorageError as error:
            log.debug("The tick has to wait: %s", error)
        except Exception:
            log.exception("A tick failed.")

    return guarded
