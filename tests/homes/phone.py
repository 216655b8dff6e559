"""One message over Telegram, to a dialogue's bot."""

import asyncio
from contextlib import suppress

from bot.channels.receiver import Host
from bot.channels.telegram.channel import TelegramChannel
from bot.worker.owner import OwnerTurns
from tests.standins.telegram import TelegramStandIn


async def over_telegram(chat, text):
    """Each call's message has the same ids, as a redelivery does. Gives the replies."""
    bot = chat.bot
    async with (
        TelegramStandIn() as telegram,
        TelegramChannel(
            Host(bot.inbox, bot.marks, bot.clock, announce=lambda _line: None, cannot_store=str),
            telegram.token,
            api_url=telegram.url,
            owner_id=telegram.owner.id,
            commands=[],
        ) as channel,
    ):
        telegram.owner.says(text, date=int(bot.clock.now().timestamp()))
        listening = asyncio.create_task(channel.listen())
        await telegram.until(lambda: not telegram.pending, timeout=60)
        listening.cancel()
        with suppress(asyncio.CancelledError):
            await listening
        await OwnerTurns(bot, channel).take_all()
        await bot.outbox.deliver(channel)
        return [sent.text for sent in telegram.sent]
