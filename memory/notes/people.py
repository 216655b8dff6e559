"""A person's note: contact details, last contact, history, and what is open either way."""

import datetime as dt
import re

from memory.notes import destinations, links, subjects
from memory.tasks.task import PROMISED, WAITING, Task
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry

FACTS, HISTORY, THREADS = "Facts", "History", "Open threads"
CLOSED = "Done:"

_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_PHONE = re.compile(r"(?<![\w.,/-])(?!\d{4}-\d\d-\d\d)\+?\(?\d(?:[ ().-]{0,2}\d){6,14}(?![\w/])")
# "Dan's wife's email" is filed under Dan, and does not reach him.
_SOMEONE_ELSES = re.compile(
    r"(?i)(?:\w['’]s|\b(?:his|her|their)) (?!new |work |home )(?:\w+ ){0,2}\w+['’]s "
    r"(?:\w+ )?(?:e-?mail|address|number|phone|mobile|cell)"
)
_ABOUT_A_PHONE = re.compile(r"(?i)\b(?:phone|mobile|cell|tel\w*|m[oó]vil|whatsapp|landline)\b|\+\d")
_JUST_A_NUMBER = re.compile(r"(?i)(?:\S+ ){1,2}(?:(?:new )?(?:n[uú]m\w*|no\.?):? )?(?:is |es )?")


def person_note(vault: Editor, name: str, today: dt.date) -> str:
    """The one note that the name can mean, else a note of exactly that name."""
    fitting = subjects.people_called(vault, name)
    return fitting[0] if len(fitting) == 1 else subjects.start_person(vault, name, today)


def set_details(
    vault: Editor, name: str, today: dt.date, *, phone: str | None = None, email: str | None = None
) -> list[Entry]:
    return keep_details(vault, person_note(vault, name, today), {"Phone": phone, "Email": email})


def keep_details(vault: Editor, path: str, details: dict[str, str | None]) -> list[Entry]:
    return [
        subjects.set_detail(vault, path, name, value) for name, value in details.items() if value
    ]


def reachable(vault: Vault, name: str) -> list[str]:
    """Those with a phone or an email whom a name, typed with its "s" or not, or a role means."""
    notes = vault.documents(subjects.named(vault, subjects.PERSON))
    named = subjects.people_called(vault, name) or subjects.people_called(vault, name.rstrip("s"))
    role = re.compile(rf"(?i)\b(?:my|our|the) (?:new )?{re.escape(name.rstrip('s'))}")
    paths = named or [note.path for note in notes if role.search(note.text)]
    return [p for p in paths if any(subjects.detail(vault, p, way) for way in ("Phone", "Email"))]


def details_in(text: str) -> dict[str, str | None]:
    """A long number is a phone's only if the words say so, or say nothing else."""
    if _SOMEONE_ELSES.search(text):
        return {}
    email, phone = _EMAIL.search(text), _PHONE.search(_EMAIL.sub("", text))
    is_phone = phone and (
        _ABOUT_A_PHONE.search(text) or _JUST_A_NUMBER.fullmatch(text[: phone.start()])
    )
    return {"Phone": phone[0] if phone and is_phone else None, "Email": email[0] if email else None}


def add_alias(vault: Editor, path: str, alias: str) -> None:
    known = subjects.detail(vault, path, subjects.ALIAS)
    if path not in subjects.people_called(vault, alias):
        subjects.set_detail(vault, path, subjects.ALIAS, f"{known}, {alias}" if known else alias)


def record_contact(vault: Editor, path: str, entry: Entry, label: str, day: dt.date) -> None:
    subjects.note_day(vault, path, subjects.LAST_CONTACT, day)
    if entry.path != path:
        destinations.point(vault, path, HISTORY, entry, label, str(day))


def open_thread(vault: Editor, task: Task, today: dt.date) -> None:
    """What is promised or awaited is a task, and is shown in the note of whom it concerns."""
    if PROMISED in task.tags or WAITING in task.tags:
        who_owes = "I owe" if PROMISED in task.tags else "Waiting"
        for path in links.linked(vault, task.entry, subjects.PERSON)[:1]:
            if not any(p.path == path for p in destinations.pointers_to(vault, task.entry)):
                destinations.point(
                    vault, path, THREADS, task.entry, task.text, f"{today} {who_owes}:"
                )


def close_threads(vault: Editor, task: Task, today: dt.date) -> None:
    for pointer in destinations.pointers_to(vault, task.entry):
        is_a_persons = subjects.is_a(vault, pointer.path, subjects.PERSON)
        if is_a_persons and _section(vault, pointer) == THREADS:
            with vault.marking("derived"):
                vault.remove(pointer)
            destinations.point(
                vault, pointer.path, HISTORY, task.entry, task.text, f"{today} {CLOSED}"
            )


def _section(vault: Editor, entry: Entry) -> str:
    return "".join(note.section_of(entry.line) for note in vault.documents([entry.path]))
