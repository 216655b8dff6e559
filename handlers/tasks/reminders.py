"""The wording of reminders."""

import datetime as dt

from handlers.conversation.buttons import on
from handlers.conversation.reply import Reply, button
from handlers.tasks.choices import numbered_buttons
from handlers.wording.dates import brief_due_words
from handlers.wording.entries import short
from handlers.wording.language import _, ngettext
from heartbeat.reminders import LATE_AFTER, Reminder
from memory.owner import Owner
from memory.tasks.task import BIRTHDAY
from mind.plan import Done, Snooze
from mind.times.when import Due

# More than this at once, as after a week's downtime, come as lists and not as a buzz each.
_MOST_APART = 5
_MOST_ALL_DAY_APART = 2  # those with no hour of their own always fall due together
_PER_LIST = 20


def word_reminders(reminders: list[Reminder], owner: Owner, now: dt.datetime) -> list[Reply]:
    if len(reminders) <= _MOST_APART:
        listed = all_day_list(reminders)
        apart = [_alone(one, owner, now) for one in reminders if one not in listed]
        return [_together(listed, owner, now), *apart] if listed else apart
    starts = range(0, len(reminders), _PER_LIST)
    return [_together(reminders[start : start + _PER_LIST], owner, now) for start in starts]


def all_day_list(reminders: list[Reminder]) -> list[Reminder]:
    all_day = [one for one in reminders if one.due.time is None and not one.set_for]
    return all_day if len(all_day) > _MOST_ALL_DAY_APART else []


def _alone(reminder: Reminder, owner: Owner, now: dt.datetime) -> Reply:
    entry = reminder.task.entry
    done = on(Done(occurrence=reminder.due.start), (entry,))
    return Reply(
        kind="reminder",
        text=_line(reminder, owner, now),
        buttons=((button("Done", done), button("Snooze", on(Snooze(), [entry]))),),
        about=(entry,),
        asks=on(Snooze(), [entry]),
    )


def _together(reminders: list[Reminder], owner: Owner, now: dt.datetime) -> Reply:
    entries = [reminder.task.entry for reminder in reminders]
    return Reply(
        kind="reminder",
        title=ngettext("1 reminder", "{count} reminders", len(reminders)),
        text="\n".join(f"{n}. {_line(one, owner, now)}" for n, one in enumerate(reminders, 1)),
        buttons=tuple(numbered_buttons(entries, Done())),
        numbered=tuple(entries),
        is_list=True,
    )


def _line(reminder: Reminder, owner: Owner, now: dt.datetime) -> str:
    due, today = reminder.due, owner.wall(now).date()
    line = f"{'🎂' if BIRTHDAY in reminder.task.tags else '⏰'} {short(reminder.task.text, 300)}"
    when = brief_due_words(due, today)
    if due.time is None and due.day == today:
        return f"{line} · {_('today')}"
    if reminder.set_for:
        when = brief_due_words(Due.at(owner.wall(reminder.set_for)), today)
    overdue = now - (reminder.set_for or owner.instant(due.start, now))
    if overdue > LATE_AFTER:
        return _("{reminder} (was due {when})").format(reminder=line, when=when)
    return f"{line} · {when}" if overdue < -dt.timedelta(minutes=1) else line
