"""Telling the owner, once, of something wrong that no one message is to blame for."""

from bot.wiring import Bot
from handlers.rules.logged import unreadable_lines
from handlers.status import troubles
from handlers.status.overwrites import word_overwrite
from handlers.wording.language import speaking
from heartbeat.hours import read_hours


async def tell_of_problems(bot: Bot, channel: str) -> None:
    owner, behind = bot.owner, bot.writer.history_error
    unreadable = (*owner.unreadable, *read_hours(bot.vault).unreadable)
    with speaking(owner.locale):
        problems = {
            "history": [troubles.history_trouble(behind)] if behind else [],
            "state": troubles.state_trouble(bot.database),
            "settings": [troubles.unreadable_setting(entry) for entry in unreadable],
            "rules": unreadable_lines(bot.vault),
        }
    async with bot.database.transaction():
        for name, notices in problems.items():
            told = "\n".join(notice.text for notice in notices) or None
            if await bot.marks.update(f"told:{name}", told) and notices:
                await bot.tell(channel, notices)
        if overwrites := await bot.writer.overwrites.take_news():
            with speaking(owner.locale):
                await bot.tell(channel, [word_overwrite(one) for one in overwrites])
