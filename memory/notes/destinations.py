"""The place and the line for each kind of thing that is not a task."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from memory.notes import subjects
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.cache import Cache, PathFilter
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import LINK, escape, escape_line, link, slug
from mind.plan import MONEY, Decision, FiledKind, Metric
from mind.times.when import Due

UNDECIDED = "Open decisions"

_KIND_BY_FOLDER: dict[str, FiledKind] = {
    layout.DECISIONS: "decision",
    layout.IDEAS: "idea",
    layout.METRICS: "metric",
}
_DAILY = f"{layout.JOURNAL}/daily.journal."
_LESSONS = "Lessons"
_POINTER = re.compile(r"(?:[\w ]+: )?\[\[[^\[\]|]*#\^[\w-]+(?:\|[^\[\]]*)?\]\]")
_DATE_BESIDE = re.compile(r" \((?P<day>\d{4}-\d\d-\d\d)(?: (?P<time>\d\d:\d\d))?\)$")

_ONE_LINER_WORDS = 24
_TITLE_WORDS = 6
_GOES_ON = ("where", "that", "which", "so", "because", "with", "but", "-")

_NOT_FILED = (*layout.INSTRUCTIONS, layout.CORRECTIONS)
_NOT_FILED_IN = (layout.LOGS, layout.FILES, layout.SKILLS)


def file_decision(vault: Editor, decision: Decision, project: str | None, today: dt.date) -> Entry:
    if decision.undecided:
        path = project or layout.UNDECIDED
        vault.start(path, "# Still to decide")
        return file_in(vault, path, decision.text, today, UNDECIDED)
    path = f"{layout.DECISIONS}/{today:%Y-%m}.md"
    vault.start(path, f"# Decisions, {today:%Y-%m}")
    details = {
        "Why": decision.reason,
        "Trade-off": decision.trade_off,
        "Revisit if": decision.revisit_if,
    }
    parts = [escape_line(decision.text)]
    parts += [f"{name}: {escape_line(value)}" for name, value in details.items() if value]
    if project:
        parts.append(link_to(vault, project))
    entry = vault.add_once(path, f"{today} {' · '.join(parts)}")
    if project:
        point(vault, project, "Decisions", entry, decision.text, str(today))
    return entry


def file_lesson(vault: Editor, text: str, project: str | None, today: dt.date) -> Entry:
    """Files it once, even if it is told again on another day."""
    entries = (e for note in vault.documents([project or layout.LESSONS]) for e in note.entries)
    if known := next((entry for entry in entries if entry.text == text), None):
        return known
    if project:
        return file_in(vault, project, text, today, _LESSONS)
    vault.start(layout.LESSONS, "# Lessons")
    return file_in(vault, layout.LESSONS, text, today)


def file_fact(vault: Editor, text: str, person: str, today: dt.date) -> Entry:
    """`person` is the path of their note, or of the owner's own."""
    vault.start(person, "# About me")
    return file_in(vault, person, text, today, "Facts")


def file_metric(vault: Editor, metric: Metric, at: dt.datetime) -> Entry:
    name = "money" if metric.name in MONEY else slug(metric.name) or "other"
    path = f"{layout.METRICS}/{name}.md"
    vault.start(path, f"# {name.replace('-', ' ').capitalize()}")
    return vault.add(path, metric_line(metric, at))


def metric_line(metric: Metric, at: dt.datetime) -> str:
    sort = "; ".join(re.sub("[();·]", " ", one) for one in (metric.category, metric.person))
    sort = f" ({sort.removesuffix('; ')})" if sort != "; " and metric.name in MONEY else ""
    amount = f"{slug(metric.name) or 'other'}: {metric.value:.12g} {metric.unit}{sort}"
    return f"{at:%Y-%m-%d %H:%M} {escape_line(amount)} · {escape_line(metric.text)}"


@PathFilter
def _topics(path: str) -> bool:
    is_a_heap = path in (layout.LESSONS, layout.PERSONAL_PATTERNS)
    is_a_listing = path.rpartition("/")[2].startswith(("index", "2"))
    return layout.within(path, layout.CONCEPTS, layout.NOTES) and not (is_a_heap or is_a_listing)


def file_note(vault: Editor, text: str, project: str | None, today: dt.date) -> Entry:
    """In the note that exists on its subject, else among the month's notes."""
    topics = _topics(vault.paths())
    subject = project or subjects.note_about(text, topics + subjects.named(vault, subjects.PROJECT))
    if subject:
        return file_in(vault, subject, text, today, "Notes")
    return file_loose(vault, escape(text), today)


def file_loose(vault: Editor, markdown: str, today: dt.date) -> Entry:
    path = f"{layout.NOTES}/{today:%Y-%m}.md"
    vault.start(path, f"# Notes, {today:%Y-%m}")
    return vault.add_once(path, f"{today} {markdown}")


def journal_of(day: dt.date) -> str:
    return f"{_DAILY}{day:%Y.%m.%d}.md"


def file_in_the_journal(vault: Editor, text: str, today: dt.date) -> Entry:
    vault.start(journal_of(today), f"# {today}")
    return file_in(vault, journal_of(today), text, today, "Journal")


def is_in_the_journal(entry: Entry) -> bool:
    return entry.path.startswith(_DAILY)


def unfile(vault: Editor, entry: Entry) -> None:
    """Take an entry out, with the pointers to it and a note that existed only for it."""
    vault.remove(entry)
    for pointer in pointers_to(vault, entry):
        with vault.marking("derived"):
            vault.remove(pointer)
    if layout.within(entry.path, layout.PEOPLE, layout.IDEAS, layout.METRICS, layout.JOURNAL):
        vault.discard_if_bare(entry.path)


def with_date(text: str, due: Due) -> str:
    """A weekday means nothing a year later, so the day is written out beside the words."""
    return f"{text} ({str(due).replace('T', ' ')})"


def without_date(text: str) -> tuple[str, Due | None]:
    if found := _DATE_BESIDE.search(text):
        with suppress(ValueError):
            return text[: found.start()], Due.model_validate(found.groupdict())
    return text, None


def point(vault: Editor, path: str, section: str, entry: Entry, label: str, prefix: str) -> None:
    """Show in one note an entry that lives in another."""
    with vault.marking("derived"):
        vault.add_once(path, f"{prefix} {link(entry.target, label)}", section=section)


def is_pointer(entry: Entry) -> bool:
    return _POINTER.fullmatch(entry.body.removeprefix(entry.stamp)) is not None


def is_listing(entry: Entry) -> bool:
    """A line by which the cycles list or sum up what stands elsewhere."""
    if layout.is_index(entry.path) and LINK.fullmatch(entry.body):
        return True
    is_kept = entry.path == layout.AGENTS or layout.is_review(entry.path)
    return layout.is_ledger(entry.path) or (is_kept and entry.id is not None)


@Cache
def _pointers(note: Document) -> list[Entry]:
    return list(filter(is_pointer, note.entries)) if "#^" in note.text else []


def pointers_to(vault: Editor, entry: Entry) -> list[Entry]:
    kinds = (subjects.PERSON, subjects.PROJECT, subjects.MEETING)
    paths = [path for kind in kinds for path in subjects.named(vault, kind)]
    lines = _pointers(vault, paths) if entry.id else []
    return [line for line in lines if f"#^{entry.id}" in line.markdown]


def kind_of(vault: Vault, entry: Entry) -> FiledKind:
    """An entry is what its place says, so moving a line by hand changes its kind."""
    if task := read_task(entry):
        return "item" if task.list_name else "task"
    if subjects.is_a(vault, entry.path, subjects.PERSON):
        return "person"
    note = vault.read(entry.path)
    section = note.section_of(entry.line) if note else ""
    if entry.path == layout.LESSONS or section == _LESSONS:
        return "lesson"
    if section == UNDECIDED:
        return "decision"
    folders = _KIND_BY_FOLDER.items()
    home = layout.home_of(entry.path)
    return next((kind for folder, kind in folders if layout.within(home, folder)), "note")


def link_to(vault: Editor, path: str) -> str:
    note = vault.read(path)
    return link(PurePosixPath(path).stem, note.title if note else "")


def file_in(vault: Editor, path: str, text: str, today: dt.date, section: str = "") -> Entry:
    return vault.add_once(path, f"{today} {escape(text)}", section=section)


def file_idea(vault: Editor, text: str, title: str | None, today: dt.date) -> Entry:
    body = f"{today} {escape(text)}"
    if path := subjects.note_about(f"{title or ''} {text}", subjects.named(vault, subjects.IDEA)):
        if subjects.status_of(vault, path) == "seed":
            subjects.set_status(vault, path, "developing")
        return vault.add_once(path, body)
    if len(text.split()) > _ONE_LINER_WORDS or "\n" in text:
        return vault.add_once(_start(vault, title or text, today), body)
    vault.start(layout.SCRATCHPAD, "# Ideas")
    return vault.add_once(layout.SCRATCHPAD, body)


def promote(vault: Editor, entry: Entry, today: dt.date) -> Entry:
    """Give a scratchpad line a note of its own, which can then carry a status."""
    if entry.path != layout.SCRATCHPAD:
        return entry
    vault.remove(entry)
    vault.discard_if_bare(entry.path)
    with vault.moving(entry):
        return vault.add(_start(vault, entry.text, today), entry.body)


def _start(vault: Editor, about: str, today: dt.date) -> str:
    words = about.split()[:_TITLE_WORDS]
    # "A tool library where every house…" is about a tool library.
    ends = (n for n in range(2, len(words)) if words[n] in _GOES_ON or words[n - 1][-1] in ",;:.")
    title = " ".join(words[: next(ends, None)])[:80].rstrip(",;:.")
    path = f"{layout.IDEAS}/{subjects.IDEA}.{slug(title) or today}.md"
    vault.start(path, subjects.opening(title, today, type="idea", status="seed"))
    return path


def filed_entries(vault: Vault) -> list[Entry]:
    """Everything but the logs, the bot's own manuals and skills, and files that others wrote."""
    paths = [
        path
        for path in vault.paths()
        if path not in _NOT_FILED and not layout.within(path, *_NOT_FILED_IN)
    ]
    entries = (entry for note in vault.documents(paths) for entry in note.entries)
    own = (entry for entry in entries if not (is_pointer(entry) or is_listing(entry)))
    return [entry for entry in own if entry.body[-1:] != ":"]


class Dated(NamedTuple):
    due: Due
    text: str


def noted_for(vault: Vault, first: dt.date, last: dt.date) -> list[Dated]:
    """Notes about these days, such as "no school on the 18th", earliest first."""
    found = {one for one in _dated(vault, _notes(vault.paths())) if first <= one.due.day <= last}
    return sorted(found, key=lambda one: (one.due.start, one.text))


def _dated_in(note: Document) -> Iterator[Dated]:
    for entry in note.entries if ")" in note.text else ():
        text, due = without_date(entry.text) if entry.body.endswith(")") else ("", None)
        if due and entry.date and entry.date < due.day and not is_pointer(entry):
            yield Dated(due, text)


_notes = PathFilter(lambda path: layout.within(path, layout.NOTES, layout.PEOPLE))
_dated = Cache(_dated_in)
