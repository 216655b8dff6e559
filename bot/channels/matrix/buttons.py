"""Buttons, as reactions. A message carries what each means, and no edit ever changes that."""

import asyncio
import time
import uuid
from collections import deque
from collections.abc import Sequence

from bot.channels.matrix.api import Api, MatrixError, path
from bot.channels.matrix.events import REACTION, Ref
from bot.channels.text import Json, object_at
from bot.channels.timings import Pace, Timings
from handlers.conversation.incoming import Tap
from handlers.conversation.reply import Reply

FIELD = "org.jotkeep.buttons"
UNKNOWN = Tap(offer=0, button=0)

# Only emoji: a reaction is never encrypted. None is one that people react with in passing.
_FIXED: dict[int | str, str] = {
    "Undo": "↩️",
    "Move": "📂",
    "Done": "✅",
    "Snooze": "💤",
    "Send": "📤",
    "Edit": "✏️",
    "Discard": "🗑️",
    "Accept": "☑️",
    "Reject": "✖️",
    "Skip": "⏭️",
    "Back": "⬅️",
    "Next": "➡️",
}
_DIGITS = (*(f"{digit}\ufe0f\u20e3" for digit in range(1, 10)), "🔟")
# Not digits, which would invite a typed number. That already means a numbered line.
_SPARE = "🔵🟢🟡🟠🔴🟣🟤🟦🟩🟨🟧🟥🟪🟫🔷🔶"
_LATEST_MESSAGES = 2  # that still get the bot's own reactions
_SHORT_ROW = 44  # characters that a phone shows on one line


def reactions_for(roles: Sequence[int | str]) -> list[str]:
    """One for each button, while they last. The rest can be typed."""
    fixed = _FIXED | dict(enumerate(_DIGITS, 1))
    spare, chosen = iter(_SPARE), list[str]()
    for own in map(fixed.get, roles):
        chosen.append(own if own and own not in chosen else next(spare, ""))
    return chosen


def legend(rows: Sequence[Sequence[str]], reactions: Sequence[str]) -> str:
    """The buttons of numbered lines take one line between them, since the text names them."""
    unused, numbered, lines, sign = iter(reactions), [], [], ""
    for row in rows:
        shown = []
        for label in row:
            reaction = next(unused, "")
            if reaction in _DIGITS:
                numbered.append(reaction)
                sign = "✓ " if label.startswith("✓") else ""
            else:
                shown.append(f"{reaction} {label}" if reaction else f"“{label}”")
        lines += [" · ".join(shown)] if len(" · ".join(shown)) <= _SHORT_ROW else shown
    return "\n".join(filter(None, (sign + " ".join(numbered), *lines)))


def described(offer: int, reactions: Sequence[str]) -> Json:
    # As text, since Matrix carries no number over 53 bits.
    return {FIELD: {"offer": str(offer), "reactions": list(reactions)}} if reactions else {}


def buttons_of(message: Json) -> tuple[int, list[str]]:
    """The offer that a message of the bot's first showed, and its reactions."""
    field = object_at(message, "content", FIELD)
    return int(field.get("offer", 0)), field.get("reactions", [])


def tap_of(message: Json, reaction: str) -> Tap | None:
    offer, reactions = buttons_of(message)
    bare = [_bare(one) for one in reactions]
    is_a_button = _bare(reaction) and _bare(reaction) in bare
    return Tap(offer=offer, button=bare.index(_bare(reaction))) if is_a_button else None


def is_a_sign(typed: str) -> bool:
    """Whether a whole message is one of the emoji that buttons get."""
    return _bare(typed) in map(_bare, (*_FIXED.values(), *_DIGITS, *_SPARE))


def label_of(sign: str, reply: Reply) -> str | None:
    signs = map(_bare, reactions_for(reply.roles))
    labels = [button.label for button in reply.flat_buttons]
    return dict(zip(signs, labels, strict=True)).get(_bare(sign))


def _bare(emoji: str) -> str:
    """Keyboards differ in whether they add a variation selector."""
    return emoji.replace("\ufe0f", "")


class Reactions:
    """The bot's own, which make each button one tap. They leave half of a burst to messages."""

    def __init__(self, api: Api, timings: Timings) -> None:
        self._api = api
        self._timings = timings
        self._pace = Pace(timings.burst, timings.between_messages)
        self._last_message_at = time.monotonic()
        self._wanted = deque[tuple[Ref, list[str]]](maxlen=_LATEST_MESSAGES)
        self._woken = asyncio.Event()

    def count_message(self) -> None:
        self._last_message_at = time.monotonic()
        self._pace.use(1, time.monotonic())

    def was_limited(self) -> None:
        self._pace.use(self._timings.burst, time.monotonic())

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
        self._pace.use(1, time.monotonic())
        where = path("rooms", message.room, "send", REACTION, uuid.uuid4().hex)
        relation = {"rel_type": "m.annotation", "event_id": message.event, "key": reaction}
        try:
            await self._api.call("PUT", where, {"m.relates_to": relation})
        except (MatrixError, TimeoutError) as error:  # the owner can still add it, or type
            if isinstance(error, MatrixError) and error.status == 429:
                self.was_limited()

    def _seconds_to_wait(self) -> float:
        now, timings = time.monotonic(), self._timings
        lull = self._last_message_at + timings.lull - now
        return max(self._pace.seconds_until(timings.burst / 2 + 1, now), lull)
