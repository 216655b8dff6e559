"""Notices that answer no message: faults, conflict copies, and what a coding agent did."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from bot.wiring import Bot
from handlers.conversation.reply import Reply
from handlers.outside_edits import word_conflict, word_overwrite
from handlers.rules.corrections import unreadable_lines
from handlers.status import troubles
from handlers.wording.language import speaking
from heartbeat.hours import read_hours
from memory.state.raised import digest_of
from memory.writer.history import History, HistoryError

_STRAYS_TOLD = "told:strays"
_STRAYS_AT_ONCE = 5

_LEFT = "for the owner"  # in the outbox, in place of a channel
_WAITING = "SELECT offer FROM outbox WHERE channel = ? ORDER BY offer"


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


async def tell_of_strays(bot: Bot, channel: str) -> None:
    """Of conflict copies and notes outside git that the bot has already met. Reads no file."""
    await _tell_new_strays(bot, channel, _known_strays(bot), is_all=False)


async def look_for_strays(bot: Bot, channel: str) -> None:
    vault = bot.vault
    ignored = []
    with suppress(HistoryError):  # which is told of by itself
        ignored = await asyncio.to_thread(History(vault.root).ignored)
    # By folder, or a pattern would be news with each new note that it fits.
    hidden = {
        f"ignored {path.rpartition('/')[0]}": partial(troubles.not_in_history, path, "ignored")
        for path in vault.notes_among(ignored)
    }
    await _tell_new_strays(bot, channel, _known_strays(bot) | hidden, is_all=True)


def _known_strays(bot: Bot) -> dict[str, Callable[[], Reply]]:
    vault, found = bot.vault, dict[str, Callable[[], Reply]]()
    for copy, original in vault.conflicts.items():
        found[copy] = partial(word_conflict, vault, copy, original)
    for path, cause in vault.outside_git.items():
        found[path] = partial(troubles.not_in_history, path, cause)
    return found


async def _tell_new_strays(
    bot: Bot, channel: str, found: dict[str, Callable[[], Reply]], *, is_all: bool
) -> None:
    """With all of them found, those that are gone are forgotten, and would be news again."""
    if not (found or is_all):
        return
    words = {digest_of(key): word for key, word in found.items()}
    async with bot.database.transaction():
        told = json.loads(await bot.marks.get(_STRAYS_TOLD) or "[]")
        if news := [key for key in words if key not in told][:_STRAYS_AT_ONCE]:
            with speaking(bot.owner.locale):
                await bot.tell(channel, [words[key]() for key in news])
        kept = [key for key in told if key in words or not is_all] + news
        await bot.marks.update(_STRAYS_TOLD, json.dumps(kept) if kept else None)


async def leave_for_the_owner(bot: Bot, notices: Sequence[Reply], turn: int) -> None:
    await bot.outbox.post(_LEFT, notices, bot.now, turn)


async def relay(bot: Bot, channel: str) -> None:
    """Passes on what agents' turns have left for the owner."""
    if not await bot.database.value(_WAITING, _LEFT):
        return
    if read_hours(bot.vault).quiet.covers(bot.wall):
        return
    async with bot.database.transaction():
        for (number,) in await bot.database.rows(_WAITING, _LEFT):
            offer = await bot.offers.get(number)
            record = await bot.writer.journal.of_turn(offer.turn) if offer and offer.turn else None
            if offer and not (record and record.undone):
                await bot.tell(channel, [offer.reply])
            await bot.database.run("DELETE FROM outbox WHERE offer = ?", number)
