"""Each folder's index.md: a line for every note, with the most used at the top."""

import posixpath
from collections import defaultdict
from collections.abc import Mapping, Sequence

from memory.cycles.sections import added, with_lines, without, without_empty
from memory.notes.graph import Graph, Link
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import LINK, escape_line, link_to_file

LISTED, PROMINENT, FEATURED = "Notes", "Prominent", "Featured"

_FEWEST = 4  # notes, for a folder to keep an index
# These have a fixed few notes, a list of their own in chat, or files that others wrote.
_NEVER_INDEXED = (
    *(layout.IDENTITY, layout.LEARNING, layout.REVIEWS),
    *(layout.LISTS, layout.DRAFTS, layout.FILES),
)


def index_of(path: str) -> str | None:
    """The index that ought to list a note, whether or not it has been started."""
    is_in_a_zone = layout.within(path, layout.BRAIN, layout.DESK)
    is_a_note = not (layout.is_index(path) or layout.is_ledger(path))
    if not (is_in_a_zone and is_a_note) or layout.within(path, *_NEVER_INDEXED):
        return None
    folder = layout.ARCHIVE if layout.within(path, layout.ARCHIVE) else posixpath.dirname(path)
    return f"{folder}/{layout.INDEX}"


def index_line(note: Document) -> str:
    return f"- {link_to_note(note)}"


def keep_indexes(vault: Editor, levels: Mapping[str, int], around: Sequence[str] = ()) -> None:
    """Updates all indexes, or those that list the notes in `around`.

    Those under `user/` only list, so that no line there comes and goes with use.
    """
    graph = Graph(vault)
    listed: dict[str, list[Document]] = defaultdict(list)
    prominent: dict[str, list[str]] = defaultdict(list)
    featured: dict[str, list[str]] = defaultdict(list)
    for note in graph.notes.values():
        if index := index_of(note.path):
            listed[index].append(note)
    for path in sorted(levels, key=lambda path: (-levels[path], path)):
        if (index := index_of(path)) and path in graph.notes and layout.within(path, layout.BRAIN):
            if levels[path] >= 1:
                prominent[index].append(link_to_note(graph.notes[path]))
            if levels[path] >= 2 and (parent := _parent_of(index)):
                featured[parent].append(link_to_note(graph.notes[path]))
    existing = [p for p in graph.notes if layout.is_index(p) and index_of(f"{p}.md") == p]
    chosen = {index_of(one) for path in around for one in (path, layout.home_of(path))}
    for index in sorted({*existing, *listed, *featured}):
        if around and index not in chosen:
            continue
        is_wanted = len(listed[index]) >= _FEWEST or prominent[index] or featured[index]
        if index in graph.notes or is_wanted or layout.within(index, layout.ARCHIVE):
            page = graph.notes.get(index) or _new_index(index)
            page = with_lines(with_lines(page, PROMINENT, [], "top"), FEATURED, [], "up")
            page = _listing(page, listed[index], graph)
            page = with_lines(page, PROMINENT, prominent[index], "top", above=LISTED)
            page = with_lines(page, FEATURED, featured[index], "up", above=LISTED)
            vault.write(index, without_empty(page, PROMINENT, FEATURED).content)


def _listing(page: Document, notes: list[Document], graph: Graph) -> Document:
    """Adds missing notes and removes dead links. A line with the owner's words is left to lint."""
    links = graph.links_in(page)
    here = posixpath.dirname(page.path)
    gone = {
        one.line
        for one in links
        if one.target.lstrip("/").startswith((f"{here}/", f"{layout.BRAIN}/", f"{layout.DESK}/"))
        if one.path is None or (index_of(one.path) != page.path and _is_ours(page, one))
    }

    def is_stale(entry: Entry) -> bool:
        return entry.line in gone and LINK.fullmatch(entry.body) is not None

    known = {one.path for one in links}
    missing = [index_line(note) for note in notes if note.path not in known]
    return added(without(page, is_stale), LISTED, missing)


def _is_ours(page: Document, one: Link) -> bool:
    """Whether the bot may remove a link to a note elsewhere: in its own list, or if archived."""
    is_archived = layout.within(one.path or "", layout.ARCHIVE)
    return page.section_of(one.line) == LISTED or is_archived


def _new_index(path: str) -> Document:
    folder = posixpath.basename(posixpath.dirname(path)).replace("_", " ").replace("-", " ")
    return Document(path, f"# {escape_line(folder.capitalize())}\n".encode())


def _parent_of(index: str) -> str | None:
    parent = posixpath.dirname(posixpath.dirname(index))
    return f"{parent}/{layout.INDEX}" if parent else None


def link_to_note(note: Document) -> str:
    return link_to_file(note.path, note.title[:80])
