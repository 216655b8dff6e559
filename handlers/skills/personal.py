"""The personal pack's tools: inbox triage, contexts and the weekly plan."""

import datetime as dt
import re

from handlers.answers.agenda import calendar_lines
from handlers.conversation.buttons import Use, on
from handlers.conversation.reply import Button, Reply, answer, button, menu
from handlers.skills.work import columns, to_do
from handlers.turn import Turn
from handlers.wording.dates import full_day_words
from handlers.wording.entries import at_most, describe_task, short
from handlers.wording.language import _, later, ngettext
from heartbeat.clock import DAY
from memory.query.tasks import is_late
from memory.tasks.task import WAITING, Task
from mind.plan import Change, Done, Edits, Remove
from mind.text.phrases import Phrase
from mind.text.words import terms
from mind.times.when import Due, When

_NAMED = re.compile(r"(?<!\S)@([^\W\d][\w-]*)")
# Where a task names no context, its verb may tell. Each has the words that ask for it.
_GUESSES = {
    later("phone"): (Phrase(r"(?:call|ring|phone|text|llamar)\b"), "calls"),
    later("errands"): (
        Phrase(r"(?:buy|collect|pick up|drop off|post|return|take|comprar|recoger)\b"),
        "shops town out",
    ),
    later("computer"): (
        Phrase(r"(?:e-?mail|reply|book|pay|renew|order|send|write|submit|print|research|cancel)\b"),
        "desk laptop online",
    ),
    later("home"): (
        Phrase(r"(?:clean|tidy|wash|fix|water|mow|hoover|cook|paint|feed|descale|limpiar)\b"),
        "house",
    ),
}
_IN_A_DAY = 6


async def triage(turn: Turn, use: Use) -> Reply:
    tasks = await _undated(turn)
    if not (left := [task for task in tasks if task.entry not in use.passed]):
        return answer(_("That was the last.") if tasks else _("Every task has its day."))
    entry, today = left[0].entry, turn.today
    onward = use.model_copy(update={"passed": (*use.passed, entry)})

    def choice(label: str, intent: Edits) -> Button:
        return button(label, on(intent, (entry,))).model_copy(update={"then": (onward,)})

    def to(day: dt.date) -> Change:
        return Change(when=When(due=Due(day=day)))

    rows = (
        (
            choice(later("Today"), to(today)),
            choice(later("Tomorrow"), to(today + DAY)),
            choice(later("Next week"), to(today + (7 - today.weekday()) * DAY)),
        ),
        (
            choice(later("Someday"), Change(someday=True)),
            choice(later("Done"), Done()),
            choice(later("Drop"), Remove()),
            button("Skip", onward),
        ),
    )
    return Reply(
        kind="answer",
        title=ngettext("1 task without a day", "{count} tasks without a day", len(left)),
        text=describe_task(left[0], today),
        buttons=rows,
        about=(entry,),
        asks=on(Change(when=When()), (entry,)),
        then=onward,
    )


async def contexts(turn: Turn, use: Use) -> Reply:
    wanted, grouped = terms(use.subject), dict[str, list[Task]]()
    for task in (task for task in await to_do(turn) if WAITING not in task.tags):
        for name in _contexts_of(task):
            also = _GUESSES[name][1] if name in _GUESSES else ""
            if not wanted or wanted & terms(f"{name} {_(name)} {also}"):
                grouped.setdefault(f"@{_(name)}", []).append(task)
    title = " · ".join(filter(None, (_("Contexts"), short(use.subject, 40))))
    return columns(turn, title, dict(sorted(grouped.items())))


async def plan(turn: Turn, _use: Use) -> Reply:
    tasks, today = (await turn.look()).tasks, turn.today
    late = [task for task in tasks if is_late(task, today) and not task.repeat]
    days = {_("Late"): [describe_task(task, today) for task in late]}
    for day in (today + ahead * DAY for ahead in range(7)):
        due = [(one, task) for task in tasks if (one := task.first_within(day, day))]
        days[full_day_words(day)] = await calendar_lines(turn.finder, turn.using.senses, day) + [
            f"☐ {f'{one.time:%H:%M} ' if one.time else ''}{short(task.text, 80)}"
            for one, task in sorted(due, key=lambda pair: pair[0].start)
        ]
    blocks = [
        "\n".join([heading, *at_most(_IN_A_DAY, lines)]) for heading, lines in days.items() if lines
    ] or [_("Nothing has a day in it yet.")]
    count = len(await _undated(turn))
    blocks += [ngettext("1 task without a day", "{count} tasks without a day", count)] * bool(count)
    buttons = [button("Give them days", Use(tool="triage"))] if count else []
    return menu(_("The next seven days"), ["\n\n".join(blocks)], buttons)


async def _undated(turn: Turn) -> list[Task]:
    return [task for task in await to_do(turn) if not task.due and WAITING not in task.tags]


def _contexts_of(task: Task) -> list[str]:
    named = [name.lower() for name in _NAMED.findall(task.text)]
    guessed = (name for name, (verbs, _also) in _GUESSES.items() if verbs.match(task.text))
    return named or [next(guessed, later("anywhere"))]
