"""How each active project is moving, and how that stands against its deadline."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from heartbeat.situation import Situation
from memory.notes import destinations, projects, subjects
from memory.tasks.lookup import every_task
from memory.vault import layout
from memory.vault.markdown.document import Document

_STALLED_AFTER = 10  # days
_IDLE_NEAR_A_DEADLINE = 5
_NEAR = 7
_RISING_FROM = 3  # things done in a week


@dataclass(frozen=True)
class Momentum:
    path: str
    name: str
    trend: Literal["rising", "steady", "stalled"]
    idle: int  # days
    deadline: dt.date | None
    is_at_risk: bool  # its deadline is near or past, and nothing is happening

    @property
    def key(self) -> str:
        return f"project {self.path} {self.is_at_risk and self.deadline}"


def momenta(situation: Situation) -> list[Momentum]:
    """The most worrying first."""
    vault = situation.vault
    days: dict[str | None, list[dt.date]] = {}
    tagged: dict[str, list[dt.date]] = {}
    for task in every_task(vault):
        if task.project:
            touched = [at.date() for at in situation.touches.get(task.entry.id or "", [])]
            tagged.setdefault(task.project, []).extend({*touched, *filter(None, [task.done_on])})
    for commit in situation.commits:
        tagged.setdefault(commit.repository, []).append(situation.wall(commit.start).date())
    for name, dates in tagged.items():
        days.setdefault(subjects.project_called(vault, name), []).extend(dates)
    found = (
        _momentum(situation, note, days.get(note.path, []))
        for note in vault.documents(subjects.named(vault, subjects.PROJECT))
        if (projects.status_of(vault, note.path) or "active").lower() == "active"
        if not layout.within(note.path, layout.ARCHIVE)
    )
    order = {"stalled": 0, "rising": 1, "steady": 2}
    return sorted(
        filter(None, found),
        key=lambda one: (
            not one.is_at_risk,
            one.deadline or dt.date.max,
            order[one.trend],
            one.idle,
        ),
    )


def _momentum(situation: Situation, note: Document, elsewhere: list[dt.date]) -> Momentum | None:
    vault, today = situation.vault, situation.today
    own = (e.date for e in note.entries if e.date and note.section_of(e.line) != "Rules")
    ages = [(today - day).days for day in (*own, *elsewhere) if day <= today]
    marked = (
        subjects.day_of(vault, note.path, name) for name in (subjects.LAST_ACTIVITY, "created")
    )
    idle = min([*ages, *((today - day).days for day in marked if day)], default=None)
    deadline = subjects.day_of(vault, note.path, projects.DEADLINE)
    # A project that was named once, as in "going with oak for flooring", was never under way.
    if idle is None or not (deadline or len(ages) > 1 or elsewhere or _was_started(note)):
        return None
    is_near = deadline is not None and (deadline - today).days <= _NEAR
    is_at_risk = is_near and idle >= _IDLE_NEAR_A_DEADLINE
    this_week, weekly_before = sum(age < 7 for age in ages), sum(7 <= age < 21 for age in ages) / 2
    trend: Literal["rising", "steady", "stalled"] = "steady"
    if idle >= _STALLED_AFTER or is_at_risk:
        trend = "stalled"
    elif this_week >= max(_RISING_FROM, 2 * weekly_before):
        trend = "rising"
    return Momentum(note.path, note.title, trend, idle, deadline, is_at_risk)


def _was_started(note: Document) -> bool:
    return any(entry.date and not destinations.is_pointer(entry) for entry in note.entries)
