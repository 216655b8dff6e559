"""What the clock starts: reminders, the senses, speaking first, and upkeep."""

import datetime as dt
import logging
from asyncio import to_thread
from collections.abc import Sequence
from functools import partial

from bot.jobs.briefings import Briefings, tell_review
from bot.jobs.digests import digest_new_documents
from bot.jobs.mail.letters import keep_mail
from bot.jobs.schedule import PassSchedule
from bot.wiring import Bot
from bot.worker.clock import check_clock
from bot.worker.notices import look_for_strays
from handlers.status import troubles
from handlers.tasks.reminders import all_day_list, word_reminders
from handlers.wording.language import speaking
from heartbeat.jobs import Job, Jobs, every
from heartbeat.reminders import Reminder
from heartbeat.senses.records import keep_sensed
from heartbeat.senses.sense import Sense
from memory.errors import StorageError
from memory.state.database import is_full, keep_reserve
from memory.state.sensed import Sensed

_MINUTE = dt.timedelta(minutes=1)

log = logging.getLogger(__name__)


class Routine:
    """The caller ticks. The bot speaks first on the first of the channels."""

    def __init__(self, bot: Bot, channels: Sequence[str]) -> None:
        channel = channels[0]
        self._bot, self._channel, self._channels = bot, channel, channels
        database, writer = bot.database, bot.writer
        upkeep = [
            Job("digest", every(5 * _MINUTE), lambda _: digest_new_documents(bot)),
            Job("outside-edits", every(10 * _MINUTE), lambda _: writer.keep_outside_edits()),
            Job("pack-history", every(dt.timedelta(days=1)), lambda _: writer.pack_history()),
            Job("reserve", every(10 * _MINUTE), lambda _: to_thread(keep_reserve, database.path)),
        ]
        senses = [
            Job(f"sense:{sense.name}", every(5 * _MINUTE), partial(self._sense, sense))
            for sense in bot.senses.senses
        ]
        self._upkeep = Jobs(database, upkeep)
        self._sensing = Jobs(database, senses, together=True)
        keeping = [
            Job("keep-sensed", every(30 * _MINUTE), self._keep_sensed),
            Job("strays", every(10 * _MINUTE), lambda _: look_for_strays(bot, channel)),
            Job("keep-mail", every(5 * _MINUTE), lambda _: keep_mail(bot)),
        ]
        self._keeping = Jobs(database, keeping)
        self.passes = PassSchedule(bot, channels)
        review = Job("tell-review", every(5 * _MINUTE), lambda _: tell_review(bot, channel))
        self._announcing = Jobs(database, [review])
        self._briefings = Briefings(bot, channel)
        self._speaking = Jobs(database, self._briefings.jobs())
        self._syncing = None
        if address := bot.settings.remote_address:
            from bot.jobs.sync import SyncJob

            self._syncing = SyncJob(bot, address, channel)

    async def ring_reminders(self) -> None:
        """The caller holds the lock of the channel that they ring on."""
        bot = self._bot
        await self._wake()
        # While nothing gets through, reminders wait: they then come once, and marked late.
        if await bot.outbox.is_behind(self._channel):
            return
        owner, now = bot.owner, bot.clock.now()
        due = await bot.reminders.take_due(bot.vault, owner, now)
        with speaking(owner.locale):
            replies = word_reminders(await self._unbriefed(due), owner, now)
            is_short = due and (is_full(bot.settings.home) or is_full(bot.vault.root))
            told = troubles.on_a_full_disk(replies) if is_short else replies
            try:
                async with bot.reminders.saving(now):
                    if told:
                        await bot.tell(self._channel, told)
            except StorageError as error:
                unsaved = troubles.on_a_full_disk(replies) if error.full else replies
                bot.outbox.post_unsaved(self._channel, unsaved, bot.now)
                raise

    async def sense_and_speak(self) -> None:
        bot = self._bot
        await self._wake()
        await self._sensing.run_due(self._bot.wall)
        await self._keeping.run_due(self._bot.wall)
        # A backlog may say that the task is done, and what cannot be sent now would arrive stale.
        is_waiting = await bot.inbox.has_backlog(self._channels)
        if not (is_waiting or await bot.outbox.is_behind(self._channel)):
            with bot.speaking(self._channel):
                await self._speaking.run_due(self._bot.wall)
                await self._announcing.run_due(self._bot.wall)

    async def keep_up(self) -> None:
        await check_clock(self._bot, self._channel)
        await self._upkeep.run_due(self._bot.wall)
        if self._syncing:
            await self._syncing.tick(self._bot.wall)

    async def next_due(self) -> dt.datetime | None:
        """The next instant at which the bot may have something to say, or a pass to run."""
        bot, now = self._bot, self._bot.clock.now()
        wall = self._speaking.next_due(self._bot.wall)
        reminder = await bot.reminders.next_due(bot.vault, bot.owner, now)
        walls = filter(None, (wall, self.passes.next_due(self._bot.wall)))
        instants = (reminder, *(bot.owner.instant(one, now) for one in walls))
        return min((instant for instant in instants if instant and instant > now), default=None)

    async def _unbriefed(self, due: list[Reminder]) -> list[Reminder]:
        """A briefing stands in for the day's list. Whatever goes wrong with it, they ring."""
        try:
            briefed = await self._briefings.briefed(listed) if (listed := all_day_list(due)) else []
        except Exception:
            log.exception("The briefing failed, so its reminders ring by themselves.")
            return due
        return [one for one in due if one not in briefed]

    async def _wake(self) -> None:
        await check_clock(self._bot, self._channel)
        if self._syncing:
            await self._syncing.pull_after_downtime(self._bot.wall)

    async def _sense(self, sense: Sense, _due: dt.datetime) -> None:
        await self._bot.senses.run(sense, self._bot.now)

    async def _keep_sensed(self, _due: dt.datetime) -> None:
        bot = self._bot
        await bot.senses.drop_those_turned_off()
        async with bot.committing() as vault:
            await keep_sensed(
                vault, bot.owner, bot.clock.now(), Sensed(bot.database), bot.marks, bot.masked
            )
            bot.writer.give_way(vault, bot.clock.now())
