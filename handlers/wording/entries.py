"""An entry in one line. It is worded from the line in the vault, never from a mind's words."""

import datetime as dt
from collections.abc import Sequence
from math import ceil
from pathlib import PurePosixPath

from handlers.wording.dates import day_words, due_words, repeat_words
from handlers.wording.language import _, language, later, ngettext
from heartbeat.hours import read_report
from memory.notes.destinations import Dated, kind_of
from memory.notes.metrics import Point, point_of
from memory.notes.subjects import MEETING
from memory.rules.rule import sentence_in
from memory.tasks.task import APPOINTMENT, BIRTHDAY, PROMISED, SOMEDAY, WAITING, Task, read_task
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import short as short
from mind.plan import INCOME, MONEY, FiledKind

KINDS: dict[FiledKind, tuple[str, str]] = {
    "task": ("☐", later("Task")),
    "item": ("🛒", later("Item")),
    "idea": ("💡", later("Idea")),
    "note": ("📝", later("Note")),
    "decision": ("⚖", later("Decision")),
    "lesson": ("🎓", later("Lesson")),
    "person": ("👤", later("Person")),
    "metric": ("📈", later("Metric")),
}
RULE = "📏"
PROJECT_STATUSES = {
    "active": later("active"),
    "paused": later("paused"),
    "done": later("finished"),
    "dropped": later("dropped"),
}
_PLACES = {
    layout.INBOX: later("Tasks"),
    layout.SCRATCHPAD: later("Ideas"),
    layout.LESSONS: later("Lessons"),
    layout.OWNER: later("About you"),
    f"{layout.LISTS}/shopping.md": later("Shopping"),
}
_UNITS = {unit: dt.timedelta(**{f"{unit}s": 1}) for unit in ("day", "hour", "minute")}
_MONTHLY = {layout.NOTES: later("Notes"), layout.DECISIONS: later("Decisions")}

_MOST_NOTED = 5


def and_more(hidden: int) -> list[str]:
    """The line that ends a list which was cut short, if it was."""
    return [ngettext("…and 1 more.", "…and {count} more.", hidden)] if hidden > 0 else []


def at_most(most: int, lines: Sequence[str]) -> list[str]:
    """The first lines, and one that counts the rest."""
    return [*lines[:most], *and_more(len(lines) - most)]


def text_of(entry: Entry) -> str:
    if entry.path == layout.HEARTBEAT and (report := read_report(entry.text)):
        return f"{report.title} · {repeat_words(report.repeat)} · {report.first:%H:%M}"
    task = read_task(entry)
    return task.text if task else sentence_in(entry) or entry.text


def describe(vault: Vault, entry: Entry, today: dt.date) -> str:
    task = read_task(entry)
    if task and not (task.list_name and task.is_open):
        return describe_task(task, today)
    if task:
        return describe_items(vault, [task])
    if rule := sentence_in(entry):
        return f"{RULE} {short(rule)}"
    kind, text = kind_of(vault, entry), entry.text
    if entry.path == layout.HEARTBEAT:
        return f"👀 {short(text_of(entry))}"
    if layout.is_named(entry.path, MEETING):
        return f"🗓 {short(text)}" if text == place_of(vault, entry.path) else f"• {short(text)}"
    if kind == "metric" and (point := point_of(entry)) and point.name in MONEY:
        amount = amount_words(point.value, point.unit, is_money=True)
        parts = (amount, point.name == INCOME and _("income"), point.category, point.person)
        return "💰 " + " · ".join(short(part, 40) for part in parts if part)
    if kind == "metric":
        return f"{KINDS[kind][0]} {short(text.partition(' · ')[0])}"
    return f"{KINDS[kind][0]} {short(text)} → {place_of(vault, entry.path)}"


def amount_words(value: float, unit: str, *, is_money: bool = False) -> str:
    if not (is_money and unit):
        return Point(dt.datetime.min, "", value, unit).amount
    from babel.numbers import format_currency

    return format_currency(value, unit, locale=language())


def describe_items(vault: Vault, items: list[Task]) -> str:
    sign = KINDS["item"][0] if items[0].list_name == "shopping" else "📋"
    names = ", ".join(short(item.text) for item in items)
    return f"{sign} {names} → {place_of(vault, items[0].entry.path)}"


def describe_task(task: Task, today: dt.date) -> str:
    if not task.is_open:
        return f"☑ {short(task.text)}"
    sign = "🎂" if BIRTHDAY in task.tags else "☐"
    parts = [f"{sign} {short(task.text)}"]
    if due := task.due_as_of(today):
        parts.append(due_words(due, today))
        if (late := (today - due.day).days) > 0 and APPOINTMENT not in task.tags:
            parts[-1] += " " + ngettext("(1 day late)", "({count} days late)", late)
    marks = (
        task.repeat and repeat_words(task.repeat),
        task.ahead and _ahead_words(task.ahead),
        task.priority == "high" and _("important"),
        task.priority == "low" and _("low priority"),
        PROMISED in task.tags and _("promised"),
        WAITING in task.tags and _("waiting"),
        SOMEDAY in task.tags and _("someday"),
        task.project and f"#{task.project}" not in task.text.lower() and f"#{task.project}",
        task.unreadable and _("⚠ I can't read “{field}”").format(field=short(task.unreadable, 40)),
    )
    return " · ".join(parts + [mark for mark in marks if mark])


def wait_words(wait: dt.timedelta) -> str:
    hours, minutes = divmod(max(ceil(wait / _UNITS["minute"]), 1), 60)
    spans = (_span(count, unit) for count, unit in ((hours, "hour"), (minutes, "minute")) if count)
    return _("in {span}").format(span=" ".join(spans))


def place_of(vault: Vault, path: str) -> str:
    file = PurePosixPath(path)
    fixed = _PLACES.get(path) or (file.stem[:4].isdecimal() and _MONTHLY.get(str(file.parent)))
    if file.stem.startswith("daily.journal."):
        return _("Journal")
    if fixed:
        return _(fixed)
    return next((short(note.title, 60) for note in vault.documents([path])), file.stem)


def noted_lines(noted: Sequence[Dated], today: dt.date, *, dated: bool = False) -> list[str]:
    """What was noted for a day. It stands above that day's tasks."""
    days = (f"{day_words(one.due.day, today)}, " if dated else "" for one in noted)
    lines = [f"📌 {day}{short(one.text, 90)}" for day, one in zip(days, noted, strict=True)]
    return at_most(_MOST_NOTED, lines)


def _ahead_words(ahead: dt.timedelta) -> str:
    unit = next(unit for unit, length in _UNITS.items() if not ahead % length)
    return _("reminder {span} before").format(span=_span(ahead // _UNITS[unit], unit))


def _span(count: int, unit: str) -> str:
    from babel.units import format_unit

    return format_unit(count, f"duration-{unit}", locale=language())
