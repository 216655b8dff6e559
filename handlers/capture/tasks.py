"""Adding tasks and list items."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import replace

from handlers.capture.links import connect, meet
from handlers.conversation.buttons import on
from handlers.conversation.reply import Button, Reply, Rows, button, receipt
from handlers.turn import Turn
from handlers.wording.dates import day_words
from handlers.wording.entries import describe_items, describe_task, place_of, short
from handlers.wording.language import _
from heartbeat.hours import read_hours
from memory.notes import subjects
from memory.tasks import edits
from memory.tasks.edits import add_step, steps_of
from memory.tasks.lookup import open_tasks
from memory.tasks.task import (
    APPOINTMENT,
    BIRTHDAY,
    PROMISED,
    SOMEDAY,
    WAITING,
    Task,
    read_task,
)
from memory.vault import layout
from memory.vault.markdown.document import name_in
from memory.vault.markdown.text import TAG, slug
from mind import plan
from mind.text.sentences import sentence
from mind.text.words import gist, terms
from mind.times.repeat import Repeat
from mind.times.when import Doubt, Due, When

_FROM_TO = re.compile(r"(?i)\w(?: ?[-–] ?| (?:to|till?|until|through|al?) )\w")


async def add_task(turn: Turn, intent: plan.Task) -> Reply:
    """Several times make a task for each, so that each can be ticked by itself."""
    first = await _add_one(turn, intent)
    if intent.draft:
        now = button(
            "Draft it now", intent.draft.model_copy(update={"about": first.about[0].handle})
        )
        first = first.model_copy(update={"buttons": ((now,),)})
    if intent.steps and (task := read_task(first.about[0])):
        return await with_steps(turn, first, task, intent.steps)
    if intent.when is None or not intent.when.also:
        return first
    times = [intent.when.model_copy(update={"due": due}) for due in intent.when.also]
    parts = [first] + [await _add_one(turn, intent.model_copy(update={"when": t})) for t in times]
    return receipt("\n".join(part.text for part in parts), *(part.about[0] for part in parts))


async def with_steps(turn: Turn, told: Reply, task: Task, steps: Sequence[plan.Step]) -> Reply:
    """Add them under a task, and to its part of the receipt."""
    lines, entries = [told.text], [*told.about]
    known = {gist(step.text) for step in steps_of(turn.vault, task.entry)} if steps else set()
    for wanted in (one for one in steps if one.text.strip() and gist(one.text) not in known):
        when = wanted.when or When()
        step = edits.for_the_plugin(turn.vault, edits.unfiled(sentence(wanted.text)))
        step = add_step(
            turn.vault, task.entry, replace(step, repeat=when.repeat).at(due_of(turn, when))
        )
        await turn.using.reminders.expect(step, turn.vault, turn.owner, turn.sent_at, when.instant)
        turn.record("filed", step.entry, "")
        lines.append(f"   {describe_task(step, turn.today)}")
        entries.append(step.entry)
    return told.model_copy(update={"text": "\n".join(lines), "about": tuple(entries)})


async def _add_one(turn: Turn, intent: plan.Task) -> Reply:
    when = intent.when or When()
    if intent.person:
        meet(turn, [intent.person])
        if not terms(intent.person) & terms(re.sub(r"['’]s\b", "", intent.text)):
            intent = intent.model_copy(update={"text": f"{intent.text} ({intent.person})"})
    intent = intent.model_copy(update={"text": _with_last_day(intent.text, when)})
    due = due_of(turn, when)
    twins = [task for task in _twins(turn, intent.text) if not task.list_name]
    twin = next(
        (task for task in twins if _is_same_errand(task, due, when.repeat, turn.today)), None
    )
    task = _with_details(turn, twin or edits.unfiled(intent.text), intent)
    if due and not (twin and _is_on(twin, due)):
        task = task.at(due)
    if twin is None:
        task = edits.add(turn.vault, task)
        task = read_task(connect(turn, task.entry)) or task
        turn.record_filed(task.entry)
    elif task != twin:
        task = edits.save(turn.vault, task)
        turn.record("changed", task.entry, task.text)
    if task != twin:
        await turn.using.reminders.expect(task, turn.vault, turn.owner, turn.sent_at, when.instant)

    line = describe_task(task, turn.today)
    if twin:
        known = _("Already there: {entry}") if task == twin else _("Updated: {entry}")
        line = known.format(entry=line)
    buttons: Rows = ()
    if task.due is None and (when.doubt or when.shift or intent.wants_reminder):
        line, buttons = f"{line}\n{no_reminder(when)}", time_buttons(turn, task)
    elif twin is None and twins and twins[0].due:
        buttons = ((_drop_button(twins[0], twins[0].due, turn.today),),)
    return receipt(line, task.entry, buttons=buttons, asks=rescheduling(task, When()))


def add_items(turn: Turn, items: list[plan.Item]) -> Reply:
    """Items that are all for one list."""
    path = edits.start_list(turn.vault, items[0].list)
    added, known = [], []
    for item in items:
        if twins := [task for task in _twins(turn, item.text) if task.entry.path == path]:
            known.append(twins[0])
        elif item.text.strip():
            added.append(edits.add(turn.vault, edits.unfiled(item.text, path)))
            turn.record_filed(added[-1].entry)
    lines = [describe_items(turn.vault, added)] if added else []
    if known:
        lines.append(_("Already there: {entry}").format(entry=describe_items(turn.vault, known)))
    ready = _("📋 The list {name} is ready.").format(name=place_of(turn.vault, path))
    return receipt("\n".join(lines) or ready, *(task.entry for task in added + known))


async def add_birthday(turn: Turn, name: str, day: dt.date) -> Task:
    text = _("{name}'s birthday").format(name=name)
    known = next(iter(_twins(turn, text)), None)
    task = known or edits.unfiled(text, layout.BIRTHDAYS).tagged(BIRTHDAY)
    task = replace(task, repeat=Repeat(unit="year")).at(Due(day=day))
    task = (edits.save if known else edits.add)(turn.vault, task)
    await turn.using.reminders.expect(task, turn.vault, turn.owner, turn.sent_at, None)
    return task


def in_project(turn: Turn, task: Task, name: str) -> Task:
    typed = f"#{name.lstrip('#')}"
    if task.plugin.is_filter(typed):
        return task
    note = subjects.project_note(turn.vault, name, turn.today)
    tag = typed[1:] if "/" in typed and TAG.fullmatch(typed) else slug(name_in(note))
    if (
        task.project
        and task.project != tag.lower()
        and subjects.project_called(turn.vault, task.project)
    ):
        task = task.tagged(task.project, present=False)
    return task.tagged(tag)


def due_of(turn: Turn, when: When) -> Due | None:
    """An instant is read off the clock where the owner is now, even if they only just said so."""
    return Due.at(turn.owner.wall(when.instant)) if when.instant else when.due


def no_reminder(when: When) -> str:
    words = short(when.words, 60)
    if when.doubt is Doubt.PAST:
        return _("No reminder is set: that time has passed. When should I remind you?")
    if words:
        return _("No reminder is set: I can't tell when “{words}” is. When?").format(words=words)
    return _("No reminder is set yet. When?")


def time_buttons(turn: Turn, task: Task) -> Rows:
    choices = [(_("In an hour"), Due.at(turn.owner.wall(turn.sent_at + dt.timedelta(hours=1))))]
    choices += later_times(turn)
    buttons = (
        Button(label=label, action=rescheduling(task, When(due=due))) for label, due in choices
    )
    return (tuple(buttons),)


def later_times(turn: Turn) -> list[tuple[str, Due]]:
    evening = Due(day=turn.today, time=dt.time(18 if turn.now.hour < 17 else 21))
    morning = Due(day=turn.today + dt.timedelta(days=1), time=read_hours(turn.vault).morning)
    tomorrow = (_("Tomorrow {time}").format(time=f"{morning.time:%H:%M}"), morning)
    tonight = (_("Today {time}").format(time=f"{evening.time:%H:%M}"), evening)
    return [tonight, tomorrow] if turn.now.hour < 20 else [tomorrow]


def rescheduling(task: Task, when: When) -> plan.Change:
    return on(plan.Change(when=when), (task.entry,))


def _with_last_day(text: str, when: When) -> str:
    """A task has one date, so the end of "15-19 feb" would be lost. "Next week" has no end."""
    is_days = when.due and when.due.time is None and when.until and when.until > when.due.day
    if is_days and not when.repeat and _FROM_TO.search(when.words):
        return _("{text} (until {day})").format(text=text, day=when.until)
    return text


def _twins(turn: Turn, text: str) -> list[Task]:
    return [task for task in open_tasks(turn.vault) if gist(task.text) == gist(text)]


def _is_same_errand(task: Task, due: Due | None, repeat: Repeat | None, today: dt.date) -> bool:
    """The same words at two times still to come are two tasks: pills at 8 and pills at 20."""
    old = task.due_as_of(today)
    if old is None or due is None:
        return True
    if task.repeat:
        rules = {one.written_on(due.day) for one in (repeat, task.repeat) if one}
        return len(rules) == 1 and _is_on(task, due)
    return old.day < today or _is_on(task, due) or old == Due(day=due.day)


def _is_on(task: Task, due: Due) -> bool:
    on_that_day = task.first_within(due.day, due.day)
    return on_that_day is not None and due.time in (None, on_that_day.time)


def _with_details(turn: Turn, task: Task, intent: plan.Task) -> Task:
    if intent.project and slug(intent.project):
        task = in_project(turn, task, intent.project)
    flags = {
        APPOINTMENT: intent.appointment,
        WAITING: intent.waiting,
        PROMISED: intent.promised,
        SOMEDAY: intent.someday,
    }
    dated = bool(intent.when and intent.when.due)
    for flag, wanted in flags.items():
        task = task.tagged(flag) if wanted else task
    task = task.tagged(SOMEDAY, present=False) if dated else task
    if intent.minutes_ahead and not task.ahead:
        task = task.reminding(intent.minutes_ahead)
    if intent.when and intent.when.repeat:
        task = replace(task, repeat=intent.when.repeat)
    return task.with_priority(intent.priority) if intent.priority else task


def _drop_button(twin: Task, due: Due, today: dt.date) -> Button:
    drop = on(plan.Remove(), (twin.entry,))
    day = day_words(due.day, today) + (f" {due.time:%H:%M}" if due.time else "")
    return Button(label=_("Drop the one on {day}").format(day=day), action=drop)
