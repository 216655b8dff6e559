"""A model mind wired to the stand-in, with a fallback whose work is easy to tell apart."""

import datetime as dt
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import Any
from zoneinfo import ZoneInfo

from mind.endpoint.provider import Endpoint
from mind.interface import Mind, Understanding
from mind.model.mind import ModelMind
from mind.plan import Note
from mind.query import Fit, Found, Handle, Known, Query
from mind.scene import Scene, Sent
from tests.standins.openai import OpenAIStandIn

MONDAY = dt.datetime(2027, 1, 4, 9, 0, tzinfo=ZoneInfo("Europe/London"))


class KeepsNotes:
    async def understand(self, text: str, scene: Scene) -> Understanding:
        return Understanding([kept(sentence) for sentence in re.split(r"\. ", text)])


def kept(text: str) -> Note:
    """What `KeepsNotes` makes of the text."""
    return Note(text=text, said=text)


def known(text: str, kind: str = "task") -> Known:
    return Known(Handle("user/inbox.md", f"- {text}"), kind, text)


def turn(said: str, answered: str) -> Sent:
    return Sent(offer=1, kind="receipt", text=answered, said=said)


@dataclass
class Shelf:
    """A memory in which every query finds all that there is."""

    entries: Sequence[Known] = ()
    asked: list[Query] = field(default_factory=list)

    async def run(self, query: Query, fit: Fit = "near") -> Found:
        self.asked.append(query)
        found = [one for one in self.entries if not query.kinds or one.kind in query.kinds]
        return Found(found, len(found))

    async def measured(self) -> Sequence[str]:
        return ()


@dataclass
class Account:
    cap: int = 1_000_000
    calls: list[tuple[int, int]] = field(default_factory=list)

    async def tokens_left(self) -> int:
        return max(0, self.cap - sum(map(sum, self.calls)))

    async def record(self, prompt_tokens: int, completion_tokens: int) -> None:
        self.calls.append((prompt_tokens, completion_tokens))


@dataclass
class Bench:
    model: OpenAIStandIn
    mind: ModelMind
    account: Account

    async def say(self, text: str, **scene: Any) -> Understanding:
        return await self.mind.understand(text, replace(Scene(MONDAY), **scene))

    async def read(self, text: str, *operations: dict[str, Any], **scene: Any) -> Understanding:
        """The model gives these operations, and gives them again when asked to repair them."""
        self.model.otherwise = reply(*operations)
        return await self.say(text, **scene)


@asynccontextmanager
async def wired(
    server: OpenAIStandIn | None = None, fallback: Mind | None = None, **settings: Any
) -> AsyncIterator[Bench]:
    async with server or OpenAIStandIn() as standin:
        endpoint = replace(Endpoint(standin.model, standin.url, standin.key, 120), **settings)
        account = Account()
        mind = ModelMind(endpoint, fallback or KeepsNotes(), account)
        await mind.warm_up()
        try:
            yield Bench(standin, mind, account)
        finally:
            await mind.close()


def reply(*operations: dict[str, Any]) -> dict[str, Any]:
    return {"plan": list(operations)}


def claim(kind: str, said: str, text: str | None = None, **fields: Any) -> dict[str, Any]:
    return {"kind": kind, "said": said, "text": said if text is None else text, **fields}
