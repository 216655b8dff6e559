"""What is known of a message's earlier versions, for making sense of an edit."""

import hashlib
from collections.abc import Sequence

from bot.channels.telegram.api import Ids
from bot.channels.telegram.translation import file_of
from bot.channels.telegram.update import Update, words_of
from bot.inbox import Inbox
from handlers.conversation.incoming import Message

# An album has ten files at the most, but other messages can take numbers between theirs.
_NUMBERS_APART = 30


class Versions:
    """Remembers a digest of each version among the inbox's keys, stored with the version itself."""

    def __init__(self, ids: Ids, inbox: Inbox) -> None:
        self._ids = ids
        self._inbox = inbox

    async def keys(self, parts: Sequence[Update]) -> list[str]:
        """The keys that record this version of a message."""
        keys = []
        for part in parts:
            if part.is_edit:
                # Numbered, so that an edit back to earlier words still counts.
                number = await self._edits_so_far(part) + 1
                keys += [self._key(part, number), self._key(part, number, _digest(part))]
            elif part.message:
                keys.append(self._key(part, 0, _digest(part)))
            if len(parts) > 1 and not part.album:
                keys.append(self._key(part, "pasted"))
        return keys

    async def is_unchanged(self, update: Update) -> bool:
        """Telegram also reports an edit when nothing changed, as for a first reaction."""
        if not update.is_edit:
            return False
        latest = await self._edits_so_far(update)
        return await self._inbox.has_seen(self._key(update, latest, _digest(update)))

    async def edits_a_paste(self, update: Update) -> bool:
        return update.is_edit and await self._inbox.has_seen(self._key(update, "pasted"))

    async def album_of(self, update: Update) -> Message | None:
        """The stored album, if this edits one of its files."""
        if not update.is_edit:
            return None
        edited = self._ids.platform_id(update.message_id)
        for number in range(update.message_id, update.message_id - _NUMBERS_APART, -1):
            stored = await self._inbox.latest_version("telegram", self._ids.platform_id(number))
            if stored and edited in (a.part.platform_id for a in stored.attachments if a.part):
                return stored
        return None

    async def _edits_so_far(self, update: Update) -> int:
        count = 0
        while await self._inbox.has_seen(self._key(update, count + 1)):
            count += 1
        return count

    def _key(self, update: Update, *names: object) -> str:
        return self._ids.key("version", update.message_id, *names)


def _digest(update: Update) -> str:
    content = (words_of(update.message), file_of(update.message).get("file_unique_id"))
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]
