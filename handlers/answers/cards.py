"""/who and /project: what is known, on one screen."""

import datetime as dt
from pathlib import PurePosixPath

from handlers.answers.notes import open_button
from handlers.conversation.buttons import Card
from handlers.conversation.reply import Button, Reply, answer, gone, menu
from handlers.wording.dates import day_words
from handlers.wording.entries import (
    PROJECT_STATUSES,
    and_more,
    at_most,
    describe_task,
    place_of,
    short,
)
from handlers.wording.language import _, later, ngettext
from memory.curators.newer import newer_than
from memory.log import whereabouts
from memory.notes import destinations, links, people, projects, subjects
from memory.query.finder import Finder
from memory.tasks.lookup import open_tasks
from memory.tasks.task import BIRTHDAY, Task, read_task
from memory.vault import layout
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import LINK
from mind.query import Query

_LINES = 5
_DETAILS = (later("Also called"), later("Phone"), later("Email"))


def about_a_subject(finder: Finder, query: Query) -> Reply | None:
    """None for any other query, and for someone with no note, who may still have been mentioned."""
    if query.kinds not in (("person",), ("project",)):
        return None
    vault, is_a_person = finder.vault, query.kinds == ("person",)
    if not (name := query.person or query.project or query.words):
        paths = subjects.named(vault, subjects.PERSON if is_a_person else subjects.PROJECT)
    elif not is_a_person:
        paths = list(filter(None, [subjects.project_called(vault, name)]))
    else:  # it may be a role, such as "plumber"
        paths = subjects.people_called(vault, name) or people.reachable(vault, name)
    is_brief = is_a_person and query.measure == "last"
    if is_brief and not any(subjects.detail(vault, path, subjects.LAST_CONTACT) for path in paths):
        return None
    match [Card(path=path, last_contact=is_brief) for path in paths]:
        case []:
            return None if name else answer(_("There are none yet."))
        case [one]:
            return card(finder, one)
        case several:
            return _choose_card(finder, several)


def card(finder: Finder, action: Card) -> Reply:
    path = whereabouts(finder.vault, action.path)
    if not (notes := finder.vault.documents([path])):
        return gone(path)
    finder.consulted.add(path)
    if action.last_contact:
        return _last_contact(finder, path)
    is_person = subjects.is_a(finder.vault, path, subjects.PERSON)
    newer = [
        _("Newer than its note: “{text}”").format(text=short(hit.text))
        for hit in newer_than(finder.vault, path)[:_LINES]
    ]
    own = "\n".join((_person if is_person else _project)(finder, path)).strip()
    lines = [*newer, "", own] if newer or own else [_("Its note has no entries yet.")]
    return menu(short(notes[0].title), lines, [open_button(finder.vault, path)])


def _choose_card(finder: Finder, choices: list[Card]) -> Reply:
    names = _told_apart(finder, [choice.path for choice in choices[:30]])
    buttons = (Button(label=name, action=one) for name, one in zip(names, choices, strict=False))
    return menu(_("Which one?"), names + and_more(len(choices) - len(names)), buttons)


def _told_apart(finder: Finder, paths: list[str]) -> list[str]:
    """Their titles. Namesakes get their file's name too, or its path if that is the same."""
    titles = [place_of(finder.vault, path) for path in paths]
    files = [PurePosixPath(path).name for path in paths]
    return [
        f"{title} ({file if files.count(file) == 1 else path})"
        if titles.count(title) > 1
        else title
        for title, file, path in zip(titles, files, paths, strict=True)
    ]


def _person(finder: Finder, path: str) -> list[str]:
    values = ((name, subjects.detail(finder.vault, path, name)) for name in _DETAILS)
    lines = [f"{_(name)}: {value}" for name, value in values if value]
    if day := subjects.day_of(finder.vault, path, subjects.LAST_CONTACT):
        lines.append(_("Last contact: {day}").format(day=_ago(day, finder.today)))
    own = _sections(finder, path, ("Details", people.THREADS))
    history = own.pop(people.HISTORY, [])
    shown = [e for note in finder.vault.documents([path]) for e, _value in note.fields(*_DETAILS)]
    facts = [entry for part in own.values() for entry in part if entry not in shown]
    tasks, mentions = _elsewhere(finder, path, history)
    return [
        *lines,
        *_part(_("Facts"), _dated(finder, facts)),
        *_part(_("Still open"), [describe_task(task, finder.today) for task in tasks]),
        *_part(_("History"), _dated(finder, history)),
        *_part(_("Mentioned"), _dated(finder, mentions)),
    ]


def _project(finder: Finder, path: str) -> list[str]:
    status = projects.status_of(finder.vault, path)
    lines = [_(PROJECT_STATUSES[status]) if status in PROJECT_STATUSES else status or ""]
    if day := subjects.day_of(finder.vault, path, projects.DEADLINE):
        lines.append(_("Deadline: {day}").format(day=day_words(day, finder.today)))
    if day := subjects.day_of(finder.vault, path, subjects.LAST_ACTIVITY):
        lines.append(_("Last activity: {day}").format(day=_ago(day, finder.today)))
    own = _sections(finder, path, ("Details", "Rules"))
    decided, undecided = own.pop("Decisions", []), own.pop(destinations.UNDECIDED, [])
    tasks, mentions = _elsewhere(finder, path, decided)
    tagged = (task for task in open_tasks(finder.vault) if task.project and task not in tasks)
    tasks += [t for t in tagged if subjects.project_called(finder.vault, t.project or "") == path]
    return [
        *lines,
        *_part(_("Tasks"), [describe_task(task, finder.today) for task in tasks]),
        *_part(_("Still to decide"), _dated(finder, undecided)),
        *_part(_("Decisions"), _dated(finder, decided)),
        *_part(_("Notes"), _dated(finder, mentions + [e for part in own.values() for e in part])),
    ]


def _last_contact(finder: Finder, path: str) -> Reply:
    sections = _sections(finder, path, ())
    history = sections.get(people.HISTORY, []) + sections.get(people.FACTS, [])
    if (day := subjects.day_of(finder.vault, path, subjects.LAST_CONTACT)) is None:
        return answer(_("I checked and found nothing."), open_button(finder.vault, path))
    # A thread that closed that day says less of the contact than what the owner told of it.
    history.sort(key=lambda entry: entry.text.startswith(people.CLOSED))
    that_day = [f"“{short(entry.text, 300)}”" for entry in history if entry.date == day][:1]
    said = _("{name}: last contact {day}").format(
        name=place_of(finder.vault, path), day=_ago(day, finder.today)
    )
    return answer("\n".join([said, *that_day]), open_button(finder.vault, path))


def _sections(finder: Finder, path: str, without: tuple[str, ...]) -> dict[str, list[Entry]]:
    sections: dict[str, list[Entry]] = {}
    for note in finder.vault.documents([path]):
        for entry in (*note.entries, *note.paragraph_lines):
            sections.setdefault(note.section_of(entry.line), []).append(entry)
    return {name: entries for name, entries in sections.items() if name not in without}


def _elsewhere(finder: Finder, path: str, shown: list[Entry]) -> tuple[list[Task], list[Entry]]:
    """The open tasks that link to a note, and the other entries that do and are not shown yet."""
    pointed_at = "".join(entry.markdown for entry in shown)
    tasks, mentions = [], []
    for entry in links.linking_to(finder.vault, path):
        if task := read_task(entry):
            tasks += [task] if task.is_open and BIRTHDAY not in task.tags else []
        elif f"#^{entry.id}" not in pointed_at and not _only_points(entry):
            mentions.append(entry)
    return tasks, mentions


def _only_points(entry: Entry) -> bool:
    """Whether it is a line of a meeting's note that only links to a person or an entry."""
    is_in_a_meeting = layout.within(layout.home_of(entry.path), layout.MEETINGS)
    is_a_name = LINK.fullmatch(entry.body.removeprefix(entry.stamp)) is not None
    return is_in_a_meeting and (is_a_name or destinations.is_pointer(entry))


def _dated(finder: Finder, entries: list[Entry]) -> list[str]:
    """Newest first, so that of two facts that conflict the newer leads."""
    ordered = sorted(
        entries, key=lambda entry: (entry.date or dt.date.min, entry.line), reverse=True
    )
    days = (f" · {day_words(e.date, finder.today)}" if e.date else "" for e in ordered)
    return [f"• {short(entry.text)}{day}" for entry, day in zip(ordered, days, strict=True)]


def _part(title: str, lines: list[str]) -> list[str]:
    return ["", title, *at_most(_LINES, lines)] if lines else []


def _ago(day: dt.date, today: dt.date) -> str:
    days = (today - day).days
    ago = ngettext("yesterday", "{count} days ago", days) if days > 0 else _("today")
    return f"{day_words(day, today)} ({ago})" if days >= 0 else day_words(day, today)
