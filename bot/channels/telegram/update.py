"""One update as Telegram sent it, and its words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from bot.channels.text import head, map_strings, well_formed

Json = dict[str, Any]

# What Telegram says about the chat, in the form of a message from the owner.
_SERVICE_FIELDS = (
    "chat_background_set",
    "chat_shared",
    "checklist_tasks_",
    "connected_website",
    "forum_topic_",
    "gift",
    "managed_bot_created",
    "message_auto_delete_timer_changed",
    "paid_message_price_changed",
    "pinned_message",
    "poll_option_",
    "proximity_alert_triggered",
    "refunded_payment",
    "successful_payment",
    "unique_gift",
    "users_shared",
    "write_access_allowed",
)


@dataclass(frozen=True)
class Update:
    raw: Json

    @classmethod
    def cleaned(cls, raw: Json, hide_token: Callable[[str], str]) -> Self:
        """Fit to store, even if the owner forwards the message that holds the bot's token."""
        return cls(map_strings(raw, lambda text: hide_token(well_formed(text))))

    @property
    def id(self) -> int:
        return int(self.raw["update_id"])

    @property
    def fingerprint(self) -> str:
        """Update ids start afresh after an idle week, so alone they could repeat."""
        return f"{self.id}:{self.tap.get('id') or self.message_id}"

    @property
    def is_edit(self) -> bool:
        return "edited_message" in self.raw

    @property
    def message(self) -> Json:
        return _object(self.raw, "edited_message" if self.is_edit else "message")

    @property
    def message_id(self) -> int:
        number = self.message.get("message_id")
        return number if isinstance(number, int) else 0

    @property
    def tap(self) -> Json:
        return _object(self.raw, "callback_query")

    @property
    def text(self) -> str:
        text = self.message.get("text")
        return text if isinstance(text, str) else ""

    @property
    def album(self) -> str | None:
        """What the files that were sent together have in common."""
        group = self.message.get("media_group_id")
        return group if isinstance(group, str) else None

    @property
    def topic(self) -> int | None:
        thread = (self.message or _object(self.tap, "message")).get("message_thread_id")
        return thread if isinstance(thread, int) else None

    @property
    def private_sender(self) -> int | None:
        """Who sent it, if it came from their own chat with the bot."""
        chat = _object(self.message or _object(self.tap, "message"), "chat")
        sender = _object(self.message or self.tap, "from").get("id")
        is_private = chat.get("type") == "private" and chat.get("id") == sender
        return sender if is_private and isinstance(sender, int) else None

    @property
    def is_automatic(self) -> bool:
        """A service message, or one of the edits by which a live location moves."""
        return is_service(self.message) or (self.is_edit and "location" in self.message)


def is_service(message: Json) -> bool:
    return any(field.startswith(_SERVICE_FIELDS) for field in message)


def _object(parent: Json, field: str) -> Json:
    value = parent.get(field)
    return value if isinstance(value, dict) else {}


_WORDY_FIELDS = frozenset(
    ("text", "caption", "title", "question", "description", "summary", "expression", "credit")
)


def words_of(message: Json) -> str:
    if rich := found_in(message.get("rich_message") or message.get("checklist")):
        return rich
    if "text" in message:
        return _with_links(message["text"], message.get("entities", []))
    return _with_links(message.get("caption", ""), message.get("caption_entities", []))


def found_in(structure: Any) -> str:
    """Whatever reads as text in a structure of any shape, a line for each piece."""
    return "\n".join(line for line in _lines(structure) if line.strip())


def _with_links(text: str, entities: list[Json]) -> str:
    """Spell out each address that hides behind a label: `the menu (https://…)`."""
    links = [
        (len(head(text, entity["offset"] + entity["length"])), entity["url"])
        for entity in entities
        if entity["type"] == "text_link"
    ]
    for end, url in sorted(links, reverse=True):
        if not text[:end].endswith(url):
            text = f"{text[:end]} ({url}){text[end:]}"
    return text


def _lines(structure: Any) -> Iterator[str]:
    if isinstance(structure, list):
        for item in structure:
            yield from _lines(item)
    elif isinstance(structure, dict):
        for field, value in structure.items():
            if field in _WORDY_FIELDS:
                yield _inline(value)
            else:
                yield from _lines(value)


def _inline(rich_text: Any) -> str:
    """Rich text is a string, a run of rich texts, or a style around one."""
    match rich_text:
        case str():
            return rich_text
        case list():
            return "".join(map(_inline, rich_text))
        case {"text": label, "url": url} if label != url:
            return f"{_inline(label)} ({url})"
        case {"alternative_text": str(emoji)}:
            return emoji
    return " ".join(_lines(rich_text))
