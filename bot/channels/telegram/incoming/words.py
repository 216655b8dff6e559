"""The words of a message, wherever Telegram keeps them."""

from collections.abc import Iterator
from typing import Any

from bot.channels.telegram.incoming.update import Json
from bot.channels.text import head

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
