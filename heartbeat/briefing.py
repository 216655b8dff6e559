"""What goes into a briefing: one phone screen, the most important first."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from heartbeat.agenda import Meeting, meetings_on, open_threads
from heartbeat.clock import DAY
from heartbeat.momentum import Momentum, momenta
from heartbeat.situation import Situation
from memory.notes.destinations import Dated, noted_for
from memory.state.raised import Raised
from memory.tasks.task import APPOINTMENT, BIRTHDAY, PROMISED, REPLY, WAITING, Task
from memory.vault.markdown.entry import Entry

MOST_ITEMS = 7
QUIET_AFTER, UNTOUCHED_AFTER = 7, 14  # days

Section = Literal["due", "late", "promise", "owed", "quiet", "untouched"]

# The words by which a rule may leave each part out.
_CALLED = {
    "calendar": "calendar meetings events",
    "noted": "notes",
    "due": "tasks due today",
    "late": "late overdue tasks",
    "promise": "promises",
    "owed": "mail email emails replies",
    "quiet": "follow-ups followups waiting",
    "untouched": "untouched old stale tasks triage",
    "projects": "projects momentum",
    "focus": "suggested focus",
}
# Places that are kept for each when there is not room for all. The rest go to the first that wants.
_SHARES: dict[Section, int] = {
    "due": 2,
    "late": 1,
    "promise": 1,
    "owed": 1,
    "quiet": 1,
    "untouched": 1,
}
_MOST_UNTOUCHED = 3
_MOST_PROJECTS = 3
_RESTS_FOR = 7  # days before an untouched task or a stalled project is mentioned again
_A_PAUSE = 3  # the same, for a promise with no day to it
_SHELVED_AFTER = 60  # days: a project that has stalled this long is no news


@dataclass(frozen=True)
class Item:
    section: Section
    task: Task
    days: int = 0  # late, since it was promised, without an answer, or untouched

    @property
    def key(self) -> str:
        return key_of(self.task.entry)


@dataclass(frozen=True)
class Briefing:
    day: dt.date
    meetings: list[tuple[Meeting, Task | None]]  # each with an open thread, if it has one
    items: list[Item]
    left_out: list[Item]
    projects: list[Momentum]
    focus: Item | Momentum | None
    noted: list[Dated]

    @property
    def is_empty(self) -> bool:
        """A steady project alone is no reason to speak."""
        has_moved = any(project.trend != "steady" for project in self.projects)
        return not (self.meetings or self.noted or self.items or has_moved)

    @property
    def keys(self) -> list[str]:
        """The keys of all that it brings up, so that no nudge repeats it."""
        threads = [f"meeting {meeting.key}" for meeting, thread in self.meetings if thread]
        stalled = [project.key for project in self.projects if project.trend == "stalled"]
        return [*threads, *stalled, *(item.key for item in self.items)]


def key_of(entry: Entry) -> str:
    return f"entry {entry.id or entry.text}"


async def compose(situation: Situation, raised: Raised) -> Briefing:
    def is_wanted(part: str, text: str = "") -> bool:
        rule = situation.rule_on("briefing", _CALLED[part], text)
        return rule is None or rule.wanted

    async def has_rested(key: str, days: int = _RESTS_FOR) -> bool:
        last = await raised.last(key)
        return last is None or not 0 < situation.days_since(last.at.date()) < days

    meetings = [
        (meeting, next(iter(open_threads(situation, meeting)), None))
        for meeting in meetings_on(situation, situation.today)
        if meeting.end > situation.now and is_wanted("calendar", meeting.title)
    ]
    every = filter(None, (_item(situation, task) for task in situation.tasks))
    wanted = [i for i in every if is_wanted(i.section, " ".join((i.task.text, *i.task.tags)))]
    wanted = [i for i in wanted if i.section != "untouched" or await has_rested(i.key)]
    wanted = [i for i in wanted if not _is_undated_promise(i) or await has_rested(i.key, _A_PAUSE)]
    items = await _chosen(situation, wanted, raised)
    # An appointment is among the numbered items, and has a line here only for its context.
    numbered = [item.task for item in items]
    meetings = [(m, thread) for m, thread in meetings if m.task not in numbered or thread]
    projects = [
        project
        for project in momenta(situation)
        if project.idle < _SHELVED_AFTER and is_wanted("projects", project.name)
        if project.trend != "stalled" or project.is_at_risk or await has_rested(project.key)
    ][:_MOST_PROJECTS]
    focus = _focus(items, projects) if is_wanted("focus") else None
    left_out = [item for item in wanted if item not in items]
    noted = noted_for(situation.vault, situation.today, situation.today)
    noted = [one for one in noted if is_wanted("noted", one.text)]
    return Briefing(situation.today, meetings, items, left_out, projects, focus, noted)


def _is_undated_promise(item: Item) -> bool:
    return item.section == "promise" and not (item.task.due or item.task.priority == "high")


def _item(situation: Situation, task: Task) -> Item | None:
    today = situation.today
    due = task.due_as_of(today)
    if due and due.day == today:
        is_over = APPOINTMENT in task.tags and due.time is not None and due.start < situation.now
        return None if is_over else Item("due", task)
    if {APPOINTMENT, BIRTHDAY} & set(task.tags):
        return None
    if due and due.day < today:
        return Item("late", task, situation.days_since(due.day))
    untouched = situation.days_since(situation.touched_on(task.entry))
    if PROMISED in task.tags:
        is_far_off = due is not None and due.day > today + 2 * DAY
        promised = situation.days_since(situation.filed_on(task.entry))
        return None if is_far_off else Item("promise", task, promised)
    if due:
        return None
    if REPLY in task.tags:
        return Item("owed", task, situation.days_since(situation.filed_on(task.entry)))
    if WAITING in task.tags:
        return Item("quiet", task, untouched) if untouched >= QUIET_AFTER else None
    return Item("untouched", task, untouched) if untouched >= UNTOUCHED_AFTER else None


async def _chosen(situation: Situation, items: list[Item], raised: Raised) -> list[Item]:
    """In each section, what was shown longest ago comes first, so a pile rotates."""
    shown = {item.key: last.at for item in items if (last := await raised.last(item.key))}

    def rank(item: Item) -> tuple[bool, dt.date, int]:
        last = shown.get(item.key, dt.datetime.min).date()
        turn = dt.date.min if item.section == "due" or last == situation.today else last
        return item.task.priority != "high", turn, -item.days

    ranked = sorted(items, key=lambda item: (*rank(item), _time_of(item, situation.today)))
    sections = {name: [item for item in ranked if item.section == name] for name in _SHARES}
    sections["untouched"] = sections["untouched"][:_MOST_UNTOUCHED]
    counts = {name: min(share, len(sections[name])) for name, share in _SHARES.items()}
    for name, waiting in sections.items():
        counts[name] = min(len(waiting), counts[name] + MOST_ITEMS - sum(counts.values()))
    chosen = {name: sections[name][:count] for name, count in counts.items()}
    chosen["due"].sort(key=lambda item: _time_of(item, situation.today))
    return [item for section in chosen.values() for item in section]


def _time_of(item: Item, today: dt.date) -> dt.time:
    due = item.task.due_as_of(today) if item.section == "due" else None
    return due.time if due and due.time is not None else dt.time.max


def _focus(items: list[Item], projects: list[Momentum]) -> Item | Momentum | None:
    work = [
        item
        for item in items
        if item.section in ("due", "late", "promise") and not item.task.repeat
        if {APPOINTMENT, BIRTHDAY, WAITING}.isdisjoint(item.task.tags)
    ]
    important = [item for item in work if item.task.priority == "high"]
    promised = [item for item in work if PROMISED in item.task.tags]
    at_risk = [project for project in projects if project.is_at_risk]
    late = sorted((item for item in work if item.section == "late"), key=lambda item: -item.days)
    ranked: list[Item | Momentum] = [*important, *at_risk, *promised, *late]
    return ranked[0] if ranked and len(items) + len(at_risk) > 1 else None
