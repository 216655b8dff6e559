"""The work pack's tools: the board, standup notes and the next task."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace

from handlers.answers.agenda import calendar_lines
from handlers.conversation.buttons import Start, Use, on
from handlers.conversation.reply import Reply, answer, button, gone, receipt
from handlers.tasks.choices import numbered_buttons
from handlers.turn import Turn
from handlers.wording.entries import and_more, at_most, describe_task, short
from handlers.wording.language import _
from heartbeat.clock import DAY
from memory.query.tasks import is_late, urgency
from memory.tasks import edits
from memory.tasks.lookup import done_between
from memory.tasks.task import APPOINTMENT, BIRTHDAY, WAITING, Task, read_task
from mind.plan import Done
from mind.text.words import terms

_IN_A_COLUMN = 5
_IN_PROGRESS = "/"  # as Obsidian's Tasks plugin marks it


async def to_do(turn: Turn, project: str = "") -> list[Task]:
    """The most pressing first, without appointments and birthdays."""
    wanted = terms(project) - terms("project")
    tasks = [
        task
        for task in (await turn.look()).tasks
        if {APPOINTMENT, BIRTHDAY}.isdisjoint(task.tags) and wanted <= terms(task.description)
    ]
    return sorted(tasks, key=lambda task: urgency(task, turn.today))


def columns(turn: Turn, title: str, tasks: Mapping[str, Sequence[Task]], *more: str) -> Reply:
    """Numbered through, so that "2 done" and "3 to friday" work."""
    shown: list[Task] = []
    blocks = []
    for heading, column in ((heading, column) for heading, column in tasks.items() if column):
        first = column[: _IN_A_COLUMN if len(tasks) > 1 else 4 * _IN_A_COLUMN]
        lines = [
            f"{n}. {describe_task(t, turn.today)}" for n, t in enumerate(first, len(shown) + 1)
        ]
        blocks.append("\n".join([heading, *lines, *and_more(len(column) - len(first))]))
        shown += first
    if not (text := "\n\n".join(filter(None, [*blocks, *more]))):
        return answer(_("{title}: nothing.").format(title=title))
    entries = [task.entry for task in shown]
    buttons = tuple(numbered_buttons(entries, Done()))
    return Reply(kind="answer", title=title, text=text, buttons=buttons, numbered=tuple(entries))


async def board(turn: Turn, use: Use) -> Reply:
    late, doing, following, waiting = _("Late"), _("Doing"), _("Up next"), _("Waiting")
    tasks: dict[str, list[Task]] = {doing: [], late: [], following: [], waiting: []}
    for task in await to_do(turn, use.subject):
        if task.status == _IN_PROGRESS or WAITING in task.tags:
            tasks[doing if task.status == _IN_PROGRESS else waiting].append(task)
        else:
            tasks[late if is_late(task, turn.today) else following].append(task)
    monday = turn.today - turn.today.weekday() * DAY
    done = [] if use.subject else _done(turn, monday)
    title = " · ".join(filter(None, (_("Board"), short(use.subject, 40))))
    return columns(turn, title, tasks, _block(_("Done this week"), done) if done else "")


async def standup(turn: Turn, _use: Use) -> Reply:
    """Plain lines, to be read out or pasted."""
    last_working_day = turn.today - {0: 3, 6: 2}.get(turn.today.weekday(), 1) * DAY
    tasks = await to_do(turn)
    own = [task for task in tasks if WAITING not in task.tags]
    due = [t for t in own if t.status == _IN_PROGRESS or (t.due and t.due.day <= turn.today)]
    today = [f"• {short(task.text)}" for task in due or own[:3]]
    blocks = (
        _block(_("Done"), _done(turn, last_working_day)),
        _block(
            _("Today"), [*await calendar_lines(turn.finder, turn.using.senses, turn.today), *today]
        ),
        _block(_("Blocked"), [f"• {short(task.text)}" for task in tasks if task not in own]),
    )
    return Reply(kind="answer", title=_("Standup"), text="\n\n".join(blocks))


async def next_task(turn: Turn, use: Use) -> Reply:
    tasks = [task for task in await to_do(turn, use.subject) if WAITING not in task.tags]
    # A repeat that is not due yet is nothing to get ahead on.
    tasks = [t for t in tasks if not (t.repeat and t.due and t.due.day > turn.today)]
    tasks.sort(key=lambda task: task.status != _IN_PROGRESS)
    if not (left := [task for task in tasks if task.entry not in use.passed]):
        return answer(_("That was the last.") if tasks else _("I checked, and nothing is open."))
    entry = left[0].entry
    buttons = [button("Done", on(Done(), (entry,)))]
    buttons += [button("Start", Start(entry=entry))] * (left[0].status != _IN_PROGRESS)
    another = use.model_copy(update={"passed": (*use.passed, entry)})
    buttons += [button("Another", another)] * bool(left[1:])
    return answer(describe_task(left[0], turn.today), *buttons, about=(entry,))


def start(turn: Turn, action: Start) -> Reply:
    entry = turn.vault.locate(action.entry)
    if (task := read_task(entry) if entry else None) is None or not task.is_open:
        return gone(action.entry)
    task = edits.save(turn.vault, replace(task, status=_IN_PROGRESS))
    turn.record("started", task.entry, short(task.text))
    return receipt(_("▶ Doing: {text}").format(text=short(task.text)), task.entry)


def _done(turn: Turn, first: dt.date) -> list[str]:
    done = done_between(turn.vault, first, turn.today)
    return [f"• {short(text)}" for text in dict.fromkeys(text for _day, text in reversed(done))]


def _block(heading: str, lines: list[str]) -> str:
    return "\n".join([heading, *at_most(2 * _IN_A_COLUMN, lines or [_("• nothing")])])
