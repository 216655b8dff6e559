"""What sort of note a file is, by its name, folder or header."""

import re
from functools import lru_cache
from typing import NamedTuple

from memory.notes import subjects
from memory.vault import layout
from memory.vault.markdown.document import Document
from mind.times.written import day_in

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

_DIARY = re.compile(
    r"(?i)(?:^|/)(?:\d+[ ._-]+|_)?(?:journals?|diary|dailies|meetings"
    r"|(?:daily|weekly)(?:[ _-]notes)?)[/.]|(?:^|/)\d{4}-W\d\d\.md"
)
_TEMPLATE = re.compile(r"(?i)(?:^|[/._ -])templates?[/.]")
_ARCHIVE = r"(?i)(?:^|/)(?:\d+[ ._-]+|_)?archive[ds]?"
ARCHIVED = re.compile(rf"{_ARCHIVE}/")
LISTS_THE_ARCHIVED = re.compile(rf"{_ARCHIVE}(?:/(?:_?index|readme|archive))?\.md$")
_INDEX = re.compile(r"(?i)(?:^|/)[\d _.-]*(?:index|memory|readme|contents|toc|(?:[^/]* )?moc)\.md$")
_CLIPPINGS = re.compile(
    r"(?i)(?:^|[/._ -])(?:clippings?|clips|highlights|readwise|omnivore|readitlater)[/.]"
)
_CLIPPED = re.compile(r"(?i)(?:source|url): ['\"]?https?:|(?:tags:.*|\s*- \W?)\bclippings?\b")
_RECIPE = re.compile(r"(?i)\b(?:recipes?|how[ -]to)\b")
_RECIPE_PART = re.compile(r"(?i)(?:ingredients|method|directions|instructions|steps)\W*")


class Field(NamedTuple):
    line: int
    value: str


def header_field(note: Document, *keys: str) -> Field | None:
    """The first of these keys that has a value. It needs no YAML, so a broken header will do."""
    for wanted in keys:
        for number, line in enumerate(note.lines[: note.body_start]):
            key, _, rest = line.partition(":")
            if key.rstrip().lower() == wanted and (value := rest.partition(" #")[0].strip(" \"'")):
                return Field(number, value)
    return None


def is_ours(path: str) -> bool:
    """In the bot's folders. Elsewhere the layout is the owner's, and less can be assumed of it."""
    return layout.within(path, layout.BRAIN, layout.DESK, layout.LOGS)


def kind_named(path: str) -> str | None:
    return next((kind for prefix, kind in _KINDS.items() if layout.is_named(path, prefix)), None)


@lru_cache(maxsize=16_384)
def kind_of(path: str) -> str | None:
    """By its name, else by its folder."""
    by_folder = (kind for kind, home in HOMES.items() if path.startswith(f"{home}/"))
    return kind_named(path) or next(by_folder, None)


def is_history(path: str) -> bool:
    """A log, review, ledger, template or received file. Nothing in it is mended."""
    is_kept = layout.within(path, layout.LOGS, layout.WEEKLY, layout.MONTHLY, layout.FILES)
    is_a_ledger = layout.is_ledger(path) or path in (layout.CORRECTIONS, layout.PERSONAL_PATTERNS)
    return is_kept or is_a_ledger or _TEMPLATE.search(path) is not None


def holds_facts(path: str) -> bool:
    """It is not history, an index, a draft or a page of instructions."""
    apart = (layout.DRAFTS, layout.METRICS, layout.LEARNING, layout.SKILLS, layout.IDENTITY)
    instructs = path in (layout.AGENTS, layout.HEARTBEAT, "CLAUDE.md")
    is_other = instructs or is_history(path) or layout.is_index(path) or layout.within(path, *apart)
    return path == layout.OWNER or not is_other


def is_a_record(path: str) -> bool:
    """It tells how things stood once: a diary, a meeting, a digest or an archived note."""
    is_by_place = (
        _DIARY.search(path) or ARCHIVED.search(path) or layout.within(path, layout.DIGESTS)
    )
    return bool(is_by_place or day_in(path)) or kind_of(path) == "meeting"


def may_be_an_index(path: str) -> bool:
    """By its name, or as the note that is called after its folder."""
    folder, _, name = path.lower().removesuffix(".md").rpartition("/")
    is_the_folders = name == folder.rpartition("/")[2]
    return is_the_folders or bool(_INDEX.search(path) or LISTS_THE_ARCHIVED.search(path))


def is_a_clipping(note: Document) -> bool:
    """Someone else wrote it."""
    header = note.lines[: note.body_start]
    return bool(_CLIPPINGS.search(note.path)) or any(map(_CLIPPED.match, header))


def is_a_recipe(note: Document) -> bool:
    """Its "tomorrow" counts from whenever it is followed."""
    is_named = _RECIPE.search(f"{note.path} {note.title}")
    return bool(is_named) or any(_RECIPE_PART.fullmatch(text) for _, _, text in note.headings)
