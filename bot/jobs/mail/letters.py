"""Files what new mail leaves open as tasks, and notes when each person last wrote."""

import asyncio
import datetime as dt
from dataclasses import replace

from bot.wiring import Bot
from bot.worker.forget import LETTERS_KEPT
from handlers.mail.contacts import contacts_in
from handlers.mail.loose_ends import keep_last_contacts, keep_loose_ends
from handlers.wording.language import speaking
from memory.mail.loose_ends import loose_ends
from memory.state.sensed import Letter, Sensed

_LOOKS_BACK = dt.timedelta(days=180)


async def keep_mail(bot: Bot) -> None:
    count = str(await Sensed(bot.database).count(Letter))
    if count == (await bot.marks.get(LETTERS_KEPT) or "0"):
        return
    owner, now, own = bot.owner, bot.clock.now(), bot.settings.own_addresses
    contacts = await contacts_in(bot.vault, bot.database, now)
    letters = [
        letter.model_copy(
            update={"subject": bot.masked(letter.subject), "text": bot.masked(letter.text)}
        )
        for letter in contacts.letters
        if now - letter.start < _LOOKS_BACK
    ]
    ends = await asyncio.to_thread(
        loose_ends, letters, owner.home, day_first=owner.day_first, own_addresses=own
    )
    if not bot.settings.imap_url:  # no answer could ever be seen
        ends = [end for end in ends if end.kind == "promise"]
    with speaking(owner.locale):
        async with bot.committing("Keep what mail left open") as vault:
            contacts = replace(contacts, vault=vault)
            for task in await keep_loose_ends(vault, contacts, ends, owner, now, bot.marks):
                await bot.reminders.expect(task, vault, owner, now, None)
            keep_last_contacts(vault, contacts, owner, now)
            bot.writer.give_way(vault, now)
            await bot.marks.set(LETTERS_KEPT, count)
