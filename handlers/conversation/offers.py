"""Everything the bot has sent, kept so that it can be answered at any later time."""

import datetime as dt
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from handlers.conversation.reply import Provenance, Reply
from memory.state.database import Database

_RECENT = 12
_instant = dt.datetime.fromisoformat
_BRIEFING_HOLDS_FOR = 500  # messages


@dataclass(frozen=True)
class Offer:
    """One version of one message."""

    id: int
    message: int
    # What its buttons carry. It is random, so that one from a lost database fits no new offer.
    token: int
    reply: Reply
    at: dt.datetime
    turn: int | None  # the inbox message that it answers
    said: str | None  # that message's words


class Offers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def store(
        self, channel: str, reply: Reply, at: dt.datetime, turn: int | None, said: str | None
    ) -> int:
        return await self._database.run(
            "INSERT INTO offers (message, token, channel, inbox, said, reply, at)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            reply.replaces,
            secrets.randbits(56),
            channel,
            turn,
            said,
            reply.model_dump_json(exclude_none=True),
            at.isoformat(),
        )

    async def get(self, offer: int) -> Offer | None:
        return next(iter(await self._select("id = ?", offer)), None)

    async def tapped(self, token: int) -> Offer | None:
        return next(iter(await self._select("token = ?", token)), None)

    async def recent(self, channel: str) -> list[Offer]:
        """Newest first. The last briefing is always among them, since its numbers still hold."""
        recent = await self._select("channel = ? ORDER BY id DESC LIMIT ?", channel, _RECENT)
        if len(recent) < _RECENT or any(offer.reply.numbered for offer in recent):
            return recent
        briefing = 'channel = ? AND id > ? AND reply LIKE \'{"kind":"briefing"%\''
        within = recent[0].id - _BRIEFING_HOLDS_FOR
        return recent + await self._select(f"{briefing} ORDER BY id DESC LIMIT 1", channel, within)

    async def provenance_of(self, entry: str | None) -> Provenance | None:
        """By its block id. None for what the bot did not file from the owner's own words."""
        mark = f'"entry":"{entry}"'
        offers = await self._select("instr(reply, ?) ORDER BY id DESC LIMIT 1", mark)
        return next((one for o in offers for one in o.reply.grounds if one.entry == entry), None)

    async def _select(self, condition: str, *values: object) -> list[Offer]:
        rows = await self._database.rows(
            "SELECT id, coalesce(message, id), token, reply, at, inbox, said FROM offers"
            f" WHERE {condition}",
            *values,
        )
        return [
            Offer(offer, message, token, Reply.model_validate_json(reply), _instant(at), turn, said)
            for offer, message, token, reply, at, turn, said in rows
        ]


@dataclass(frozen=True)
class Conversation:
    recent: Sequence[Offer] = ()  # newest first
    replied: Offer | None = None
    quoted: str | None = None  # the words replied to, also of a message that is not known

    @property
    def shown(self) -> Sequence[Offer]:
        return [self.replied] if self.replied else () if self.quoted is not None else self.recent

    def offer(self, number: int) -> Offer | None:
        return next((one for one in (self.replied, *self.recent) if one and one.id == number), None)
