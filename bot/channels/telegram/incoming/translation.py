"""Telegram's messages as the neutral ones that handlers read."""

import datetime as dt
import re
from collections.abc import Sequence

from bot.channels.telegram.ids import Ids
from bot.channels.telegram.incoming.attachments import attachment_of, full_name, unknown
from bot.channels.telegram.incoming.pastes import rejoin
from bot.channels.telegram.incoming.update import Json, Update, is_service
from bot.channels.telegram.incoming.words import words_of
from handlers.conversation.incoming import Attachment, Message

_NAMELESS = "Someone"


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
        attachment=attachment_of(message),
    )


def salvage(parts: Sequence[Update], ids: Ids, now: dt.datetime) -> Message:
    """What can be kept of updates that `translate` cannot read. Never fails."""
    first = parts[0]
    caption = first.message.get("caption")
    texts = [caption] if isinstance(caption, str) else [part.text for part in parts]
    attachment = Attachment(kind="other", details="button") if first.tap else unknown(first.message)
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
            name = full_name(user)
        case {"sender_user_name": hidden}:
            name = hidden
        case {"sender_chat": chat} | {"chat": chat}:
            name = chat.get("title") or full_name(chat)
            if signature := origin.get("author_signature"):
                name = f"{signature}, {name}"
        case _:
            name = ""
    return name or _NAMELESS
