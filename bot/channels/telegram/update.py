"""An update as Telegram sent it, its words, and the updates that belong with it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from bot.channels.text import (
    MAX_MESSAGE_UNITS,
    Json,
    head,
    map_strings,
    object_at,
    units,
    well_formed,
)

# Telegram's apps cut a long paste into several messages, and mark none of them. They look back
# from the limit for a good place to cut, so a part can be well short of it.
_SHORTEST_PART = MAX_MESSAGE_UNITS // 2
_NEARLY_FULL = 4000
_SECONDS_APART = 3
_COMMAND = re.compile(r"/\w+(@\w+)?(\s|$)")
_WORDY_FIELDS = frozenset(
    ("text", "caption", "title", "question", "description", "summary", "expression", "credit")
)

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
    """Nothing here fails, whatever shape it has."""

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
        return object_at(self.raw, "edited_message" if self.is_edit else "message")

    @property
    def message_id(self) -> int:
        number = self.message.get("message_id")
        return number if isinstance(number, int) else 0

    @property
    def tap(self) -> Json:
        return object_at(self.raw, "callback_query")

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
        thread = (self.message or object_at(self.tap, "message")).get("message_thread_id")
        return thread if isinstance(thread, int) else None

    @property
    def private_sender(self) -> int | None:
        """Who sent it, if it came from their own chat with the bot."""
        chat = object_at(self.message or object_at(self.tap, "message"), "chat")
        sender = object_at(self.message or self.tap, "from").get("id")
        is_private = chat.get("type") == "private" and chat.get("id") == sender
        return sender if is_private and isinstance(sender, int) else None

    @property
    def is_automatic(self) -> bool:
        """A service message, or one of the edits by which a live location moves."""
        return is_service(self.message) or (self.is_edit and "location" in self.message)

    @property
    def may_go_on(self) -> bool:
        """Nothing says which part of an album or a paste is the last."""
        if self.album is not None:
            return not self.is_edit
        return self._is_typed and units(self.text) >= _SHORTEST_PART

    def continues(self, before: "Update") -> bool:
        if not before.may_go_on:
            return False
        if before.album is not None:
            return self.may_go_on and self.album == before.album
        return (
            self._is_typed
            and self.message["date"] - before.message["date"] <= _SECONDS_APART
            # Two texts that would have fitted in one message were not cut apart.
            and units(before.text) + units(self.text) >= _NEARLY_FULL
            and not _COMMAND.match(self.text)
        )

    @property
    def _is_typed(self) -> bool:
        return (
            bool(self.text)
            and not self.is_edit
            and "forward_origin" not in self.message
            and isinstance(self.message.get("date"), int)
        )


def is_service(message: Json) -> bool:
    return any(field.startswith(_SERVICE_FIELDS) for field in message)


def grouped(updates: Sequence[Update]) -> list[list[Update]]:
    """The parts of each paste and album together."""
    groups: list[list[Update]] = []
    for update in updates:
        if groups and update.continues(groups[-1][-1]):
            groups[-1].append(update)
        else:
            groups.append([update])
    return groups


def rejoin(parts: Sequence[Update]) -> str:
    text = words_of(parts[0].message)
    for before, part in pairwise(parts):
        text += _lost_between(before.text, part.text) + words_of(part.message)
    return text


def _lost_between(before: str, after: str) -> str:
    """Telegram trims each part, so the white space at the cut has to be guessed."""
    if units(before) >= MAX_MESSAGE_UNITS or before[-1].isspace() or after[0].isspace():
        return ""
    # Apps cut at a line's end when there is one nearby.
    return "\n" if "\n" in before[-300:] or not after[0].islower() else " "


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
