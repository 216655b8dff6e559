"""Speaking first: the briefing, the wrap-up, reports, nudges, reviews and proposals."""

import asyncio
import datetime as dt
import json
from collections.abc import Awaitable, Callable, Sequence

from bot.jobs.passes import PassDraft
from bot.wiring import Bot
from handlers.briefing.briefing import word_briefing, word_wrap_up
from handlers.briefing.nudges import word_nudge
from handlers.briefing.settings import word_report
from handlers.conversation.reply import Reply
from handlers.proposals.cards import card
from handlers.proposals.summaries import word_week
from handlers.proposals.told import Told
from handlers.scene import scene_for
from heartbeat.briefing import compose, key_of
from heartbeat.clock import DAY
from heartbeat.hours import read_hours
from heartbeat.jobs import Job, Schedule
from heartbeat.nudges.beat import LAST_SILENCE, Silence, beat
from heartbeat.nudges.checks import ModelVerdicts
from heartbeat.nudges.gate import Gate
from heartbeat.reminders import LATE_AFTER, Reminder
from memory.cycles.patterns import Pattern, patterns_in
from memory.cycles.reviews import look_back
from memory.proposals import docket
from memory.state.raised import Raised, Way

_SCHEDULED = "scheduled"  # as against asked for
_ON_TIME = dt.timedelta(hours=1)  # a briefing any later waits on quiet hours like all else

_UNTOLD = "review-untold"  # a mark, which holds no words: its last day, and its new patterns
_STALE_AFTER = dt.timedelta(days=3)


class Briefings:
    def __init__(self, bot: Bot, channel: str) -> None:
        self._bot, self._channel = bot, channel
        self._raised = Raised(bot.database)
        self._briefing = asyncio.Lock()  # its own job and the reminders may both start it

    def jobs(self) -> list[Job]:
        vault = self._bot.vault
        reports: tuple[tuple[str, Schedule, Callable[[dt.datetime], Awaitable[None]]], ...] = (
            ("briefing", lambda after: read_hours(vault).briefing.after(after), self._brief),
            ("wrap-up", lambda after: read_hours(vault).wrap_up.after(after), self._wrap_up),
            ("reports", lambda after: read_hours(vault).report_after(after), self._report),
            ("beat", lambda after: read_hours(vault).beat_after(after), self._beat),
        )
        return [Job(key, when, work, runs_at_first_start=False) for key, when, work in reports]

    async def briefed(self, reminders: list[Reminder]) -> list[Reminder]:
        """Those that a briefing of this moment names. If it has yet to go, it goes now."""
        since = self._bot.wall - LATE_AFTER
        due = read_hours(self._bot.vault).briefing.after(since)
        if due is None or due > self._bot.wall:
            return []
        await self._brief(due)
        return [
            one
            for one in reminders
            if (last := await self._raised.last(key_of(one.task.entry)))
            if last.way == "briefing" and last.at >= since
        ]

    async def _brief(self, due: dt.datetime) -> None:
        async with self._briefing:
            if not await self._is_still_wanted("briefing", due):
                return
            situation = await self._bot.look()
            briefing = await compose(situation, self._raised)
            health = await self._bot.senses.health()
            if not briefing.is_empty or any(sense.problem for sense in health):
                reply = word_briefing(briefing, situation, health)
                await _say(
                    self._bot,
                    self._channel,
                    reply,
                    "briefing",
                    _SCHEDULED,
                    [str(due), *briefing.keys],
                )

    async def _wrap_up(self, due: dt.datetime) -> None:
        is_wanted = await self._is_still_wanted("wrap-up", due)
        if is_wanted and (reply := word_wrap_up(await self._bot.look())):
            await _say(self._bot, self._channel, reply, "wrap-up", _SCHEDULED, [str(due)])

    async def _report(self, _due: dt.datetime) -> None:
        """Each that has fallen due within a day, once. They were asked for, as a reminder is."""
        bot, now = self._bot, self._bot.wall
        for report in read_hours(bot.vault).reports:
            due = report.last_between(now - dt.timedelta(days=1), now)
            if due and not await self._raised.last(key := f"{report.line} {due}"):
                reply = await word_report(report, bot.clock.now(), bot.dependencies)
                await _say(self._bot, self._channel, reply, "briefing", "report", [key])

    async def _beat(self, due: dt.datetime) -> None:
        bot = self._bot
        if self._bot.wall != due and not read_hours(bot.vault).beating.covers(self._bot.wall):
            return
        situation = await self._bot.look()
        judging = ModelVerdicts(bot.mind, bot.search, bot.marks)
        scene = scene_for("", bot.clock.now(), bot.vault, bot.owner)
        match await beat(situation, self._raised, judging, scene):
            case Silence() as silence:
                await bot.marks.set(LAST_SILENCE, silence.model_dump_json())
                await tell_proposals(bot, self._channel)
            case candidate:
                reply = word_nudge(candidate, situation.today)
                await _say(
                    self._bot, self._channel, reply, "nudge", candidate.kind.name, [candidate.key]
                )

    async def _is_still_wanted(self, way: Way, due: dt.datetime) -> bool:
        """One that is late is made from the present, and one of an earlier day is never sent."""
        now, hours = self._bot.wall, read_hours(self._bot.vault)
        today = await self._raised.since(dt.datetime.combine(now.date(), dt.time.min))
        is_sent = any(one.way == way and one.kind == _SCHEDULED for one in today)
        is_too_late = due.date() != now.date() or (now - due > _ON_TIME and hours.quiet.covers(now))
        return not (is_sent or is_too_late or now < hours.quiet_until)


async def announce_review(bot: Bot, last: dt.date, rhythms: Sequence[Pattern]) -> None:
    """Of several that fell due during downtime, only the latest is told."""
    await bot.marks.set(_UNTOLD, json.dumps([str(last), [rhythm.key for rhythm in rhythms]]))


async def tell_review(bot: Bot, channel: str) -> None:
    if (untold := await bot.marks.get(_UNTOLD)) is None:
        return
    day, keys = json.loads(untold)
    last, today = dt.date.fromisoformat(day), bot.now.date()
    is_known = await Raised(bot.database).last(f"review {last}")
    is_stale = not -DAY <= today - last <= _STALE_AFTER  # it is ahead if the clock was
    if is_known or is_stale or not read_hours(bot.vault).has_a_review:
        await bot.marks.clear(_UNTOLD)
    elif await _may_speak(bot):
        week = await asyncio.to_thread(look_back, await PassDraft(bot).context(), last)
        rhythms = [rhythm for rhythm in patterns_in(bot.vault) if rhythm.key in keys]
        if week.is_quiet and not rhythms:
            await bot.marks.clear(_UNTOLD)
            return
        reply = word_week(bot.vault, week, rhythms, today).model_copy(update={"kind": "notice"})
        await _say(bot, channel, reply, "review", reply.kind, [f"review {last}"])


async def tell_proposals(bot: Bot, channel: str) -> None:
    """One card for all that are new. Ignored, they wait under /proposals and are not sent again."""
    if await bot.marks.get(_UNTOLD):  # the review comes first
        return
    told, stored = Told(bot.marks), docket.stored(bot.vault)
    untold = {one.key for one in stored} - await told.keys()
    waiting = docket.awaiting(bot.vault) if untold else []
    first = next((at for at, one in enumerate(waiting) if one.key in untold), None)
    if first is not None and not await _has_spoken_today(bot) and await _may_speak(bot):
        async with bot.database.transaction():
            reply = card(bot.vault, bot.now.date(), waiting, first)
            await _say(bot, channel, reply, "review", reply.kind, ["proposal"])
            await told.add(stored)


async def _has_spoken_today(bot: Bot) -> bool:
    today = await Raised(bot.database).since(dt.datetime.combine(bot.now.date(), dt.time.min))
    return any(one.way == "review" for one in today)


async def _may_speak(bot: Bot) -> bool:
    return (await Gate.at(await bot.look(), Raised(bot.database))).against_the_moment() is None


async def _say(bot: Bot, channel: str, reply: Reply, way: Way, kind: str, keys: list[str]) -> None:
    async with bot.database.transaction():
        await Raised(bot.database).record(way, kind, keys, bot.wall)
        await bot.tell(channel, [reply])
