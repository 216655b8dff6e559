"""Ticking things off, and dropping them."""

import datetime as dt
import re
from dataclasses import replace

from handlers.conversation.reply import Reply, answer, receipt
from handlers.turn import Turn
from handlers.wording.dates import day_words, due_words, repeat_words
from handlers.wording.entries import describe, describe_task, short, text_of
from handlers.wording.language import _, ngettext
from memory.notes import links, people, projects, subjects
from memory.notes.destinations import unfile
from memory.tasks import edits
from memory.tasks.edits import steps_of
from memory.tasks.task import SKIP, Task, read_task
from memory.vault import layout
from memory.vault.markdown.entry import Entry
from mind.plan import Remove

# Doing such a task means being in touch with whom it names.
_CONTACT = re.compile(
    r"(?i)(?:call|ring|phone|meet|see|visit|(?:talk|speak) to|catch up"
    r"|(?:\w+ )?(?:coffee|lunch|dinner|drinks?|1:1) with)\b"
)


def tick(turn: Turn, entry: Entry, shown: Entry, occurrence: dt.datetime | None) -> Reply:
    task, as_shown = read_task(entry), read_task(shown)
    if task is None:
        line = describe(turn.vault, entry, turn.today)
        return answer(_("That is not a task: {entry}").format(entry=line), about=(entry,))
    meant = occurrence or (as_shown and as_shown.due and as_shown.due.start)
    moved_on = task.repeat and task.due and meant and task.due.start > meant
    if moved_on or not task.is_open:
        return receipt(_("Already done: {text}").format(text=short(task.text)), entry)
    rung_by = turn.now + (task.ahead or dt.timedelta()) + dt.timedelta(days=1)
    coming = (due.start for due in task.occurrences() if due.start > rung_by)
    if task.repeat and occurrence and occurrence > next(coming, occurrence):
        return answer(_("That turn is still far off: it rang while my clock was wrong."))
    ticked = edits.complete(turn.vault, task, turn.now, occurrence)
    turn.record("done", ticked.entry, short(task.text))
    _keep_track(turn, ticked)
    line = f"☑ {short(task.text)}"
    if ticked.is_open and ticked.due:
        line += " · " + _("next {when}").format(when=due_words(ticked.due, turn.today))
    elif task.repeat and task.due is None:
        line += f" · {repeat_words(task.repeat)}"
    return receipt(line, ticked.entry)


def _keep_track(turn: Turn, task: Task) -> None:
    projects.record_activity(turn.vault, task.entry, turn.today)
    people.close_threads(turn.vault, task, turn.today)
    if _CONTACT.match(task.text):
        for path in links.linked(turn.vault, task.entry, subjects.PERSON)[:1]:
            people.record_contact(turn.vault, path, task.entry, task.text, turn.today)


def drop(turn: Turn, entry: Entry, wanted: Remove) -> Reply:
    task, when = read_task(entry), wanted.when
    if task and task.repeat and when and when.due and not when.repeat:
        return _skip(turn, task, when.due.day, when.until or when.due.day)
    if wanted.only_pauses:
        text = _("Until when? Say “pause it until 20 January”.")
        text = text if task and task.repeat else _("That does not repeat, so I left it.")
        return answer(f"{describe(turn.vault, entry, turn.today)}\n{text}", about=(entry,))
    steps = steps_of(turn.vault, entry)
    for one in (*(step.entry for step in reversed(steps)), entry):
        unfile(turn.vault, one)
    turn.record("dropped", entry, short(text_of(entry)))
    is_a_check = entry.path == layout.HEARTBEAT
    line = _("I have stopped watching: {check}") if is_a_check else _("🗑 Dropped: {text}")
    parts = (
        line.format(text=short(text_of(entry)), check=short(text_of(entry))),
        task and task.repeat and repeat_words(task.repeat),
        steps and ngettext("with its step", "with its {count} steps", len(steps)),
    )
    return receipt(" · ".join(str(part) for part in parts if part), entry)


def _skip(turn: Turn, task: Task, first: dt.date, last: dt.date) -> Reply:
    """Calling off one week's yoga leaves the others."""
    days, whole = [], task
    while due := task.first_within(first, last):
        days.append(day_words(due.day, turn.today))
        task = task.tagged(f"{SKIP}{due.day}")
    # Where the very next turn is off, the line shows the first that is on, and needs no tags.
    if days and (due := next(task.occurrences(), None)) and due.day > last and whole.due:
        task = replace(whole, repeat=whole.repeat and whole.repeat.anchored(whole.due.day)).at(due)
    if not days:
        line = describe(turn.vault, task.entry, turn.today)
        return answer(_("It is not on then: {entry}").format(entry=line), about=(task.entry,))
    task = edits.save(turn.vault, task)
    turn.record("skipped", task.entry, task.text)
    line = _("⏭ {text}: not on {days}").format(
        text=short(task.text), days=", ".join(days) if len(days) < 4 else f"{days[0]} – {days[-1]}"
    )
    return receipt(line, task.entry)


def reopen(turn: Turn, entry: Entry) -> Reply:
    if (task := read_task(entry)) is None or task.is_open:
        text = _(
            "“{text}” is not ticked. If it repeats and has moved on, use Undo on that receipt."
        )
        return answer(text.format(text=short(text_of(entry), 60)))
    task = edits.save(turn.vault, task.reopened())
    turn.record("reopened", task.entry, task.text)
    return receipt(describe_task(task, turn.today), task.entry)
