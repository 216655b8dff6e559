"""What a query has found, as a message. Every list and every answer from memory is made here."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePosixPath

from handlers.answers import cards
from handlers.answers.agenda import agenda_lines, free_time
from handlers.answers.notes import open_button
from handlers.answers.totals import totals_reply
from handlers.conversation.buttons import CountBoxes, ShowDraft, Undo
from handlers.conversation.offers import Offer
from handlers.conversation.reply import Button, Reply, answer, button, menu, page_of, receipt
from handlers.dependencies import Dependencies
from handlers.policy import unreadable_period
from handlers.tasks.choices import numbered_buttons
from handlers.turn import Turn
from handlers.wording.dates import day_words, days_words, due_words, with_days_in_words
from handlers.wording.entries import KINDS, and_more, describe_task, place_of, text_of, wait_words
from handlers.wording.language import _, later, ngettext
from memory.query.finder import Finder, is_a_search
from memory.query.rows import entry_at
from memory.query.tasks import is_late, selected
from memory.rules.rulebook import Rulebook
from memory.tasks.lookup import count_everywhere, list_names, list_path, open_tasks, uncounted
from memory.tasks.task import SOMEDAY, read_task
from memory.vault import layout
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import short, slug
from mind.plan import Ask, Done
from mind.query import SHELVES, Found, Known, Query
from mind.rules.style import reworded
from mind.times.periods import QueryError

PAGE = 10
_QUOTES, _MOST_DONE = 3, 40
_TITLES = {
    "note": later("Notes"),
    "journal": later("Journal"),
    "idea": later("Ideas"),
    "lesson": later("Lessons"),
    "decision": later("Decisions"),
    "result": later("Results"),
    "someday": later("Someday"),
    "waiting": later("Waiting"),
    "promised": later("Promised"),
    "overdue": later("Late"),
}


async def ask(turn: Turn, question: Ask) -> Reply:
    return await listing(question, turn.finder, turn.using)


async def listing(question: Ask, finder: Finder, using: Dependencies) -> Reply:
    query = question.query
    rules = Rulebook(finder.vault).on("replies")
    prose = with_days_in_words(reworded(question.answer, (r.demand for r in rules)), finder.today)
    if question.is_answered:
        is_near = any(one.fit != "sure" for one in question.cites)
        return _quotes(finder, question.cites, prose, is_near=is_near)
    try:
        reply = cards.about_a_subject(finder, query) or await _found(question, finder, using)
    except QueryError as error:
        return unreadable_period(error)
    return reply.model_copy(update={"text": "\n\n".join(filter(None, (prose, reply.text)))})


async def _found(question: Ask, finder: Finder, using: Dependencies) -> Reply:
    query = question.query
    if query.kinds == ("item",) and not (query.words or query.status != "open"):
        lists = list_names(finder.vault)
        name = query.list or (next(iter(lists)) if len(lists) == 1 else "")
        if not name or list_path(finder.vault, name) not in lists.values():
            return _index_of_lists(finder, name)
        query = query.model_copy(update={"list": name})
    found = await finder.run(query)
    # A button must mean the same days tomorrow.
    if query.period and (span := finder.span_of(query)):
        query = query.model_copy(update={"period": span.words})
    question = Ask(query=query, page=question.page)
    if {"metric", "money"} & set(query.kinds):
        return await totals_reply(question, found, finder, using.exports)
    if is_a_search(query):
        return _search_page(question, found, finder)
    if found.measure in ("free", "plan"):
        return await free_time(found, finder, using.senses)
    if {"draft", "check"} & set(query.kinds):
        return _drafts(found) if "draft" in query.kinds else _checks(found)
    if query.status == "done" and "task" in query.kinds:
        return await _done(query, found, finder)
    if set(query.kinds) <= set(SHELVES):
        return await _shelf(question, found, finder, using)
    return _with_uncounted(query, finder, await _tasks(question, found, finder, using))


async def _tasks(question: Ask, found: Found, finder: Finder, using: Dependencies) -> Reply:
    query, title = question.query, _title(question.query, found, finder)
    above = [] if question.page else await agenda_lines(query, found, finder, using.senses)
    more = (
        _elsewhere(finder) if query.kinds == ("task",) and not (found.days or query.order) else ()
    )
    more = more if query.status == "open" and not query.steps_of else ()
    if not (tasks := [one for one in found.entries if one.is_to_do]):
        if query.order == "urgent":
            return answer(_("I checked, and nothing is open."))
        nothing = answer(_("{title}: nothing.").format(title=title), *more)
        return menu(title, above) if above else nothing
    shown, turning, count = page_of(question, tasks, PAGE)
    entries = [Entry.of(one.handle) for one in shown]
    lines = [f"{number}. {_task_line(one, finder)}" for number, one in enumerate(shown, 1)]
    near = [_("Nothing has all those words. The nearest:")] * (shown[0].fit != "sure")
    return Reply(
        kind="answer",
        title=title + count,
        text="\n".join([*above, *near, *lines]),
        buttons=tuple(filter(None, (*numbered_buttons(entries, Done()), (*turning, *more)))),
        numbered=tuple(entries),
        is_list=True,
    )


def refreshed(turn: Turn, shown: Offer, outcome: Reply) -> Reply:
    """A list after a tap on it. Its lines and buttons keep their places."""
    lines = []
    for number, entry in enumerate(shown.reply.numbered, 1):
        current = turn.vault.locate(entry)
        task = read_task(current) if current else None
        line = describe_task(task, turn.today) if task else f"🗑 {short(text_of(entry))}"
        lines.append(f"{number}. {line}")
    rows = [row for row in shown.reply.buttons if not isinstance(row[0].action, Undo)]
    update = {
        "kind": outcome.kind,
        "text": "\n".join([*lines, "", outcome.text]),
        "buttons": (*rows, *outcome.buttons),
        "about": outcome.about,
        "replaces": shown.message,
    }
    return shown.reply.model_copy(update=update)


def count_boxes(turn: Turn, _action: CountBoxes) -> Reply:
    if not (boxes := uncounted(turn.vault)):
        return answer(_("That has been dealt with."))
    count_everywhere(turn.vault, turn.now)
    told = ngettext(
        "Checkboxes outside user/ now count as tasks: 1 is open.",
        "Checkboxes outside user/ now count as tasks: {count} are open.",
        len(boxes),
    )
    if any(is_late(task, turn.today) for task in boxes):
        told += " " + _("What is already overdue will not ring.")
    return receipt(told, buttons=((button("Tasks", Ask(query=Query(kinds=("task",)))),),))


def _with_uncounted(query: Query, finder: Finder, reply: Reply) -> Reply:
    outside = uncounted(finder.vault) if "task" in query.kinds else []
    if not selected(finder.vault, outside, query, finder.span_of(query), finder.today):
        return reply
    remark = ngettext(
        "1 open checkbox lies outside user/, and does not count as a task.",
        "{count} open checkboxes lie outside user/, and do not count as tasks.",
        len(outside),
    )
    buttons = (*reply.buttons, (button("Count them", CountBoxes()),))
    return reply.model_copy(update={"text": f"{reply.text}\n\n{remark}", "buttons": buttons})


async def _done(query: Query, found: Found, finder: Finder) -> Reply:
    today, days = finder.today, ""
    if found.days:
        days = days_words(found.days[0], min(found.days[1], today), today)
    if not found.entries:
        noted = Query(kinds=("note",), period=query.period)
        notes = [button("Notes", Ask(query=noted))] * bool((await finder.run(noted)).total)
        told = _("I checked, and found nothing done: {days}.").format(days=days)
        return answer(told if days else _("I checked and found nothing."), *notes)
    lines = [
        f"☑ {short(one.text)}" + (f" · {day_words(one.day, today)}" if one.day else "")
        for one in found.entries[-_MOST_DONE:]
    ]
    title = _("Done, {days}").format(days=days) if days else _("Done")
    return menu(title + _counted(found), lines + and_more(found.total - len(lines)))


async def _shelf(question: Ask, found: Found, finder: Finder, using: Dependencies) -> Reply:
    query, today = question.query, finder.today
    days = days_words(found.days[0], min(found.days[1], today), today) if found.days else ""
    title = ", ".join(filter(None, (_(_TITLES[query.kinds[0]]), days))) + _counted(found)
    shown, turning, count = page_of(question, found.entries, PAGE)
    finder.consulted.update(one.handle.path for one in shown)
    blocks = []
    for day, of_the_day in groupby(shown, lambda one: one.day):
        is_told = not day or (found.days and found.days[0] == min(found.days[1], today))
        heading = [day_words(day, today)] if day and not is_told else []
        blocks.append("\n".join([*heading, *map(_shelf_line, of_the_day)]))
    if "result" in query.kinds and not question.page:
        every = Query(kinds=("metric",), period=query.period)
        texted = (one.handle for one in (await finder.run(every)).entries if one.handle.markdown)
        measured = await finder.run(every.model_copy(update={"without": tuple(texted)}))
        if measured.entries:  # from files, which the lines above lack
            blocks.append((await totals_reply(question, measured, finder, using.exports)).text)
    if not blocks:
        hint = [_("To write in it, start a message with “journal:”.")] * ("journal" in query.kinds)
        return answer("\n".join([_("{title}: nothing.").format(title=title), *hint]))
    return Reply(
        kind="answer",
        title=title + count,
        text="\n\n".join(blocks),
        buttons=(turning,) if turning else (),
        about=tuple(Entry.of(one.handle) for one in shown),
    )


def _search_page(question: Ask, found: Found, finder: Finder) -> Reply:
    start = question.page * _QUOTES
    if not (shown := found.entries[start : start + _QUOTES]):
        return answer(_("I checked and found nothing."))
    is_near = shown[0].fit != "sure"
    reply = _quotes(finder, shown, "", is_near=is_near)
    if is_near or found.total <= start + _QUOTES:
        return reply
    more = button("More", question.model_copy(update={"page": question.page + 1}))
    return reply.model_copy(update={"buttons": ((more,), *reply.buttons)})


def _quotes(finder: Finder, shown: Sequence[Known], prose: str, *, is_near: bool) -> Reply:
    """The lines themselves, with their date and source."""
    opening = prose or _("I found no sure answer. The nearest:") * is_near
    paths = [one.handle.path for one in shown]
    finder.consulted.update(path for path in paths if "." in path)
    entries = (entry_at(finder.vault, one.handle.path, one.handle.line, one.text) for one in shown)
    notes = dict.fromkeys(path for path in paths if path.lower().endswith(".md"))
    lines = "\n".join(_quote(one, finder) for one in shown)
    return Reply(
        kind="answer",
        text="\n\n".join(filter(None, (opening, lines))),
        buttons=tuple((open_button(finder.vault, path),) for path in notes),
        about=tuple(filter(None, entries)),
    )


def _quote(one: Known, finder: Finder) -> str:
    path, today = one.handle.path, finder.today
    if one.kind == "event" and one.due:
        parts = [f"🗓 {short(one.text)}", due_words(one.due, today), short(one.place)]
        return " · ".join(filter(None, parts))
    source = (
        place_of(finder.vault, path) if path.lower().endswith(".md") else PurePosixPath(path).name
    )
    source = _("Log") if layout.within(path, layout.LOGS) else source
    words = _task_line(one, finder) if one.kind == "task" else f"“{short(one.text, 400)}”"
    return " · ".join(filter(None, (words, day_words(one.day, today) if one.day else None, source)))


def _task_line(one: Known, finder: Finder) -> str:
    """A repeat is shown with its turn on the days asked about."""
    if (task := read_task(Entry.of(one.handle))) is None:
        return f"☑ {short(one.text)}"
    return describe_task(task.at(one.due) if task.repeat and one.due else task, finder.today)


def _shelf_line(one: Known) -> str:
    text = one.text.partition(" · ")[2] if one.kind == "metric" else one.text
    sign = next((sign for kind, (sign, _name) in KINDS.items() if kind == one.kind), "•")
    return f"{sign} {short(text or one.text, 280)}"


def _title(query: Query, found: Found, finder: Finder) -> str:
    if query.steps_of:
        title = short(text_of(Entry.of(query.steps_of)), 60)
    elif query.list:
        title = place_of(finder.vault, list_path(finder.vault, query.list))
    elif query.order:
        is_next = query.order == "next"
        title = (
            _("Next") if is_next else _("First: what is late or soon due, important, or promised")
        )
        due = found.entries[0].due if is_next and found.entries else None
        if due and due.day == finder.today:
            title += f", {wait_words(finder.owner.instant(due.start, finder.at) - finder.at)}"
    elif query.status in _TITLES:
        title = _(_TITLES[query.status])
    else:
        title = days_words(*found.days, finder.today) if found.days else _("Tasks")
    if query.project:
        title += f" #{'/'.join(map(slug, query.project.split('/')))}"
    return " · ".join(filter(None, (title, query.person, short(query.words, 40)))) + _counted(found)


def _counted(found: Found) -> str:
    return f" ({found.total})" if found.measure == "count" and found.total else ""


def _elsewhere(finder: Finder) -> tuple[Button, ...]:
    tasks = open_tasks(finder.vault)
    someday, lists = Query(kinds=("task",), status="someday"), Query(kinds=("item",))
    buttons = (
        (button("Someday", Ask(query=someday)), any(SOMEDAY in task.tags for task in tasks)),
        (button("Lists", Ask(query=lists)), any(task.list_name for task in tasks)),
    )
    return tuple(offered for offered, has_any in buttons if has_any)


def _index_of_lists(finder: Finder, missing: str) -> Reply:
    paths = [task.entry.path for task in open_tasks(finder.vault)]
    buttons = [
        Button(label=label, english=name, action=Ask(query=Query(kinds=("item",), list=name)))
        for name, path in list(list_names(finder.vault).items())[:50]
        for label in [f"{place_of(finder.vault, path)} ({paths.count(path)})"]
    ]
    lines = [one.label for one in buttons] or [_("Start one with “add rice to the shopping list”.")]
    heading = _("Your lists") if buttons else _("You have no lists yet.")
    if missing:
        heading = _("You have no list called “{name}”.").format(name=short(missing, 40))
    return menu(heading, lines, buttons)


def _drafts(found: Found) -> Reply:
    lines, buttons = [], []
    for n, one in enumerate(found.entries[:PAGE], 1):
        line = f"{n}. {short(' · '.join(filter(None, (one.place, one.text))), 70)}"
        lines.append(line)
        buttons.append(
            Button(label=short(line, 40), action=ShowDraft(path=one.handle.path), line=n)
        )
    return menu("", lines + and_more(found.total - len(lines)) or [_("No open drafts.")], buttons)


def _checks(found: Found) -> Reply:
    about = tuple(Entry.of(one.handle) for one in found.entries)
    lines = (_("👀 Watching: {check}").format(check=short(text_of(one))) for one in about)
    return answer("\n".join(lines) or _("You have given me nothing to watch for."), about=about)
