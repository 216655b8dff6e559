"""Nudges about meetings, deadlines, open threads, questions and decisions."""

import datetime as dt
import re
from collections.abc import Iterator

from heartbeat.agenda import meetings_on, open_threads
from heartbeat.briefing import QUIET_AFTER, key_of
from heartbeat.clock import DAY
from heartbeat.momentum import momenta
from heartbeat.nudges.candidate import Candidate, Fact, Kind
from heartbeat.situation import Situation
from memory.notes import destinations, projects, subjects
from memory.notes.links import links_to
from memory.tasks.task import APPOINTMENT, BIRTHDAY, PROMISED, WAITING, Task
from memory.vault import layout
from memory.vault.markdown.document import name_in
from memory.vault.markdown.entry import Entry
from mind.text.phrases import Phrase
from mind.text.words import terms
from mind.times.finder import find_time

_AHEAD = dt.timedelta(hours=2)
_EVENING = dt.time(18)
_NIGHT_ENDS = dt.time(3)
_IDLE = 5  # days
_A_DEADLINE = terms("deadline due submit apply renew expires")

_DEFERRED_FOR, _FORGOTTEN_AFTER = 7, 60  # days
_REVIEWED_AFTER, _SETTLED_AFTER = 90, 400
_CONDITION = re.compile(r" · Revisit if: ([^·]+)")
_DEFERRED = Phrase(
    r"\b(?:open question|come back to|think about (?:it |this )?later|park(?:ed|ing)? )"
)
_HEDGED = Phrase(r"\b(?:not|no|never|if|whether|might|may|unless|hope|revisit)\b|{negated}|\?")


def meetings_with_threads(situation: Situation) -> Iterator[Candidate]:
    days = dict.fromkeys((situation.today, (situation.now + _AHEAD).date()))
    for meeting in (meeting for day in days for meeting in meetings_on(situation, day)):
        is_soon = situation.now < meeting.start <= situation.now + _AHEAD and not meeting.all_day
        for task in open_threads(situation, meeting)[:1] if is_soon else ():
            person = next(path for path in meeting.people if links_to(task.entry, path))
            yield Candidate(
                Kind.MEETING,
                "promise" if PROMISED in task.tags else "waiting",
                f"meeting {meeting.key}",
                name_in(person).split()[0],
                {
                    "meeting": meeting.title,
                    "time": meeting.start.time(),
                    "task": task.text,
                    "day": situation.filed_on(task.entry),
                },
                about=task.entry,
                is_urgent=True,
            )


def early_start(situation: Situation) -> Iterator[Candidate]:
    """A one-off before the owner's morning."""
    if situation.now.time() < _EVENING:
        return
    tomorrow, morning = situation.today + DAY, situation.hours.morning
    for meeting in meetings_on(situation, tomorrow):
        is_early = (
            meeting.start.date() == tomorrow and _NIGHT_ENDS <= meeting.start.time() < morning
        )
        if is_early and meeting.busy and not (meeting.all_day or meeting.repeats):
            facts: dict[str, Fact] = {"meeting": meeting.title, "time": meeting.start.time()}
            yield Candidate(Kind.EARLY_START, "early", f"early {tomorrow}", meeting.title, facts)
            return


def idle_deadlines(situation: Situation) -> Iterator[Candidate]:
    for project in momenta(situation):
        if project.is_at_risk and project.deadline and project.deadline >= situation.today:
            yield Candidate(
                Kind.DEADLINE,
                "project",
                project.key,
                project.name,
                {"project": project.name, "day": project.deadline, "days": project.idle},
                project=project.name,
            )
    for task in filter(_has_a_deadline, situation.tasks):
        idle = situation.days_since(situation.touched_on(task.entry))
        if task.due and 0 < (task.due.day - situation.today).days <= 2 and idle >= _IDLE:
            yield Candidate(
                Kind.DEADLINE,
                "task",
                f"deadline {task.entry.id or task.text} {task.due}",
                task.text,
                {"task": task.text, "day": task.due.day, "days": idle},
                about=task.entry,
            )


def _has_a_deadline(task: Task) -> bool:
    """Most dates only say when to do a thing, and its reminder sees to that."""
    if task.repeat or {APPOINTMENT, BIRTHDAY, WAITING, PROMISED} & set(task.tags):
        return False
    return task.priority == "high" or bool(terms(task.text) & _A_DEADLINE)


def silent_threads(situation: Situation) -> Iterator[Candidate]:
    for task in situation.tasks:
        days = situation.days_since(situation.touched_on(task.entry))
        if {PROMISED, WAITING} & set(task.tags) and not task.due and days >= QUIET_AFTER:
            facts: dict[str, Fact] = {"task": task.text, "days": days}
            yield Candidate(
                Kind.THREAD, "thread", key_of(task.entry), task.text, facts, about=task.entry
            )


def deferred_questions(situation: Situation) -> Iterator[Candidate]:
    for entry, text, since, project in _questions(situation):
        is_ripe = _DEFERRED_FOR <= situation.days_since(since) <= _FORGOTTEN_AFTER
        if is_ripe and not _is_decided(situation, text, since):
            key, facts = key_of(entry), dict[str, Fact](text=text, day=since)
            yield Candidate(Kind.QUESTION, "question", key, text, facts, (), entry, project)


def _questions(situation: Situation) -> Iterator[tuple[Entry, str, dt.date, str | None]]:
    """Each with its words, since when it has been open, and its project."""
    vault = situation.vault
    for task in situation.tasks:
        if task.is_a_choice and not task.due:
            yield task.entry, task.text, situation.touched_on(task.entry), task.project
    active = [
        path
        for path in subjects.named(vault, subjects.PROJECT)
        if (projects.status_of(vault, path) or "active") == "active"
    ]
    for note in vault.documents([layout.UNDECIDED, *active, *vault.paths(layout.NOTES)[-3:]]):
        project = name_in(note.path) if note.path in active else None
        for entry in note.entries:
            is_undecided = note.section_of(entry.line) == destinations.UNDECIDED
            is_open = is_undecided or _DEFERRED.search(entry.text)
            if is_open and entry.id and entry.date and "[[user/files" not in entry.markdown:
                yield entry, entry.text, entry.date, project


def decisions_due(situation: Situation) -> Iterator[Candidate]:
    for entry in _decisions(situation):
        found = _CONDITION.search(entry.text)
        if not (found and entry.date and 0 < situation.days_since(entry.date) < _SETTLED_AFTER):
            continue
        condition, text = found[1].strip(), entry.text.partition(" · ")[0]
        facts: dict[str, Fact] = {"text": text, "condition": condition, "day": entry.date}
        evidence: tuple[Entry, ...] = ()
        if sign := _sign_of(situation, condition, entry.date):
            form, facts["said"], evidence = "revisit-sign", sign[0], (sign[1],)
        elif _is_time_to_revisit(situation, condition, entry.date):
            form = "revisit"
        else:
            continue
        key = f"revisit {entry.id or text}"
        yield Candidate(Kind.REVISIT, form, key, text, facts, evidence, about=entry)


def _decisions(situation: Situation) -> Iterator[Entry]:
    paths = [path for path in situation.vault.paths(layout.DECISIONS) if path != layout.UNDECIDED]
    return (entry for note in situation.vault.documents(paths[-15:]) for entry in note.entries)


def _is_decided(situation: Situation, question: str, since: dt.date) -> bool:
    asked = terms(question) - terms("need decide choose pick whether between still")
    later = (entry for entry in _decisions(situation) if entry.date and entry.date >= since)
    return any(2 * len(asked & terms(entry.text)) > len(asked) for entry in later)


def _sign_of(situation: Situation, condition: str, decided: dt.date) -> tuple[str, Entry] | None:
    """Later words of the owner's that state most of the condition."""
    wanted = terms(condition)
    for said in situation.said:
        shared = len(wanted & terms(said.text[:2000]))
        is_telling = shared >= 2 and 3 * shared >= 2 * len(wanted)
        if is_telling and said.at.date() > decided and not _HEDGED.search(said.text):
            return said.text, said.entry
    return None


def _is_time_to_revisit(situation: Situation, condition: str, decided: dt.date) -> bool:
    then = dt.datetime.combine(decided, dt.time(12), situation.owner.home)
    found = find_time(condition, then, day_first=situation.owner.day_first)
    if found and found.when.due:
        return found.when.due.day <= situation.today
    return situation.days_since(decided) >= _REVIEWED_AFTER
