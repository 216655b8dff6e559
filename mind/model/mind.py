"""A model reads the message; whatever it fails at, the fallback mind takes in the same turn."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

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
from mind.model.answers import Answers, Comparisons, Drafts
from mind.model.budget import estimate_tokens
from mind.model.calls.connection import Allowance, Connection
from mind.model.calls.endpoint import Endpoint
from mind.model.calls.failure import Backoff, ModelError
from mind.model.exchange import Exchange
from mind.model.view import View
from mind.scene import Scene

log = logging.getLogger(__name__)

# A reply holds the message twice over and more.
_HOSTED_ROOM = 2.5  # times what a local model is shown
_ROOM_TO_ANSWER = 2_000
_MOST_TO_ANSWER = 8_000
_TOKENS_FOR_EACH_SAID = 4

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
        self._backoff = Backoff()

    async def warm_up(self) -> None:
        """Do the slow import now, so that the first message does not wait for it."""
        # The first message meets the same failure, and the owner is told then.
        with suppress(ModelError):
            await self.connection.open()

    async def close(self) -> None:
        await self.connection.close()

    async def understand(self, text: str, scene: Scene) -> Understanding:
        view, allowance = self._view(scene), self._allowance(text)
        exchange = Exchange(text, view, self.connection, allowance)
        trouble = self._backoff.holding(scene.now)
        if text.strip() and not trouble:
            trouble = await self._attempt(exchange.hold(), scene)
        plan = list(exchange.best.kept)
        for rest in exchange.best.left_over if plan else [text]:
            plan += (await self._fallback.understand(rest, scene)).plan
        return Understanding(plan, allowance.calls, trouble, tuple(view.others_words))

    async def judge(self, check: str, passages: Sequence[Passage], scene: Scene) -> Answer:
        return await self._from_lines("check", check, passages, scene)

    async def recount(self, what: Recounted, passages: Sequence[Passage], scene: Scene) -> Answer:
        return await self._from_lines("recount", what, passages, scene)

    async def compare(self, pairs: Sequence[Comparison], scene: Scene) -> Sequence[Outdated]:
        comparing = Comparisons(pairs, self.connection, self._allowance(""))
        if not self._backoff.holding(scene.now):
            await self._attempt(comparing.hold(), scene)
        return comparing.outdated

    async def write(self, commission: DraftRequest, scene: Scene) -> Written:
        allowance = self._allowance(commission.asked + commission.wording.text)
        writing = Drafts(commission, self._view(scene), self.connection, allowance)
        trouble = self._backoff.holding(scene.now)
        trouble = trouble or await self._attempt(writing.hold(), scene)
        written = (
            Written(writing.wording)
            if writing.wording
            else await self._fallback.write(commission, scene)
        )
        return replace(written, model_calls=allowance.calls, trouble=trouble)

    async def _from_lines(
        self, template: str, question: str, passages: Sequence[Passage], scene: Scene
    ) -> Answer:
        allowance = self._allowance(question)
        answering = Answers(template, question, passages, scene, self.connection, allowance)
        trouble = self._backoff.holding(scene.now)
        trouble = trouble or await self._attempt(answering.hold(), scene)
        return replace(answering.answer or Answer(()), model_calls=allowance.calls, trouble=trouble)

    async def _attempt(self, work: Awaitable[None], scene: Scene) -> Trouble | None:
        trouble = await _trouble_in(work)
        if trouble is None or trouble in _NOT_THE_SERVICE:
            self._backoff.recovered()
        else:
            self._backoff.failed(trouble, scene.now)
        if trouble:
            log.warning("The model did not read a message in full: %s", trouble)
        return trouble

    def _allowance(self, text: str) -> Allowance:
        wanted = _ROOM_TO_ANSWER + _TOKENS_FOR_EACH_SAID * estimate_tokens(text)
        deadline = asyncio.get_running_loop().time() + self.endpoint.timeout
        return Allowance(deadline, token_cap=min(wanted, _MOST_TO_ANSWER))

    def _view(self, scene: Scene) -> View:
        return View(scene, room=1 if self.endpoint.is_local else _HOSTED_ROOM)


async def _trouble_in(work: Awaitable[None]) -> Trouble | None:
    try:
        await work
    except ModelError as error:
        return error.trouble
    except TimeoutError:
        return Trouble.TIMEOUT
    except Exception as error:
        # Only its type: the text of an error may hold the key or a provider's own words.
        log.error("Unexpected %s while asking the model", type(error).__name__)
        return Trouble.NONSENSE
    return None
