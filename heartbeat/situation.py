"""All that the briefing and the detectors look at, gathered once."""

import datetime as dt
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from heartbeat.clock import DAY, midnight_of
from heartbeat.hours import Hours, read_hours
from heartbeat.reminders import WATCHING_SINCE
from memory.log import Said, said_since, things_done, touches_since
from memory.notes.metrics import Point, points_in
from memory.owner import Owner
from memory.rules.rulebook import Rulebook
from memory.state.database import Database
from memory.state.marks import Marks
from memory.state.raised import digest_of
from memory.state.sensed import Activity, Commit, Event, Measurement, Sensed
from memory.tasks.lookup import open_tasks
from memory.tasks.task import SOMEDAY, Task, read_task
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from mind.measures import measure_named
from mind.rules.demands import Show
from mind.rules.instructions import Area
from mind.text.words import terms

LOOKS_BACK = 60 * DAY
_LOGS_READ = 120 * DAY
_FIRST_SEEN = "first-seen"


@dataclass(frozen=True)
class Situation:
    vault: Vault
    owner: Owner
    now: dt.datetime  # on the wall clock
    events: Sequence[Event] = ()
    activities: Sequence[Activity] = ()  # today's
    commits: Sequence[Commit] = ()
    measurements: Sequence[Measurement] = ()
    watching_since: dt.date = dt.date.min
    # For lines typed by hand, which the logs know nothing of.
    first_seen: Mapping[str, str] = field(default_factory=dict)

    @property
    def today(self) -> dt.date:
        return self.now.date()

    @cached_property
    def hours(self) -> Hours:
        return read_hours(self.vault)

    @cached_property
    def _rules(self) -> Rulebook:
        return Rulebook(self.vault)

    @cached_property
    def tasks(self) -> list[Task]:
        """The open tasks that the bot may bring up."""
        live = (t for t in open_tasks(self.vault) if SOMEDAY not in t.tags)
        return [task for task in live if (task.due or not task.list_name) and self._is_ours(task)]

    @cached_property
    def said(self) -> list[Said]:
        said = said_since(self.vault, self.today - LOOKS_BACK)
        return [one for one in said if one.at < self.now + DAY]  # a clock may have been ahead

    @cached_property
    def done(self) -> list[tuple[dt.date, str]]:
        return things_done(self.vault, self.today - LOOKS_BACK, self.today)

    @cached_property
    def touches(self) -> dict[str, list[dt.datetime]]:
        touches = touches_since(self.vault, self.today - _LOGS_READ).items()
        return {entry: [at for at in times if at < self.now + DAY] for entry, times in touches}

    @cached_property
    def series(self) -> dict[tuple[str, str], list[Point]]:
        """By name and unit, oldest first: from chat and from files alike."""
        points = points_in(self.vault) + [
            Point(
                self.wall(one.start), one.name, one.value, one.unit, one.end - one.start < DAY / 2
            )
            for one in self.measurements
        ]
        recent = (p for p in points if self.now - LOOKS_BACK <= p.at <= self.now)
        ordered = sorted(recent, key=lambda point: (point.name, point.unit, point.at))
        return {key: list(same) for key, same in groupby(ordered, lambda p: (p.name, p.unit))}

    def wall(self, instant: dt.datetime) -> dt.datetime:
        return self.owner.wall(instant)

    def filed_on(self, entry: Entry) -> dt.date:
        touched = self.touches.get(entry.id or "")
        seen = dt.date.fromisoformat(self.first_seen.get(_name_of(entry), str(self.today)))
        created = task.created if (task := read_task(entry)) else None
        return entry.date or created or min(seen, touched[0].date() if touched else seen)

    def touched_on(self, entry: Entry) -> dt.date:
        touched = self.touches.get(entry.id or "")
        return touched[-1].date() if touched else self.filed_on(entry)

    def days_since(self, day: dt.date) -> int:
        return (self.today - day).days

    def rule_on(self, area: Area, *descriptions: str) -> Show | None:
        """What the first rule asks whose whole subject is in one of the descriptions."""
        held = [terms(description) for description in descriptions]
        for rule in self._rules.on(area):
            if isinstance(show := rule.demand, Show):
                measure = measure_named(show.topic) if " " not in show.topic else None
                names = filter(None, (terms(show.topic), terms(measure or "")))
                if any(name <= words for name in names for words in held):
                    return show
        return None

    def _is_ours(self, task: Task) -> bool:
        """Old checkboxes in the owner's own notes are left alone."""
        is_current = task.due and (task.repeat or task.due.day >= self.watching_since)
        return bool(task.entry.id or task.entry.path == layout.INBOX or is_current)


async def look(
    vault: Vault, owner: Owner, now: dt.datetime, database: Database, days: Sequence[dt.date] = ()
) -> Situation:
    """The calendar is read for today and tomorrow, and for any further `days`."""
    sensed, marks, local = Sensed(database), Marks(database), owner.local(now)
    midnight = midnight_of(local)
    since = await marks.get(WATCHING_SINCE)
    ahead = [dt.timedelta(), DAY, *(day - local.date() for day in days)]
    situation = Situation(
        vault,
        owner,
        owner.wall(now),
        events=await sensed.between(Event, midnight + min(ahead), midnight + max(ahead) + DAY),
        activities=await sensed.between(Activity, midnight, now),
        commits=await sensed.between(Commit, now - LOOKS_BACK, now + DAY),
        measurements=await sensed.between(Measurement, now - LOOKS_BACK, now + DAY),
        watching_since=owner.wall(dt.datetime.fromisoformat(since) if since else now).date(),
    )
    known = json.loads(await marks.get(_FIRST_SEEN) or "{}")
    entries = (*(task.entry for task in situation.tasks), *situation.hours.checks)
    first_seen = {
        name: min(known[name], str(situation.today))
        if name in known
        else str(situation.filed_on(entry))
        for entry in entries
        for name in [_name_of(entry)]
    }
    await marks.update(_FIRST_SEEN, json.dumps(first_seen))
    return replace(situation, first_seen=first_seen)


def _name_of(entry: Entry) -> str:
    return entry.id or digest_of(entry.headline)
