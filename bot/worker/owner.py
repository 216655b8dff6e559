"""The turns of the owner: a message, a tap, or something that a platform has to tell."""

import asyncio
import datetime as dt
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.channel import Channel
from bot.inbox import Waiting
from bot.wiring import Bot
from bot.worker.clock import check_clock
from bot.worker.forget import finish_forgetting
from bot.worker.notices import relay, tell_of_problems, tell_of_strays
from bot.worker.queue import Outcome, Turns, is_logged, open_turn, without_secrets
from handlers.capture.attachments import log_message
from handlers.capture.contents import Contents
from handlers.commands import is_bare_look
from handlers.conversation.buttons import Welcome
from handlers.conversation.incoming import Gap, Message, Paired, Tap
from handlers.conversation.offers import Conversation
from handlers.conversation.reply import Reply
from handlers.onboarding import welcome
from handlers.planner import Reading, look_ahead, read
from handlers.response import plan_of_tap, respond, respond_to_tap
from handlers.rules.corrections import unweighed, weigh_logged
from handlers.scene import scene_in
from handlers.status import troubles
from memory.errors import StorageError
from memory.rules.ladder import Ladder
from mind.interface import Trouble

_CLOCK_SLACK = dt.timedelta(seconds=5)
_TYPING_AFTER_SECONDS = 0.2
_TYPING_EVERY_SECONDS = 4.0


class OwnerTurns(Turns):
    def __init__(self, bot: Bot, channel: Channel) -> None:
        super().__init__(bot, channel.name)
        self._show_typing = channel.show_typing
        # Kept while a full disk makes a turn wait, so that its model call is paid for once.
        self._readings: dict[int, Reading] = {}

    async def answer(self, waiting: Waiting) -> Outcome:
        await check_clock(self.bot, self.channel)
        match waiting.incoming:
            case Message() as message:
                return await self._answer_message(waiting, message)
            case Tap() as tap:
                return await self._answer_tap(waiting, tap)
            case Paired():
                async with open_turn(self.bot, waiting) as turn:
                    turn.replies.append(welcome(turn, Welcome(is_first=True)))
            case Gap() as gap:
                async with open_turn(self.bot, waiting) as turn:
                    turn.replies.append(troubles.gap(gap, turn.owner))
        return Outcome(waiting.id, turn.followed)

    async def park(self, waiting: Waiting, error: StorageError | None) -> Outcome:
        incoming = waiting.incoming
        message = (
            without_secrets(incoming, self.bot, keep=False)
            if isinstance(incoming, Message)
            else None
        )
        async with open_turn(self.bot, waiting, parked=True) as turn:
            if message and not await is_logged(turn):
                reading = self._readings.get(waiting.id)
                log_message(turn, message, reading.contents if reading else Contents())
            turn.replies.append(troubles.parked(waiting.id, message.text if message else "", error))
        self._readings.clear()
        return Outcome(waiting.id, parked=True)

    async def follow_up(self) -> None:
        await check_clock(self.bot, self.channel)
        await self.bot.writer.catch_up()
        await finish_forgetting(self.bot)
        await tell_of_problems(self.bot, self.channel)
        await tell_of_strays(self.bot, self.channel)
        await relay(self.bot, self.channel)

    async def _answer_tap(self, waiting: Waiting, tap: Tap) -> Outcome:
        bot = self.bot
        offer = await bot.offers.tapped(tap.offer)
        finder = bot.dependencies.finder(bot.clock.now())
        scene = scene_in(Conversation(), "", finder, bot.dependencies)
        reading = Reading(scene, finder, plan=plan_of_tap(offer, tap.button))
        async with self._typing():
            await look_ahead(reading, bot.dependencies)
        async with open_turn(bot, waiting, reading) as turn:
            turn.replies += await respond_to_tap(turn, offer, reading.plan)
        return Outcome(waiting.id, turn.followed, reading.model_calls)

    async def _answer_message(self, waiting: Waiting, message: Message) -> Outcome:
        bot = self.bot
        replied = await bot.outbox.sent_as(message.reply_to) if message.reply_to else None
        # A reminder that went out after this message was written cannot be what it answers.
        written = message.sent_at + _CLOCK_SLACK
        recent = [o for o in await bot.offers.recent(waiting.channel) if o.turn or o.at <= written]
        earlier = await bot.inbox.earlier_versions(waiting) if message.edited else []
        if earlier:  # an edit is read against what its first version saw
            recent = [offer for offer in recent if (offer.turn or 0) < earlier[0]]
        said = next((offer.said for offer in recent[:1]), None)
        if (hidden := without_secrets(message, bot, said or "")) != message:
            await bot.inbox.reword(waiting, message := hidden)
        await self._weigh_what_others_logged()
        shown = replied.reply.text if replied else ""
        quoted = shown if "🔒" in shown else message.quoted or shown
        talk = Conversation(recent, replied, quoted if quoted or message.reply_to else None)
        if waiting.id not in self._readings:
            async with self._typing():
                reading = await read(message, talk, bot.dependencies)
                await look_ahead(reading, bot.dependencies)
            self._readings = {waiting.id: reading}
        reading = self._readings[waiting.id]
        async with open_turn(bot, waiting, reading, talk.shown) as turn:
            turn.is_logged = not is_bare_look(message.text, reading.plan)
            if turn.is_logged and not await is_logged(turn):
                log_message(turn, message, reading.contents)
            turn.replies += await respond(turn, message, reading, earlier)
            if reading.trouble:
                turn.replies += await self._explain_once(reading.trouble, turn.today)
        self._readings.clear()
        return Outcome(waiting.id, turn.followed, reading.model_calls)

    async def _weigh_what_others_logged(self) -> None:
        """In a change of its own, so that undoing the message's turn leaves it."""
        bot = self.bot
        if unweighed(bot.vault):
            async with bot.writer.changing() as vault:
                ladder = Ladder(vault, bot.likeness, bot.now.date())
                await bot.tell(self.channel, weigh_logged(ladder, bot.mind.reads_rules))

    async def _explain_once(self, trouble: Trouble, today: dt.date) -> list[Reply]:
        period = "ever" if trouble is Trouble.NO_ENCODER else str(today)
        is_news = trouble is Trouble.LANGUAGE or await self.bot.marks.update(
            f"told:{trouble}", period
        )
        return [troubles.mind_trouble(trouble)] if is_news else []

    @asynccontextmanager
    async def _typing(self) -> AsyncIterator[None]:
        async def keep_showing() -> None:
            await asyncio.sleep(_TYPING_AFTER_SECONDS)
            while True:
                await self._show_typing()
                await asyncio.sleep(_TYPING_EVERY_SECONDS)

        showing = asyncio.create_task(keep_showing())
        try:
            yield
        finally:
            showing.cancel()
