"""What the clock starts: reminders, the senses, speaking first, and care of the vault."""

import datetime as dt
from collections.abc import Sequence
from functools import partial

from bot.caring.announcing import tell_proposals, tell_review
from bot.caring.care import Care
from bot.jobs.digesting import digest_new_documents
from bot.mail.keeping import keep_mail
from bot.wiring import Bot
from handlers.conversation.context import context_for
from handlers.conversation.reply import Reply
from handlers.speaking.briefing import word_briefing, word_wrap_up
from handlers.speaking.nudging import word_nudge
from handlers.tending.reminding import word_reminders
from handlers.wording.language import speaking
from heartbeat.briefing import compose
from heartbeat.hours import read_hours
from heartbeat.jobs import Job, Jobs, every
from heartbeat.nudges.beat import LAST_SILENCE, Silence, beat
from heartbeat.nudges.checks import Judging
from heartbeat.senses.keeping import keep_sensed
from heartbeat.senses.sense import Sense
from heartbeat.situation import Situation, look
from memory.state.raised import Raised, Way
from memory.state.sensed import Sensed

_MINUTE = dt.timedelta(minutes=1)
_SCHEDULED = "scheduled"  # as against asked for
_ON_TIME = 60 * _MINUTE  # a briefing any later waits on quiet hours like all else


class Routine:
    """The caller ticks. The bot speaks first on the first of the channels."""

    def __init__(self, bot: Bot, channels: Sequence[str]) -> None:
        channel = channels[0]
        self._bot, self._channel, self._channels = bot, channel, channels
        self._raised = Raised(bot.database)
        database, writer = bot.database, bot.writer
        upkeep = [
            Job("digest", every(5 * _MINUTE), lambda _: digest_new_documents(bot)),
            Job("outside-edits", every(10 * _MINUTE), lambda _: writer.keep_outside_edits()),
            Job("pack-history", every(dt.timedelta(days=1)), lambda _: writer.pack_history()),
        ]
        senses = [
            Job(f"sense:{sense.name}", every(5 * _MINUTE), partial(self._sense, sense))
            for sense in bot.senses.senses
        ]
        reports = (
            ("briefing", lambda after: read_hours(bot.vault).briefing.after(after), self._brief),
            ("wrap-up", lambda after: read_hours(bot.vault).wrap_up.after(after), self._wrap_up),
            ("beat", lambda after: read_hours(bot.vault).beat_after(after), self._beat),
        )
        self._upkeep = Jobs(database, upkeep)
        self._sensing = Jobs(database, senses, together=True)
        keeping = [
            Job("keep-sensed", every(30 * _MINUTE), self._keep_sensed),
            Job("keep-mail", every(5 * _MINUTE), lambda _: keep_mail(bot)),
        ]
        self._keeping = Jobs(database, keeping)
        self.care = Care(bot, channels)
        review = Job("tell-review", every(5 * _MINUTE), lambda _: tell_review(bot, channel))
        self._announcing = Jobs(database, [review])
        self._speaking = Jobs(database, [Job(*one, runs_at_first_start=False) for one in reports])
        self._syncing = None
        if address := bot.settings.remote_address:
            from bot.jobs.syncing import Syncing

            self._syncing = Syncing(bot, address, channel)

    async def ring_reminders(self) -> None:
        """The caller holds the lock of the channel that they ring on."""
        bot = self._bot
        await self._pull_after_downtime()
        # While nothing gets through, reminders wait: they then come once, and marked late.
        if await bot.outbox.is_behind(self._channel):
            return
        owner, now = bot.owner, bot.clock.now()
        async with bot.database.transaction():
            if due := await bot.reminders.take_due(bot.vault, owner, now):
                with speaking(owner.locale):
                    await bot.tell(self._channel, word_reminders(due, owner, now))

    async def sense_and_speak(self) -> None:
        bot = self._bot
        await self._pull_after_downtime()
        await self._sensing.run_due(self._wall)
        await self._keeping.run_due(self._wall)
        # A backlog may say that the task is done, and what cannot be sent now would arrive stale.
        is_waiting = await bot.inbox.has_backlog(self._channels)
        if not (is_waiting or await bot.outbox.is_behind(self._channel)):
            with speaking(bot.owner.locale):
                await self._speaking.run_due(self._wall)
                await self._announcing.run_due(self._wall)

    async def keep_up(self) -> None:
        await self._upkeep.run_due(self._wall)
        if self._syncing:
            await self._syncing.tick(self._wall)

    async def next_due(self) -> dt.datetime | None:
        """The next instant at which the bot may have something to say, or a pass to run."""
        bot, now = self._bot, self._bot.clock.now()
        wall = self._speaking.next_due(self._wall)
        reminder = await bot.reminders.next_due(bot.vault, bot.owner, now)
        walls = filter(None, (wall, self.care.next_due(self._wall)))
        instants = (reminder, *(bot.owner.instant(one, now) for one in walls))
        return min((instant for instant in instants if instant and instant > now), default=None)

    @property
    def _wall(self) -> dt.datetime:
        return self._bot.now.replace(tzinfo=None)

    async def _pull_after_downtime(self) -> None:
        if self._syncing:
            await self._syncing.pull_after_downtime(self._wall)

    async def _sense(self, sense: Sense, _due: dt.datetime) -> None:
        await self._bot.senses.run(sense, self._bot.now)

    async def _keep_sensed(self, _due: dt.datetime) -> None:
        bot = self._bot
        await bot.senses.drop_those_turned_off()
        async with bot.writer.changing() as vault:
            await keep_sensed(vault, bot.owner, bot.clock.now(), Sensed(bot.database), bot.marks)
            bot.writer.give_way(vault, bot.clock.now())
        await bot.writer.catch_up()

    async def _brief(self, due: dt.datetime) -> None:
        if await self._is_still_wanted("briefing", due):
            situation = await self._look()
            briefing = await compose(situation, self._raised)
            health = await self._bot.senses.health()
            if not briefing.is_empty or any(sense.problem for sense in health):
                reply = word_briefing(briefing, situation, health)
                await self._say(reply, "briefing", _SCHEDULED, [str(due), *briefing.keys])

    async def _wrap_up(self, due: dt.datetime) -> None:
        is_wanted = await self._is_still_wanted("wrap-up", due)
        if is_wanted and (reply := word_wrap_up(await self._look())):
            await self._say(reply, "wrap-up", _SCHEDULED, [str(due)])

    async def _beat(self, due: dt.datetime) -> None:
        bot = self._bot
        if self._wall != due and not read_hours(bot.vault).beating.covers(self._wall):
            return
        situation = await self._look()
        judging = Judging(bot.mind, bot.search, bot.marks)
        context = context_for("", bot.clock.now(), bot.vault, bot.owner)
        match await beat(situation, self._raised, judging, context):
            case Silence() as silence:
                await bot.marks.set(LAST_SILENCE, silence.model_dump_json())
                await tell_proposals(bot, self._channel)
            case candidate:
                reply = word_nudge(candidate, situation.today)
                await self._say(reply, "nudge", candidate.kind.name, [candidate.key])

    async def _is_still_wanted(self, way: Way, due: dt.datetime) -> bool:
        """One that is late is made from the present, and one of an earlier day is never sent."""
        now, hours = self._wall, read_hours(self._bot.vault)
        today = await self._raised.since(dt.datetime.combine(now.date(), dt.time.min))
        is_sent = any(one.way == way and one.kind == _SCHEDULED for one in today)
        is_too_late = due.date() != now.date() or (now - due > _ON_TIME and hours.quiet.covers(now))
        return not (is_sent or is_too_late or now < hours.quiet_until)

    async def _look(self) -> Situation:
        bot = self._bot
        return await look(bot.vault, bot.owner, bot.clock.now(), bot.database)

    async def _say(self, reply: Reply, way: Way, kind: str, keys: list[str]) -> None:
        async with self._bot.database.transaction():
            await self._raised.record(way, kind, keys, self._wall)
            await self._bot.tell(self._channel, [reply])
