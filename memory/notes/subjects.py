"""People, projects and other notes with a subject: finding the one that exists, or starting it."""

import datetime as dt
import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from memory.vault import layout
from memory.vault.cache import Cache, PathFilter
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document, name_in
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line, slug
from mind.text.words import terms, words

PERSON, PROJECT, IDEA, MEETING = "user", "proj", "idea", "meet"
ALIAS = "Also called"
LAST_CONTACT, LAST_ACTIVITY = "Last contact", "Last activity"
_TYPES = {PERSON: "person", PROJECT: "project"}
_NAMING = re.compile("(?i)alias|title")

_TYPE = re.compile(r"""(?i)["']?type["']?\s*:(.*)""")
_WORD = re.compile(r"""[\s"'\[-]*#?(\w+)[\s"'\]]*(?:[,#].*)?""")
_BY_FOLDER = {layout.PEOPLE: "person", layout.PROJECTS: "project"}
_DOTTED = ("user", "proj", "meet", "idea")


class Name(NamedTuple):
    path: str
    written: str
    words: list[str]


def named(vault: Vault, prefix: str) -> list[str]:
    """The notes of a kind: by their dotted names, and people and projects also by their type."""
    paths = vault.paths()
    typed = _of_type(vault, paths, _TYPES[prefix]) if prefix in _TYPES else []
    return typed + _dotted(prefix)(paths)


@cache
def _dotted(prefix: str) -> PathFilter:
    return PathFilter(lambda path: f"{prefix}." in path.lower() and layout.is_named(path, prefix))


def is_a(vault: Vault, path: str, prefix: str) -> bool:
    """Whether `named` has it."""
    return layout.is_named(path, prefix) or (
        prefix in _TYPES and _type_at(vault, path) == _TYPES[prefix]
    )


def names_of(note: Document) -> list[str]:
    """By its file's name, its title and its aliases."""
    # Reading a header as YAML is slow, and few hold a name.
    is_telling = any(_NAMING.search(line) for line in note.lines[: note.body_start])
    header = (note.header or {}) if is_telling else {}
    listed = header.get("aliases") or header.get("alias") or []
    aliases = listed if isinstance(listed, list) else str(listed).split(",")
    aliases = aliases + [alias for _, value in note.fields(ALIAS) for alias in value.split(",")]
    every = (name_in(note.path), note.title, header.get("title"), *aliases)
    return list(dict.fromkeys(str(name).strip() for name in every if name))


def _names_in(note: Document) -> list[Name]:
    return [Name(note.path, name, words(name)) for name in names_of(note)]


_names = {PERSON: Cache(_names_in), PROJECT: Cache(_names_in)}


def every_name(vault: Vault, prefix: str) -> list[Name]:
    """Of all people, or of all projects."""
    return _names[prefix](vault, named(vault, prefix))


def people_called(vault: Vault, name: str) -> list[str]:
    """By full name or alias; else everyone whom a first name could mean."""
    wanted = words(name)
    known = [(one.path, one.words) for one in every_name(vault, PERSON)]
    same = [path for path, full in known if full == wanted]
    longer = [path for path, full in known if full[: len(wanted)] == wanted]
    shorter = [path for path, full in known if full == wanted[:1]]
    return list(dict.fromkeys(same or longer or shorter)) if wanted else []


def start_person(vault: Editor, name: str, today: dt.date) -> str:
    path = f"{layout.PEOPLE}/{PERSON}.{slug(name)}.md"
    vault.start(path, opening(name, today, type="person"))
    return path


def project_called(vault: Vault, name: str) -> str | None:
    wanted = "".join(words(name))
    same = [one.path for one in every_name(vault, PROJECT) if "".join(one.words) == wanted]
    return same[-1] if same else None


def project_note(vault: Editor, name: str, today: dt.date) -> str:
    path = (
        project_called(vault, name) or f"{layout.PROJECTS}/{PROJECT}.{today.year}.{slug(name)}.md"
    )
    title = name.replace("-", " ")
    vault.start(
        path, opening(title[:1].upper() + title[1:], today, type="project", status="active")
    )
    return path


def note_about(text: str, paths: list[str]) -> str | None:
    """The note whose whole name the text uses. The longest name is the closest subject."""
    used = terms(text)
    fitting = {path: name for path in paths if (name := terms(name_in(path))) and name <= used}
    return max(fitting, key=lambda path: len(fitting[path]), default=None)


def status_of(vault: Vault, path: str) -> str | None:
    note = vault.read(path)
    status = note.header.get("status") if note and note.header else None
    return str(status).lower() if status else None


def set_status(vault: Editor, path: str, status: str) -> bool:
    """Changes that one line of the header. False if the note has no such line."""
    note = vault.read(path)
    for number, line in enumerate(note.lines[: note.body_start] if note else ()):
        key, colon, _ = line.partition(":")
        if colon and key.rstrip().lower() == "status":
            vault.replace_line(Entry(path, line, number), f"{key}: {status}")
            return True
    return False


def detail(vault: Vault, path: str, name: str) -> str | None:
    """A `Name: value` line of a note, else the same key in its header."""
    for note in vault.documents([path]):
        for _, value in note.fields(name):
            return value
        if value := (note.header or {}).get(name.lower().replace(" ", "_"), ""):
            return str(value)
    return None


def day_of(vault: Vault, path: str, name: str) -> dt.date | None:
    with suppress(ValueError):
        return dt.date.fromisoformat((detail(vault, path, name) or "")[:10])
    return None


def set_detail(vault: Editor, path: str, name: str, value: str, section: str = "Details") -> Entry:
    body = escape_line(f"{name}: {value}")
    for note in vault.documents([path]):
        for entry, old in note.fields(name):
            return entry if old == value else vault.replace(entry, body)
    return vault.add(path, body, section=section)


def note_day(vault: Editor, path: str, name: str, day: dt.date) -> None:
    """Move a date such as the last contact forward, and never back."""
    if (detail(vault, path, name) or "") < str(day):
        with vault.marking("derived"):
            set_detail(vault, path, name, str(day))


def is_an_activity_date(entry: Entry) -> bool:
    """Whether it is the last contact or last activity, which the bot keeps up."""
    return entry.text.startswith((f"{LAST_CONTACT}:", f"{LAST_ACTIVITY}:"))


def opening(title: str, today: dt.date, **header: str) -> str:
    fields = "".join(f"{key}: {value}\n" for key, value in header.items())
    return f"---\n{fields}created: {today}\n---\n\n# {escape_line(title)}"


def _of_type(vault: Vault, paths: list[str], wanted: str) -> list[str]:
    by_header = _by_header(vault, _with_headers(paths))
    by_folder = ((path, type_by_folder(path)) for path in _in_folders(paths))
    return [path for path, kind in (*by_folder, *by_header) if kind == wanted]


def _type_at(vault: Vault, path: str) -> str | None:
    if _goes_by_its_header(path):
        return next(map(type_of, vault.documents([path])), None)
    return type_by_folder(path) if _goes_by_its_folder(path) else None


def type_of(note: Document) -> str | None:
    """Read as text, since parsing each header as YAML would be slow. Obsidian may write a list."""
    header = note.lines[: note.body_start]
    for number, line in enumerate(header):
        if found := _TYPE.fullmatch(line):
            word = _WORD.fullmatch(found[1].strip() or header[number + 1])
            return word[1].lower() if word else None
    return None


def type_by_folder(path: str) -> str | None:
    folder, _, name = layout.home_of(path).rpartition("/")
    return None if layout.is_index(path) or name.startswith("_") else _BY_FOLDER.get(folder)


def _has_a_plain_name(path: str) -> bool:
    is_someone_elses = layout.within(path, layout.LOGS, layout.FILES, layout.DRAFTS)
    is_dotted = path.count(".") > 1 and any(layout.is_named(path, prefix) for prefix in _DOTTED)
    return not (is_someone_elses or is_dotted or layout.is_a_template(path))


def _goes_by_its_folder(path: str) -> bool:
    return type_by_folder(path) is not None and _has_a_plain_name(path)


def _goes_by_its_header(path: str) -> bool:
    return _has_a_plain_name(path) and type_by_folder(path) is None


def _subject_in(note: Document) -> list[tuple[str, str]]:
    kind = type_of(note) if b"-" in note.content[:8] else None
    return [(note.path, kind)] if kind and kind in _BY_FOLDER.values() else []


_with_headers, _in_folders = PathFilter(_goes_by_its_header), PathFilter(_goes_by_its_folder)
_by_header = Cache(_subject_in)
