"""Changing the time, words, priority or place of something stored."""

import datetime as dt
from contextlib import suppress
from dataclasses import replace

from handlers.capture.move import refile
from handlers.capture.tasks import due_of, in_project, rescheduling, time_buttons, with_steps
from handlers.conversation.reply import Reply, answer, receipt
from handlers.turn import Turn
from handlers.wording.entries import describe, describe_task, place_of, short, text_of
from handlers.wording.language import _
from memory.notes import destinations, subjects
from memory.notes.destinations import kind_of, metric_line, unfile
from memory.notes.metrics import Point, point_of
from memory.tasks import edits
from memory.tasks.edits import add_step, steps_of
from memory.tasks.task import SOMEDAY, Task, read_task
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape, slug
from mind.plan import Alteration, IdeaStatus, Metric
from mind.text.words import standing_alone
from mind.times.names import WEEKDAYS
from mind.times.when import Doubt, Due, When

_NEARBY_HOURS = 3


async def change(turn: Turn, entry: Entry, shown: Entry, wanted: Alteration) -> Reply:
    kind, task = kind_of(turn.vault, entry), read_task(entry)
    if wanted.half and task and (due := task.due) and due.time is not None:
        time = due.time.replace(hour=due.time.hour % 12 + (12 if wanted.half == "pm" else 0))
        when = When(due=Due(day=max(due.day, turn.today), time=time), names_day=False)
        wanted = wanted.model_copy(update={"when": when if time != due.time else wanted.when})
    point = point_of(entry) if kind == "metric" and not (wanted.to_kind or wanted.to_list) else None
    if point and (wanted.value is not None or wanted.category or wanted.new_text):
        return _remeasure(turn, entry, point, wanted)
    return await _change_any(turn, entry, shown, _in_new_words(entry, wanted))


def _in_new_words(entry: Entry, wanted: Alteration) -> Alteration:
    text = _swapped(text_of(entry), wanted.swap) if wanted.swap else wanted.new_text
    text = f"{text or text_of(entry)} {wanted.add}".replace(" ,", ",") if wanted.add else text
    return wanted.model_copy(update={"new_text": text})


async def _change_any(turn: Turn, entry: Entry, shown: Entry, wanted: Alteration) -> Reply:
    kind, task, person = (
        kind_of(turn.vault, entry),
        read_task(entry),
        place_of(turn.vault, entry.path),
    )
    if kind == "person" and wanted.swap and (name := _swapped(person, wanted.swap)) != person:
        return await refile(turn, entry, wanted.model_copy(update={"to_kind": kind, "name": name}))
    if wanted.status and kind == "idea":
        return _advance_idea(turn, entry, wanted.status)
    for_a_task = (
        wanted.when or wanted.priority or wanted.someday or wanted.minutes_ahead or wanted.steps
    )
    stays = wanted.to_kind in (None, kind) and not wanted.to_list
    if task and stays and (for_a_task or (wanted.to_project and kind == "task")):
        return await _change_task(turn, task, read_task(shown) or task, wanted)
    if wanted.to_kind or wanted.to_list or wanted.to_project or for_a_task:
        return await refile(turn, entry, wanted)
    if wanted.new_text:
        return _reword(turn, entry, wanted.new_text)
    line = describe(turn.vault, entry, turn.today)
    asks = rescheduling(task, When()) if task else None
    question = _("What should change? Give me a time, new words or another list.")
    return Reply(kind="answer", text=f"{line}\n{question}", about=(entry,), asks=asks)


async def _change_task(turn: Turn, task: Task, shown: Task, wanted: Alteration) -> Reply:
    changed, when = task, wanted.when
    if when:
        due = _new_due(turn, shown, when)
        if due is None or _is_past(due, turn.now):
            return _ask_when(turn, task, past=due is not None or when.doubt is Doubt.PAST)
        repeat = when.repeat or (task.repeat and task.repeat.anchored(due.day))
        if repeat and repeat.unit == "week" and not repeat.weekdays:
            repeat = repeat.model_copy(update={"weekdays": (due.day.weekday(),)})
        changed = replace(task.reopened(), repeat=repeat).at(due)
        changed = changed.tagged(SOMEDAY, present=False)
    elif wanted.someday:
        changed = replace(task.at(None), repeat=None).tagged(SOMEDAY)
    if wanted.priority:
        changed = changed.with_priority(wanted.priority)
    if wanted.minutes_ahead:
        changed = changed.reminding(wanted.minutes_ahead)
    if wanted.to_project and slug(wanted.to_project):
        changed = in_project(turn, changed, wanted.to_project)
    if wanted.new_text:
        changed = edits.reworded(changed, wanted.new_text)
    if changed != task:
        changed = edits.save(turn.vault, changed)
        turn.record("changed", changed.entry, changed.text)
        if when or wanted.minutes_ahead:
            instant = when.instant if when else None
            await turn.using.reminders.expect(
                changed, turn.vault, turn.owner, turn.sent_at, instant
            )
    told = receipt(
        describe_task(changed, turn.today), changed.entry, asks=rescheduling(changed, When())
    )
    return await with_steps(turn, told, changed, wanted.steps)


async def merge(turn: Turn, shown: list[Entry], wanted: Alteration) -> list[Reply]:
    """Into the one that is due first, so that no reminder comes later for it."""
    entries = list(filter(None, map(turn.vault.locate, shown)))
    if len(entries) < 2:
        return [answer(_("Which ones should become one? Name two."))]
    text = wanted.new_text or "; ".join(map(text_of, entries))
    dues = {entry: task.due.start for entry in entries if (task := read_task(entry)) and task.due}
    first, *others = sorted(entries, key=lambda entry: dues.get(entry, dt.datetime.max))
    kept = await change(turn, first, first, wanted.model_copy(update={"new_text": text}))
    if kept.kind != "receipt":
        return [kept]
    for other in filter(None, map(turn.vault.locate, others)):
        for step in steps_of(turn.vault, other):
            turn.vault.remove(step.entry)
            add_step(turn.vault, kept.about[0], step)
        unfile(turn.vault, other)
        turn.record("merged", other, short(text_of(other)))
    names = ", ".join(short(text_of(entry), 60) for entry in entries)
    return [kept, receipt(_("Merged from: {things}").format(things=names))]


def _remeasure(turn: Turn, entry: Entry, point: Point, wanted: Alteration) -> Reply:
    value, words = point.value if wanted.value is None else wanted.value, wanted.new_text
    metric = Metric(
        text=words or _swapped(point.words, wanted.swap or (f"{point.value:g}", f"{value:g}")),
        name=point.name,
        value=value,
        unit=point.unit,
        category=wanted.category or point.category,
        person=point.person,
    )
    entry = turn.vault.replace(entry, metric_line(metric, point.at))
    turn.record("changed", entry, "")
    return receipt(describe(turn.vault, entry, turn.today), entry)


def _new_due(turn: Turn, task: Task, when: When) -> Due | None:
    """What was not said stays: "to Friday" keeps the hour, and "to 8pm" keeps the day."""
    old, new = task.due_as_of(turn.today), due_of(turn, when)
    if when.shift and old:
        moved = old.start + when.shift
        return Due(day=moved.date()) if old.time is None else Due.at(moved)
    if when.shift:
        return Due(day=(turn.now + when.shift).date())
    if old is None or new is None or when.instant:
        return new
    day = _new_day(old.day, new.day, when, turn.today)
    # "Move the Sunday things to Monday" means the Monday beside them, however far off.
    if (
        when.words.title().removeprefix("To ") in WEEKDAYS
        and WEEKDAYS[old.day.weekday()] in turn.words.title()
    ):
        day = max(day, old.day + dt.timedelta((day.weekday() - old.day.weekday() + 3) % 7 - 3))
    times = [old.time] if new.time is None else _likeliest_first(when.readings, old) or [new.time]
    kept = (Due(day=day, time=time) for time in times)
    return next((due for due in kept if not _is_past(due, turn.now)), new)


def _new_day(old: dt.date, new: dt.date, when: When, today: dt.date) -> dt.date:
    if not when.names_day or (when.until and new <= old <= when.until):
        return old
    if not when.names_month:
        with suppress(ValueError):  # its month has no such day
            return max(old.replace(day=new.day), new) if old >= today else new
    return new


def _likeliest_first(readings: tuple[dt.time, ...], old: Due) -> list[dt.time | None]:
    """A 20:15 task moved "to 8:30" stays in the evening."""

    def is_far(time: dt.time) -> bool:
        return old.time is None or abs(time.hour - old.time.hour) > _NEARBY_HOURS

    return [*sorted(readings, key=is_far)]


def _is_past(due: Due, now: dt.datetime) -> bool:
    return due.day < now.date() if due.time is None else due.start < Due.at(now).start


def _ask_when(turn: Turn, task: Task, *, past: bool) -> Reply:
    why = _("That time has passed.") if past else _("I can't tell when that is.")
    question = _("When should “{text}” be?").format(text=short(task.text, 60))
    return Reply(
        kind="answer",
        text=f"{why} {question}",
        buttons=time_buttons(turn, task),
        about=(task.entry,),
        asks=rescheduling(task, When()),
    )


def _reword(turn: Turn, entry: Entry, text: str) -> Reply:
    if task := read_task(entry):
        entry = edits.save(turn.vault, edits.reworded(task, text)).entry
    else:
        entry = turn.vault.replace(entry, entry.stamp + escape(text))
    turn.record("changed", entry, short(text))
    return receipt(describe(turn.vault, entry, turn.today), entry)


def _advance_idea(turn: Turn, entry: Entry, status: IdeaStatus) -> Reply:
    entry = destinations.promote(turn.vault, entry, turn.today)
    name = place_of(turn.vault, entry.path)
    if not subjects.set_status(turn.vault, entry.path, status):
        return answer(_("{name} has no status line in its header.").format(name=name))
    turn.record(status, entry, name)
    words = {
        "seed": _("seed"),
        "developing": _("developing"),
        "ready": _("ready"),
        "converted": _("converted"),
    }
    return receipt(f"💡 {name} · {words[status]}", entry)


def _swapped(text: str, swap: tuple[str, str]) -> str:
    wrong, right = swap
    return standing_alone(wrong).sub(lambda _found: right, text)
