"""Snooze: rings a reminder again later, and leaves its task as it is."""

import datetime as dt

from handlers.capture.tasks import later_times
from handlers.conversation.buttons import entries_of, on
from handlers.conversation.reply import Button, Reply, answer, button, gone
from handlers.turn import Turn
from handlers.wording.dates import brief_due_words
from handlers.wording.entries import short
from handlers.wording.language import _
from heartbeat.hours import read_hours
from memory.tasks.task import read_task
from memory.vault.markdown.entry import Entry
from mind.plan import Snooze
from mind.times.when import Due, When


async def snooze(turn: Turn, action: Snooze) -> list[Reply]:
    return [await _snooze(turn, entry, action) for entry in entries_of(action)]


async def _snooze(turn: Turn, shown: Entry, action: Snooze) -> Reply:
    entry = turn.vault.locate(shown)
    if entry is None or (task := read_task(entry)) is None:
        return gone(shown)
    if not task.is_open:
        return answer(_("Already done: {text}").format(text=short(task.text)))
    if task.due is None:
        return answer(_("“{text}” no longer has a time.").format(text=short(task.text, 60)))
    owner = turn.owner
    until = turn.sent_at + dt.timedelta(minutes=action.minutes)
    if (due := action.when and action.when.due) and due.time is None:
        due = Due(day=due.day, time=task.due.time or read_hours(turn.vault).morning)
    if due and due.start > turn.now:
        until = owner.instant(due.start, turn.sent_at)
    await turn.using.reminders.snooze(task, until, turn.now)
    when = brief_due_words(Due.at(owner.wall(until)), turn.today)
    choices = [button("10 minutes", on(Snooze(minutes=10), [entry]))]
    choices += [
        Button(label=label, action=on(Snooze(when=When(due=due)), [entry]))
        for label, due in later_times(turn)
    ]
    return Reply(
        kind="receipt",
        text=_("💤 {text} · again {when}").format(text=short(task.text), when=when),
        buttons=(tuple(choices),),
        about=(entry,),
        asks=on(Snooze(), [entry]),
    )
