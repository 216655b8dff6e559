"""usage.md: how often and when each note was consulted. One file, so that no note is rewritten."""

import datetime as dt
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from memory.log import day_of
from memory.vault import layout
from memory.vault.cache import once_per_note
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document

TOP = 4
NEVER = dt.date.min

_OPENING = """# Usage

Written each night. Levels: 0 listed in its folder's index, 1 prominent there, 2 featured in the
parent index, 3 under "Where things are" in AGENTS.md, 4 in its active context.
"""
_THROUGH = "Counted through"
_ROW = re.compile(r"\s*[-*+] \[\[(.+)\]\](.*)")
_DAY_AND_COUNT = re.compile(r"(\d{4}-\d\d-\d\d) ×([0-9]{1,9})")
_LINKS_THAT_COUNT = 5  # together they weigh as much as a level


@dataclass
class Row:
    uses: int = 0
    last_used: dt.date = NEVER
    level: int = 0
    since: dt.date = NEVER  # when it last changed its level, or was first seen
    links: int = 0
    recent: dict[dt.date, int] = field(default_factory=dict)

    @property
    def weight(self) -> float:
        return self.level + min(self.links, _LINKS_THAT_COUNT) / _LINKS_THAT_COUNT


@dataclass
class Usage:
    """A note is known by its path outside the archive, and a rule by `^` and its block id."""

    rows: dict[str, Row] = field(default_factory=dict)
    through: dt.date = NEVER

    @property
    def levels(self) -> dict[str, int]:
        return {path: row.level for path, row in self.rows.items() if row.level}


def starting_row(note: Document) -> Row:
    """From the counts that another program has kept in a note's header, if it has."""
    has_any = any("access" in line.lower() for line in note.lines[: note.body_start])
    header = (note.header or {}) if has_any else {}
    count, last = str(header.get("access_count", "")), str(header.get("last_accessed", ""))
    return Row(uses=int(count) if re.fullmatch("[0-9]{1,9}", count) else 0, last_used=day_of(last))


def note_weights(vault: Vault) -> Mapping[str, float]:
    """How much each note matters, by its level and its incoming links. Most are not listed."""
    return next(map(_weights_in, vault.documents([layout.USAGE])), {})


@once_per_note
def _weights_in(note: Document) -> dict[str, float]:
    return {path: row.weight for path, row in _usage_in(note).rows.items() if row.weight}


def read_usage(vault: Vault) -> Usage:
    return next(map(_usage_in, vault.documents([layout.USAGE])), Usage())


def _usage_in(note: Document) -> Usage:
    usage = Usage()
    for line in note.lines:
        if found := _ROW.match(line):
            _, mark, block = found[1].partition("#^")
            key = f"^{block}" if mark else layout.home_of(f"{found[1]}.md")
            usage.rows[key] = _read_row(found[2])
        elif line.lower().startswith(_THROUGH.lower()):
            usage.through = day_of(line.partition(":")[2].strip())
    if usage.through == NEVER:  # without that line, the same uses would be counted again
        usage.through = max((row.last_used for row in usage.rows.values()), default=NEVER)
    return usage


def write_usage(vault: Editor, usage: Usage, targets: Mapping[str, str]) -> None:
    """`targets` has what each row links to. A row with none is about something that is gone."""
    rows = [_line(targets[key], row) for key, row in sorted(usage.rows.items()) if key in targets]
    if rows or vault.read(layout.USAGE):
        through = [f"{_THROUGH}: {usage.through}", ""] if usage.through != NEVER else []
        vault.write(layout.USAGE, "\n".join([_OPENING, *through, *rows, ""]).encode())


def _read_row(text: str) -> Row:
    pairs = (part.partition(":") for part in text.split("·"))
    parts = {name.strip().lower(): value.strip() for name, _, value in pairs}

    def number(name: str) -> int:
        return int(value) if re.fullmatch("[0-9]{1,9}", value := parts.get(name, "")) else 0

    recent = _DAY_AND_COUNT.findall(parts.get("recent", ""))
    return Row(
        uses=number("uses"),
        last_used=day_of(parts.get("last used", "")),
        level=min(number("level"), TOP),
        since=day_of(parts.get("since", "")),
        links=number("links"),
        recent={day_of(day): int(count) for day, count in recent},
    )


def _line(target: str, row: Row) -> str:
    parts = {
        "Last used": row.last_used != NEVER and row.last_used,
        "Since": row.since != NEVER and row.since,
        "Links": row.links,
        "Recent": ", ".join(f"{day} ×{count}" for day, count in sorted(row.recent.items())),
    }
    named = "".join(f" · {name}: {value}" for name, value in parts.items() if value)
    return f"- [[{target}]] · Level: {row.level} · Uses: {row.uses}{named}"
