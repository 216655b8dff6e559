"""An album comes as a message for each file, and nothing says which is the last."""

from collections.abc import Sequence

from bot.channels.telegram.api import Api
from bot.channels.telegram.translation import file_of, translate
from bot.channels.telegram.update import Update
from bot.inbox import Inbox
from handlers.conversation.incoming import AlbumPart, Attachment, Message

# An album has ten files at the most, but other messages can take numbers between theirs.
_NUMBERS_APART = 30


def may_go_on(update: Update) -> bool:
    return update.album is not None and not update.is_edit


def continues(before: Update, update: Update) -> bool:
    return may_go_on(before) and may_go_on(update) and before.album == update.album


class Albums:
    def __init__(self, api: Api, inbox: Inbox) -> None:
        self._api = api
        self._inbox = inbox

    async def read(self, parts: Sequence[Update]) -> Message:
        """One message, under its first file's id. Raises on an unexpected shape."""
        message = self._translated(parts[0])
        files = [self._file(part) for part in parts]
        # An edit names one file, and the whole album has to be filed again in place of the old.
        if message.edited and (album := await self._album_of(parts[0])):
            edited = message.platform_id
            files = [files[0] if _id(old) == edited else old for old in album.attachments]
            message = album.model_copy(update={"edited": True})
        captions = dict.fromkeys(file.part.caption for file in files if file.part)
        text = "\n".join(filter(None, captions))
        return message.with_attachments(files).model_copy(update={"text": text})

    async def _album_of(self, edit: Update) -> Message | None:
        platform_id = self._api.ids.platform_id
        for number in range(edit.message_id, edit.message_id - _NUMBERS_APART, -1):
            stored = await self._inbox.latest_version("telegram", platform_id(number))
            if stored and platform_id(edit.message_id) in map(_id, stored.attachments):
                return stored
        return None

    def _file(self, update: Update) -> Attachment:
        message = self._translated(update)
        part = AlbumPart(
            platform_id=self._api.ids.platform_id(update.message_id),
            handle=file_of(update.message).get("file_id", ""),
            caption=message.text,
        )
        return message.attachments[0].model_copy(update={"part": part})

    def _translated(self, update: Update) -> Message:
        return translate([update], self._api.ids, self._api.bot.username)


def _id(attachment: Attachment) -> str | None:
    return attachment.part.platform_id if attachment.part else None
