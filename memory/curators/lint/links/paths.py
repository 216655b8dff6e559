"""Paths in backticks, as a page for coding agents gives them."""

import posixpath
import re
from collections.abc import Iterator

from memory.curators.lint.kinds import kind_named
from memory.curators.lint.links.targets import CODE, Targets, is_an_attachment
from memory.files import DIGESTS
from memory.notes.graph import Link
from memory.style import page
from memory.vault import layout
from memory.vault.markdown.document import Document

_PATH = re.compile(r"[\w./-]+(?: [\w./-]+){0,3}")
_PATTERN = re.compile(r"(?i:yyyy|\bname\b|\bslug\b|\bexample\b|\bfoo\b|xx)|\.\.\.|MM|\b[XN]\b")
_NOT_CLAIMED = re.compile(
    r"(?i)\b(?:e\.g\.|for example|such as|like|named|creates?|used to be|formerly|will go"
    r"|(?:moved|renamed) from|(?:write|save)s? (?:\w+ ){0,3}(?:to|as))(?: \w+){0,2}[ ,:]*$"
)
_IN_OTHER_CODE = re.compile(r"(?i)\b(?:repo|repository|codebase)\b|\bif (?:it|there) (?:exists|is)")
# These appear on first use, so a page may name them before they are there.
_EXPECTED = (
    *(value for name, value in vars(layout).items() if name.isupper() and isinstance(value, str)),
    *(DIGESTS, page.PATH, "CLAUDE.md", "README.md", f"{layout.FILES}/large"),
    f"{layout.LISTS}/shopping.md",
)


def paths_in(note: Document, targets: Targets) -> Iterator[Link]:
    """Only those that are meant as a place in this vault."""
    for number, line in note.prose() if b"`" in note.content else ():
        for found in CODE.finditer(line):
            target = found[1]
            if not _PATH.fullmatch(target) or _PATTERN.search(target):
                continue
            if not (target.endswith((".md", "/")) or is_an_attachment(target)):
                continue
            path = _place_of(target, note.path, targets)
            is_claimed = not (
                _NOT_CLAIMED.search(line[max(found.start() - 60, 0) : found.start()])
                or _IN_OTHER_CODE.search(line)
                or number in note.hidden_lines
            )
            if path or (is_claimed and _is_in_the_vault(target, note.path, targets)):
                yield Link(note.path, number, found.span(), target, "", True, path)


def _place_of(target: str, source: str, targets: Targets) -> str | None:
    folders = ("", posixpath.dirname(source), layout.BRAIN, layout.DESK)
    places = (posixpath.normpath(posixpath.join(folder, target)) for folder in folders)
    inside = (place for place in places if not place.startswith(("..", "/")))
    by_name = [] if "/" in target else targets.called(target)
    return next(filter(targets.is_there, inside), None) or next(iter(by_name), None)


def _is_in_the_vault(target: str, source: str, targets: Targets) -> bool:
    if any(f"/{path}".endswith(f"/{target.rstrip('/')}") for path in _EXPECTED):
        return False
    top, slash, _ = target.removeprefix("./").partition("/")
    if not slash:
        lists_files = source == layout.AGENTS or layout.is_index(source)
        is_a_note = target.endswith(".md") and " " not in target and not target[:-3].isupper()
        return kind_named(target) is not None or (lists_files and is_a_note)
    if top == "..":
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(source), target))
        return beside.partition("/")[0] in targets.folders
    is_in_a_zone = f"{layout.BRAIN}/{top}" in _EXPECTED and target.endswith(".md")
    return top in targets.folders or is_in_a_zone
