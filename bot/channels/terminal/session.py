"""A conversation held in this process: say something, and get back all that it led to."""

import datetime as dt
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from mimetypes import guess_type
from pathlib import Path

from bot.channel import BadInputError, Outgoing, Terminal, WaitingError
from bot.jobs.mail.dispatcher import dispatch_approved
from bot.jobs.routine import Routine
from bot.pulse import RUNNING
from bot.wiring import Bot
from bot.worker.agents import AgentTurns
from bot.worker.forget import forget_in_history
from bot.worker.owner import OwnerTurns
from bot.worker.queue import Outcome
from handlers.conversation.incoming import (
    MAX_FILE_BYTES,
    MAX_MESSAGE_CHARACTERS,
    Attachment,
    Incoming,
    Message,
    Tap,
)
from handlers.conversation.offers import Offer
from handlers.conversation.presses import by_label
from handlers.status import troubles
from handlers.wording.language import speaking
from heartbeat.clock import StandingClock
from memory.errors import StorageError
from memory.vault.markdown.encoding import readable


class Session:
    def __init__(self, bot: Bot, *, always_ticks: bool = False) -> None:
        self.bot = bot
        self._always_ticks = always_ticks
        self._terminal = Terminal([])
        self._turns = OwnerTurns(bot, self._terminal)
        self._routine = Routine(bot, [self._terminal.name])
        self._lock = bot.lock(self._terminal.name)

    def take_unread(self) -> list[Outgoing]:
        unread, self._terminal.unread = self._terminal.unread, []
        return unread

    async def say(
        self,
        text: str,
        *,
        reply_to: str | None = None,
        file: Path | None = None,
        name: str | None = None,
        edited: bool = False,
    ) -> Outcome:
        """`name` is the caller's own id for the message, by which it can later be edited."""
        if len(text) > MAX_MESSAGE_CHARACTERS:
            with speaking(self.bot.owner.locale):
                raise BadInputError(troubles.too_long())
        if reply_to:
            await self._sent(reply_to)
        first = await self.bot.inbox.latest_version(self._terminal.name, name) if edited else None
        if edited and first is None:
            raise BadInputError(f"No message was sent with the id “{name}”.")
        message = Message(
            sent_at=first.sent_at if first else self.bot.clock.now(),
            text=readable(text),
            platform_id=name,
            edited=edited,
            reply_to=reply_to,
            attachment=self._attachment(file) if file else None,
        )
        return await self.receive(message)

    async def press(self, label: str, message: str | None = None) -> Outcome:
        """A button by its label: on a given message, else on the latest that has it."""
        recent = await self.bot.offers.recent(self._terminal.name)
        offers = [await self._sent(message)] if message else recent
        for offer in offers:
            if pressed := by_label(offer.reply, label, loosely=True):
                position = offer.reply.flat_buttons.index(pressed)
                return await self.receive(Tap(offer=offer.token, button=position))
        labels = ", ".join(
            button.label for offer in offers[:1] for button in offer.reply.flat_buttons
        )
        raise BadInputError(f"There is no button “{label}”. There are: {labels or 'none'}.")

    async def receive(self, incoming: Incoming) -> Outcome:
        async with self._lock:
            number = await self.bot.inbox.receive(self._terminal.name, incoming)
            try:
                outcomes = await self._work_through()
                calls = await self._routine.passes.answer_requests()
                await self.bot.outbox.deliver(self._terminal)
            except StorageError as error:
                with speaking(self.bot.owner.locale):
                    raise WaitingError(troubles.cannot_store(error)) from error
        own = next(outcome for outcome in outcomes if outcome.turn == number)
        return replace(own, model_calls=own.model_calls + calls)

    async def tick(self) -> None:
        """Ring what is due here, unless a `jotkeep run` is going, which rings it there."""
        if not self._always_ticks and await self.bot.lock(RUNNING).is_held():
            return
        routine, deliver = self._routine, partial(self.bot.outbox.deliver, self._terminal)
        await _each(AgentTurns(self.bot).take_leftovers)
        async with self._lock:
            await _each(self._turns.follow_up, self._work_through, deliver)
            await _each(routine.ring_reminders, deliver)
        await _each(routine.passes.tick, routine.sense_and_speak)
        async with self._lock:
            await _each(deliver)
        await _each(routine.keep_up)

    async def advance(self, clock: StandingClock, to: dt.datetime) -> None:
        """Move a rehearsal's clock, stopping wherever something falls due on the way."""
        while clock.now() < to:
            clock.instant = min(await self._routine.next_due() or to, to)
            await self.tick()

    async def _work_through(self) -> list[Outcome]:
        outcomes = await self._turns.take_all()
        await forget_in_history(self.bot, self._terminal.name)
        await dispatch_approved(self.bot, self._terminal.name)
        return outcomes

    async def _sent(self, message: str) -> Offer:
        if (offer := await self.bot.outbox.sent_as(message)) is None:
            raise BadInputError(f"There is no message “{message}”.")
        return offer

    def _attachment(self, file: Path) -> Attachment:
        kinds = {"image": "photo", "audio": "voice", "video": "video"}
        kind = kinds.get((guess_type(file.name)[0] or "").partition("/")[0], "document")
        if file.suffix.lower() in (
            ".ogg",
            ".oga",
            ".opus",
            ".m4a",
        ):  # not every machine knows these
            kind = "voice"
        try:
            if not file.is_file():
                raise BadInputError(f"There is no file {file}.")
            if file.stat().st_size > MAX_FILE_BYTES:
                raise BadInputError(f"{file} is over the limit of {MAX_FILE_BYTES >> 20} MB.")
            content = file.read_bytes()
        except OSError as error:
            raise BadInputError(f"{file}: {error.strerror}") from error
        return Attachment(kind=kind, name=readable(file.name), file=self.bot.inbox.spool(content))


async def _each(*steps: Callable[[], Awaitable[object]]) -> None:
    """One that finds the disk full waits for the next tick, and holds up no other."""
    for step in steps:
        try:
            await step()
        except StorageError as error:
            if not error.full:
                raise
