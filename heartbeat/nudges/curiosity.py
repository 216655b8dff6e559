"""What was left open: a thread, a question, a decision with a "revisit if"."""

import datetime as dt
import re
from collections.abc import Iterator

from heartbeat.briefing import QUIET_AFTER, key_of
from heartbeat.nudges.candidate import Candidate, Fact, Kind
from heartbeat.situation import Situation
from memory.notes import destinations, projects, subjects
from memory.tasks.task import PROMISED, WAITING
from memory.vault import layout
from memory.vault.markdown.document import name_in
from memory.vault.markdown.entry import Entry
from mind.text.phrases import Phrase
from mind.text.words import terms
from mind.times.finder import find_time

_DEFERRED_FOR, _FORGOTTEN_AFTER = 7, 60  # days
_REVIEWED_AFTER, _SETTLED_AFTER = 90, 400
_CONDITION = re.compile(r" · Revisit if: ([^·]+)")
_DEFERRED = Phrase(
    r"\b(?:open question|come back to|think about (?:it |this )?later|park(?:ed|ing)? )"
)
_HEDGED = Phrase(r"\b(?:not|no|never|if|whether|might|may|unless|hope|revisit)\b|{negated}|\?")


def open_threads(situation: Situation) -> Iterator[Candidate]:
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
            is_open = note.section_of(entry.line) == destinations.UNDECIDED or _DEFERRED.search(
                entry.text
            )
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
        elif _has_come_round(situation, condition, entry.date):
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


def _has_come_round(situation: Situation, condition: str, decided: dt.date) -> bool:
    then = dt.datetime.combine(decided, dt.time(12), situation.owner.home)
    found = find_time(condition, then, day_first=situation.owner.day_first)
    if found and found.when.due:
        return found.when.due.day <= situation.today
    return situation.days_since(decided) >= _REVIEWED_AFTER
