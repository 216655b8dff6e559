"""Notices that an agent's turn leaves, for whichever process next speaks with the owner."""

from collections.abc import Sequence

from bot.wiring import Bot
from handlers.conversation.reply import Reply
from heartbeat.hours import read_hours

_LEFT = "for the owner"  # in the outbox, in place of a channel
_WAITING = "SELECT offer FROM outbox WHERE channel = ? ORDER BY offer"


async def leave_for_the_owner(bot: Bot, notices: Sequence[Reply], turn: int) -> None:
    await bot.outbox.post(_LEFT, notices, bot.now, turn)


async def relay(bot: Bot, channel: str) -> None:
    if not await bot.database.value(_WAITING, _LEFT):
        return
    if read_hours(bot.vault).quiet.covers(bot.now.replace(tzinfo=None)):
        return
    async with bot.database.transaction():
        for (number,) in await bot.database.rows(_WAITING, _LEFT):
            offer = await bot.offers.get(number)
            record = await bot.writer.journal.of_turn(offer.turn) if offer and offer.turn else None
            if offer and not (record and record.undone):
                await bot.tell(channel, [offer.reply])
            await bot.database.run("DELETE FROM outbox WHERE offer = ?", number)
