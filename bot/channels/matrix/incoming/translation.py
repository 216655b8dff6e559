"""Matrix's events as the neutral messages that handlers read."""

import datetime as dt
import re

from bot.channels.matrix.api import Json, object_at
from bot.channels.matrix.events import MESSAGE, Ref, related, relation_of
from bot.channels.matrix.incoming.attachments import (
    FILE_KINDS,
    caption_of,
    file_in,
    files_in,
    location_in,
)
from handlers.conversation.incoming import Attachment, Message

_OTHER_KINDS = {
    "m.sticker": "sticker",
    "m.poll.start": "poll",
    "org.matrix.msc3381.poll.start": "poll",
}
# Older clients open a reply with a copy of what it answers.
_FALLBACK = re.compile(r"> (?:\* )?<@[^>\n]+>.*\n(?:>.*\n)*\n")
_AUTOMATIC = ("m.notice", "m.key.verification.request")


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


def words_of(event: Json) -> str:
    content = content_of(event)
    body = content.get("body")
    if not isinstance(body, str):
        return ""
    if answered_by(event) and (quote := _FALLBACK.match(body)):
        body = body[quote.end() :]
    if str(content.get("msgtype")) in FILE_KINDS:
        return caption_of({**content, "body": body})
    return "\n".join(filter(None, (body, *map(caption_of, files_in(content)))))


def translate(room: str, event: Json, first: Json, replied: Json) -> Message:
    """`first` is the message as it was first sent. An odd shape keeps at least its words."""
    answered = answered_by(first)
    try:
        text, attachments = _parts_of(event)
    except (KeyError, TypeError, ValueError):
        text, attachments = words_of(event), [Attachment(kind="other", details="message")]
    return Message(
        sent_at=dt.datetime.fromtimestamp(first["origin_server_ts"] / 1000, dt.UTC),
        text=text,
        platform_id=Ref(room, related(event, "m.replace") or event["event_id"]).platform_id,
        edited=bool(related(event, "m.replace")),
        reply_to=Ref(room, answered).platform_id if answered else None,
        quoted=words_of(replied) or None,
        attachment=attachments[0] if attachments else None,
        album=tuple(attachments[1:]),
    )


def _parts_of(event: Json) -> tuple[str, list[Attachment]]:
    content, words = content_of(event), words_of(event)
    if kind := _OTHER_KINDS.get(event["type"]):
        words = words or content.get("org.matrix.msc1767.text", "")
        return "", [Attachment(kind="other", details=f"{kind} {words}".strip())]
    if content["msgtype"] == "m.location":
        return "", [location_in(content)]
    return words, [file_in(file) for file in files_in(content)]
