"""Where an imported note belongs, by its name or its `type`, and where its namesakes go."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from memory.log import whereabouts
from memory.notes import subjects
from memory.notes.subjects import IDEA, MEETING, PERSON, PROJECT
from memory.transfer.ledger import Record
from memory.transfer.source import Source
from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document, name_in
from memory.vault.markdown.text import slug

IMPORTED = "imported"  # outside user/, so that no checkbox in it is a task

# Only in capitals: patterns.md is somebody's note on knitting, and Dendron has a user.md.
_KNOWN = (
    *(layout.SOUL, layout.OWNER, layout.HEARTBEAT, layout.AGENTS),
    *(layout.LEXICON, layout.MISTAKES, layout.PATTERNS, layout.CORRECTIONS),
)
_BY_NAME = {PurePosixPath(p).stem: p for p in (*_KNOWN, f"{layout.IDENTITY}/MEMORY.md")}
_BY_PREFIX = {
    PERSON: layout.PEOPLE,
    PROJECT: layout.PROJECTS,
    MEETING: layout.MEETINGS,
    IDEA: layout.IDEAS,
    "daily.journal": layout.JOURNAL,
}
_PREFIXES = {"person": PERSON, "project": PROJECT, "meeting": MEETING, "idea": IDEA}
_FOLDERS = {"concept": layout.CONCEPTS, "decision": layout.DECISIONS, "skill": layout.SKILLS}
_ZONES = (layout.LOGS, layout.DESK, layout.BRAIN, IMPORTED)
_DAY = re.compile(r"(?<!\d)(\d{4})([-_.]?)(\d\d)\2(\d\d)(?!\d)")
_NAMES_NOTHING = ("index", "readme", "skill")


class Places:
    def __init__(self, source: Source, vault: Vault) -> None:
        self._vault, self._has_zones, self._is_a_vault = vault, source.has_zones, source.is_a_vault
        # A Mac's disk takes Ideas.md and ideas.md for one file.
        self._spelled = {path.casefold(): path for path in vault.paths()}
        self._subjects = {
            (prefix, slug(name)): note.path
            for prefix in (PERSON, PROJECT)
            for note in vault.documents(subjects.named(vault, prefix))
            if not layout.within(note.path, layout.FILES)
            for name in subjects.names_of(note)
        }
        self._nearest_the_top = {
            PurePosixPath(path).stem: path
            for path in reversed(source.notes)
            if not layout.is_a_template(path)
        }

    def of_note(self, note: Document) -> str:
        path = str(PurePosixPath(note.path).with_suffix(".md"))
        told = None if layout.is_a_template(path) else self._told_by(note, path)
        place = told or self.of_file(path)
        if layout.within(place, layout.BRAIN, layout.LOGS):
            place = whereabouts(self._vault, place)
        return self._spelled.setdefault(place.casefold(), place)

    def of_file(self, path: str) -> str:
        # The cycles would write over what another program keeps under these names.
        is_foreign = layout.is_ledger(path) and not self._is_a_vault
        return path if self._is_in_a_zone(path) and not is_foreign else f"{IMPORTED}/{path}"

    def _is_in_a_zone(self, path: str) -> bool:
        return self._has_zones and (layout.within(path, *_ZONES) or path == layout.CLAUDE)

    def _told_by(self, note: Document, path: str) -> str | None:
        name = PurePosixPath(path)
        kind, is_placed = subjects.type_of(note), self._is_in_a_zone(path)
        if is_placed and not layout.is_index(path):
            kind = subjects.type_by_folder(path) or kind
        if name.stem in _BY_NAME and not is_placed:
            return _BY_NAME[name.stem] if self._nearest_the_top[name.stem] == note.path else None
        if prefix := next((one for one in _BY_PREFIX if layout.is_named(path, one)), None):
            same = self._subjects.get((prefix, name.stem.lower().removeprefix(f"{prefix}.")))
            return same or (None if is_placed else f"{_BY_PREFIX[prefix]}/{name.name}")
        if is_placed and not (kind in _PREFIXES and layout.within(path, layout.BRAIN)):
            return None
        if kind in _PREFIXES and not (is_placed and layout.is_index(path)):
            return self._of_subject(note, _PREFIXES[kind], str(name.parent) if is_placed else None)
        if kind in _FOLDERS and (subject := slug(_name_of(note))):
            return f"{_FOLDERS[kind]}/{subject}.md"
        if _DAY.fullmatch(name.stem) and (day := _day_in(name.stem)):
            return f"{layout.JOURNAL}/daily.journal.{day:%Y.%m.%d}.md"
        return None

    def _of_subject(self, note: Document, prefix: str, folder: str | None) -> str | None:
        name, header = _name_of(note), note.header or {}
        if same := self._subjects.get((prefix, slug(name))):
            return same
        parts = [slug(name)]
        if prefix == MEETING:
            day = _day_in(f"{PurePosixPath(note.path).stem} {header.get('date')}")
            day = day or _day_in(str(header.get("created")))
            parts = [f"{day:%Y.%m.%d}", slug(_DAY.sub("", name))] if day else parts
        dotted = ".".join(filter(None, parts))
        return f"{folder or _BY_PREFIX[prefix]}/{prefix}.{dotted}.md" if dotted else None


def is_kept_by_the_bot(path: str) -> bool:
    return path in _KNOWN or layout.is_about_notes(path)


def _name_of(note: Document) -> str:
    """Its file's, unless that is a number or names no subject."""
    path = PurePosixPath(note.path)
    if path.stem.lower() in _NAMES_NOTHING or not re.search(r"[^\W\d_]", path.stem):
        heading = next((text for _, level, text in note.headings if level == 1), "")
        folder = path.parent.name if path.stem.lower() in _NAMES_NOTHING else ""
        return str((note.header or {}).get("title") or heading or folder or path.stem)
    is_a_hierarchy = re.fullmatch(r"(?:[\w-]+\.)+[^\W\d][\w-]{2,}", path.stem)
    return name_in(note.path) if is_a_hierarchy else path.stem


def _day_in(text: str) -> dt.date | None:
    if found := _DAY.search(text):
        with suppress(ValueError):
            day = dt.date(int(found[1]), int(found[3]), int(found[4]))
            return day if 1900 < day.year < 2200 else None
    return None


class Claims:
    """The places that imported notes already have."""

    def __init__(self, records: Iterable[Record], paths: Iterable[str], folder: str) -> None:
        self._holders = {_key(one.path): one.digests for one in records}
        self._in_use, self._folder = set(map(_key, paths)), folder

    def place_for(self, source: str, place: str, digests: Sequence[str]) -> str:
        """That place, or one beside it if a different note came there first."""
        own = tuple(digests)
        if self._holders.setdefault(_key(place), own) == own or _is_shared(place):
            return place
        folder = slug(PurePosixPath(source).parent.name or self._folder) or "other"
        names = _names_beside(place, folder)
        free = next(
            n for n in names if _key(n) not in self._holders and _key(n) not in self._in_use
        )
        self._holders[_key(free)] = own
        return free


def _names_beside(place: str, folder: str) -> Iterator[str]:
    if not any(layout.is_named(place, prefix) for prefix in (PERSON, PROJECT, MEETING, IDEA)):
        return layout.numbered(place)
    # The last part is the subject's name, so user.old-stuff.sam.md is still a Sam.
    kind, _, name = place.removesuffix(".md").rpartition(".")
    return (f"{kind}.{one}.{name}.md" for one in layout.numbered(folder[:30]))


def _is_shared(place: str) -> bool:
    """There is one journal for a day, one inbox and one USER.md, wherever their lines are from."""
    is_the_only_one = "/" not in place or is_kept_by_the_bot(place) or layout.is_ledger(place)
    return is_the_only_one or layout.within(place, layout.DESK, layout.LOGS, layout.IDENTITY)


def _key(path: str) -> str:
    return layout.home_of(path).casefold()
