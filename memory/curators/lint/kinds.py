"""What sort of note a file is, which decides what may be asked of it."""

import datetime as dt
import posixpath
from functools import lru_cache
from typing import NamedTuple

from memory.curators.genres import ARCHIVED, DIARY, TEMPLATE
from memory.notes import subjects
from memory.vault import layout
from memory.vault.markdown.document import Document
from mind.claims.dates import day_in

_KINDS = {
    subjects.PERSON: "person",
    subjects.PROJECT: "project",
    subjects.MEETING: "meeting",
    subjects.IDEA: "idea",
}
HOMES = {
    "person": layout.PEOPLE,
    "project": layout.PROJECTS,
    "meeting": layout.MEETINGS,
    "idea": layout.IDEAS,
    "concept": layout.CONCEPTS,
    "decision": layout.DECISIONS,
    "skill": layout.SKILLS,
    "journal": layout.JOURNAL,
}


class Field(NamedTuple):
    line: int
    value: str


def header_field(note: Document, *keys: str) -> Field | None:
    """The first of these keys that has a value. It needs no YAML, so a broken header will do."""
    for wanted in keys:
        for number, line in enumerate(note.lines[: note.body_start]):
            if line[: len(wanted)].lower() != wanted:
                continue
            key, _, rest = line.partition(":")
            if key.rstrip().lower() == wanted and (value := rest.partition(" #")[0].strip(" \"'")):
                return Field(number, value)
    return None


def is_ours(path: str) -> bool:
    """In the bot's folders. Elsewhere the layout is the owner's, and less can be assumed of it."""
    return layout.within(path, layout.BRAIN, layout.DESK, layout.LOGS)


def day_named(path: str) -> dt.date | None:
    return day_in(posixpath.basename(path))


def kind_named(path: str) -> str | None:
    prefix = path.rpartition("/")[2].partition(".")[0].lower()
    if "/daily.journal." in path:
        return "journal"
    return _KINDS[prefix] if prefix in _KINDS and layout.is_named(path, prefix) else None


def kind_of(path: str) -> str | None:
    """By its name, else by its folder."""
    by_folder = (kind for kind, home in HOMES.items() if path.startswith(f"{home}/"))
    return kind_named(path) or next(by_folder, None)


@lru_cache(maxsize=16_384)
def is_history(path: str) -> bool:
    """It tells how things stood then, or someone else wrote it, so nothing in it is mended."""
    is_kept = layout.within(path, layout.LOGS, layout.WEEKLY, layout.MONTHLY, layout.FILES)
    is_a_ledger = layout.is_ledger(path) or path in (layout.CORRECTIONS, layout.RHYTHMS)
    return is_kept or is_a_ledger or TEMPLATE.search(path) is not None


@lru_cache(maxsize=16_384)
def holds_facts(path: str) -> bool:
    """A lasting note, as against a diary, a listing, a draft or a page of instructions."""
    apart = (layout.DRAFTS, layout.METRICS, layout.LEARNING, layout.SKILLS)
    instructs = path in (layout.AGENTS, layout.HEARTBEAT, "CLAUDE.md") or (
        layout.within(path, layout.IDENTITY) and path != layout.OWNER
    )
    is_other = is_history(path) or layout.is_index(path) or DIARY.search(path)
    is_other = is_other or ARCHIVED.search(path)
    return not (is_other or instructs or layout.within(path, *apart))
