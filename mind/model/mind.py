"""A model reads the message; whatever it fails at, the fallback mind takes in the same turn."""

import datetime as dt
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from mind.endpoint.budget import estimate_tokens
from mind.endpoint.connection import Calls, Connection
from mind.endpoint.failure import ModelError
from mind.endpoint.provider import Endpoint
from mind.interface import (
    Answer,
    Comparison,
    DraftRequest,
    Mind,
    Outdated,
    Passage,
    Recounted,
    Spend,
    Trouble,
    Understanding,
    Written,
)
from mind.model import answers
from mind.model.exchange import Exchange
from mind.model.view import View
from mind.scene import Scene

log = logging.getLogger(__name__)

T = TypeVar("T")

_HOSTED_ROOM = 2.5  # times what a local model is shown
# A reply holds the message twice over and more.
_ROOM_TO_ANSWER = 2_000
_MOST_TO_ANSWER = 8_000
_TOKENS_FOR_EACH_SAID = 4

_FIRST_PAUSE, _LONGEST_PAUSE = dt.timedelta(seconds=30), dt.timedelta(minutes=5)
# These say nothing about the next message's chances.
_NOT_THE_SERVICE = (Trouble.CAP, Trouble.NONSENSE, Trouble.UNFINISHED)


class ModelMind:
    reads_rules = True

    def __init__(
        self, endpoint: Endpoint, fallback: Mind, spend: Spend, masked: Callable[[str], str] = str
    ) -> None:
        self.endpoint = endpoint
        self._fallback = fallback
        self.connection = Connection(endpoint, spend, masked)
        # After a failure, so that a burst of messages does not each wait on a broken service.
        self._pause = dt.timedelta()
        self._failure: tuple[Trouble, dt.datetime] | None = None

    async def warm_up(self) -> None:
        """Do the slow import now, so that the first message does not wait for it."""
        # The first message meets the same failure, and the owner is told then.
        with suppress(ModelError):
            await self.connection.open()

    async def close(self) -> None:
        await self.connection.close()

    async def understand(self, text: str, scene: Scene) -> Understanding:
        view, calls = self._view(scene), self._calls(text)
        exchange, trouble = Exchange(text, view, calls), None
        if text.strip():
            _, trouble = await self._attempt(exchange.run, scene)
        plan = list(exchange.best.kept)
        for rest in exchange.best.left_over if plan else [text]:
            plan += (await self._fallback.understand(rest, scene)).plan
        return Understanding(plan, calls.count, trouble, tuple(view.others_words))

    async def judge(self, check: str, passages: Sequence[Passage], scene: Scene) -> Answer:
        return await self._from_lines("check", check, passages, scene)

    async def recount(self, what: Recounted, passages: Sequence[Passage], scene: Scene) -> Answer:
        return await self._from_lines("recount", what, passages, scene)

    async def compare(self, pairs: Sequence[Comparison], scene: Scene) -> Sequence[Outdated]:
        outdated, _ = await self._attempt(partial(answers.outdated, pairs, self._calls("")), scene)
        return outdated or []

    async def write(self, commission: DraftRequest, scene: Scene) -> Written:
        calls = self._calls(commission.asked + commission.wording.text)
        ask = partial(answers.draft, commission, self._view(scene), calls)
        wording, trouble = await self._attempt(ask, scene)
        written = Written(wording) if wording else await self._fallback.write(commission, scene)
        return replace(written, model_calls=calls.count, trouble=trouble)

    async def _from_lines(
        self, template: str, question: str, passages: Sequence[Passage], scene: Scene
    ) -> Answer:
        calls = self._calls(question)
        ask = partial(answers.answer, template, question, passages, scene, calls)
        answer, trouble = await self._attempt(ask, scene)
        return replace(answer or Answer(()), model_calls=calls.count, trouble=trouble)

    async def _attempt(
        self, ask: Callable[[], Awaitable[T]], scene: Scene
    ) -> tuple[T | None, Trouble | None]:
        """The result, or why there is none. A service that has just failed is not asked."""
        now = scene.now.astimezone(dt.UTC)
        # Either side of the failure: messages can come out of order, and a clock can be set back.
        if self._failure and abs(now - self._failure[1]) < self._pause:
            return None, self._failure[0]
        result, trouble = None, None
        try:
            result = await ask()
        except Exception as error:
            trouble = _trouble_of(error)
            log.warning("The model did not read a message in full: %s", trouble)
        if trouble is None or trouble in _NOT_THE_SERVICE:
            self._pause = dt.timedelta()
        else:
            self._failure = trouble, now
            self._pause = min(max(2 * self._pause, _FIRST_PAUSE), _LONGEST_PAUSE)
        return result, trouble

    def _calls(self, text: str) -> Calls:
        wanted = _ROOM_TO_ANSWER + _TOKENS_FOR_EACH_SAID * estimate_tokens(text)
        return Calls(self.connection, token_cap=min(wanted, _MOST_TO_ANSWER))

    def _view(self, scene: Scene) -> View:
        return View(scene, room=1 if self.endpoint.is_local else _HOSTED_ROOM)


def _trouble_of(error: Exception) -> Trouble:
    if isinstance(error, ModelError):
        return error.trouble
    if isinstance(error, TimeoutError):
        return Trouble.TIMEOUT
    # Only its type: the text of an error may hold the key or a provider's own words.
    log.error("Unexpected %s while asking the model", type(error).__name__)
    return Trouble.NONSENSE
