"""The parsers, each with the lengths of text that are hardest on it."""

import asyncio
import datetime as dt
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.channels.text import split
from heartbeat.senses.metrics.columns import readings_in
from heartbeat.senses.metrics.tables import UnreadableError, tables_in
from memory.notes.links import mentions
from memory.rules.rule import MalformedError, read_rule
from memory.search.passages import read_note
from memory.tasks.lookup import tasks_in
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape, plain
from mind.embedded.mind import EmbeddedMind
from mind.encoder import Encoder
from mind.interface import MAX_CHARACTERS
from mind.query import Handle, Known
from mind.rules.instructions import LONGEST_RULE
from mind.rules.places import Names
from mind.scene import Scene, Sent
from mind.times.finder import find_time

_CONTEXT = Scene(now=dt.datetime(2027, 1, 4, 9, tzinfo=ZoneInfo("Europe/London")))
_NAMES = Names(("shopping",), ("Kitchen",))
_LISTED = [Known(Handle("user/inbox.md", f"- [ ] {n}"), "task", f"Task {n}") for n in range(9)]
_BRIEFED = replace(_CONTEXT, recent=[Sent(1, "briefing", "", numbered=_LISTED)])
_MIND = EmbeddedMind(Encoder())
_A_PASTE = 20_000


def _message(text: str, scene: Scene = _CONTEXT) -> None:
    asyncio.run(_MIND.understand(text, scene))


def _note(text: str) -> None:
    note = Document("user/inbox.md", f"# {text}\n- [ ] {text} 📅 {text}\n- {text}\n".encode())
    _ = note.title, note.hidden_lines, note.fields("Name"), note.paragraph_lines
    _ = [entry.text for entry in note.entries], [task.text for task in tasks_in(note)]


def _paste(text: str) -> None:
    vault = Editor(Vault(Path("/nonexistent")))
    vault.start("agent_brain/people/user.imran.md", "# Imran")
    entry = vault.add("user/notes/2027-01.md", escape(text))
    mentions(vault, entry)
    read_note(*vault.documents([entry.path]))
    plain(entry.body)


def _rule(text: str) -> None:
    with suppress(MalformedError):
        read_rule(Entry("SOUL.md", f"- {text}"), _NAMES)


def _table(text: str) -> None:
    with suppress(UnreadableError):
        for table in tables_in(f'Date,"{text}",Type\n2027-01-04,5,"{text}"\n'):
            readings_in(table, "export", dt.UTC, day_first=True)


# Past a limit of its own a reader looks less closely, so the longest text is not the only test.
READERS: dict[str, tuple[Callable[[str], object], tuple[int, ...]]] = {
    "a message": (_message, (290, 490, MAX_CHARACTERS)),
    "a question": (lambda text: _message(f"{text}?"), (290, 490)),
    "a time": (lambda text: find_time(text, _CONTEXT.now, day_first=True), (MAX_CHARACTERS,)),
    "an answer by numbers": (lambda text: _message(text, _BRIEFED), (1_000,)),
    "a rule": (_rule, (LONGEST_RULE, _A_PASTE)),
    "a note with a task": (_note, (_A_PASTE,)),
    "a paste, filed": (_paste, (_A_PASTE,)),
    "a cell of a table": (_table, (MAX_CHARACTERS,)),
    "a reply in parts": (lambda text: [part.html for part in split(text)], (1_000_000,)),
}
