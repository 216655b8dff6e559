"""Taking each waiting message through its turn, exactly once."""

import asyncio
import datetime as dt
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from bot.caring.status import status_of
from bot.channels.channel import Channel
from bot.forgetting import begin_forgetting, finish_forgetting
from bot.inbox import Waiting
from bot.problems import tell_of_problems
from bot.relaying import relay
from bot.wiring import Bot
from handlers import responding, troubles
from handlers.caring.introducing import welcome
from handlers.conversation.actions import Welcome
from handlers.conversation.context import context_for
from handlers.conversation.errands import Errand
from handlers.conversation.incoming import Gap, Message, Paired, Tap
from handlers.conversation.offers import Offer
from handlers.conversation.reply import Reply
from handlers.conversation.turn import Turn
from handlers.learning.logged import unweighed, weigh_logged
from handlers.learning.styling import in_style
from handlers.reading import Reading, is_bare_look, read, read_tap
from handlers.receiving.keeping import log_message
from handlers.receiving.taking_in import Taken
from handlers.wording.language import speaking
from memory.errors import StorageError
from memory.learning.ladder import Ladder
from memory.state.sensed import Attendee
from mind.intents import Intent
from mind.interface import Context, Trouble

log = logging.getLogger(__name__)

# A turn that the process dies in is tried again, but a message that kills it must not for ever.
MOST_ATTEMPTS = 6
_CLOCK_SLACK = dt.timedelta(seconds=5)
_TYPING_AFTER_SECONDS = 0.2
_TYPING_EVERY_SECONDS = 4.0

Worded = TypeVar("Worded", Message, Errand)


@dataclass(frozen=True)
class Outcome:
    turn: int
    followed: Sequence[tuple[Intent, str | None]] = ()
    model_calls: int = 0
    parked: bool = False


@dataclass
class Turns:
    """The caller holds the channel's lock, so that two processes never take the same message."""

    bot: Bot
    channel: Channel
    # Kept while a full disk makes a turn wait, so that its model call is paid for once.
    _readings: dict[int, Reading] = field(default_factory=dict)

    async def take_next(self) -> Outcome | None:
        """None when nothing is waiting. StorageError when the message has to go on waiting."""
        bot = self.bot
        if (waiting := await bot.inbox.next_waiting(self.channel.name)) is None:
            return None
        with speaking(bot.owner.locale):
            try:
                outcome = await self._attempt(waiting)
            except StorageError:
                await bot.inbox.count_attempts(waiting, waiting.attempts)
                raise
        self._readings.clear()
        bot.outbox.posted[self.channel.name].set()
        return outcome

    async def commit(self) -> None:
        """The part of a turn that the receipt does not wait for."""
        await self.bot.writer.catch_up()
        await finish_forgetting(self.bot)
        await tell_of_problems(self.bot, self.channel.name)
        await relay(self.bot, self.channel.name)

    def without_secrets(self, incoming: Worded) -> Worded:
        def clean(value: object) -> object:
            # Text by text: in JSON, a secret with a quotation mark in it would not be found.
            if isinstance(value, dict):
                return {name: clean(part) for name, part in value.items()}
            if isinstance(value, tuple):
                return tuple(map(clean, value))
            return self.bot.settings.without_secrets(value) if type(value) is str else value

        return incoming.model_validate(clean(incoming.model_dump()))

    async def _attempt(self, waiting: Waiting) -> Outcome:
        if waiting.attempts >= MOST_ATTEMPTS:
            return await self._park(waiting, None)
        await self.bot.inbox.count_attempts(waiting, waiting.attempts + 1)
        try:
            return await self._answer(waiting)
        except StorageError as error:
            if error.full or not await self.bot.inbox.is_waiting(waiting):
                raise
            return await self._park(waiting, error)
        except Exception:
            log.exception("Message %d could not be handled.", waiting.id)
            if not await self.bot.inbox.is_waiting(waiting):
                return Outcome(waiting.id)
            return await self._park(waiting, None)

    async def _answer(self, waiting: Waiting) -> Outcome:
        match waiting.incoming:
            case Message() as message:
                return await self._answer_message(waiting, self.without_secrets(message))
            case Tap() as tap:
                return await self._answer_tap(waiting, tap)
            case Paired():
                async with self._turn(waiting) as turn:
                    turn.replies.append(welcome(turn, Welcome(is_first=True)))
            case Gap() as gap:
                async with self._turn(waiting) as turn:
                    turn.replies.append(troubles.gap(gap, turn.owner))
        return Outcome(waiting.id, turn.followed)

    async def _answer_tap(self, waiting: Waiting, tap: Tap) -> Outcome:
        bot = self.bot
        offer = await bot.offers.tapped(tap.offer)
        action = responding.action_tapped(offer, tap.button)
        context = context_for("", bot.clock.now(), bot.vault, bot.owner)
        async with self._typing():
            reading = await read_tap(action, context, bot.faculties)
        async with self._turn(waiting, context) as turn:
            turn.prepared = reading.prepared
            turn.replies += await responding.respond_to_tap(turn, offer, action)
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
        await self._weigh_what_others_logged()
        quoted = message.quoted or (replied.reply.text if replied else None)
        context = context_for(message.text, message.sent_at, bot.vault, bot.owner, recent, quoted)
        if waiting.id not in self._readings:
            async with self._typing():
                self._readings[waiting.id] = await read(
                    message, context, replied, recent, bot.faculties
                )
        reading = self._readings[waiting.id]
        # In a reply to something unknown, "that" must not fall on whatever came last.
        shown = [replied] if replied else [] if message.reply_to else recent
        async with self._turn(waiting, context, shown, reading.taken.words or None) as turn:
            turn.is_a_reply, turn.prepared = replied is not None, reading.prepared
            if not is_bare_look(message.text):
                await self._log_once(turn, message, reading.taken)
            turn.replies += await responding.respond(turn, message, reading, earlier)
            if reading.trouble:
                turn.replies += await self._explain_once(reading.trouble, turn.today)
        return Outcome(waiting.id, turn.followed, reading.model_calls)

    async def _weigh_what_others_logged(self) -> None:
        """In a change of its own, so that undoing the message's turn leaves it."""
        bot = self.bot
        if unweighed(bot.vault):
            async with bot.writer.changing() as vault:
                ladder = Ladder(vault, bot.likeness, bot.now.date())
                await bot.tell(self.channel.name, weigh_logged(ladder, bot.mind.reads_rules))

    async def _park(self, waiting: Waiting, error: StorageError | None) -> Outcome:
        """Set a message aside, with its words in the log, so that it blocks no other."""
        incoming = waiting.incoming
        message = self.without_secrets(incoming) if isinstance(incoming, Message) else None
        bare = Context(now=self.bot.now)
        async with self._turn(waiting, bare, parked=True) as turn:
            if message:
                reading = self._readings.get(waiting.id)
                await self._log_once(turn, message, reading.taken if reading else Taken())
            turn.replies.append(troubles.parked(waiting.id, message.text if message else "", error))
        return Outcome(waiting.id, parked=True)

    @asynccontextmanager
    async def _turn(
        self,
        waiting: Waiting,
        context: Context | None = None,
        shown: Sequence[Offer] = (),
        said: str | None = None,
        *,
        parked: bool = False,
    ) -> AsyncIterator[Turn]:
        """The change, the replies and the message's leaving the inbox are one transaction."""
        bot, incoming, account = self.bot, waiting.incoming, self.bot.settings.mail_account
        sent_at = incoming.sent_at if isinstance(incoming, Message) else waiting.received_at
        context = context or context_for("", sent_at, bot.vault, bot.owner)
        async with bot.writer.changing(waiting.id) as vault:
            turn = Turn(
                number=waiting.id,
                channel=waiting.channel,
                sent_at=sent_at,
                vault=vault,
                context=context,
                shown=shown,
                defaults=bot.defaults,
                journal=bot.writer.journal,
                reminders=bot.reminders,
                database=bot.database,
                senses=bot.senses,
                likeness=bot.likeness,
                mind_reads_rules=bot.mind.reads_rules,
                unpark=bot.inbox.unpark,
                status=partial(status_of, bot),
                mail_way=bot.settings.mail_way,
                mail_sender=account.sender if account else Attendee(),
            )
            yield turn
            await bot.reminders.follow(vault.edits)
            await bot.uses.count(turn.consulted | turn.rules_applied, turn.today)
            if turn.forgotten:
                await begin_forgetting(bot, turn.forgotten)
            vault.summary = vault.summary or "Log a message"
            now = turn.owner.local(bot.clock.now())
            replies = in_style(turn.replies, vault)
            await bot.outbox.post(waiting.channel, replies, now, waiting.id, said)
            await bot.inbox.close(waiting, parked=parked)

    async def _log_once(self, turn: Turn, message: Message, taken: Taken) -> None:
        """A parked message that is tried again is in the log already."""
        if await turn.journal.of_turn(turn.number) is None:
            log_message(turn, message, taken)

    async def _explain_once(self, trouble: Trouble, today: dt.date) -> list[Reply]:
        period = "ever" if trouble is Trouble.NO_ENCODER else str(today)
        is_news = await self.bot.marks.update(f"told:{trouble}", period)
        return [troubles.mind_trouble(trouble)] if is_news else []

    @asynccontextmanager
    async def _typing(self) -> AsyncIterator[None]:
        async def keep_showing() -> None:
            await asyncio.sleep(_TYPING_AFTER_SECONDS)
            while True:
                await self.channel.show_typing()
                await asyncio.sleep(_TYPING_EVERY_SECONDS)

        showing = asyncio.create_task(keep_showing())
        try:
            yield
        finally:
            showing.cancel()
