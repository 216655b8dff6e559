"""The writing half of every turn, whoever asked for it."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from bot.inbox import Waiting
from bot.status import status_of
from bot.wiring import Bot
from handlers.conversation.incoming import Message, Tap
from handlers.conversation.offers import Offer
from handlers.planner import Reading
from handlers.rules.style import in_style
from handlers.turn import Turn
from memory.forget.pending import begin_forgetting
from mind.scene import Scene


@asynccontextmanager
async def open_turn(
    bot: Bot,
    waiting: Waiting,
    reading: Reading | None = None,
    shown: Sequence[Offer] = (),
    *,
    parked: bool = False,
) -> AsyncIterator[Turn]:
    """The change, the replies and the message's leaving the inbox are one transaction."""
    incoming, using = waiting.incoming, bot.dependencies
    sent_at = incoming.sent_at if isinstance(incoming, Message) else waiting.received_at
    reading = reading or Reading(Scene(now=bot.owner.local(sent_at)), using.finder(sent_at))
    async with bot.writer.changing(waiting.id) as vault:
        turn = Turn(
            number=waiting.id,
            channel=waiting.channel,
            sent_at=sent_at,
            vault=vault,
            using=using,
            status=partial(status_of, bot),
            scene=reading.scene,
            searches=reading.finder,
            shown=shown,
            words=reading.taken.words,
            material=reading.material,
            is_a_tap=isinstance(incoming, Tap),
            prepared=reading.prepared,
        )
        yield turn
        await bot.reminders.follow(vault.edits)
        await bot.uses.count(turn.searches.consulted | turn.rules_applied, turn.today)
        if turn.forgotten:
            await begin_forgetting(bot.marks, turn.forgotten)
        vault.summary = vault.summary or "Log a message"
        now = turn.owner.local(bot.clock.now())
        replies = in_style(turn.replies, vault)
        await bot.outbox.post(waiting.channel, replies, now, waiting.id, turn.words or None)
        await bot.inbox.close(waiting, parked=parked)


async def is_logged(turn: Turn) -> bool:
    """A parked message that is tried again is in the log already."""
    return await turn.using.journal.of_turn(turn.number) is not None
