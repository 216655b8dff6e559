"""A message in, its intents out, with nothing leaving the machine."""

import re

from mind.embedded.fields import read_as
from mind.encoder import Encoder
from mind.intents import Ask, Chat, Done, FiledKind, Intent, Item, Note, Remove
from mind.interface import Context, Trouble, Understanding

_KEYWORDS: dict[FiledKind, str] = {
    "task": r"(remind|call|pay|send|book|fix|water|need to|dentist|meeting)\b",
    "idea": r"idea|what if",
    "decision": r"going with|decided",
    "lesson": r"lesson|next time",
    "metric": r"slept|walked|weight",
}


class EmbeddedMind:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    async def understand(self, text: str, context: Context) -> Understanding:
        things = [thing.strip() for thing in re.split(r"\. |\n", text) if thing.strip()]
        return Understanding(
            [intent for thing in things for intent in _read(thing, context)],
            trouble=Trouble.NO_ENCODER if self._encoder.failed else None,
        )


def _read(said: str, context: Context) -> list[Intent]:
    text = said.lower()
    if re.match(r"(thanks|hi|hello)\b", text):
        return [Chat(text=said, said=said)]
    if found := re.match(r"(?:we're )?(?:out of|buy) (.+)", text):
        return [Item(text=item, said=said) for item in re.split(r", | and ", found[1])]
    if found := re.match(r"done with (?:the )?(.+)", text):
        return [Done(text=found[1], said=said)]
    if found := re.match(r"take (.+) off the list", text):
        return [Remove(text=found[1], said=said)]
    kind = next((kind for kind, words in _KEYWORDS.items() if re.match(words, text)), None)
    if not kind and re.match(r"(what|who|when|where)\b", text):
        return [Ask(text=said, said=said, about="tasks" if "my list" in text else "memory")]
    return [read_as(kind or "note", said, context) or Note(text=said, said=said)]
