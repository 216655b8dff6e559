"""`jotkeep compact`: the daily cycle, now."""

from bot.jobs import passes
from bot.jobs.passes import PassDraft
from bot.settings import Settings
from bot.wiring import open_bot
from handlers.proposals import summaries
from handlers.wording.language import speaking


async def compact(settings: Settings) -> None:
    async with open_bot(settings) as bot:
        bot.encoder.load()
        async with bot.lock("passes"):
            draft, today = PassDraft(bot, is_asked=True), bot.now.date()
            with speaking(bot.owner.locale):
                daily = await passes.daily(draft, today)
                told = summaries.word_daily(bot.vault, daily, today, has_changed=draft.has_changed)
    print(told.text)
