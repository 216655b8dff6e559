"""Notices that the clock went back, and undoes what it caused while it was ahead."""

import datetime as dt
import logging
from contextlib import suppress

from bot.wiring import Bot
from handlers.status import troubles
from handlers.wording.language import speaking
from heartbeat.clock import StandingClock
from heartbeat.setbacks import minute_of
from memory.errors import StorageError
from memory.tasks import edits
from memory.tasks.task import Task, read_task
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry

log = logging.getLogger(__name__)


async def check_clock(bot: Bot, channel: str) -> None:
    watch = bot.clock_watch
    if watch.minute == minute_of(bot.clock.now()):
        return
    with suppress(StorageError), speaking(bot.owner.locale):  # a full disk must stop no reminder
        async with bot.database.transaction():
            now, is_rehearsal = bot.clock.now(), isinstance(bot.clock, StandingClock)
            setback = await watch.see(now, bot.owner, is_rehearsal=is_rehearsal)
            if setback:
                log.info("The clock went back from %s to %s.", setback.was, setback.to)
            if setback and any(rings for _, rings, _ in setback.reminders.values()):
                await bot.tell(channel, [troubles.clock_went_back(setback, bot.owner)])
        watch.minute = minute_of(now)
        if setback and setback.leapt_at:
            async with bot.writer.changing() as vault:
                vault.summary = "Give repeats back the turns that a wrong clock skipped"
                if repeats := await _tick_again(bot, vault, setback.leapt_at):
                    await bot.tell(channel, [troubles.turns_given_back(repeats, bot.now.date())])


async def _tick_again(bot: Bot, vault: Editor, since: dt.datetime) -> list[Task]:
    """A repeat that was ticked while the clock was ahead has moved past turns yet to come."""
    earliest: dict[str, Task] = {}
    for (turn,) in await bot.database.rows(
        "SELECT id FROM inbox WHERE strftime('%s', received_at) + 0 > ? ORDER BY id",
        since.timestamp() + 60,
    ):
        record = await bot.writer.journal.of_turn(turn)
        is_a_tick = record and not record.undone and "Done: " in record.change.summary
        for edit in record.change.undoable if record and is_a_tick else ():
            task = read_task(Entry(edit.path, edit.before)) if edit.before else None
            if task and task.repeat:
                earliest.setdefault(task.entry.id or task.text, task)
    mended = []
    for task in earliest.values():
        entry = vault.locate(task.entry)
        if entry is None or (current := read_task(entry)) is None or current.due is None:
            continue
        trial = Editor(vault)
        before = read_task(trial.replace_line(entry, task.entry.markdown))
        right = before and edits.complete(trial, before, bot.wall)
        if right and right.is_open and right.due and right.due.start < current.due.start:
            vault.replace_line(entry, right.entry.markdown)
            mended.append(right)
    return mended
