"""What the links of an imported note lead to, and making them lead there from its new place."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable

from memory.transfer.importer.pieces import rewritten
from memory.vault.markdown.document import Document
from memory.vault.markdown.links import Link, file_links, markdown_target


class Names:
    """Finds what a link means among these paths, as Obsidian and Dendron do."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = {_key(path): path for path in sorted(paths, key=len)}
        self._endings: dict[str, list[str]] = defaultdict(list)
        for key, path in self._paths.items():
            parts = key.split("/")
            for start in range(len(parts)):
                self._endings["/".join(parts[start:])].append(path)

    def exactly(self, link: Link, source: str) -> str | None:
        """What any reader would take it for."""
        beside = self._paths.get(_key(posixpath.join(posixpath.dirname(source), link.target)))
        from_the_top = self._paths.get(_key(link.target).lstrip("/"))
        if link.is_markdown:
            return from_the_top if link.target.startswith("/") else beside
        if "/" in link.target and (from_the_top or beside):
            return from_the_top or beside
        fitting = self._endings.get(_key(link.target), [])
        return beside or from_the_top or (fitting[0] if len(fitting) == 1 else None)

    def loosely(self, link: Link, source: str) -> str | None:
        fitting = self._endings.get(_key(link.target).lstrip("/"), [])
        return self.exactly(link, source) or next(iter(fitting), None)


def relinked(
    note: Document, place: str, leads_to: Callable[[Link], str | None], names: Names
) -> Document:
    """The note for its new place. A link that works from there is left as it is."""
    lines: dict[int, str] = {}
    for link in sorted(file_links(note), key=lambda link: link.target_span, reverse=True):
        if (path := leads_to(link)) and names.exactly(link, place) != path:
            line = lines.get(link.line, note.lines[link.line])
            lines[link.line] = _pointing(line, link, place, path, names)
    return rewritten(note, lines, {})


def _pointing(line: str, link: Link, source: str, path: str, names: Names) -> str:
    start, end = link.target_span
    if link.is_markdown:
        return line[:start] + markdown_target(path, source) + line[end:]
    target = path.removesuffix(".md")
    name = posixpath.basename(target)
    if "." in name and names.exactly(Link(name), source) == path:
        target = name
    opens, closes = link.span[0], link.span[1] - len("]]")
    if "|" not in line[opens:closes] and not line.endswith("!", 0, opens):  # it reads as it did
        bar = "\\|" if line.lstrip().startswith("|") else "|"
        line = f"{line[:closes]}{bar}{line[start:closes]}{line[closes:]}"
    return line[:start] + target + line[end:]


def _key(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(path)).casefold().removesuffix(".md")
