"""The weekly pass: done, slipping, waiting, decided, and what to do next."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from memory.cycles.concepts.general import generalize
from memory.cycles.context import PassContext
from memory.cycles.prose import Prose
from memory.cycles.reviews import page
from memory.cycles.reviews.period import Period
from memory.cycles.visibility.unused import FLAGGED_AFTER, unused_notes
from memory.notes import subjects
from memory.tasks.task import APPOINTMENT, BIRTHDAY, PROMISED, WAITING, Task
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line

DAY, WEEK = dt.timedelta(days=1), dt.timedelta(days=7)

_FOCUS, _IDEAS, _UNUSED = 3, 2, 10
_IDEA_RESTS = 2 * WEEK
_REVIEWS_REMEMBERED = 8


@dataclass(frozen=True)
class Week:
    last: dt.date
    done: Sequence[tuple[dt.date, str]]
    slipping: Sequence[Task]
    waiting: Sequence[Task]
    decided: Sequence[Entry]
    focus: Sequence[Task]
    ideas: Sequence[Entry]
    unused: Sequence[Document]
    tasks_added: Counter[dt.date]
    messages: Counter[dt.date]
    prose: str | None = None

    @property
    def days(self) -> list[dt.date]:
        return [self.last - back * DAY for back in reversed(range(7))]

    @property
    def is_quiet(self) -> bool:
        parts = (self.done, self.slipping, self.waiting, self.decided, self.focus, self.ideas)
        return not (any(parts) or self.unused or self.prose)

    @property
    def path(self) -> str:
        return _path_for(self.last)

    @property
    def chart(self) -> str:
        return f"{layout.WEEKLY}/charts/{self.last}.png"


def weekly(sitting: PassContext, prose: Prose, last: dt.date) -> Week:
    period = Period(sitting, last - WEEK + DAY, last)
    week = look_back(sitting, last)
    if week.prose is None:
        late = [f"Late: {task.text}" for task in week.slipping[:3]]
        week = replace(week, prose=prose.of("week", [*period.story, *late]))
    parts = {
        page.IN_SHORT: page.prose_line(week.prose),
        "Done": [f"{day} {escape_line(text)}" for day, text in week.done],
        "Slipping": [page.line_for(task.entry) for task in week.slipping],
        "Waiting": [page.line_for(task.entry) for task in week.waiting],
        "Decided": map(page.line_for, week.decided),
        "Next week's focus": [page.line_for(task.entry) for task in week.focus],
        "Ideas to advance or drop": map(page.line_for, week.ideas),
        "Unused notes": map(page.line_for_note, week.unused),
    }
    chart = f"![The week, day by day](charts/{PurePosixPath(week.chart).name})"
    page.write_page(sitting.vault, week.path, f"Week to {last}\n\n{chart}", parts)
    prose.introduce(sitting, generalize(sitting, since=period.first))
    return week


def look_back(sitting: PassContext, last: dt.date) -> Week:
    period, vault = Period(sitting, last - WEEK + DAY, last), sitting.vault
    earlier = [p for p in vault.paths(layout.WEEKLY) if layout.is_review(p) and p < _path_for(last)]
    told = "\n".join(note.text for note in vault.documents(earlier[-_REVIEWS_REMEMBERED:]))
    done, decided = period.done, period.decided
    if _path_for(last - WEEK) in earlier:  # which was written before its last day had ended
        evening = Period(sitting, last - WEEK, last - WEEK)
        done = [(d, t) for d, t in evening.done if f"{d} {escape_line(t)}" not in told] + done
        decided = [one for one in evening.decided if page.line_for(one) not in told] + decided
    tasks = [task for task in sitting.tasks if BIRTHDAY not in task.tags]
    own = [task for task in tasks if WAITING not in task.tags and not task.repeat]
    slipping = [t for t in own if t.due and t.due.day < last and APPOINTMENT not in t.tags]
    return Week(
        last=last,
        done=done,
        slipping=sorted(slipping, key=_due_day, reverse=True),
        waiting=[task for task in tasks if WAITING in task.tags],
        decided=decided,
        focus=_focus([task for task in own if not task.due or task.due.day >= last], last),
        ideas=[one for one in _resting(sitting, last) if page.line_for(one) not in told][:_IDEAS],
        unused=[
            note
            for note in unused_notes(sitting, FLAGGED_AFTER)
            if page.line_for_note(note) not in told
        ][:_UNUSED],
        tasks_added=period.tasks_added,
        messages=Counter({day.date: len(day.messages) for day in period.days}),
        prose=page.prose_in(vault, _path_for(last)),
    )


def _path_for(last: dt.date) -> str:
    return f"{layout.WEEKLY}/weekly.journal.{last:%Y.%m.%d}.md"


def _due_day(task: Task) -> dt.date:
    return task.due.day if task.due else dt.date.max


def _focus(tasks: list[Task], last: dt.date) -> list[Task]:
    """What is important or promised, then what is due in the week, then what has no day."""

    def weight(task: Task) -> tuple[bool, bool, dt.date]:
        matters = task.priority == "high" or PROMISED in task.tags
        return not matters, APPOINTMENT in task.tags, _due_day(task)

    near = (t for t in tasks if t.priority != "low" and (not t.due or t.due.day <= last + WEEK))
    return sorted(near, key=weight)[:_FOCUS]


def _resting(sitting: PassContext, last: dt.date) -> Iterator[Entry]:
    """Ideas that nothing has been added to for a while, each by its first line."""
    vault = sitting.vault
    for note in vault.documents([*subjects.named(vault, subjects.IDEA), layout.SCRATCHPAD]):
        rested = [e for e in note.entries if e.id and e.date and last - e.date >= _IDEA_RESTS]
        if note.path == layout.SCRATCHPAD:
            yield from rested
        elif subjects.status_of(vault, note.path) in ("seed", "developing"):
            is_at_rest = all(entry in rested or not entry.date for entry in note.entries)
            is_archived = layout.within(note.path, layout.ARCHIVE)
            yield from rested[:1] if is_at_rest and not is_archived else ()
