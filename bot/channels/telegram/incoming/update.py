"""One update as Telegram sent it. Nothing here fails, whatever shape it has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from bot.channels.text import map_strings, well_formed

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
