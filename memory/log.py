"""The day's log: the owner's raw words, and what the bot did about them. It only ever grows."""

import datetime as dt
import os
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from memory.vault import layout
from memory.vault.cache import once_per_note
from memory.vault.change import Edit
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.links import blocks_in, links_in
from memory.vault.markdown.text import escape, escape_line, link, plain

_DEED = re.compile(
    r"\d\d:\d\d bot: (?P<verb>\w+) (?P<link>\[\[[^|]*\|(?P<label>.*)\]\])"
    r"(?: for (?P<day>\d{4}-\d\d-\d\d))?"
)
_OPPOSITES = {"done": "withdrew", "withdrew": "done"}
_LINE = re.compile(r"(\d\d?):(\d\d) ([^\n:]{1,100}):(?:\s+|$)")
_LOOKS_BACK = ("reflected ", "summary: ", "in short: ")


class LogLine(NamedTuple):
    hour: int
    minute: int
    speaker: str  # "me", "bot", "Sam (forwarded)"
    words: str


class Deed(NamedTuple):
    """What a line of the bot's says that it did."""

    verb: str
    target: str = ""  # the note or file that it links to
    block: str = ""  # the id of the entry


class Said(NamedTuple):
    at: dt.datetime
    text: str
    entry: Entry
    deeds: list[str]  # the bot's lines under it


class _Day(NamedTuple):
    said: list[Said]
    touches: list[tuple[str, dt.datetime]]
    ticks: list[tuple[str, tuple[dt.date, str]]]  # done or withdrew: for which day, and what


def log_path(day: dt.date) -> str:
    return f"{layout.LOGS}/{day}.md"


def archived_log(path: str) -> str:
    return f"{layout.LOG_ARCHIVE}/{day_of(path):%Y-%m}/{path.rpartition('/')[2]}"


def whereabouts(vault: Vault, path: str) -> str:
    """Where a note or a log is now, which may have been archived or revived since."""
    if layout.within(path, layout.LOGS):
        other = archived_log(path)
    else:
        other = (
            layout.home_of(path) if layout.within(path, layout.ARCHIVE) else layout.archived(path)
        )
    return other if not vault.documents([path]) and vault.documents([other]) else path


def logs_by_day(vault: Vault) -> dict[dt.date, list[str]]:
    """Oldest first, the archived ones too."""
    days: dict[dt.date, list[str]] = {}
    for day, path in sorted((day_of(path), path) for path in vault.paths(layout.LOGS)):
        if day != dt.date.min:
            days.setdefault(day, []).append(path)
    return days


def log_words(vault: Editor, at: dt.datetime, text: str, speaker: str = "me") -> None:
    _append(vault, at, f"{escape_line(speaker)}: {escape(text)}")


def log_deed(vault: Editor, at: dt.datetime, verb: str, target: str, text: str = "") -> None:
    """The link carries the entry's block id, which is how an entry is traced to its message."""
    _append(vault, at, f"bot: {verb} {link(target, text)}")


def log_done_on(vault: Editor, at: dt.datetime, day: dt.date, target: str, text: str) -> None:
    _append(vault, at, f"bot: done {link(target, text)} for {day}")


def log_looking_back(vault: Editor, at: dt.datetime, markdown: str) -> None:
    """A reflection or a summary, which unlike a deed belongs to no message."""
    _append(vault, at, f"bot: {markdown}")


def read_line(body: str) -> LogLine | None:
    """`body` is a line of a log without its bullet."""
    found = _LINE.match(body)
    return found and LogLine(int(found[1]), int(found[2]), found[3], body[found.end() :])


def bots_words(body: str) -> str | None:
    """What follows `bot:`, or None if the line is not the bot's."""
    line = read_line(body)
    return line.words if line and line.speaker == "bot" else None


def read_deed(words: str) -> Deed:
    """`words` are what follows `bot:`."""
    verb, _, rest = words.partition(" ")
    if not rest.startswith("[[") or (first := next(links_in(rest), None)) is None:
        return Deed(verb)
    return Deed(verb, first.target, first.fragment[1:] if first.fragment[:1] == "^" else "")


def without_speaker(line: str) -> str:
    """A line's words, if they are the owner's. Anyone else's keep their name."""
    return re.sub(r"^\d\d?:\d\d (?:me: )?", "", line)


def looks_back(entry: Entry) -> bool:
    return (bots_words(entry.body) or "").startswith(_LOOKS_BACK)


def reverse_deeds(
    vault: Editor, at: dt.datetime, edits: Iterable[Edit], *, restoring: bool = True
) -> None:
    """A log keeps its lines, so what these edits logged as done is withdrawn by another line.

    With `restoring`, what they withdrew counts as done again.
    """
    for edit in edits:
        deed = _DEED.fullmatch((edit.after or "").removeprefix("- ")) if edit.permanent else None
        if deed and (verb := _OPPOSITES.get(deed["verb"])) and (restoring or verb != "done"):
            day = deed["day"] or day_of(edit.path)
            _append(vault, at, f"bot: {verb} {deed['link']} for {day}")


def _append(vault: Editor, at: dt.datetime, markdown: str) -> None:
    path = log_path(at.date())
    if vault.documents([archived_log(path)]):
        path = archived_log(path)
    file = vault.root / path
    # The words must reach a log, even if the day's own has been made unusable.
    if file.exists() and not (vault.documents([path]) and os.access(file, os.W_OK)):
        path = path.replace(".md", ".more.md")
    vault.start(path, f"# {at.date()}", permanent=True)
    vault.append_forever(path, f"- {at:%H:%M} {markdown}")


def log_answered(vault: Editor, at: dt.datetime) -> None:
    """Marks the words above as a question, which search must not take for a fact."""
    _append(vault, at, "bot: answered")


def things_done(vault: Vault, first: dt.date, last: dt.date) -> list[tuple[dt.date, str]]:
    """What was done on these days, less what was undone again."""
    standing: list[tuple[dt.date, str]] = []
    for verb, thing in (tick for day in _days(vault, first) for tick in day.ticks):
        if verb == "done" and first <= thing[0] <= last:
            standing.append(thing)
        elif verb == "withdrew" and thing in standing:
            standing.remove(thing)
    return sorted(standing, key=lambda thing: thing[0])


def said_since(vault: Vault, first: dt.date) -> list[Said]:
    """The owner's own words, oldest first."""
    return [said for day in _days(vault, first) for said in day.said]


def said_in(log: Document) -> list[Said]:
    return _read_day(log).said


def touches_since(vault: Vault, first: dt.date) -> dict[str, list[dt.datetime]]:
    """When each entry, by its block id, was filed or changed, oldest first."""
    touches: dict[str, list[dt.datetime]] = {}
    for day in _days(vault, first):
        for entry, at in day.touches:
            touches.setdefault(entry, []).append(at)
    return touches


def _days(vault: Vault, first: dt.date) -> list[_Day]:
    since = [path for day, paths in logs_by_day(vault).items() if day >= first for path in paths]
    return [_read_day(log) for log in vault.documents(since)]


@once_per_note
def _read_day(log: Document) -> _Day:
    day = _Day([], [], [])
    deeds: list[str] = []
    for entry in log.entries:
        if (deed := _DEED.fullmatch(entry.body)) and deed["verb"] in _OPPOSITES:
            day.ticks.append(
                (deed["verb"], (day_of(deed["day"] or log.path), plain(deed["label"])))
            )
        line = read_line(entry.body)
        if not line or line.speaker not in ("me", "bot") or line.hour > 23 or line.minute > 59:
            deeds = []  # what follows is about someone else's words
            continue
        at = dt.datetime.combine(day_of(log.path), dt.time(line.hour, line.minute))
        if line.speaker == "me":
            deeds = []
            day.said.append(Said(at, plain(line.words), entry, deeds))
        elif not looks_back(entry):
            deeds.append(line.words)
            day.touches.extend((one, at) for one in blocks_in(line.words))
    return day


@lru_cache(maxsize=4096)
def day_of(path: str) -> dt.date:
    try:
        return dt.date.fromisoformat(path.rpartition("/")[2][:10])
    except ValueError:
        return dt.date.min
