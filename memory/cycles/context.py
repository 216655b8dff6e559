"""What a pass works with."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from memory.cycles.concepts.alike import Alike
from memory.cycles.days import Day, active_days, is_summed_up, read_day
from memory.log import logs_by_day
from memory.notes.graph import Graph
from memory.tasks.task import Task
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry
from mind.encoder import Encoder

INFERRED = "(inferred)"


@dataclass(frozen=True)
class PassContext:
    """Its editor is a draft: the pass runs on a thread of its own, and holds no lock."""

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

    def look_again(self) -> None:
        """For `graph` to have what the pass has done so far."""
        self.__dict__.pop("graph", None)

    @cached_property
    def alike(self) -> Alike:
        return Alike(self.encoder)

    @cached_property
    def logs(self) -> dict[dt.date, list[str]]:
        return logs_by_day(self.vault)

    @cached_property
    def active_days(self) -> list[dt.date]:
        """A tap that opened a note is conversation too, though it leaves no words in a log."""
        return sorted({*active_days(self.vault), *self.uses})

    def open_days(self, through: dt.date) -> list[Day]:
        """Those on which the owner has said something since they were last summed up."""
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
        """What a link by block id leads to, wherever that has moved."""
        note, _, block = target.partition("#^")
        entries = (e for found in self.vault.documents([f"{note}.md"]) for e in found.entries)
        in_place = next((entry for entry in entries if entry.id == block), None)
        return in_place or self.graph.blocks.get(block) if block else None
