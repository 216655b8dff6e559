"""Where each link leads, and moving notes without breaking links. It reads the whole vault."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.links import links_in, markdown_target, note_links


@dataclass(frozen=True)
class Link:
    source: str
    line: int  # counted from 0
    span: tuple[int, int]  # in that line
    target: str  # as it was written, without its fragment
    fragment: str  # a heading, or a block id with its caret
    is_markdown: bool
    path: str | None  # the note or file that it leads to


class Names:
    """Finds what a link means among these paths, as Obsidian and Dendron do."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_path: dict[str, str] = {}
        for path in sorted(paths, key=len):
            self._by_path.setdefault(_key(path), path)
            self._by_name[posixpath.basename(_key(path))].append(path)

    def exactly(self, target: str, source: str, *, is_markdown: bool = False) -> str | None:
        """What every editor would take it for."""
        beside, from_the_top = self._at(_beside(target, source)), self._at(target)
        if is_markdown:
            return beside
        if "/" in target and from_the_top:
            return from_the_top
        if found := beside or from_the_top:
            return found
        fitting = self._ending_in(target)
        return fitting[0] if len(fitting) == 1 else None

    def loosely(self, target: str, source: str, *, is_markdown: bool = False) -> str | None:
        """Like `exactly`, else the shortest path that ends as the link does."""
        exact = self.exactly(target, source, is_markdown=is_markdown)
        return exact or next(iter(self._ending_in(target)), None)

    def named(self, target: str) -> list[str]:
        """The paths whose file has the name that a link ends in."""
        return self._by_name.get(posixpath.basename(_key(target)), [])

    def _at(self, place: str) -> str | None:
        return self._by_path.get(_key(place))

    def _ending_in(self, target: str) -> list[str]:
        ending = f"/{_key(target)}"
        return [path for path in self.named(target) if f"/{_key(path)}".endswith(ending)]


class Graph:
    """The vault as it stood when this was made."""

    def __init__(self, vault: Vault) -> None:
        self._root = vault.root
        self.notes = {note.path: note for note in vault.documents(vault.paths())}
        self._names = Names(self.notes)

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
        if is_markdown:
            paths = (
                self._names.exactly(one, source, is_markdown=True) for one in (target, f"/{target}")
            )
            note = next(filter(None, paths), None)
        else:
            note = self._names.loosely(target, source)
        places = (_beside(target, source), posixpath.normpath(target).lstrip("/"))
        return note or next(filter(self._is_a_file, places), None)

    def named(self, target: str) -> list[str]:
        """The notes whose file has the name that a link ends in, in whatever folder."""
        return self._names.named(target)

    def _is_a_file(self, path: str) -> bool:
        is_inside = not path.startswith(("..", "/"))
        try:
            return is_inside and not path.lower().endswith(".md") and (self._root / path).is_file()
        except (OSError, ValueError):  # a name that no file could have
            return False


def _beside(target: str, source: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), target))


@lru_cache(maxsize=16_384)
def _key(path: str) -> str:
    spelled = unicodedata.normalize("NFC", posixpath.normpath(path)).casefold()
    return spelled.lstrip("/").removesuffix(".md")


def move_notes(vault: Editor, moves: Mapping[str, str]) -> None:
    """From each path to a free one. A log keeps its lines: its block ids still find the entry."""
    if not moves:
        return
    graph = Graph(vault)
    for note in graph.notes.values():
        place = moves.get(note.path, note.path)
        is_a_log = layout.within(note.path, layout.LOGS) and note.path != layout.LOG_INDEX
        keeps_its_links = (is_a_log and place == note.path) or layout.within(place, layout.FILES)
        for link in [] if keeps_its_links else reversed(graph.links_in(note)):
            if link.path and link.target and (link.path in moves or place != note.path):
                note = _repointed(note, link, place, moves.get(link.path, link.path))
        vault.write(place, note.content)
        if place != note.path:
            vault.write(note.path, None)


def pointing(line: str, link: Link, source: str, path: str) -> str:
    """The line with one link leading to `path` from a note at `source`, in the same form."""
    written = next(links_in(line[slice(*link.span)]), None)
    if written is None:
        return line
    if link.is_markdown:
        target = markdown_target(path, None if link.target.startswith("/") else source)
    else:
        target = path if link.target.lower().endswith(".md") else path.removesuffix(".md")
    start, end = (link.span[0] + at for at in written.target_span)
    return line[:start] + target + line[end:]


def _repointed(note: Document, link: Link, source: str, path: str) -> Document:
    is_by_name = not link.is_markdown and "/" not in link.target
    is_from_the_top = path == link.path and not (link.is_markdown or link.target.startswith("."))
    if is_by_name or is_from_the_top:
        return note
    return note.spliced(
        link.line, link.line + 1, [pointing(note.lines[link.line], link, source, path)]
    )
