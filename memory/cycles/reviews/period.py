"""What a run of days came to."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from memory.cycles.context import PassContext
from memory.cycles.days import Day, most_common
from memory.cycles.reflect import DECISION, LESSON, sort_of
from memory.notes.links import label_for
from memory.tasks.done import done_between
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.markdown.entry import Entry

_MOST_THEMES = 6


@dataclass(frozen=True)
class Period:
    sitting: PassContext
    first: dt.date
    last: dt.date

    @property
    def is_empty(self) -> bool:
        return not any(self.first <= day <= self.last for day in self.sitting.active_days)

    @cached_property
    def days(self) -> list[Day]:
        dates = (date for date in self.sitting.logs if self.first <= date <= self.last)
        return [self.sitting.day(date) for date in dates]

    @cached_property
    def done(self) -> list[tuple[dt.date, str]]:
        return done_between(self.sitting.vault, self.first, self.last)

    @cached_property
    def decided(self) -> list[Entry]:
        """Those written by hand count as well."""
        vault = self.sitting.vault
        paths = [path for path in vault.paths(layout.DECISIONS) if path != layout.UNDECIDED]
        entries = (entry for note in vault.documents(paths) for entry in note.entries)
        dated = [entry for entry in entries if entry.date and self.first <= entry.date <= self.last]
        return list(dict.fromkeys([*dated, *self._filed_as(DECISION)]))

    @property
    def learned(self) -> list[Entry]:
        return self._filed_as(LESSON)

    @property
    def themes(self) -> list[str]:
        return most_common((theme for day in self.days for theme in day.themes), _MOST_THEMES)

    @property
    def tasks_added(self) -> Counter[dt.date]:
        tasks = ((day.date, read_task(entry)) for day in self.days for entry in day.filed)
        return Counter(date for date, task in tasks if task and not task.list_name)

    @property
    def story(self) -> list[str]:
        """For a model to sum up."""
        return [
            *(f"Decided: {label_for(entry)}" for entry in self.decided[-8:]),
            *(f"Learned: {label_for(entry)}" for entry in self.learned[-4:]),
            *(f"Done: {text}" for text in list(dict.fromkeys(text for _, text in self.done))[-12:]),
        ]

    def _filed_as(self, sort: str) -> list[Entry]:
        filed = (entry for day in self.days for entry in day.filed)
        return [entry for entry in filed if sort_of(self.sitting.vault, entry) == sort]
