"""The owner's meetings, from the calendar and from their appointments, and whom each is with."""

import datetime as dt
from dataclasses import dataclass

from heartbeat.clock import DAY
from heartbeat.situation import Situation
from memory.notes import links, subjects
from memory.state.sensed import Event
from memory.tasks.task import APPOINTMENT, PROMISED, WAITING, Task
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line
from mind.text.words import gist, words

_AN_APPOINTMENT_LASTS = dt.timedelta(minutes=45)
_A_CROWD = 12  # nobody has an open thread with an audience


@dataclass(frozen=True)
class Meeting:
    key: str
    title: str
    start: dt.datetime  # on the wall clock
    end: dt.datetime
    people: tuple[str, ...] = ()  # their notes
    project: str | None = None
    place: str = ""
    all_day: bool = False
    busy: bool = True
    repeats: bool = False
    task: Task | None = None  # if it is an appointment, and not in a calendar


def meetings_on(situation: Situation, day: dt.date) -> list[Meeting]:
    """Earliest first. One that is both in the calendar and a task counts once."""
    midnight = dt.datetime.combine(day, dt.time())
    meetings = [
        _from_event(situation, event)
        for event in situation.events
        if (start := situation.wall(event.start)) < midnight + DAY
        if start >= midnight or situation.wall(event.end) > midnight
    ]
    known = {(meeting.start, gist(meeting.title)) for meeting in meetings}
    for task in situation.tasks:
        due = task.first_within(day, day) if APPOINTMENT in task.tags else None
        if due and due.time is not None and (due.start, gist(task.text)) not in known:
            meetings.append(_from_task(situation.vault, task, due.start))
    return sorted(meetings, key=lambda meeting: meeting.start)


def open_threads(situation: Situation, meeting: Meeting) -> list[Task]:
    """What the owner has promised comes before what they wait for."""
    threads = [
        task
        for task in situation.tasks
        if {PROMISED, WAITING} & set(task.tags)
        if any(links.links_to(task.entry, path) for path in meeting.people)
    ]
    return sorted(threads, key=lambda task: PROMISED not in task.tags)


def people_at(vault: Vault, event: Event) -> tuple[str, ...]:
    """Only those who have a note, and whom an address or a name can only mean."""
    if len(event.attendees) > _A_CROWD:
        return ()
    notes = subjects.named(vault, subjects.PERSON)
    emails = {(subjects.detail(vault, path, "Email") or "").lower(): path for path in notes}
    found = []
    for attendee in event.attendees:
        name = " ".join(reversed(attendee.name.split(", ")))
        fitting = subjects.people_called(vault, name) if words(name) else []
        if attendee.email and attendee.email.lower() in emails:
            fitting = [emails[attendee.email.lower()]]
        found += fitting if len(fitting) == 1 else []
    return tuple(dict.fromkeys(found + _named_in(vault, event.title, notes)))


def _from_event(situation: Situation, event: Event) -> Meeting:
    vault = situation.vault
    projects = _named_in(vault, event.title, subjects.named(vault, subjects.PROJECT))
    return Meeting(
        key=event.key,
        title=event.title,
        start=situation.wall(event.start),
        end=situation.wall(event.end),
        people=people_at(vault, event),
        project=next(iter(projects), None),
        place=event.place,
        all_day=event.all_day,
        busy=event.busy,
        repeats=event.repeats,
    )


def _from_task(vault: Vault, task: Task, start: dt.datetime) -> Meeting:
    return Meeting(
        key=f"{task.entry.id or task.text} {start}",
        title=task.text,
        start=start,
        end=start + _AN_APPOINTMENT_LASTS,
        people=tuple(links.linked(vault, task.entry, subjects.PERSON)),
        project=subjects.project_called(vault, task.project) if task.project else None,
        repeats=task.repeat is not None,
        task=task,
    )


def _named_in(vault: Vault, title: str, among: list[str]) -> list[str]:
    mentions = links.mentions(vault, Entry("", f"- {escape_line(title.replace('/', ' / '))}"))
    return [one.paths[0] for one in mentions if len(one.paths) == 1 and one.paths[0] in among]
