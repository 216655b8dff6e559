"""personal-patterns.md: one line for each pattern, with its evidence."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import INFERRED, link, slug
from mind.times.names import WEEKDAYS


class Cause(StrEnum):
    LATE_WORK = "late meetings or late work"
    PACKED_DAY = "days packed with meetings"
    ALCOHOL = "alcohol"
    LATE_COFFEE = "late coffee"
    EXERCISE = "exercise"
    TRAVEL = "travel"
    SHORT_SLEEP = "short sleep"
    MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = WEEKDAYS

    @property
    def weekday(self) -> int | None:
        return WEEKDAYS.index(self.value) if self.value in WEEKDAYS else None


class Effect(StrEnum):
    SHORT_SLEEP = "short sleep"
    GOOD_SLEEP = "good sleep"
    TIRED = "tiredness"
    STRESSED = "stress"
    LOW = "low mood"
    HEADACHE = "a headache"

    @property
    def is_sleep(self) -> bool:
        return self in (Effect.SHORT_SLEEP, Effect.GOOD_SLEEP)


class Trace(NamedTuple):
    """A day on which something happened. A night's day is the morning after."""

    day: dt.date
    target: str = ""  # of a link; the calendar and CSV files have nothing to link to


@dataclass(frozen=True)
class Pattern:
    cause: Cause
    effect: Effect
    times: int
    out_of: int
    evidence: tuple[tuple[Trace, Trace], ...]  # cause and effect, oldest first
    entry: Entry | None = field(default=None, compare=False)  # once it is stored

    @property
    def key(self) -> str:
        return _key(self.cause, self.effect)


_WEEK = dt.timedelta(days=7)
_NOTICED = "noticed"  # the header's list of every line there has been, which tells a deleted one
_OPENING = f"""---
{_NOTICED}: []
---

# Personal patterns

What has gone together, which is not proof of a cause. Delete a line and it is no longer used.
"""
_LAPSED = "No longer borne out"
_COUNT = re.compile(r"\b(\d{1,4}) of (\d{1,4}) times")
_TRACE = r"(?:\[\[([^\[\]|]{1,200})\|)?(\[\[)?(\d{4}-\d\d-\d\d)(?:\]\])?"
_PAIR = re.compile(f"{_TRACE} → {_TRACE}")


def patterns_in(vault: Vault) -> list[Pattern]:
    """Those that still hold."""
    found = []
    for cause, effect, entry in _lines(vault):
        if _LAPSED not in entry.body and (count := _COUNT.search(entry.body)):
            evidence = tuple(_evidence_in(entry))
            found.append(Pattern(cause, effect, int(count[1]), int(count[2]), evidence, entry))
    return found


def keep_patterns(vault: Editor, found: Sequence[Pattern], today: dt.date) -> list[Pattern]:
    """Updates the note to what was found. Returns the patterns that are new in it."""
    by_key = {pattern.key: pattern for pattern in found}
    stored = [entry for _cause, _effect, entry in _lines(vault)]
    for entry in stored:
        if pattern := by_key.get(entry.id or ""):
            vault.replace(entry, f"{entry.stamp}{_body(pattern)}")
        elif _LAPSED not in entry.body:
            vault.replace(entry, f"{entry.body} · {_LAPSED} as of {today}")
    added = [
        pattern
        for key, pattern in by_key.items()
        if all(entry.id != key for entry in stored)
        if not _was_noticed(vault, key) or any(today - e.day < _WEEK for _, e in pattern.evidence)
    ]
    for pattern in added:
        vault.start(layout.PERSONAL_PATTERNS, _OPENING)
        vault.add_line(layout.PERSONAL_PATTERNS, f"- {today} {_body(pattern)} ^{pattern.key}")
        _note_as_noticed(vault, pattern.key)
    keys = {pattern.key for pattern in added}
    return [pattern for pattern in patterns_in(vault) if pattern.key in keys]


def _key(cause: Cause, effect: Effect) -> str:
    return slug(f"{effect.name} after {cause.name}")


def _lines(vault: Vault) -> Iterator[tuple[Cause, Effect, Entry]]:
    """The bot's lines, known by their block ids. The owner may write in the note too."""
    for note in vault.documents([layout.PERSONAL_PATTERNS]):
        shown = {one.id: one for one in note.entries if one.line not in note.hidden_lines}
        for cause, effect in product(Cause, Effect):
            if entry := shown.get(_key(cause, effect)):
                yield cause, effect, entry


def _body(pattern: Pattern) -> str:
    cause, effect = pattern.cause, pattern.effect
    when = f"follows {cause}"
    if cause.weekday is not None:
        when = f"comes on {cause} nights" if effect.is_sleep else f"comes on {cause}s"
    count = f"{pattern.times} of {pattern.out_of} times"
    evidence = ", ".join(" → ".join(map(_linked, pair)) for pair in pattern.evidence)
    return f"{effect.capitalize()} {when}, {count} {INFERRED} · Evidence: {evidence}"


def _linked(trace: Trace) -> str:
    day = str(trace.day)
    return link(trace.target, "" if trace.target == day else day) if trace.target else day


def _evidence_in(entry: Entry) -> Iterator[tuple[Trace, Trace]]:
    for pair in _PAIR.findall(entry.body):
        with suppress(ValueError):  # a date that was mistyped by hand
            yield _trace(*pair[:3]), _trace(*pair[3:])


def _trace(target: str, brackets: str, day: str) -> Trace:
    return Trace(dt.date.fromisoformat(day), day if brackets else target)


def _noticed_in(note: Document) -> list[str] | None:
    listed = (note.header or {}).get(_NOTICED)
    return list(map(str, listed)) if isinstance(listed, list) else None


def _was_noticed(vault: Vault, key: str) -> bool:
    """Whether it was ever in the note. If the header's list is gone, every pattern counts."""
    lists = map(_noticed_in, vault.documents([layout.PERSONAL_PATTERNS]))
    return any(noticed is None or key in noticed for noticed in lists)


def _note_as_noticed(vault: Editor, key: str) -> None:
    (note,) = vault.documents([layout.PERSONAL_PATTERNS])
    noticed = _noticed_in(note)
    if noticed is None or key in noticed:
        return
    for number, line in enumerate(note.lines[: note.body_start]):
        if line.startswith(f"{_NOTICED}: [") and line.endswith("]"):
            listed = f"{_NOTICED}: [{', '.join([*noticed, key])}]"
            vault.replace_line(Entry(note.path, line, number), listed)
        elif line.rstrip() == f"{_NOTICED}:":  # as Obsidian rewrites a list: one item a line
            indent = note.lines[number + 1].partition("-")[0]
            vault.write(
                note.path, note.spliced(number + 1, number + 1, [f"{indent}- {key}"]).content
            )
