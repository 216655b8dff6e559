"""One tick: hand what is due to the handlers that word it. The caller holds the channel's lock."""

from bot.wiring import Bot
from handlers.tending.reminding import word_reminders
from handlers.wording.language import speaking


async def ring_reminders(bot: Bot, channel: str) -> None:
    # While nothing gets through, reminders wait: they then come once, and marked late.
    if await bot.outbox.is_behind(channel):
        return
    owner, now = bot.owner, bot.clock.now()
    async with bot.database.transaction():
        if due := await bot.reminders.take_due(bot.vault, owner, now):
            with speaking(owner.locale):
                await bot.tell(channel, word_reminders(due, owner, now))


async def run_jobs(bot: Bot) -> None:
    await bot.jobs.run_due(bot.now.replace(tzinfo=None))
