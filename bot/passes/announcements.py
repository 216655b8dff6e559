"""Telling of a review or a proposal unasked, within the budget and the hours of the nudges."""

import asyncio
import datetime as dt
import json
from collections.abc import Sequence

from bot.passes.commit import PassDraft
from bot.wiring import Bot
from handlers.conversation.reply import Reply
from handlers.proposals.cards import card
from handlers.proposals.summaries import word_week
from handlers.proposals.told import Told
from heartbeat.hours import read_hours
from heartbeat.nudges.gate import Gate
from heartbeat.situation import DAY, look
from memory.cycles.patterns import Rhythm, rhythms_in
from memory.cycles.reviews.weekly import look_back
from memory.proposals import docket
from memory.state.raised import Raised

_UNTOLD = "review-untold"  # a mark, which holds no words: its last day, and its new patterns
_STALE_AFTER = dt.timedelta(days=3)


async def announce_review(bot: Bot, last: dt.date, rhythms: Sequence[Rhythm]) -> None:
    """Of several that fell due during downtime, only the latest is told."""
    await bot.marks.set(_UNTOLD, json.dumps([str(last), [rhythm.key for rhythm in rhythms]]))


async def tell_review(bot: Bot, channel: str) -> None:
    if (untold := await bot.marks.get(_UNTOLD)) is None:
        return
    day, keys = json.loads(untold)
    last, today = dt.date.fromisoformat(day), bot.now.date()
    is_known = await Raised(bot.database).last(f"review {last}")
    is_stale = not -DAY <= today - last <= _STALE_AFTER  # it is ahead if the clock was
    if is_known or is_stale or not read_hours(bot.vault).has_a_review:
        await bot.marks.clear(_UNTOLD)
    elif await _may_speak(bot):
        week = await asyncio.to_thread(look_back, await PassDraft(bot).sitting(), last)
        rhythms = [rhythm for rhythm in rhythms_in(bot.vault) if rhythm.key in keys]
        if week.is_quiet and not rhythms:
            await bot.marks.clear(_UNTOLD)
            return
        reply = word_week(bot.vault, week, rhythms, today).model_copy(update={"kind": "notice"})
        await _say(bot, channel, reply, f"review {last}")


async def tell_proposals(bot: Bot, channel: str) -> None:
    """One card for all that are new. Ignored, they wait under /proposals and are not sent again."""
    if await bot.marks.get(_UNTOLD):  # the review comes first
        return
    told, stored = Told(bot.marks), docket.stored(bot.vault)
    untold = {one.key for one in stored} - await told.keys()
    waiting = docket.awaiting(bot.vault) if untold else []
    first = next((at for at, one in enumerate(waiting) if one.key in untold), None)
    if first is not None and not await _has_spoken_today(bot) and await _may_speak(bot):
        async with bot.database.transaction():
            await _say(bot, channel, card(bot.vault, bot.now.date(), waiting, first), "proposal")
            await told.add(stored)


async def _has_spoken_today(bot: Bot) -> bool:
    today = await Raised(bot.database).since(dt.datetime.combine(bot.now.date(), dt.time.min))
    return any(one.way == "review" for one in today)


async def _may_speak(bot: Bot) -> bool:
    situation = await look(bot.vault, bot.owner, bot.clock.now(), bot.database)
    return (await Gate.at(situation, Raised(bot.database))).against_the_moment() is None


async def _say(bot: Bot, channel: str, reply: Reply, key: str) -> None:
    async with bot.database.transaction():
        await Raised(bot.database).record("review", reply.kind, [key], bot.now.replace(tzinfo=None))
        await bot.tell(channel, [reply])
