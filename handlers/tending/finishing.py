"""Ticking things off, and dropping them."""

import datetime as dt

from handlers.conversation.actions import Apply, Leave
from handlers.conversation.reply import Reply, answer, button, receipt
from handlers.conversation.turn import Turn
from handlers.tending.choosing import in_scope
from handlers.wording.dates import due_words
from handlers.wording.entries import describe, short, text_of
from handlers.wording.language import _, ngettext
from memory.notes.filing import unfile
from memory.tasks import keeping
from memory.tasks.task import read_task
from memory.vault.entry import Entry
from memory.words import matching
from mind.intents import Remove


def tick(turn: Turn, entry: Entry, shown: Entry, occurrence: dt.datetime | None) -> Reply:
    task, as_shown = read_task(entry), read_task(shown)
    if task is None:
        line = describe(turn.vault, entry, turn.today)
        return answer(_("That is not a task: {entry}").format(entry=line), about=(entry,))
    meant = occurrence or (as_shown and as_shown.due and as_shown.due.start)
    moved_on = task.repeat and task.due and meant and task.due.start > meant
    if moved_on or not task.is_open:
        return receipt(_("Already done: {text}").format(text=short(task.text)), entry)
    ticked = keeping.complete(turn.vault, task, turn.now, occurrence)
    turn.record("done", ticked.entry, task.text)
    line = f"☑ {short(task.text)}"
    if ticked.is_open and ticked.due:
        line += " · " + _("next {when}").format(when=due_words(ticked.due, turn.today))
    return receipt(line, ticked.entry)


def drop(turn: Turn, entry: Entry) -> Reply:
    unfile(turn.vault, entry)
    turn.record("dropped", entry, short(text_of(entry)))
    return receipt(_("🗑 Dropped: {text}").format(text=short(text_of(entry))), entry)


def confirm_clearing(turn: Turn, intent: Remove) -> Reply:
    tasks = [task for task in in_scope(turn, intent) if intent.list or not task.list_name]
    if intent.when and (due := intent.when.due):
        tasks = [task for task in tasks if task.first_within(due.day, intent.when.until or due.day)]
    if intent.text.strip():
        tasks = matching(intent.text, tasks, lambda task: task.text).sure
    if not tasks:
        return answer(_("There is nothing there to drop."))
    question = ngettext("Drop this one?", "Drop all {count}?", len(tasks))
    clear = Apply(intent=intent, entries=tuple(task.entry for task in tasks))
    return answer(
        f"{question}\n{short(', '.join(task.text for task in tasks), 600)}",
        button("Drop", clear, yes=True),
        button("Keep", Leave()),
    )
