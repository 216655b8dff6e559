"""People, projects and other notes with a subject: finding the one that exists, or starting it."""

import datetime as dt

from memory.vault import layout
from memory.vault.document import name_in
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.text import escape_line, slug
from memory.words import terms, words

PERSON, PROJECT, IDEA = "user", "proj", "idea"


def named(vault: Vault, prefix: str) -> list[str]:
    return [path for path in vault.paths() if layout.is_named(path, prefix)]


def people_called(vault: Vault, name: str) -> list[str]:
    """By full name; else everyone whom a first name could mean."""
    wanted = words(name)
    known = {path: words(name_in(path)) for path in named(vault, PERSON)}
    same = [path for path, full in known.items() if full == wanted]
    longer = [path for path, full in known.items() if full[: len(wanted)] == wanted]
    shorter = [path for path, full in known.items() if full == wanted[:1]]
    return same or longer or shorter


def start_person(vault: Editor, name: str, today: dt.date) -> str:
    path = f"{layout.PEOPLE}/{PERSON}.{slug(name)}.md"
    vault.start(path, opening(name, today, type="person"))
    return path


def project_called(vault: Vault, name: str) -> str | None:
    wanted = "".join(words(name))
    same = [path for path in named(vault, PROJECT) if "".join(words(name_in(path))) == wanted]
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
    names = {path: terms(name_in(path)) for path in paths}
    fitting = [path for path, name in names.items() if name and name <= used]
    return max(fitting, key=lambda path: len(names[path]), default=None)


def opening(title: str, today: dt.date, **header: str) -> str:
    fields = "".join(f"{key}: {value}\n" for key, value in header.items())
    return f"---\n{fields}created: {today}\n---\n\n# {escape_line(title)}"
