"""A task, and its line as Obsidian's Tasks plugin reads it."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile
from pathlib import PurePosixPath

from memory.vault import layout
from memory.vault.markdown.entry import CHECKBOX, Entry
from memory.vault.markdown.text import TASK_SIGNS, escape_signs, plain
from mind.intents import Priority
from mind.times.repeat import Repeat
from mind.times.when import Due
from mind.times.written import read_day, read_time

FLAGS = ("appointment", "birthday", "promised", "reply", "someday", "waiting")
APPOINTMENT, BIRTHDAY, PROMISED, REPLY, SOMEDAY, WAITING = FLAGS
CREATED = "➕"
AHEAD, SKIP = "ahead/", "skip/"  # as in #ahead/60m and #skip/2027-01-21

_FIELD = re.compile(f"([{TASK_SIGNS}])\ufe0f?([^{TASK_SIGNS}]*)")
_TAG = re.compile(r"(?<!\S)#(?!\d+(?![\w/-]))([^\s#.,;:!?()\[\]\"'<>\\]+)")
_DUE_SIGNS = "📅📆🗓"  # the plugin reads all three, and writes the first
_TIME_SIGNS = "⏰📅🔁"
_MEANT_AS_A_TIME = re.compile(
    r"(?i)\d|every|today|tomorrow|tonight|next (?:week|month|year)|(?:next |on )?"
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:[a-z]{3,9}\.?,? ){1,2}\d\d?(?:\w\w)?,? \d{4}"
)
_PRIORITIES: dict[str, Priority] = {"🔺": "high", "⏫": "high", "🔽": "low", "⏬": "low"}
_SIGNS = {"high": "⏫", "low": "🔽"}


@dataclass(frozen=True)
class Task:
    entry: Entry
    description: str  # markdown, with its tags
    status: str = " "
    alarm: dt.datetime | None = None  # ⏰, on the wall clock
    deadline: dt.date | None = None  # 📅
    repeat: Repeat | None = None
    from_completion: bool = False  # the plugin's "when done"
    priority_sign: str = ""
    done_on: dt.date | None = None
    # Fields that are the plugin's own, and any that could not be read, kept as they were typed.
    others: tuple[str, ...] = ()

    @cached_property
    def text(self) -> str:
        """Its words without the tags that end it; one inside a sentence is part of the sentence."""
        words = self.description.split()
        while len(words) > 1 and _TAG.fullmatch(words[-1]):
            words.pop()
        return plain(" ".join(words))

    @cached_property
    def tags(self) -> list[str]:
        return [tag.lower() for tag in _TAG.findall(self.description)]

    @property
    def project(self) -> str | None:
        own = (tag for tag in self.tags if tag not in FLAGS and not tag.startswith((AHEAD, SKIP)))
        return next(own, None)

    @property
    def ahead(self) -> dt.timedelta | None:
        """How long before its time the owner asked to be reminded."""
        found = re.search(rf"#{AHEAD}(\d{{1,6}})m\b", self.description)
        return dt.timedelta(minutes=int(found[1])) if found else None

    @property
    def priority(self) -> Priority | None:
        return _PRIORITIES.get(self.priority_sign)

    @property
    def is_open(self) -> bool:
        return self.status not in ("x", "X", "-", "✓", "✔")

    @property
    def created(self) -> dt.date | None:
        return next((read_day(field[2:])[0] for field in self.others if field[0] == CREATED), None)

    @property
    def is_a_choice(self) -> bool:
        return self.text.lower().startswith(("decide ", "choose ", "decidir "))

    @property
    def list_name(self) -> str | None:
        """The name of the list that it is an item of."""
        if not layout.within(self.entry.path, layout.LISTS):
            return None
        return PurePosixPath(self.entry.path).stem.replace("-", " ").lower()

    @property
    def unreadable(self) -> str | None:
        """A date, time or repeat that was typed in a way that cannot be followed."""
        return next((field for field in self.others if field[0] in _TIME_SIGNS), None)

    @property
    def due(self) -> Due | None:
        if self.alarm and (self.deadline is None or self.deadline <= self.alarm.date()):
            return Due.at(self.alarm)
        # Ticking a repeat or postponing an appointment in Obsidian moves 📅 and leaves ⏰ behind.
        time = (
            self.alarm.time() if self.alarm and (self.repeat or APPOINTMENT in self.tags) else None
        )
        return Due(day=self.deadline, time=time) if self.deadline else None

    def occurrences(self) -> Iterator[Due]:
        """When it is due, and then each repeat. The first may have been moved off the rule."""
        if (due := self.due) is None:
            return iter(())
        repeats = self.repeat.occurrences(due.start) if self.repeat else ()
        later = (moment for moment in repeats if moment > due.start)
        every = chain([due], (Due.at(at) if due.time else Due(day=at.date()) for at in later))
        return (one for one in every if not self.repeat or f"{SKIP}{one.day}" not in self.tags)

    def due_as_of(self, today: dt.date) -> Due | None:
        """The one occurrence that matters today: missed repeats never stack."""
        begun = list(takewhile(lambda due: due.day <= today, self.occurrences()))
        if begun and BIRTHDAY in self.tags and begun[-1].day < today:
            return next((due for due in self.occurrences() if due.day > today), begun[-1])
        latest = begun[-1] if begun else next(self.occurrences(), None)
        return next((due for due in begun if due.day == today), latest)

    def first_within(self, first: dt.date, last: dt.date) -> Due | None:
        until_then = takewhile(lambda due: due.day <= last, self.occurrences())
        return next((due for due in until_then if due.day >= first), None)

    def at(self, due: Due | None) -> "Task":
        return replace(
            self,
            alarm=due.start if due and due.time is not None else None,
            deadline=due.day if due else None,
            others=tuple(field for field in self.others if field[0] not in "⏰📅"),
        )

    def with_priority(self, priority: Priority | None) -> "Task":
        return replace(self, priority_sign=_SIGNS[priority] if priority else "")

    def tagged(self, tag: str, present: bool = True) -> "Task":
        if (tag in self.tags) == present:
            return self
        words = [word for word in self.description.split() if word.lower() != f"#{tag}"]
        return replace(self, description=" ".join([*words, f"#{tag}"] if present else words))

    @property
    def body(self) -> str:
        # Putting the fields in order can bring a stray ⏰ and a stray "3pm" together, or give a
        # day to a time that had none. What was not read as a field must not become one.
        task = self
        if _FIELD.search(task.description) and not task._reads_back:
            task = replace(task, description=escape_signs(task.description))
        if task.unreadable and not task._reads_back:
            unread = [field for field in task.others if field[0] in _TIME_SIGNS]
            task = replace(
                task,
                description=escape_signs(" ".join((task.description, *unread))),
                others=tuple(field for field in task.others if field not in unread),
            )
        return f"[{self.status}] {task._words_and_fields}"

    @property
    def _reads_back(self) -> bool:
        read = _read(self.entry, self.status, self._words_and_fields)
        return _fields_of(read) == _fields_of(self)

    @property
    def _words_and_fields(self) -> str:
        # The plugin reads fields from the end and stops at the first it does not know: ⏰.
        parts = (
            self.description,
            self.alarm and f"⏰ {self.alarm:%Y-%m-%d %H:%M}",
            *self.others,
            self.priority_sign,
            self.repeat and f"🔁 {self.repeat.words}{' when done' * self.from_completion}",
            self.deadline and f"📅 {self.deadline}",
            self.done_on and f"✅ {self.done_on}",
        )
        return " ".join(part for part in parts if part)


def read_task(entry: Entry) -> Task | None:
    """On a list a plain bullet is an item too; anywhere else a task has a checkbox."""
    body = entry.body
    box = CHECKBOX.match(body)
    if box is None and (not layout.within(entry.path, layout.LISTS) or body in ("[ ]", "[]")):
        return None
    rest = " ".join(body[box.end() if box else 0 :].split())
    task = _read(entry, (box and box[1].strip()) or " ", rest)
    return task if task.description else None


def _read(entry: Entry, status: str, markdown: str) -> Task:
    first = _FIELD.search(markdown)
    description = markdown[: first.start()] if first else markdown
    task = Task(entry, description.strip(), status)
    fields = _FIELD.findall(markdown)
    # Read ahead, since ⏰ may give only a time of day.
    days = (read_day(value.strip())[0] for sign, value in fields if sign in _DUE_SIGNS)
    deadline = next(days, None)
    for sign, value in fields:
        task = _with_field(task, sign, value.strip(), deadline)
    return task


def _fields_of(task: Task) -> tuple[object, ...]:
    return task.alarm, task.deadline, task.repeat, task.done_on, task.others


def _with_field(task: Task, sign: str, value: str, deadline: dt.date | None) -> Task:
    day, rest = read_day(value)
    time, after_time = read_time(rest)
    if sign in _DUE_SIGNS and (day or _MEANT_AS_A_TIME.match(value)):
        sign = "📅"
    if sign in _PRIORITIES:
        task, rest = replace(task, priority_sign=sign), value
    elif sign in "⏰📅" and time is not None and (on := day or deadline):
        alarm = dt.datetime.combine(on, time)
        task = replace(task, alarm=alarm, deadline=on if sign == "📅" else task.deadline)
        rest = after_time
    elif sign in "⏰📅" and day and not re.match(r"\d+[:.]\d", rest):
        task = replace(task, deadline=day if sign == "📅" else deadline or day)
    elif sign == "✅" and day:
        task = replace(task, done_on=day)
    elif sign == "🔁" and (repeat := Repeat.from_words(_TAG.sub("", value))):
        task = replace(task, repeat=repeat, from_completion="when done" in value.lower())
        rest = " ".join(f"#{tag}" for tag in _TAG.findall(value))
    elif day or sign in "🔼🆔⛔🏁" or _MEANT_AS_A_TIME.match(value):
        return replace(task, others=(*task.others, f"{sign} {value}".strip()))
    else:
        rest = f"{sign} {value}"  # only an emoji among the words
    return replace(task, description=f"{task.description} {rest}".strip())
