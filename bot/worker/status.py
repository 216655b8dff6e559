"""The counts and states for /status and `jotkeep status` alike."""

from bot.wiring import Bot
from handlers.status.status import Status
from memory.cycles.observations import observations
from memory.mail.drafts import open_drafts
from memory.notes import subjects
from memory.proposals import docket
from memory.rules.rulebook import Rulebook
from memory.skills.skill import skills_in
from memory.tasks.lookup import open_tasks
from memory.vault import layout


async def status_of(bot: Bot) -> Status:
    vault, journal = bot.vault, bot.writer.journal
    tasks, book, used = open_tasks(vault), Rulebook(vault), await bot.spend.used()
    reminder = await bot.reminders.next_due(vault, bot.owner, bot.clock.now())
    return Status(
        mind=bot.settings.model or "embedded",
        senses=tuple(await bot.senses.health()),
        notes=len(vault.paths()),
        archived_notes=sum(not layout.is_index(path) for path in vault.paths(layout.ARCHIVE)),
        people=len(subjects.named(vault, subjects.PERSON)),
        projects=len(subjects.named(vault, subjects.PROJECT)),
        open_tasks=sum(not task.list_name for task in tasks),
        list_items=sum(bool(task.list_name) for task in tasks),
        rules=len(book.rules),
        corrections=len(book.corrections),
        observations=len(observations(vault)),
        skills=len(skills_in(vault)),
        next_reminder=reminder and bot.owner.wall(reminder),
        drafts_waiting=len(open_drafts(vault)),
        proposals_waiting=len(docket.awaiting(vault)),
        messages_waiting=await bot.inbox.count("waiting"),
        messages_parked=await bot.inbox.count("parked"),
        replies_waiting=await bot.outbox.count(),
        commits_waiting=await journal.count("planned") + await journal.count("written"),
        model_calls_today=used.calls,
        tokens_today=used.tokens,
        tokens_in_30_days=await bot.spend.tokens_in(days=30),
        daily_tokens=bot.spend.cap,
    )
