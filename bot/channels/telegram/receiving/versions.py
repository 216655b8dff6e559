"""Tells a real edit from the ones Telegram reports when nothing changed, as for a reaction."""

import hashlib

from bot.channels.telegram.ids import Ids
from bot.channels.telegram.receiving.attachments import file_of
from bot.channels.telegram.receiving.update import Update
from bot.channels.telegram.receiving.words import words_of
from bot.inbox import Inbox


class Versions:
    """Remembers a digest of each version among the inbox's keys, stored with the version itself."""

    def __init__(self, ids: Ids, inbox: Inbox) -> None:
        self._ids = ids
        self._inbox = inbox

    async def keys_if_changed(self, update: Update) -> list[str]:
        """The keys that record this version; none if it says the same as the one before."""
        message_id, digest = update.message_id, _digest(update)
        if not update.is_edit:
            return [self._key(message_id, 0, digest)]
        # Numbered, so that an edit back to earlier words still counts.
        latest = 0
        while await self._inbox.has_seen(self._key(message_id, latest + 1)):
            latest += 1
        if await self._inbox.has_seen(self._key(message_id, latest, digest)):
            return []
        return [self._key(message_id, latest + 1), self._key(message_id, latest + 1, digest)]

    def _key(self, *names: object) -> str:
        return self._ids.key("version", *names)


def _digest(update: Update) -> str:
    content = (words_of(update.message), file_of(update.message).get("file_unique_id"))
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]
