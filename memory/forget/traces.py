"""The ids, words, lines and paths by which a forgotten thing is recognised."""

import re

from memory.log import read_line
from memory.notes import destinations
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import plain
from mind.text.sentences import sentences_in
from mind.text.words import gist, terms
from mind.value import Value

FORGOTTEN = "(forgotten)"

_DATE = re.compile(r"\d{4}-\d\d(?:-\d\d)?")
_NEARLY_ALL = 0.8


class Traces(Value):
    ids: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()  # of notes and files that went with it
    words: tuple[str, ...] = ()  # as the owner named it: whatever holds them all goes
    lines: tuple[tuple[str, str], ...] = ()  # the markdown that went, and what took its place
    turns: tuple[int, ...] = ()  # that did the forgetting

    def __add__(self, other: "Traces") -> "Traces":
        joined = {name: tuple(dict.fromkeys(own + getattr(other, name))) for name, own in self}
        return self.model_copy(update=joined)

    def are_named_in(self, text: str) -> bool:
        return any(wanted and wanted <= terms(text) for wanted in map(terms, self.words))

    def name_the_file(self, path: str) -> bool:
        """By the part of its name that the owner chose: not its kind, date or extension."""
        name = path.rpartition("/")[2]
        return self.are_named_in(_DATE.sub("", (name.rpartition(".")[0] or name).split(".", 1)[-1]))

    def are_in_a_letter(self, text: str) -> bool:
        """Sentence by sentence, since a long one holds most words somewhere."""
        sentences = sentences_in(text) if self.texts else ()
        return self.are_named_in(text) or any(map(self.are_in, sentences))

    def are_mentioned_in(self, text: str) -> bool:
        """Like `are_in`, and also by the words that the owner named. For prose, not stored data."""
        return self.are_in(text) or self.are_named_in(plain(text))

    def are_in_a_note(self, path: str, content: bytes) -> bool:
        note = Document(path, content)
        is_held = any(line in note.text for line, _ in self.lines)
        return is_held or path in self.paths or any(map(self.are_mentioned_in, note.lines))

    def are_linked_in(self, text: str) -> bool:
        return any(f"^{one}" in text for one in self.ids) or any(p in text for p in self.paths)

    def are_in(self, text: str) -> bool:
        return self.are_linked_in(text) or any(_is_told(own, text) for own in self.texts)


def split_message(entry: Entry) -> tuple[str, str]:
    """A log line's bullet, time and speaker, and its words."""
    line = read_line(entry.markdown.removeprefix(entry.bullet))
    return (
        (entry.markdown.removesuffix(line.words), line.words)
        if line
        else (entry.bullet, entry.body)
    )


def words_of(entry: Entry) -> str:
    if layout.within(entry.path, layout.LOGS) and (line := read_line(entry.body)):
        return plain(line.words)
    task = read_task(entry)
    return task.text if task else destinations.without_date(entry.text)[0]


def _is_told(own: str, text: str) -> bool:
    """Whether a text has nearly all of its words. A single word must be the whole text."""
    wanted = terms(own)
    if len(wanted) < 2:
        return gist(own) == gist(text) or f'"{own}"' in text
    return len(wanted & terms(text)) >= _NEARLY_ALL * len(wanted)
