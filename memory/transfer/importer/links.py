"""The links in a note, to notes and to files, and making them lead there from a new place."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import quote, unquote

from memory.transfer.importer.pieces import rewritten
from memory.vault.markdown.document import Document
from memory.vault.markdown.text import LINK, link_parts

_CODE = re.compile(r"`[^`]*`")
_WIKI = re.compile(r"\[\[[^\[\]]+\]\]")
# Beyond what the vault's graph reads: images, titles, references and HTML.
_BY_PATH = re.compile(
    r"""\]\(<(?P<a>[^<>#]+)[^<>]*>
    | \]\((?P<b>(?:[^()<>"\#]|\([^()]*\)){1,999}?)(?:\#[^()"]*)?(?:\s+"[^"]*")?\)
    | ^\ {0,3}\[[^\]^]+\]:\s+<?(?P<c>[^\s<>\#]+)
    | \b(?:src|href)="(?P<d>[^"\#]+)""",
    re.VERBOSE,
)
_ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|//")


@dataclass(frozen=True)
class Link:
    line: int
    span: tuple[int, int]  # of its target
    target: str
    is_wiki: bool = False
    label_at: int | None = None  # where a wiki link that has no label would take one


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
        if not link.is_wiki:
            return from_the_top if link.target.startswith("/") else beside
        if "/" in link.target and (from_the_top or beside):
            return from_the_top or beside
        fitting = self._endings.get(_key(link.target), [])
        return beside or from_the_top or (fitting[0] if len(fitting) == 1 else None)

    def loosely(self, link: Link, source: str) -> str | None:
        fitting = self._endings.get(_key(link.target).lstrip("/"), [])
        return self.exactly(link, source) or next(iter(fitting), None)


def links_in(note: Document) -> Iterator[Link]:
    """In its header too, where Obsidian keeps some, and not in code."""
    for number, line in (*enumerate(note.lines[: note.body_start]), *note.prose()):
        if "[" not in line and '="' not in line:
            continue
        visible = _CODE.sub(lambda code: " " * len(code[0]), line)
        for wiki in _WIKI.finditer(visible):
            if found := LINK.fullmatch(visible, *wiki.span()):
                yield from _wiki_link(found, number)
        for found in _BY_PATH.finditer(visible):
            group = found.lastgroup or 0
            if not _ELSEWHERE.match(found[group]):
                yield Link(number, found.span(group), unquote(found[group].strip()))


def relinked(
    note: Document, place: str, leads_to: Callable[[Link], str | None], names: Names
) -> Document:
    """The note for its new place. A link that works from there is left as it is."""
    lines: dict[int, str] = {}
    for link in sorted(links_in(note), key=lambda link: link.span, reverse=True):
        if (path := leads_to(link)) and names.exactly(link, place) != path:
            line = lines.get(link.line, note.lines[link.line])
            lines[link.line] = _pointing(line, link, place, path, names)
    return rewritten(note, lines, {})


def _wiki_link(found: re.Match[str], number: int) -> Iterator[Link]:
    whole = link_parts(found)[0]
    group = "first" if whole == found["first"] else "second"
    if target := whole.partition("#")[0].strip(" \\"):
        start = found.start(group) + whole.index(target)
        is_bare = not found["second"] and not found.string.endswith("!", 0, found.start())
        label_at = found.end() - 2 if is_bare else None
        yield Link(number, (start, start + len(target)), target, is_wiki=True, label_at=label_at)


def _pointing(line: str, link: Link, source: str, path: str, names: Names) -> str:
    start, end = link.span
    if not link.is_wiki:
        relative = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(source)}")
        target = re.sub(r'[ %#()<>:\[\]|^"]', lambda sign: quote(sign[0]), relative)
        return line[:start] + target + line[end:]
    target = path.removesuffix(".md")
    name = posixpath.basename(target)
    if "." in name and names.exactly(Link(0, (0, 0), name, is_wiki=True), source) == path:
        target = name
    if link.label_at:  # it reads as it did
        bar = "\\|" if line.lstrip().startswith("|") else "|"
        line = f"{line[: link.label_at]}{bar}{line[start : link.label_at]}{line[link.label_at :]}"
    return line[:start] + target + line[end:]


def _key(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(path)).casefold().removesuffix(".md")
