"""Writes what the senses have seen into the vault. Each part is safe to do twice."""

import datetime as dt
from collections.abc import Callable, Sequence

from heartbeat.agenda import people_at
from heartbeat.clock import DAY, midnight_of
from heartbeat.senses.screen import length_of, summary_of
from memory.notes import destinations, meetings, people, subjects
from memory.owner import Owner
from memory.state.marks import Marks
from memory.state.sensed import Activity, Commit, Event, Sensed
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.text import escape_line

KEPT_UNTIL = "sensed:kept-until"
_RIGHT_NOW, _CALENDAR = "Right now", "Calendar"
_SETTLES_IN = dt.timedelta(minutes=30)  # a day's last activity has been sensed by then
_MOST_TODAY, _LONGEST_TITLE = 6, 60


async def keep_sensed(
    vault: Editor,
    owner: Owner,
    now: dt.datetime,
    sensed: Sensed,
    marks: Marks,
    masked: Callable[[str], str],
) -> None:
    """Only what has ended since the last time, so that a note which the owner deletes stays so."""

    async def events(first: dt.datetime, last: dt.datetime) -> list[Event]:
        found = await sensed.between(Event, first, last)
        return [event.model_copy(update={"title": masked(event.title)}) for event in found]

    vault.summary = "Keep what the senses saw"
    stored = await marks.get(KEPT_UNTIL)
    since = max(dt.datetime.fromisoformat(stored), now - 14 * DAY) if stored else now - DAY
    midnight = midnight_of(owner.local(now))
    for event in await events(since, now):
        if since < event.end <= now and event.busy and not event.all_day:
            _keep_meeting(vault, event, owner.wall(event.start).date())
    for commit in await sensed.between(Commit, since - DAY, now + DAY):
        if path := subjects.project_called(vault, commit.repository):
            subjects.note_day(vault, path, subjects.LAST_ACTIVITY, owner.wall(commit.start).date())
    for ended in (midnight - back * DAY for back in range(15)):
        if since < ended + _SETTLES_IN <= now:
            _keep_journal(
                vault, await sensed.between(Activity, ended - DAY, ended), ended, owner, masked
            )
    _keep_right_now(vault, await events(midnight, midnight + DAY), midnight, owner)
    await marks.set(KEPT_UNTIL, now.isoformat())


def _keep_meeting(vault: Editor, event: Event, day: dt.date) -> None:
    """Leaves a meeting note for each person who has a note, and no meeting on that day yet."""
    for path in people_at(vault, event) if event.attendees or " with " in event.title else ():
        [note] = vault.documents([path])
        if not any(e.date == day and f"/{subjects.MEETING}." in e.markdown for e in note.entries):
            entry = meetings.start_meeting(vault, event.title, day)
            destinations.file_in(vault, entry.path, meetings.FROM_THE_CALENDAR, day)
            vault.add_once(entry.path, destinations.link_to(vault, path), section="With")
            people.record_contact(vault, path, entry, event.title, day)


def _keep_journal(
    vault: Editor,
    activities: Sequence[Activity],
    ended: dt.datetime,
    owner: Owner,
    masked: Callable[[str], str],
) -> None:
    day = (ended - DAY).date()
    path = f"{layout.JOURNAL}/daily.journal.{day:%Y.%m.%d}.md"
    if not activities or any(note.section("Screen") for note in vault.documents([path])):
        return
    summary = summary_of(activities, ended - DAY, ended)
    parts = {
        "Time": (f"{app} {length_of(minutes)}" for app, minutes in summary.minutes),
        "Deep work": (f"{owner.wall(a):%H:%M}-{owner.wall(b):%H:%M}" for a, b in summary.deep_work),
        "Documents": summary.documents,
        "People mentioned": summary.people,
        "Seen or heard": summary.excerpts,
    }
    vault.start(path, f"# {day}")
    for name, values in parts.items():
        if listed := ", ".join(map(masked, values)):
            vault.add(path, escape_line(f"{name}: {listed}"), section="Screen")


def _keep_right_now(
    vault: Editor, events: Sequence[Event], midnight: dt.datetime, owner: Owner
) -> None:
    """Coding agents take AGENTS.md as orders, so the titles are cut short and marked as quoted."""
    notes = [note for note in vault.documents([layout.AGENTS]) if note.section(_RIGHT_NOW)]
    titles = [
        ("" if event.all_day else f"{owner.wall(event.start):%H:%M} ")
        + f"“{event.title[:_LONGEST_TITLE].replace('”', '')}”"
        for event in events[:_MOST_TODAY]
    ]
    for note in notes:
        if titles:
            value = f"{midnight.date()}, titles quoted from others: {', '.join(titles)}"
            subjects.set_detail(vault, note.path, _CALENDAR, value, _RIGHT_NOW)
        for entry, _ in [] if titles else note.fields(_CALENDAR):
            vault.remove(entry)
