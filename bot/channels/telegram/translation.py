"""Telegram's messages and attachments as the neutral ones that handlers read."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Literal

from bot.channels.telegram.api import Ids
from bot.channels.telegram.update import Update, found_in, is_service, rejoin, words_of
from bot.channels.text import Json
from handlers.conversation.incoming import (
    AlbumPart,
    Attachment,
    Contact,
    Message,
    Place,
)

_NAMELESS = "Someone"
# In this order, because an animation also comes as a document.
_FILE_KINDS: dict[str, Literal["photo", "voice", "audio", "video", "document"]] = {
    "photo": "photo",
    "voice": "voice",
    "audio": "audio",
    "video": "video",
    "video_note": "video",
    "animation": "video",
    "document": "document",
}
# These say where a message came from, not what it holds.
_ENVELOPE = ("chat", "from", "sender_", "via_", "forward_", "reply_", "external_reply", "quote")
_VCARD_EMAIL = re.compile(r"^(?:\w+\.)?EMAIL[^:\n]*: *(\S+@\S+)", re.MULTILINE | re.IGNORECASE)


def translate(parts: Sequence[Update], ids: Ids, username: str) -> Message:
    """One message, from one update or from the parts of a paste. Raises on an unexpected shape."""
    first = parts[0]
    message = first.message
    replied = message.get("reply_to_message", {})
    if is_service(replied):  # in a topic, every message replies to the topic's creation
        replied = {}
    return Message(
        sent_at=dt.datetime.fromtimestamp(message["date"], dt.UTC),
        text=_plain_command(rejoin(parts), username),
        platform_id=ids.platform_id(message["message_id"]),
        edited=first.is_edit,
        reply_to=ids.platform_id(replied["message_id"]) if replied else None,
        quoted=message.get("quote", {}).get("text") or words_of(replied) or None,
        forwarded_from=_author(message["forward_origin"]) if "forward_origin" in message else None,
        first_sent_at=_first_sent(message.get("forward_origin", {})),
        attachment=_attachment_of(message),
    )


def translate_album(
    parts: Sequence[Update], ids: Ids, username: str, earlier: Message | None
) -> Message:
    """One message, under its first file's id. `earlier` is the album that an edit belongs to."""
    messages = [translate([part], ids, username) for part in parts]
    message, files = messages[0], list(map(_album_file, parts, messages))
    # An edit names one file, and the whole album has to be filed again in place of the old.
    if earlier:
        files = [
            files[0] if old.part and old.part.platform_id == message.platform_id else old
            for old in earlier.attachments
        ]
        message = earlier.model_copy(update={"edited": True})
    captions = dict.fromkeys(file.part.caption for file in files if file.part)
    text = "\n".join(filter(None, captions))
    return message.with_attachments(files).model_copy(update={"text": text})


def _album_file(update: Update, message: Message) -> Attachment:
    part = AlbumPart(
        platform_id=message.platform_id or "",
        handle=file_of(update.message).get("file_id", ""),
        caption=message.text,
    )
    return message.attachments[0].model_copy(update={"part": part})


def salvage(parts: Sequence[Update], ids: Ids, now: dt.datetime) -> Message:
    """What can be kept of updates that `translate` cannot read. Never fails."""
    first = parts[0]
    caption = first.message.get("caption")
    texts = [caption] if isinstance(caption, str) else [part.text for part in parts]
    attachment = (
        Attachment(kind="other", details="button") if first.tap else _unknown(first.message)
    )
    return Message(
        sent_at=now,
        text="\n".join(texts),
        platform_id=ids.platform_id(first.message_id) if first.message_id else None,
        edited=first.is_edit,
        # Whatever else is lost, someone else's words must not pass for the owner's.
        forwarded_from=_NAMELESS if "forward_origin" in first.message else None,
        attachment=attachment,
    )


def _plain_command(text: str, username: str) -> str:
    text = re.sub(rf"^(/\w+)@{re.escape(username)}\b", r"\1", text, flags=re.IGNORECASE)
    # The pairing link, opened once more.
    return re.sub(r"^/start [\w-]{24}$", "/start", text)


def _first_sent(origin: Json) -> dt.datetime | None:
    return dt.datetime.fromtimestamp(origin["date"], dt.UTC) if origin.get("date") else None


def _author(origin: Json) -> str:
    match origin:
        case {"sender_user": user}:
            name = _full_name(user)
        case {"sender_user_name": hidden}:
            name = hidden
        case {"sender_chat": chat} | {"chat": chat}:
            name = chat.get("title") or _full_name(chat)
            if signature := origin.get("author_signature"):
                name = f"{signature}, {name}"
        case _:
            name = ""
    return name or _NAMELESS


def _attachment_of(message: Json) -> Attachment | None:
    """Described, but not yet downloaded."""
    for field, kind in _FILE_KINDS.items():
        if field in message:
            file = file_of(message)
            seconds = file.get("duration") if kind in ("voice", "audio") else None
            return Attachment(kind=kind, name=file.get("file_name", ""), seconds=seconds)
    match message:
        case {"contact": card}:
            return _contact(card)
        case {"location": position}:
            return _location(position, message.get("venue", {}))
        case {"sticker": sticker}:
            return _other(f"sticker {sticker.get('emoji', '')}")
        case {"dice": dice}:
            return _other(f"{dice['emoji']} {dice['value']}")
        case {"poll": poll}:
            options = _listed(*(option["text"] for option in poll["options"]))
            return _other(f"poll: {poll['question']} ({options})")
        case {"rich_message": rich} if "'file_id'" in repr(rich):
            return _other("media inside a rich message")
    return None if words_of(message) and "caption" not in message else _unknown(message)


def _unknown(message: Json) -> Attachment:
    """A kind of message that is newer than this code: its name, and any text inside."""
    content = {
        field: value
        for field, value in message.items()
        if isinstance(value, dict) and not field.startswith(_ENVELOPE)
    }
    name = _listed(*content).replace("_", " ") or "message"
    text = found_in(list(content.values()))
    return _other(f"{name}: {text}" if text else name)


def file_of(message: Json) -> Json:
    """The file to download, or an empty object."""
    file: Json | list[Json] = next(
        (message[field] for field in _FILE_KINDS if field in message), {}
    )
    if isinstance(file, list):  # a photo, in several sizes
        return max(file, key=lambda size: size["width"] * size["height"])
    return file


def _full_name(person: Json) -> str:
    return f"{person.get('first_name', '')} {person.get('last_name', '')}".strip()


def _contact(card: Json) -> Attachment:
    email = _VCARD_EMAIL.search(card.get("vcard", ""))
    contact = Contact(
        name=_full_name(card), phone=card.get("phone_number", ""), email=email[1] if email else ""
    )
    details = _listed(contact.name, contact.phone, contact.email)
    return Attachment(kind="contact", details=details, contact=contact)


def _location(position: Json, venue: Json) -> Attachment:
    name = _listed(venue.get("title"), venue.get("address"))
    latitude, longitude = position["latitude"], position["longitude"]
    place = Place(name=name, latitude=latitude, longitude=longitude)
    return Attachment(
        kind="location", details=_listed(name, f"{latitude}, {longitude}"), place=place
    )


def _other(details: str) -> Attachment:
    return Attachment(kind="other", details=details.strip())


def _listed(*items: str | None) -> str:
    return ", ".join(item for item in items if item)
