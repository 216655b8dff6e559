"""The wording of the briefing and the evening wrap-up."""

import datetime as dt
from collections.abc import Sequence

from handlers.answers.agenda import meeting_line, stale_lines
from handlers.briefing.meetings import context_of
from handlers.conversation.buttons import Choose, on
from handlers.conversation.reply import Button, Reply, Rows, button
from handlers.mail.cards import draft_button
from handlers.wording.dates import day_words, full_day_words
from handlers.wording.entries import and_more, noted_lines, short
from handlers.wording.language import _, ngettext
from heartbeat.agenda import meetings_on
from heartbeat.briefing import MOST_ITEMS, Briefing, Item
from heartbeat.clock import DAY
from heartbeat.momentum import Momentum
from heartbeat.senses.sense import Health
from heartbeat.situation import Situation
from memory.log import things_done
from memory.tasks.task import APPOINTMENT, BIRTHDAY, PROMISED, Task
from memory.vault.markdown.entry import Entry
from mind.plan import Change, Done, Remove
from mind.times.when import Due, When

_MOST_MEETINGS, _MOST_DRAFT_BUTTONS = 6, 3
_LINE, _QUOTE = 70, 140  # characters of a task, and of one from mail


def word_briefing(briefing: Briefing, situation: Situation, health: Sequence[Health]) -> Reply:
    today = briefing.day
    meetings = [
        f"{meeting_line(meeting, today)}{context_of(meeting, thread, situation)}"
        for meeting, thread in briefing.meetings[:_MOST_MEETINGS]
    ]
    items = [f"{n}. {_item_line(item, today)}" for n, item in enumerate(briefing.items, 1)]
    late = [item for item in (*briefing.items, *briefing.left_out) if item.section == "late"]
    parts = (
        meetings + and_more(len(briefing.meetings) - len(meetings)),
        noted_lines(briefing.noted, today),
        items + _left_out(briefing.left_out),
        [_project_line(project, today) for project in briefing.projects],
        [_focus_line(briefing.focus)] if briefing.focus else [],
        stale_lines(health, today),
    )
    entries = tuple(item.task.entry for item in briefing.items)
    return Reply(
        kind="briefing",
        title=full_day_words(today),
        text="\n\n".join("\n".join(part) for part in parts if part)
        or _("Nothing needs you today."),
        buttons=_moves(entries, today, [item.task for item in late]) + _drafting(briefing.items),
        numbered=entries,
        why=_("It is made from your tasks, projects and calendar, as HEARTBEAT.md says."),
    )


def word_wrap_up(situation: Situation) -> Reply | None:
    today = situation.today
    done = [short(text, 40) for _day, text in things_done(situation.vault, today, today)]
    still_open = [
        task
        for task in situation.tasks
        if (due := task.due_as_of(today)) and due.day == today and due.start <= situation.now
        if {APPOINTMENT, BIRTHDAY}.isdisjoint(task.tags)
    ]
    shown = still_open[:MOST_ITEMS]
    tomorrow = [meeting_line(m, today + DAY) for m in meetings_on(situation, today + DAY)[:3]]
    lines = [_("Done: {things}").format(things=short(", ".join(done), 300))] if done else []
    lines += [_("Still open:")] if shown else []
    lines += [f"{n}. {short(task.text, _LINE)}" for n, task in enumerate(shown, 1)]
    lines += and_more(len(still_open) - len(shown))
    lines += [_("Tomorrow: {things}").format(things=" · ".join(tomorrow))] if tomorrow else []
    if not lines:
        return None
    entries = tuple(task.entry for task in shown)
    return Reply(
        kind="briefing",
        title=_("Wrapping up {day}").format(day=day_words(today, today)),
        text="\n".join(lines),
        buttons=_moves(entries, today, []),
        numbered=entries,
        why=_("It is made from your tasks, projects and calendar, as HEARTBEAT.md says."),
    )


def _item_line(item: Item, today: dt.date) -> str:
    text, due = (
        short(item.task.text, _QUOTE if item.task.created else _LINE),
        item.task.due_as_of(today),
    )
    match item.section:
        case "due" if due and due.time is not None:
            return f"{text}, {due.time:%H:%M}"
        case "due":
            return f"🎂 {text}" if BIRTHDAY in item.task.tags else text
        case "late":
            note = ngettext("(1 day late)", "({count} days late)", item.days)
        case "promise":
            note = _("(promised {day})").format(day=day_words(today - item.days * DAY, today))
        case "owed":
            note = _("(asked {day})").format(day=day_words(today - item.days * DAY, today))
        case "quiet":
            note = _("(no answer for {count} days)").format(count=item.days)
        case "untouched":
            note = _("(untouched for {count} days: keep it?)").format(count=item.days)
    return f"{text} {note}"


def _left_out(items: Sequence[Item]) -> list[str]:
    late, due = (sum(item.section == name for item in items) for name in ("late", "due"))
    lines = [ngettext("…and 1 more due today.", "…and {count} more due today.", due)] if due else []
    return lines + (
        [ngettext("…and 1 more late.", "…and {count} more late.", late)] if late else []
    )


def _project_line(project: Momentum, today: dt.date) -> str:
    trends = {
        "rising": _("rising"),
        "steady": _("steady"),
        "stalled": _("stalled for {count} days").format(count=project.idle),
    }
    parts = [f"📁 {short(project.name, 40)}: {trends[project.trend]}"]
    if project.deadline:
        parts.append(_("deadline {day}").format(day=day_words(project.deadline, today)))
    return ", ".join(parts)


def _focus_line(focus: Item | Momentum) -> str:
    if isinstance(focus, Momentum):
        what, reason = focus.name, _("its deadline is close and it has stalled")
    elif focus.task.priority == "high":
        what, reason = focus.task.text, _("you marked it important")
    elif PROMISED in focus.task.tags:
        what, reason = focus.task.text, _("you promised it")
    else:
        what, reason = focus.task.text, _("it is the most overdue")
    return _("Focus: {what}, because {reason}.").format(what=short(what, 50), reason=reason)


def _drafting(items: Sequence[Item]) -> Rows:
    threads = [(n, item) for n, item in enumerate(items, 1) if item.section in ("quiet", "owed")]
    row = tuple(
        Button(
            label=f"{one.label} {n}" if threads[1:] else one.label,
            english=f"{one.english} {n}" if threads[1:] else one.english,
            action=one.action,
        )
        for n, item in threads[:_MOST_DRAFT_BUTTONS]
        for one in [draft_button(item.task)]
    )
    return (row,) if row else ()


def _moves(entries: tuple[Entry, ...], today: dt.date, late: list[Task]) -> Rows:
    if not entries:
        return ()
    tomorrow = Change(when=When(due=Due(day=today + DAY)))
    ticks = tuple(
        Button(label=f"✓ {n}", action=on(Done(), (entry,)), line=n)
        for n, entry in enumerate(entries, 1)
    )
    moves = (
        button("Tomorrow…", Choose(intent=tomorrow, entries=entries)),
        button("Drop…", Choose(intent=Remove(), entries=entries)),
    )
    pile = on(tomorrow, tuple(task.entry for task in late))
    return (ticks, moves, *([(button("Move all late to tomorrow", pile),)] if late[1:] else []))
