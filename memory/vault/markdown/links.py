"""Reading links: `[[wikilinks]]` in Obsidian's and Dendron's order, and markdown ones."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote, unquote

from memory.vault.markdown.document import Document
from memory.vault.markdown.text import LINK, link_parts

_CODE = re.compile(r"`[^`]*`")
_BLOCK = re.compile(r"#\^([\w-]+)")
# Any path: of an image too, or with a title, in a reference or in HTML.
_PATH = re.compile(
    r"""\]\(<(?P<a>[^<>#]+)[^<>]*>
    | \]\((?P<b>(?:[^()<>"\#]|\([^()]*\)){1,999}?)(?:\#[^()"]*)?(?:\s+"[^"]*")?\)
    | ^\ {0,3}\[[^\]^]+\]:\s+<?(?P<c>[^\s<>\#]+)
    | \b(?:src|href)="(?P<d>[^"\#]+)""",
    re.VERBOSE,
)
_ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|//")


@dataclass(frozen=True)
class Link:
    target: str  # without its fragment
    is_markdown: bool = False
    fragment: str = ""  # a heading, or a block id with its caret
    label: str = ""
    line: int = 0
    span: tuple[int, int] = (0, 0)  # in that line
    target_span: tuple[int, int] = (0, 0)


def links_in(markdown: str, line: int = 0) -> Iterator[Link]:
    """Wikilinks, and markdown links to notes."""
    for found in LINK.finditer(markdown):
        whole, label = link_parts(found)
        group = "path" if found["path"] else "first" if whole == found["first"] else "second"
        target, _, fragment = found[group].partition("#")
        # In a table, the bar before a label is escaped.
        target, fragment = target.strip(" \\"), fragment.strip(" \\")
        start = found.start(group) + found[group].index(target)
        place = start, start + len(target)
        if found["path"]:
            target, fragment = unquote(target), unquote(fragment)
        yield Link(target, bool(found["path"]), fragment, label, line, found.span(), place)


def note_links(note: Document) -> Iterator[Link]:
    """Like `links_in`, outside frontmatter and code."""
    for number, line in note.prose() if b"[" in note.content else ():
        yield from links_in(without_code(line), number)


def file_links(note: Document) -> Iterator[Link]:
    """Every link to a note or a file, in the frontmatter too, where Obsidian keeps some."""
    for number, line in (*enumerate(note.lines[: note.body_start]), *note.prose()):
        if "[" not in line and '="' not in line:
            continue
        line = without_code(line)
        yield from (one for one in links_in(line, number) if one.target and not one.is_markdown)
        for found in _PATH.finditer(line):
            group = found.lastgroup or 0
            if not _ELSEWHERE.match(found[group]):
                target = unquote(found[group].strip())
                yield Link(target, True, "", "", number, found.span(), found.span(group))


def blocks_in(markdown: str) -> tuple[str, ...]:
    """The block ids that it links to."""
    return tuple(_BLOCK.findall(markdown))


def without_code(line: str) -> str:
    """With spaces in place of inline code, so that everything else keeps its position."""
    return _CODE.sub(lambda code: " " * len(code[0]), line) if "`" in line else line


def markdown_target(path: str, source: str | None) -> str:
    """How a markdown link in the note at `source` names a path. With none, from the top."""
    place = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(source)}") if source else f"/{path}"
    return re.sub(r'[ %#()<>:\[\]|^"]', lambda sign: quote(sign[0]), place)
