"""Reflect: logs a conversation's decisions, lessons and open threads, and counts observations."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from memory.cycles.context import PassContext
from memory.cycles.days import Day, Message
from memory.cycles.observations import observe
from memory.log import log_looking_back, looks_back
from memory.notes import destinations
from memory.notes.links import label_for
from memory.tasks.task import PROMISED, WAITING, read_task
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line, link
from mind.text.topics import reflected_as

DECISION, LESSON, THREAD = "decision", "lesson", "open thread"
# Of a backlog. Each remark is compared with each other, and an old one would only be cleared.
_DAYS_OBSERVED = 31
_LONGEST = 300  # characters of a message


@dataclass
class Reflection:
    logged: Counter[str] = field(default_factory=Counter)
    observed: int = 0


def reflect(context: PassContext, days: Sequence[Day]) -> Reflection:
    """Only what the owner said counts, and only once however often this runs."""
    reflection = Reflection()
    reflection.observed = sum(observe(context, day) for day in days[-_DAYS_OBSERVED:])
    for day in days:
        reflection.logged += _log(context, day)
    return reflection


def _log(context: PassContext, day: Day) -> Counter[str]:
    logged = Counter[str]()
    known = "\n".join(e.body for log in day.logs for e in log.entries if looks_back(e))
    for message in day.messages:
        for sort, mark, markdown in _worth_a_line(context.vault, message):
            if mark not in known:
                line = f"reflected {sort}: {markdown}"
                log_looking_back(context.vault, closing_time(context, day), line)
                known += line
                logged[sort] += 1
    return logged


def closing_time(context: PassContext, day: Day) -> dt.datetime:
    return min(context.now, dt.datetime.combine(day.date, dt.time.max))


def sort_of(vault: Editor, entry: Entry) -> str | None:
    if task := read_task(entry):
        is_a_thread = task.is_a_choice or not {PROMISED, WAITING}.isdisjoint(task.tags)
        return THREAD if is_a_thread and task.is_open else None
    if any(
        n.section_of(entry.line) == destinations.UNDECIDED for n in vault.documents([entry.path])
    ):
        return THREAD
    return kind if (kind := destinations.kind_of(vault, entry)) in (DECISION, LESSON) else None


def _worth_a_line(vault: Editor, message: Message) -> Iterator[tuple[str, str, str]]:
    """For each line to log: its sort, the text that shows it is logged already, its markdown."""
    for entry in message.filed:
        if sort := sort_of(vault, entry):
            yield sort, f"#^{entry.id}", link(entry.target, label_for(entry))
    if not message.said.deeds and (sort := reflected_as(message.said.text)):
        words = escape_line(message.said.text[:_LONGEST])
        yield sort, words, words
