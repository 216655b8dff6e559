"""Who the owner is: named in the settings, or whoever first opens the one-time link."""

import secrets

from bot.channels.telegram.marks import OWNER, PAIRING_CODE
from memory.state.marks import Marks


class Pairing:
    def __init__(self, marks: Marks, configured: int | None) -> None:
        self._marks = marks
        self._configured = configured
        self._owner = configured
        self._code: str | None = None

    async def owner(self) -> int | None:
        """The owner's user id, which is also the id of their chat with the bot."""
        if self._owner is None and (marked := await self._marks.get(OWNER)):
            self._owner = int(marked)
        return self._owner

    async def begin(self, username: str) -> str | None:
        """Give the link to open, if the bot has no owner yet."""
        if self._configured is not None:
            await self._marks.update(OWNER, str(self._configured))
            await self.retire_code()
            return None
        self._code = await self._marks.get(PAIRING_CODE)
        if await self.owner() is not None:
            return None
        if self._code is None:
            self._code = secrets.token_urlsafe(18)
            await self._marks.set(PAIRING_CODE, self._code)
        return f"https://t.me/{username}?start={self._code}"

    async def claim(self, sender: int, text: str) -> bool:
        """Make the sender the owner if they hold the code.

        Until the code is retired the same sender can claim again, which finishes a pairing that
        a crash cut short.
        """
        if self._code is None or await self.owner() not in (None, sender):
            return False
        if not secrets.compare_digest(text.strip().encode(), f"/start {self._code}".encode()):
            return False
        await self._marks.set(OWNER, str(sender))
        self._owner = sender
        return True

    async def retire_code(self) -> None:
        await self._marks.update(PAIRING_CODE, None)
        self._code = None
