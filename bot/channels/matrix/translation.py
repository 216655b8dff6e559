"""Matrix's events and attachments as the neutral messages that handlers read."""

import asyncio
import datetime as dt
import re
from typing import Literal

from nio.crypto import decrypt_attachment

from bot.channels.matrix.api import Api, TooLargeError
from bot.channels.matrix.events import MESSAGE, Ref, related, relation_of
from bot.channels.text import Json, object_at
from handlers.conversation.incoming import MAX_FILE_BYTES, Attachment, Message, NotFetched, Place

_OTHER_KINDS = {
    "m.sticker": "sticker",
    "m.poll.start": "poll",
    "org.matrix.msc3381.poll.start": "poll",
}
# Older clients open a reply with a copy of what it answers.
_FALLBACK = re.compile(r"> (?:\* )?<@[^>\n]+>.*\n(?:>.*\n)*\n")
_AUTOMATIC = ("m.notice", "m.key.verification.request")
_FILE_KINDS: dict[str, Literal["photo", "audio", "video", "document"]] = {
    "m.image": "photo",
    "m.audio": "audio",
    "m.video": "video",
    "m.file": "document",
}
_GEO = re.compile(r"geo:(-?\d+(?:\.\d+)?),(-?\d+(?:\.\d+)?)")
_MXC = re.compile(r"mxc://(\[?\w[\w.:\]-]*|\[:[\w:\]]+)/([\w-]+)", re.ASCII)


def is_said(event: Json) -> bool:
    """Not so a deleted message, a call, or what a program posts in the owner's name."""
    content = content_of(event)
    is_a_message = event.get("type") == MESSAGE or event.get("type") in _OTHER_KINDS
    return is_a_message and bool(content) and content.get("msgtype") not in _AUTOMATIC


def content_of(event: Json) -> Json:
    is_an_edit = related(event, "m.replace")
    return (
        object_at(event, "content", "m.new_content") if is_an_edit else object_at(event, "content")
    )


def answered_by(event: Json) -> str | None:
    """In a thread, a message answers the one before it."""
    target = object_at(relation_of(event), "m.in_reply_to").get("event_id")
    return target if isinstance(target, str) else related(event, "m.thread")


def _words_of(event: Json) -> str:
    content = content_of(event)
    body = content.get("body")
    if not isinstance(body, str):
        return ""
    if answered_by(event) and (quote := _FALLBACK.match(body)):
        body = body[quote.end() :]
    if str(content.get("msgtype")) in _FILE_KINDS:
        return _caption_of({**content, "body": body})
    return "\n".join(filter(None, (body, *map(_caption_of, files_in(content)))))


def translate(room: str, event: Json, first: Json, replied: Json) -> Message:
    """`first` is the message as it was first sent. An odd shape keeps at least its words."""
    answered = answered_by(first)
    try:
        text, attachments = _parts_of(event)
    except (KeyError, TypeError, ValueError):
        text, attachments = _words_of(event), [Attachment(kind="other", details="message")]
    return Message(
        sent_at=dt.datetime.fromtimestamp(first["origin_server_ts"] / 1000, dt.UTC),
        text=text,
        platform_id=Ref(room, related(event, "m.replace") or event["event_id"]).platform_id,
        edited=bool(related(event, "m.replace")),
        reply_to=Ref(room, answered).platform_id if answered else None,
        quoted=_words_of(replied) or None,
        attachment=attachments[0] if attachments else None,
        album=tuple(attachments[1:]),
    )


def _parts_of(event: Json) -> tuple[str, list[Attachment]]:
    content, words = content_of(event), _words_of(event)
    if kind := _OTHER_KINDS.get(event["type"]):
        words = words or content.get("org.matrix.msc1767.text", "")
        return "", [Attachment(kind="other", details=f"{kind} {words}".strip())]
    if content["msgtype"] == "m.location":
        return "", [_location_in(content)]
    return words, [_file_in(file) for file in files_in(content)]


def files_in(content: Json) -> list[Json]:
    """A gallery (MSC4274) lists several, each shaped like a message that holds one."""
    items = content.get("itemtypes")
    if isinstance(items, list):
        return [{**one, "msgtype": one.get("itemtype")} for one in items if isinstance(one, dict)]
    return [content] if str(content.get("msgtype")) in _FILE_KINDS else []


def _caption_of(file: Json) -> str:
    """Its body, unless that is its name."""
    body = file.get("body")
    return body if isinstance(body, str) and file.get("filename") not in (None, "", body) else ""


def _file_in(content: Json) -> Attachment:
    """Described, but not yet downloaded."""
    kind = _FILE_KINDS.get(str(content["msgtype"]), "document")
    length = object_at(content, "info").get("duration") if kind == "audio" else None
    return Attachment(
        kind="voice" if kind == "audio" and "org.matrix.msc3245.voice" in content else kind,
        name=content.get("filename") or content.get("body", ""),
        seconds=length / 1000 if isinstance(length, int | float) else None,
    )


def _location_in(content: Json) -> Attachment:
    if (found := _GEO.match(content["geo_uri"])) is None:
        raise ValueError("not a position")
    name = object_at(content, "org.matrix.msc3488.location").get("description") or ""
    if "geo:" in name:  # a client's own filler
        name = ""
    place = Place(name=name, latitude=float(found[1]), longitude=float(found[2]))
    details = ", ".join(filter(None, (name, found[1], found[2])))
    return Attachment(kind="location", details=details, place=place)


async def download(api: Api, content: Json) -> bytes | NotFetched:
    size, sealed = object_at(content, "info").get("size"), object_at(content, "file")
    if isinstance(size, int) and size > MAX_FILE_BYTES:
        return "too-large"
    # Only ever from the bot's own homeserver, whatever address the message gives.
    if (media := _MXC.fullmatch(str((sealed or content).get("url")))) is None:
        return "unavailable"
    try:
        data = await api.download(*media.groups())
    except TooLargeError:
        return "too-large"
    if not sealed:
        return data
    keys = (sealed["key"]["k"], sealed["hashes"]["sha256"], sealed["iv"])
    return bytes(await asyncio.to_thread(decrypt_attachment, data, *keys))
