"""Telling the owner, once, of conflict copies and of notes that git does not keep."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.wiring import Bot
from handlers.conversation.reply import Reply
from handlers.status import troubles
from handlers.status.conflicts import word_conflict
from handlers.wording.language import speaking
from memory.state.raised import digest_of
from memory.writer.history import History, HistoryError

_TOLD = "told:strays"
_AT_ONCE = 5


async def tell_of_strays(bot: Bot, channel: str) -> None:
    """Of those that the bot has come across, which takes no look at the disk."""
    await _tell(bot, channel, _seen(bot), is_all=False)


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
    await _tell(bot, channel, _seen(bot) | hidden, is_all=True)


def _seen(bot: Bot) -> dict[str, Callable[[], Reply]]:
    vault, found = bot.vault, dict[str, Callable[[], Reply]]()
    for copy, original in vault.conflicts.items():
        found[copy] = partial(word_conflict, vault, copy, original)
    for path, cause in vault.outside_git.items():
        found[path] = partial(troubles.not_in_history, path, cause)
    return found


async def _tell(
    bot: Bot, channel: str, found: dict[str, Callable[[], Reply]], *, is_all: bool
) -> None:
    """With all of them found, those that are gone are forgotten, and would be news again."""
    if not (found or is_all):
        return
    words = {digest_of(key): word for key, word in found.items()}
    async with bot.database.transaction():
        told = json.loads(await bot.marks.get(_TOLD) or "[]")
        if news := [key for key in words if key not in told][:_AT_ONCE]:
            with speaking(bot.owner.locale):
                await bot.tell(channel, [words[key]() for key in news])
        kept = [key for key in told if key in words or not is_all] + news
        await bot.marks.update(_TOLD, json.dumps(kept) if kept else None)
