"""Every note at once, and where each link leads. It reads the whole vault, so no turn uses it."""

import posixpath
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from memory.vault import layout
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.links import note_links


@dataclass(frozen=True)
class Link:
    source: str
    line: int  # counted from 0
    span: tuple[int, int]  # in that line
    target: str  # as it was written, without its fragment
    fragment: str  # a heading, or a block id with its caret
    is_markdown: bool
    path: str | None  # the note or file that it leads to


class Graph:
    """The vault as it stood when this was made."""

    def __init__(self, vault: Vault) -> None:
        self._root = vault.root
        self.notes = {note.path: note for note in vault.documents(vault.paths())}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self.notes, key=len):
            self._by_name[posixpath.basename(path).casefold()].append(path)

    @cached_property
    def links(self) -> list[Link]:
        return [link for note in self.notes.values() for link in self.links_in(note)]

    @cached_property
    def incoming(self) -> dict[str, set[str]]:
        """For each note, the other notes that speak of it."""
        sources: dict[str, set[str]] = defaultdict(set)
        for note in self.notes.values():
            if not (layout.is_about_notes(note.path) or layout.within(note.path, layout.LOGS)):
                for link in self.links_in(note):
                    if link.path and link.path != note.path:
                        sources[link.path].add(note.path)
        return dict(sources)

    @cached_property
    def blocks(self) -> dict[str, Entry]:
        """Each entry that has a block id, by that id."""
        notes = (note for note in self.notes.values() if b"^" in note.content)
        return {entry.id: entry for note in notes for entry in note.entries if entry.id}

    def links_in(self, note: Document) -> list[Link]:
        """Outside frontmatter and code."""
        links = []
        for one in note_links(note):
            path = self.resolve(one.target, note.path, is_markdown=one.is_markdown)
            written = one.line, one.span, one.target, one.fragment, one.is_markdown
            links.append(Link(note.path, *written, path))
        return links

    def resolve(self, target: str, source: str, *, is_markdown: bool = False) -> str | None:
        """By its path from the linking note or from the top. A `[[link]]` also by its name."""
        if not target:
            return source
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(source), target))
        places = [beside, posixpath.normpath(target).lstrip("/")]
        if "/" in target and not is_markdown:
            places.reverse()
        named = self.named(target)
        for place in map(_as_a_note, places):
            if same := [path for path in named if path.casefold() == place]:
                return same[0]
        ending = f"/{_as_a_note(target)}"
        if not is_markdown and (same := [p for p in named if p.casefold().endswith(ending)]):
            return same[0]
        return next((place for place in places if self._is_a_file(place)), None)

    def named(self, target: str) -> list[str]:
        """The notes whose file has the name that a link ends in, in whatever folder."""
        return self._by_name.get(_as_a_note(posixpath.basename(target)), [])

    def _is_a_file(self, path: str) -> bool:
        is_inside = not path.startswith(("..", "/"))
        try:
            return is_inside and not path.lower().endswith(".md") and (self._root / path).is_file()
        except (OSError, ValueError):  # a name that no file could have
            return False


def _as_a_note(target: str) -> str:
    return target.casefold().removesuffix(".md") + ".md"
