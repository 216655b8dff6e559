"""When each pass runs: once a period and in order after downtime, or when the owner asks."""

import asyncio
import datetime as dt
import logging
from collections.abc import Sequence

from bot.jobs import passes
from bot.jobs.briefings import announce_review
from bot.jobs.passes import PassDraft
from bot.wiring import Bot
from bot.worker.clock import check_clock
from handlers.conversation.buttons import Chore, Run, Undo
from handlers.conversation.reply import Reply, answer, button
from handlers.proposals import summaries
from handlers.proposals.requests import Requests
from handlers.proposals.told import Told
from handlers.wording.language import _, ngettext
from heartbeat.clock import DAY
from heartbeat.hours import NIGHT, read_hours
from heartbeat.jobs import Job, Jobs, every
from memory.cycles.days import active_days
from memory.errors import StorageError
from memory.log import logs_by_day, said_since
from memory.proposals import docket
from memory.tasks.lookup import open_tasks
from memory.vault.folder import Vault

log = logging.getLogger(__name__)

_QUIET_AFTER = dt.timedelta(minutes=30)
_LOOKS_EVERY = dt.timedelta(minutes=10)
_TIME_LIMIT = dt.timedelta(minutes=15)
_UNDOABLE = ("daily", "monthly")  # the others move nothing, and /undo passes over them
_KEPT = "night-kept"  # a mark: the state in which the last night left the vault
_REFLECTED = "reflected"  # a mark: the last message that was, and how many there were

_MOST_BYTES = 50 * 1000 * 1000  # that Telegram takes from a bot


class PassSchedule:
    def __init__(self, bot: Bot, channels: Sequence[str]) -> None:
        self._bot, self._channels = bot, channels
        self._requests = Requests(bot.database)
        self._lock = bot.lock("passes")
        # One job for all three, so that a week's days come before its review.
        cycles = Job(
            "cycles",
            lambda after: read_hours(bot.vault).pass_after(after),
            self._run_due,
            repeats_missed=True,
            time_limit=_TIME_LIMIT,
            runs_at_first_start=False,
        )
        reflect = Job("reflect", every(_LOOKS_EVERY), self._reflect, runs_at_first_start=False)
        self._jobs = Jobs(bot.database, [cycles, reflect])

    def next_due(self, wall: dt.datetime) -> dt.datetime | None:
        """After a silent week, no pass has anything to say, and a rehearsal need not stop."""
        is_recent = any(wall.date() - day <= 7 * DAY for day in logs_by_day(self._bot.vault))
        return read_hours(self._bot.vault).pass_after(wall) if is_recent else None

    async def tick(self) -> None:
        bot = self._bot
        await check_clock(bot, self._channels[0])
        await self.answer_requests()
        # A backlog belongs to the days that are to be summed up, and the encoder may be loading.
        is_ready = bot.encoder.ready or bot.encoder.failed
        if is_ready and not await bot.inbox.has_backlog(self._channels):
            with bot.speaking(self._channels[0]):
                await self._jobs.run_due(bot.wall)

    async def answer_requests(self) -> int:
        """Gives the number of model calls that it took."""
        bot, calls = self._bot, 0
        for request in await self._requests.waiting():
            if request.channel not in self._channels:
                continue
            async with self._lock:
                if request not in await self._requests.waiting():
                    continue
                is_undoable = request.chore in _UNDOABLE
                draft = PassDraft(bot, request.turn if is_undoable else None, is_asked=True)
                with bot.speaking(request.channel):
                    reply = await self._answer(request.chore, draft)
                async with bot.database.transaction():
                    await bot.tell(request.channel, [reply])
                    await self._requests.close(request)
                    await Told(bot.marks).add(docket.stored(bot.vault))
                calls += draft.model_calls
        return calls

    async def _answer(self, chore: Chore, draft: PassDraft) -> Reply:
        try:
            reply = await self._run(chore, draft)
        except StorageError as error:
            return answer(_("That could not be saved: {cause}").format(cause=error))
        except Exception:
            log.exception("The pass %s failed.", chore)
            return answer(_("That failed, and changed nothing. The cause is in my own log."))
        if not (draft.has_changed and draft.turn):
            return reply
        undo = (button("Undo", Undo(turn=draft.turn)),)
        return reply.model_copy(update={"buttons": (*reply.buttons, undo)})

    async def _run(self, chore: Chore, draft: PassDraft) -> Reply:
        vault, today = self._bot.vault, self._bot.now.date()
        match chore:
            case "export" | "zip":
                return await export(self._bot, as_zip=chore == "zip")
            case "reflect":
                return summaries.word_reflection(await passes.reflect(draft))
            case "daily":
                daily = await passes.daily(draft, today)
                return summaries.word_daily(vault, daily, today, has_changed=draft.has_changed)
            case "weekly" if not (self._talked(today - 6 * DAY, today) or open_tasks(vault)):
                return answer(_("Nothing new to sum up."))
            case "weekly":
                week, rhythms = await passes.weekly(draft, today)
                return summaries.word_week(vault, week, rhythms, today)
            case "monthly":
                return summaries.word_month(vault, await passes.monthly(draft, today))
        curators = passes.CURATORS if chore == "dream" else (chore,)
        return summaries.word_findings(vault, await passes.dream(draft, curators), today)

    async def _run_due(self, due: dt.datetime) -> None:
        """A period without conversation gets no pass."""
        bot, day, is_night = self._bot, due.date(), due.time() == NIGHT
        is_weekly = read_hours(bot.vault).is_weekly_pass(due)
        async with self._lock:
            if is_night and await self._night_has_work(day):
                await passes.daily(PassDraft(bot, can_wait=True), day - DAY)
                await bot.marks.set(_KEPT, await self._state_of_the_vault())
            if is_night and day.day == 1 and self._talked((day - DAY).replace(day=1), day - DAY):
                await passes.monthly(PassDraft(bot, can_wait=True), day - DAY)
            if is_weekly and self._talked(day - 6 * DAY, day):
                _week, rhythms = await passes.weekly(PassDraft(bot, can_wait=True), day)
                await announce_review(bot, day, rhythms)

    async def _night_has_work(self, day: dt.date) -> bool:
        """After a silent day, only if something has changed, and after downtime only the last."""
        bot, logs = self._bot, logs_by_day(self._bot.vault)
        if day - DAY in logs or day - DAY in await bot.uses.by_day():
            return True
        is_the_last = dt.datetime.combine(day + DAY, NIGHT) > bot.wall
        if not (is_the_last and any(date < day for date in logs)):
            return False
        return await bot.marks.get(_KEPT) != await self._state_of_the_vault()

    async def _state_of_the_vault(self) -> str:
        """It changes when a note does, and when a task's day has passed."""
        bot = self._bot
        passed = sum(bool(t.due and t.due.day < bot.now.date()) for t in open_tasks(bot.vault))
        return f"{passed} {await asyncio.to_thread(Vault(bot.vault.root).fingerprint)}"

    def _talked(self, first: dt.date, last: dt.date) -> bool:
        return any(first <= day <= last for day in active_days(self._bot.vault))

    async def _reflect(self, _due: dt.datetime) -> None:
        bot = self._bot
        today = bot.now.date()
        said = [one for one in said_since(bot.vault, today - DAY) if one.at.date() <= today]
        if said and bot.wall - said[-1].at >= _QUIET_AFTER:
            state = f"{said[-1].at} {sum(one.at == said[-1].at for one in said)}"
            if await bot.marks.get(_REFLECTED) != state:
                async with self._lock:
                    await passes.reflect(PassDraft(bot, can_wait=True))
                await bot.marks.set(_REFLECTED, state)


async def export(bot: Bot, *, as_zip: bool) -> Reply:
    from memory.transfer.exporter import write_markdown, write_zip

    folder, today, vault = bot.dependencies.exports, bot.now.date(), Vault(bot.vault.root)
    file = folder / f"jotkeep-{today}.{'zip' if as_zip else 'md'}"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        for earlier in folder.glob(f"*{file.suffix}"):
            earlier.unlink()
    except OSError as error:
        raise StorageError.of(folder, error) from error
    if as_zip:
        count = await asyncio.to_thread(write_zip, vault, file)
        reply = answer(
            ngettext("The vault as a zip: 1 file.", "The vault as a zip: {count} files.", count)
        )
    else:
        count = await asyncio.to_thread(write_markdown, vault, file, today)
        text = ngettext("All I know, from 1 note.", "All I know, from {count} notes.", count)
        reply = answer(text, button("Zip", Run(chore="zip")))
    if file.stat().st_size > _MOST_BYTES:
        return answer(_("It is over the 50 MB that I can send. It is in {path}.").format(path=file))
    return reply.model_copy(update={"file": str(file)})
