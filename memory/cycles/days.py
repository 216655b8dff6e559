"""A day's messages and themes, read from its log, and its line in logs/index.md."""

import datetime as dt
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from memory.log import Said, bots_words, day_of, logs_by_day, read_deed, read_line, said_in
from memory.notes.subjects import PERSON, PROJECT
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document, name_in
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.links import links_in
from memory.vault.markdown.text import escape_line, link
from mind.text.topics import topic_phrases
from mind.text.words import stem

ACTIVE, MAINTENANCE = "active", "maintenance"
THEMES = " · Themes: "  # always the end of its line
SUMMARY, IN_SHORT = "summary: ", "in short: "

_LISTED = re.compile(r"\W*(\d{4}-\d\d-\d\d)")
_MOST_THEMES = 4


@dataclass(frozen=True)
class Message:
    said: Said
    filed: list[Entry]  # what came of it and is still there
    time: str  # "09:14", or "09:14 (2)" for the second of that minute


@dataclass(frozen=True)
class Day:
    date: dt.date
    logs: Sequence[Document]
    messages: list[Message]  # the owner's own

    @property
    def filed(self) -> list[Entry]:
        return list(dict.fromkeys(entry for message in self.messages for entry in message.filed))

    @cached_property
    def themes(self) -> list[str]:
        """Whom and what it was about, then the words that came up most."""
        names = Counter(name for entry in self.filed for name in _subjects_of(entry))
        texts = [one.said.text for one in self.messages if _has_a_subject(one)]
        if not self.messages:  # a log that someone kept by hand
            texts = [line.text for log in self.logs for line in _not_the_bots(log)]
        return most_common([*names.elements(), *names, *_words_beyond(names, texts)], _MOST_THEMES)

    @property
    def index_line(self) -> str:
        state = ACTIVE if any(map(_not_the_bots, self.logs)) else MAINTENANCE
        return f"- {link(str(self.date))} · {state}{with_themes(self.themes)}"


def read_day(
    date: dt.date, logs: Sequence[Document], entry_at: Callable[[str], Entry | None]
) -> Day:
    messages = []
    minutes = Counter[dt.datetime]()
    for said in (said for log in logs for said in said_in(log)):
        filed = (one for one in map(read_deed, said.deeds) if one.verb == "filed")
        targets = (f"{one.target}#^{one.block}" if one.block else one.target for one in filed)
        minutes[said.at] += 1
        time = f"{said.at:%H:%M}" + (f" ({minutes[said.at]})" if minutes[said.at] > 1 else "")
        messages.append(Message(said, list(filter(None, map(entry_at, targets))), time))
    return Day(date, logs, messages)


def is_summed_up(log: Document) -> bool:
    """Whether its summary comes after the owner's last message."""
    for line in reversed(log.lines):
        read = read_line(line[2:]) if line.startswith(("- ", "* ")) else None
        if read and read.speaker == "bot" and read.words.startswith(SUMMARY):
            return True
        if read and read.speaker == "me":
            return False
    return True


def listed_days(vault: Vault) -> dict[dt.date, Entry]:
    lines = (
        (_LISTED.match(line), Entry(index.path, line, number))
        for index in vault.documents([layout.LOG_INDEX])
        for number, line in index.prose()
    )
    return {day_of(found[1]): entry for found, entry in lines if found}


def active_days(vault: Vault) -> list[dt.date]:
    """The days of conversation. Archived logs are looked up in the index, and not read."""
    listed = listed_days(vault)

    def is_active(day: dt.date, paths: list[str]) -> bool:
        if day in listed and layout.within(paths[-1], layout.LOG_ARCHIVE):
            return MAINTENANCE not in listed[day].markdown.partition(THEMES)[0]
        return any(map(_not_the_bots, vault.documents(paths)))

    return [day for day, paths in logs_by_day(vault).items() if is_active(day, paths)]


def days_after(active: Sequence[dt.date], day: dt.date) -> int:
    return len(active) - bisect_right(active, day)


def with_themes(themes: Sequence[str]) -> str:
    return f"{THEMES}{escape_line(', '.join(themes))}" if themes else ""


def themes_in(entry: Entry) -> list[str]:
    return list(filter(None, entry.text.partition(THEMES)[2].split(", ")))


def most_common(words: Iterable[str], most: int) -> list[str]:
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(stem(word.lower()), word) for word in words)
    return [word for word, _ in counts.most_common(most)]


def _subjects_of(entry: Entry) -> list[str]:
    linked = (one.target for one in links_in(entry.markdown))
    paths = (entry.path, *(f"{target}.md" for target in linked))
    return [name_in(p) for p in paths if layout.is_named(p, PERSON) or layout.is_named(p, PROJECT)]


def _has_a_subject(message: Message) -> bool:
    """False for a measurement, a list item, or a short answer to the bot."""
    is_routine = any(layout.within(e.path, layout.METRICS, layout.LISTS) for e in message.filed)
    return not is_routine and bool(message.filed or len(message.said.text.split()) > 2)


def _words_beyond(names: Iterable[str], texts: Iterable[str]) -> list[str]:
    named = {word.lower() for name in names for word in name.split()} | {"project"}
    once_each = (dict.fromkeys(topic_phrases(text)) for text in texts if not text.startswith("/"))
    found = (word for words in once_each for word in words if word.split()[0].lower() not in named)
    # Of those that came up as often, names lead, and then long words, which tell more.
    return sorted(found, key=lambda word: (word.islower(), -min(len(word), 7)))


def _not_the_bots(log: Document) -> list[Entry]:
    return [line for line in log.text_lines if bots_words(line.body) is None]
