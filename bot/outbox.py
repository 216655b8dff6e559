"""Replies wait here, in order, until their platform has taken them."""

import asyncio
import datetime as dt
import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bot.channel import Channel, Outgoing, UndeliverableError
from handlers.conversation.offers import Offer, Offers
from handlers.conversation.reply import Reply
from memory.errors import StorageError
from memory.secrets import Secrets
from memory.state.database import Database

log = logging.getLogger(__name__)

_BY_THE_CLOCK = ("reminder", "briefing", "nudge")


class Outbox:
    def __init__(self, database: Database, offers: Offers, vault: Path, secrets: Secrets) -> None:
        self.posted = defaultdict[str, asyncio.Event](asyncio.Event)  # by channel
        self._database = database
        self._offers = offers
        self._vault = vault
        self._secrets = secrets
        # Sent, but a full disk kept that from being written down. It must not go again and again.
        self._unrecorded: set[int] = set()
        self._unsaved = defaultdict[str, list[Outgoing]](list)  # by channel

    async def post(
        self,
        channel: str,
        replies: Sequence[Reply],
        at: dt.datetime,
        turn: int | None = None,
        said: str | None = None,
    ) -> None:
        async with self._database.transaction():
            for reply in replies:
                offer = await self._offers.store(channel, reply, at, turn, said)
                await self._database.run("INSERT INTO outbox VALUES (?, ?)", offer, channel)

    def post_unsaved(self, channel: str, replies: Sequence[Reply], at: dt.datetime) -> None:
        """For what cannot wait until the database can be written. It goes without its buttons."""
        revealed = self._secrets.revealed
        self._unsaved[channel] += [
            Outgoing(0, 0, reply.kind, at, revealed(reply.text), revealed(reply.title))
            for reply in replies
        ]
        self.posted[channel].set()

    async def deliver(self, channel: Channel) -> None:
        """Send all that is ready. TryLaterError leaves the rest where it is."""
        while unsaved := self._unsaved[channel.name]:
            with suppress(UndeliverableError):
                async for _ in channel.send(unsaved[0]):
                    pass
            del unsaved[0]
        while offer := await self._next_ready(channel.name):
            await self._send(channel, offer)
            with suppress(StorageError):
                await self._record_sent()
        await self._record_sent()

    async def _record_sent(self) -> None:
        for offer in list(self._unrecorded):
            await self._database.run("DELETE FROM outbox WHERE offer = ?", offer)
            self._unrecorded.discard(offer)

    async def _send(self, channel: Channel, offer: Offer) -> None:
        outgoing = await self._outgoing(offer)
        part = outgoing.parts_sent
        try:
            async for platform_id in channel.send(outgoing):
                with suppress(StorageError):
                    await self._database.run(
                        "INSERT OR REPLACE INTO sent_parts VALUES (?, ?, ?)",
                        offer.id,
                        part,
                        platform_id,
                    )
                part += 1
        except UndeliverableError as error:
            log.warning("%s would not take a reply: %s", channel.name, error)
        self._unrecorded.add(offer.id)

    async def sent_as(self, platform_id: str) -> Offer | None:
        """The version that a message now shows. For one of the owner's own, its answer."""
        offer = await self._database.value(
            "SELECT max(offer) FROM sent_parts WHERE platform_id = ?", platform_id
        )
        offer = offer or await self._database.value(
            "SELECT offers.id FROM inbox JOIN offers ON offers.inbox = inbox.id"
            " WHERE platform_id = ? ORDER BY inbox.id DESC, offers.id",
            platform_id,
        )
        return await self._offers.get(offer) if offer else None

    async def count(self) -> int:
        return int(await self._database.value("SELECT count(*) FROM outbox"))

    async def is_behind(self, channel: str) -> bool:
        return bool(self._unsaved[channel] or await self._next_ready(channel))

    async def _next_ready(self, channel: str) -> Offer | None:
        # A receipt is held until the files that it speaks of are on disk.
        offer = await self._database.value(
            """
            SELECT offer FROM outbox JOIN offers ON offers.id = offer
            WHERE outbox.channel = ? AND NOT EXISTS (
                SELECT 1 FROM journal WHERE journal.inbox = offers.inbox AND state = 'planned'
            ) AND offer NOT IN (SELECT value FROM json_each(?)) ORDER BY offer LIMIT 1
            """,
            channel,
            str(list(self._unrecorded)),
        )
        return await self._offers.get(offer) if offer else None

    async def _outgoing(self, offer: Offer) -> Outgoing:
        reply = offer.reply
        earlier = reply.replaces and await self._database.value(
            "SELECT max(id) FROM offers WHERE ?1 IN (id, message) AND id BETWEEN ?1 AND ?2 - 1",
            reply.replaces,
            offer.id,
        )
        return Outgoing(
            offer=offer.token,
            message=offer.message,
            kind=reply.kind,
            at=offer.at,
            title=self._secrets.revealed(reply.title),
            text=self._secrets.revealed(reply.text),
            buttons=[
                [self._secrets.revealed(button.label) for button in row] for row in reply.buttons
            ],
            roles=reply.roles,
            answers=await self._database.value(
                "SELECT platform_id FROM inbox WHERE id = ?", offer.turn
            ),
            topic=await self._topic_of(offer),
            replaces=await self.parts_of(earlier) if earlier else (),
            file=self._vault / reply.file if reply.file else None,
            parts_sent=len(await self.parts_of(offer.id)),
        )

    async def _topic_of(self, offer: Offer) -> int | None:
        """What follows later, such as an export, has no turn, and goes where the owner last was."""
        if offer.turn is None and offer.reply.kind in _BY_THE_CLOCK:
            return None
        topic: int | None = await self._database.value(
            "SELECT json_extract(incoming, '$.topic') FROM inbox"
            " WHERE id = coalesce(?, (SELECT max(id) FROM inbox)) AND json_valid(incoming)",
            offer.turn,
        )
        return topic

    async def parts_of(self, offer: int) -> list[str]:
        rows = await self._database.rows(
            "SELECT platform_id FROM sent_parts WHERE offer = ? ORDER BY part", offer
        )
        return [platform_id for (platform_id,) in rows]
