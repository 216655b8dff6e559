"""A day's events with their ends, its free time, and a plan for it."""

import datetime as dt
from collections.abc import Sequence

from handlers.conversation.buttons import on
from handlers.conversation.reply import Button, Reply, button
from handlers.wording.dates import day_words, days_words, due_words
from handlers.wording.entries import at_most, noted_lines
from handlers.wording.language import _
from heartbeat.agenda import Meeting
from heartbeat.senses.sense import Health, Senses
from memory.notes.destinations import noted_for
from memory.query.finder import Finder
from memory.query.measures import SHORTEST, taken_by
from memory.tasks.task import BIRTHDAY, WAITING
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import short
from mind.plan import Change
from mind.query import Found, Known, Query
from mind.times.when import Due, When

_MOST_EVENTS, _MOST_PLANNED, _FILLS_UP_TO = 20, 12, 3


async def agenda_lines(query: Query, found: Found, finder: Finder, senses: Senses) -> list[str]:
    """The events, calendar warnings and notes that are shown above a day's tasks."""
    if "event" not in query.kinds:
        return []
    has_days = found.days is None or found.days[0] < found.days[1]
    events = [_line(one, finder.today, has_days) for one in found.entries if one.kind == "event"]
    lines = at_most(_MOST_EVENTS, events)
    lines += await _calendar_troubles(senses, finder.today)
    if found.days and not (query.person or query.project or query.words or query.order):
        lines += noted_lines(noted_for(finder.vault, *found.days), finder.today, dated=has_days)
    return lines


async def calendar_lines(finder: Finder, senses: Senses, day: dt.date) -> list[str]:
    found = await finder.run(Query(kinds=("event",), period=str(day)))
    lines = [_line(one, finder.today, has_days=False) for one in found.entries]
    return lines + await _calendar_troubles(senses, finder.today)


async def free_time(found: Found, finder: Finder, senses: Senses) -> Reply:
    """For a plan, the tasks with no hour go into the gaps, half an hour each."""
    assert found.days, "a measure of time always has its days"
    (first, last), today, is_a_plan = found.days, finder.today, found.measure == "plan"
    timed = [
        (one.due.start, _line(one, today, has_days=False))
        for one in found.entries
        if one.due and one.due.day >= first
        if taken_by(one) or one.kind == "event" or (is_a_plan and one.due.time is not None)
    ]
    loose = await _to_fit_in(found, finder) if is_a_plan else []
    planned: list[tuple[dt.datetime, Known]] = []
    for start, end in found.gaps:
        while loose and end - start >= SHORTEST:
            if all(abs(at - start) >= SHORTEST for at, _line_ in timed):
                planned.append((start, loose.pop(0)))
            start += SHORTEST
        if end - start >= SHORTEST:
            timed.append((start, f"{start:%H:%M}–{end:%H:%M} {_('free')}"))
    timed += ((at, f"☐ {at:%H:%M} {short(one.text, 80)}") for at, one in planned)
    lines, day = [], first if first == last else None
    for at, line in sorted(timed, key=lambda one: one[0]):
        lines += [day_words(at.date(), today)] * (at.date() != day) + [line]
        day = at.date()
    lines += [] if found.gaps else [_("No free half hour.")]
    if loose:
        lines.append(
            _("No room for: {things}").format(things=short(", ".join(o.text for o in loose), 300))
        )
    text = "\n".join(lines + await _calendar_troubles(senses, today))
    return Reply(
        kind="answer",
        title=days_words(first, last, today),
        text=text,
        buttons=_plan_button(planned),
    )


def stale_lines(health: Sequence[Health], today: dt.date) -> list[str]:
    lines = []
    for sense in (one for one in health if one.problem):
        text = _("⚠ {sense}: {problem}.")
        if sense.is_down and sense.synced:
            text = _("⚠ {sense} is stale since {when}: {problem}.")
        when = due_words(Due.at(sense.synced), today) if sense.synced else ""
        problem = short(sense.problem or "", 120).rstrip(".")
        lines.append(text.format(sense=sense.name.capitalize(), when=when, problem=problem))
    return lines


def meeting_line(meeting: Meeting, day: dt.date) -> str:
    has_an_hour = not meeting.all_day and meeting.start.date() == day
    return (
        f"{f'{meeting.start:%H:%M}' if has_an_hour else _('All day:')} {short(meeting.title, 60)}"
    )


async def _to_fit_in(found: Found, finder: Finder) -> list[Known]:
    """What is due or late, and on a light day the most pressing of what has no date."""
    first = found.days[0] if found.days else finder.today
    tasks = [
        one for one in found.entries if one.is_to_do and {WAITING, BIRTHDAY}.isdisjoint(one.marks)
    ]
    loose = [one for one in tasks if one.due and (one.due.time is None or one.due.day < first)]
    pressing = (await finder.run(Query(kinds=("task",), order="urgent"))).entries
    undated = [one for one in pressing if one.due is None]
    return [*loose, *undated[: max(_FILLS_UP_TO - len(loose), 0)]][:_MOST_PLANNED]


def _plan_button(planned: list[tuple[dt.datetime, Known]]) -> tuple[tuple[Button, ...], ...]:
    moves = [
        on(Change(when=When(due=Due.at(at))), [Entry.of(one.handle)])
        for at, one in planned
        if not one.repeats  # its later turns would keep that hour
    ]
    if not moves:
        return ()
    return ((button("Set these times", moves[0]).model_copy(update={"then": tuple(moves[1:])}),),)


def _line(one: Known, today: dt.date, has_days: bool) -> str:
    assert one.due, "only what has a day is on an agenda"
    hours = _("All day:") if one.due.time is None else f"{one.due.time:%H:%M}"
    if one.ends and one.due.time is not None and one.ends > one.due.start:
        is_that_day = one.ends - one.due.start < dt.timedelta(days=1)
        hours += f"–{one.ends:%H:%M}" if is_that_day else f" – {due_words(Due.at(one.ends), today)}"
    day = f"{day_words(one.due.day, today)}, " if has_days else ""
    return f"{'🗓' if one.kind == 'event' else '☐'} {day}{hours} {short(one.text, 60)}"


async def _calendar_troubles(senses: Senses, today: dt.date) -> list[str]:
    if not any(sense.name.startswith("calendar") for sense in senses.senses):
        return []
    health = [one for one in await senses.health() if one.name.startswith("calendar")]
    if not any(sense.synced or sense.problem for sense in health):
        return [
            _("⚠ The calendar has not been read yet: `jotkeep run` and `jotkeep chat` do that.")
        ]
    return stale_lines(health, today)
