"""The bot's own reactions, which make each button one tap. They use only what messages spare."""

import asyncio
import time
import uuid
from collections import deque
from collections.abc import Sequence

from bot.channels.matrix.api import Api, MatrixError, path
from bot.channels.matrix.events import REACTION, Ref
from bot.channels.matrix.timings import Timings

_LATEST_MESSAGES = 2


class Reactions:
    """It follows the homeserver's token bucket, and leaves half of it to messages."""

    def __init__(self, api: Api, timings: Timings) -> None:
        self._api = api
        self._timings = timings
        self._allowance = float(timings.burst)
        self._counted_at = self._last_message_at = time.monotonic()
        self._wanted = deque[tuple[Ref, list[str]]](maxlen=_LATEST_MESSAGES)
        self._woken = asyncio.Event()

    def count_message(self) -> None:
        self._last_message_at = time.monotonic()
        self._spend(1)

    def was_limited(self) -> None:
        self._spend(self._timings.burst)

    def add(self, message: Ref, reactions: Sequence[str]) -> None:
        if wanted := list(filter(None, reactions)):
            self._wanted.append((message, wanted))
            self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            if not self._wanted:
                await self._woken.wait()
            elif (wait := self._seconds_to_wait()) > 0:
                await asyncio.sleep(wait)
            else:
                message, reactions = self._wanted[-1]
                if len(reactions) == 1:
                    self._wanted.pop()
                await self._react(message, reactions.pop(0))

    async def _react(self, message: Ref, reaction: str) -> None:
        self._spend(1)
        where = path("rooms", message.room, "send", REACTION, uuid.uuid4().hex)
        relation = {"rel_type": "m.annotation", "event_id": message.event, "key": reaction}
        try:
            await self._api.call("PUT", where, {"m.relates_to": relation})
        except (MatrixError, TimeoutError) as error:  # the owner can still add it, or type
            if isinstance(error, MatrixError) and error.status == 429:
                self.was_limited()

    def _seconds_to_wait(self) -> float:
        timings = self._timings
        self._spend(0)
        lacking = timings.burst / 2 + 1 - self._allowance
        lull = self._last_message_at + timings.lull - time.monotonic()
        return max(lacking * timings.between_events, lull)

    def _spend(self, events: int) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) / self._timings.between_events
        self._allowance = max(0, min(self._timings.burst, self._allowance + earned) - events)
        self._counted_at = now
