"""What a pass works with: the draft vault, its logs and links, the encoder and a model's prose."""

from __future__ import annotations

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from memory.cycles.days import Day, active_days, is_summed_up, read_day
from memory.log import logs_by_day
from memory.notes.graph import Graph
from memory.tasks.task import Task
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import inferred
from mind.encoder import Encoder
from mind.interface import Recounted
from mind.text.topics import topic_words
from mind.text.words import stem

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_WITH_ONE_WORD, _WITH_MORE = 0.6, 0.45  # how close two texts must be, by the words they share


Request = tuple[Recounted, tuple[str, ...]]

_WORTH_SUMMING_UP = 3  # lines; fewer are read as quickly as their summary
_MOST_CONCEPTS = 3  # in one pass


@lru_cache(maxsize=16_384)
def topics(text: str) -> frozenset[str]:
    return frozenset(stem(word.lower()) for word in topic_words(text))


class Alike:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vectors: dict[str, NDArray[np.float32]] = {}

    def sameness(self, one: str, other: str) -> float:
        """Their closeness, or zero unless they share a subject. Most pairs are never encoded."""
        if not (shared := len(topics(one) & topics(other))):
            return 0
        closeness = self.closeness(one, other)
        is_enough = shared > 1 or self._encoder.ready
        bar = _WITH_MORE if shared > 1 else _WITH_ONE_WORD
        return closeness if is_enough and closeness >= bar else 0

    def closeness(self, one: str, other: str) -> float:
        if not self._encoder.ready:
            fewer = min(len(topics(one)), len(topics(other)))
            return len(topics(one) & topics(other)) / (fewer or 1)
        for text in {one, other} - self._vectors.keys():
            self._vectors[text] = self._encoder.encode([text])[0]
        return float(self._vectors[one] @ self._vectors[other])


@dataclass(frozen=True)
class PassContext:
    """A pass edits a draft of the vault, on its own thread and without the lock."""

    vault: Editor
    now: dt.datetime  # on the wall clock
    encoder: Encoder
    tasks: Sequence[Task]  # the open ones that are the bot's to chase
    uses: Mapping[dt.date, Mapping[str, int]]

    @property
    def today(self) -> dt.date:
        return self.now.date()

    @cached_property
    def graph(self) -> Graph:
        """As the vault stood when the pass first asked."""
        return Graph(self.vault)

    def reload_graph(self) -> None:
        """Makes `graph` include the pass's edits so far."""
        self.__dict__.pop("graph", None)

    @cached_property
    def alike(self) -> Alike:
        return Alike(self.encoder)

    @cached_property
    def logs(self) -> dict[dt.date, list[str]]:
        return logs_by_day(self.vault)

    @cached_property
    def active_days(self) -> list[dt.date]:
        """The days of conversation. A tap that opened a note counts, though no log has it."""
        return sorted({*active_days(self.vault), *self.uses})

    def open_days(self, through: dt.date) -> list[Day]:
        """The days on which the owner has written since their last summary."""
        own = {
            d: [p for p in paths if p not in self.vault.spared] for d, paths in self.logs.items()
        }
        return [
            self.day(date)
            for date, paths in own.items()
            if date <= through and not all(map(is_summed_up, self.vault.documents(paths)))
        ]

    def day(self, date: dt.date) -> Day:
        return read_day(date, self.vault.documents(self.logs.get(date, [])), self.entry_at)

    def entry_at(self, target: str) -> Entry | None:
        """The entry that a link with a block id leads to, also if it has moved."""
        note, _, block = target.partition("#^")
        entries = (e for found in self.vault.documents([f"{note}.md"]) for e in found.entries)
        in_place = next((entry for entry in entries if entry.id == block), None)
        return in_place or self.graph.blocks.get(block) if block else None


@dataclass
class Prose:
    """A model's text. A first draft only collects the requests, and a second uses the answers."""

    written: dict[Request, str | None] = field(default_factory=dict)

    def of(self, what: Recounted, lines: Sequence[str]) -> str | None:
        if len(lines) < _WORTH_SUMMING_UP and what != "concept":
            return None
        return self.written.setdefault((what, tuple(lines)), None)

    def introduce(self, context: PassContext, concepts: Mapping[str, Sequence[str]]) -> None:
        """Adds to each new concept what its lines have in common."""
        for path, lines in list(concepts.items())[:_MOST_CONCEPTS]:
            if path not in context.vault.spared and (words := self.of("concept", lines)):
                body = f"{context.today} {inferred(words)}"
                context.vault.add_once(path, body, section="In short")
