"""Every way in which a note points at a file, and where a missing file has gone."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from memory.notes.graph import Graph, Link
from memory.notes.subjects import names_of
from memory.style import page
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.links import file_links
from memory.vault.markdown.text import slug
from mind.claims.topics import is_a_slip

_ELSEWHERE = re.compile(
    r"(?i)[a-z][\w+.-]*:(?! )|~|//|www\.|[\w.-]+\.(?:com|org|net|io|dev|uk)(?:/|$)|.*[{}<>*$]"
)
_DENDRON_RANGE = re.compile(r"^(?:\^begin|\^end|\*|>.*)(?::#.*)?$|(?:,\d+)?:#.*$|,\d+$")
_BLOCK_ID = re.compile(r"(?:^|[ \t])\^([A-Za-z0-9-]+)[ \t|]*$", re.MULTILINE)
ATTACHMENT = re.compile(
    r"(?i)\.(?:pdf|png|jpe?g|gif|svg|webp|heic|mp[34]|m4a|ogg|wav|mov|csv|txt|docx?|xlsx?|pptx?"
    r"|od[ts]|zip|ics|canvas)$"
)
_PATH_IN_CODE = re.compile(r"`([\w./-]+(?: [\w./-]+){0,3})`")
_PATTERN = re.compile(r"(?i:yyyy|\bname\b|\bslug\b|\bexample\b|\bfoo\b|xx)|\.\.\.|MM|\b[XN]\b")
_LEADS_TO_AN_EXAMPLE = re.compile(
    r"(?i)\b(?:e\.g\.|for example|such as|like|named|creates?|used to be|formerly|will go"
    r"|(?:moved|renamed) from|(?:write|save)s? (?:\w+ ){0,3}(?:to|as))(?: \w+){0,2}[ ,:]*$"
)
_MAY_BE_ABSENT = re.compile(r"(?i)\b(?:repo|repository|codebase)\b|\bif (?:it|there) (?:exists|is)")
# These appear on first use, so a page may name them before they are there.
_EXPECTED = (
    *(value for name, value in vars(layout).items() if name.isupper() and isinstance(value, str)),
    *(layout.DIGESTS, page.PATH, "CLAUDE.md", "README.md", f"{layout.FILES}/large"),
    f"{layout.LISTS}/shopping.md",
)


class Targets:
    def __init__(self, graph: Graph, root: Path) -> None:
        self._graph, self._root = graph, root
        self._links: dict[str, list[Link]] = {}

    def links_in(self, note: Document) -> list[Link]:
        """The links, and paths in backticks, that are meant to lead somewhere in the vault."""
        if note.path not in self._links:
            links = self._graph.links_in(note)
            taken = {(link.line, link.span[1]) for link in links}
            for one in file_links(note):
                if one.line >= note.body_start and (one.line, one.span[1]) not in taken:
                    links.append(Link(note.path, one.line, one.span, one.target, "", True, None))
            meant = (self._followed(link) for link in links if self._is_meant(link, note))
            found = [*meant, *self._paths_in(note)]
            self._links[note.path] = sorted(found, key=lambda link: (link.line, link.span))
        return self._links[note.path]

    def is_there(self, path: str) -> bool:
        """A note, another file or a folder."""
        try:
            return path in self._graph.notes or (self._root / path).exists()
        except (OSError, ValueError):  # a name that no file could have
            return False

    def called(self, name: str) -> list[str]:
        """The notes and other files of this name, in any folder."""
        return self._graph.named(name) or self._files.get(posixpath.basename(name).casefold(), [])

    def successor(self, target: str) -> str | None:
        """The one file that a missing one has likely become, by a move or a misspelling."""
        name, found = _bare(target), self.called(target)
        if name in ("index", "readme"):
            return None
        if not found and not ATTACHMENT.search(target):
            near = {path for key in _ends(name) for path in self._by_ends.get(key, [])}
            digits = re.findall(r"\d+", posixpath.basename(target))  # never another day's note
            near = {p for p in near if re.findall(r"\d+", posixpath.basename(p)) == digits}
            found = [path for path in near if is_a_slip(name, _bare(path))]
        return found[0] if len(found) == 1 else None

    @cached_property
    def blocks(self) -> dict[str, list[str]]:
        """The notes that hold each block id. Obsidian gives one to a paragraph too."""
        found = defaultdict(list)
        for note in self._graph.notes.values():
            for block in _BLOCK_ID.findall(note.text) if b"^" in note.content else ():
                found[block].append(note.path)
        return dict(found)

    @cached_property
    def _folders(self) -> set[str]:
        """Those at the top of the vault."""
        tops = (path.partition("/")[0] for path in self._graph.notes if "/" in path)
        return {*tops, layout.LOGS, layout.DESK, layout.BRAIN}

    def _is_meant(self, link: Link, note: Document) -> bool:
        before = note.lines[link.line][: link.span[0]]
        is_hidden = link.line in note.hidden_lines or before.rfind("<!--") > before.rfind("-->")
        if link.target.startswith("/"):
            is_outside = link.target.split("/")[1] not in self._folders
        else:
            is_outside = beside(link).startswith("..") or bool(_ELSEWHERE.match(link.target))
        return not (is_hidden or before.endswith("\\") or (is_outside and link.path is None))

    def _followed(self, link: Link) -> Link:
        link = replace(link, fragment=_DENDRON_RANGE.sub("", link.fragment))
        if link.path:
            return link
        found = list(filter(self.is_there, (beside(link), link.target.strip("/"))))
        if not link.is_markdown:
            ending = f"/{link.target}".casefold()
            files = [p for p in self.called(link.target) if f"/{p}".casefold().endswith(ending)]
            found = files or self._by_name.get(slug(link.target), []) or found
        return replace(link, path=next(iter(found), None))

    def _paths_in(self, note: Document) -> Iterator[Link]:
        for number, line in note.prose() if b"`" in note.content else ():
            for found in _PATH_IN_CODE.finditer(line):
                target = found[1]
                if _PATTERN.search(target) or not target.endswith((".md", "/")):
                    continue
                folders = ("", posixpath.dirname(note.path), layout.BRAIN, layout.DESK)
                places = (posixpath.normpath(posixpath.join(one, target)) for one in folders)
                inside = (place for place in places if not place.startswith(("..", "/")))
                path = next(filter(self.is_there, inside), None)
                is_expected = any(f"/{p}".endswith(f"/{target.rstrip('/')}") for p in _EXPECTED)
                is_missed = target.partition("/")[0] in self._folders and not is_expected
                if path or (is_missed and _is_said_to_exist(note, number, found.start())):
                    yield Link(note.path, number, found.span(), target, "", True, path)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for note in self._graph.notes.values():
            has_more = any(word in note.text.lower() for word in ("alias", "title:", "also called"))
            for name in names_of(note) if has_more else (note.title, _bare(note.path)):
                found[slug(name)].append(note.path)
        return found

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for folder, below, names in os.walk(self._root):
            below[:] = sorted(name for name in below if not name.startswith("."))
            for name in (name for name in names if not name.lower().endswith(".md")):
                found[name.casefold()].append(Path(folder, name).relative_to(self._root).as_posix())
        return found

    @cached_property
    def _by_ends(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self._graph.notes:
            for key in _ends(_bare(path)):
                found[key].append(path)
        return found


def beside(link: Link) -> str:
    """Its target as a path from the linking note's folder."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(link.source), link.target))


def _is_said_to_exist(note: Document, number: int, start: int) -> bool:
    """A path that is no example, no part of other code, and in no comment."""
    line = note.lines[number]
    is_an_example = _LEADS_TO_AN_EXAMPLE.search(line[max(start - 60, 0) : start])
    return not (is_an_example or _MAY_BE_ABSENT.search(line) or number in note.hidden_lines)


def _bare(path: str) -> str:
    name = posixpath.basename(path).casefold().removesuffix(".md")
    return re.sub(r"[ _]", "-", name.rpartition(".")[2])


def _ends(name: str) -> set[str]:
    """Two names that are one slip apart share a start or an end."""
    digits = re.sub(r"\D", "", name)
    return {f"{digits}<{name[:4]}", f"{digits}>{name[-4:]}"}
