"""Moving whole notes, byte for byte but for the links that would break."""

from collections.abc import Mapping

from memory.notes.graph import Graph, Link
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.document import Document
from memory.vault.markdown.links import links_in, markdown_target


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
