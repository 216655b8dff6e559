"""A note as the things that it says: its list items, table rows and sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from memory.curators.lint.wording.sameness import Wording, wording_of
from memory.vault.markdown.document import HEADING, Document
from memory.vault.markdown.entry import BULLET, Entry
from memory.vault.markdown.text import plain

_BREAK = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DMS][rst]\.)(?<!\bMrs\.)(?<!\.[ge]\.)\s+(?=[A-Z\[*])"
)
_RULED = re.compile(r"[\s|:*_=-]+")
FIELD = re.compile(r"[*_]{0,2}([^\W\d][\w'’/-]*(?: [\w'’/-]+){0,2})[*_]{0,2}::?[*_]{0,2} +(?=\S)")
_LONGEST = 2000  # characters; beyond that it is pasted matter


@dataclass(frozen=True)
class Statement:
    note: Document
    entry: Entry  # the list item, row or paragraph that it is in
    line: int  # where it starts
    markdown: str
    headings: tuple[str, ...]  # above it, outermost first and without the title
    parent: str = ""  # the list item that it is indented under

    @cached_property
    def text(self) -> str:
        text = self.markdown
        text = plain(text) if "[" in text or "\\" in text else text
        return " ".join(text.replace("**", "").split())

    @cached_property
    def wording(self) -> Wording:
        return wording_of(self.text)

    @property
    def is_a_row(self) -> bool:
        return self.markdown.startswith("|")


def statements_in(note: Document) -> Iterator[Statement]:
    """Quotations, comments and the heads of tables say nothing of the note's own."""
    headings: dict[int, str] = {}
    above: list[tuple[int, str]] = []
    for entry in _blocks(note):
        if heading := HEADING.match(entry.markdown):
            level = len(heading[1])
            headings = {depth: text for depth, text in headings.items() if depth < level}
            headings |= {level: plain(heading[2])} if level > 1 else {}
            above = []
            continue
        bullet, body = entry.bullet, entry.body
        indent = len(bullet) - len(bullet.lstrip())
        above = [one for one in above if one[0] < indent] if bullet else []
        place = tuple(headings.values()), above[-1][1] if above else ""
        if bullet or body.endswith(":"):
            above.append((indent if bullet else -1, body))
        if len(body) > _LONGEST:
            continue
        if bullet or body.startswith("|"):
            said = body.removeprefix(entry.stamp) if body[:1].isdigit() else body
            yield Statement(note, entry, entry.line, said, *place)
        else:
            for line, sentence in sentences_in(body):
                yield Statement(note, entry, entry.line + line, sentence, *place)


def sentences_in(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of lines above its start."""
    start = 0
    for end, following in [*(gap.span() for gap in _BREAK.finditer(text)), (len(text), 0)]:
        yield text.count("\n", 0, start), text[start:end]
        start = following


def _blocks(note: Document) -> Iterator[Entry]:
    """A wrapped paragraph or list item is one block."""
    hidden = note.hidden_lines if "<!--" in note.text or "%%" in note.text else frozenset()
    held: list[str] = []
    first = 0
    for number, line in note.prose():
        start = line.lstrip()[:1]
        is_silent = number in hidden or start in ("", ">") or bool(_RULED.fullmatch(line))
        is_single = start == "|" or (start == "#" and bool(HEADING.match(line)))
        if is_silent and "|" in line and "-" in line and held and held[0].startswith("|"):
            held = []
        if held and (is_silent or is_single or number != first + len(held) or _breaks(held, line)):
            yield Entry(note.path, "\n".join(held), first)
            held = []
        if not is_silent:
            first = first if held else number
            held.append(line)
    if held:
        yield Entry(note.path, "\n".join(held), first)


def _breaks(held: list[str], line: str) -> bool:
    if BULLET.match(line) or held[0].startswith(("|", "#")) or " ^" in held[-1][-20:]:
        return True
    if BULLET.match(held[0]):
        return not line[0].isspace()
    return (FIELD.match(line) is not None and line[0] != line[0].lower()) or line.startswith("**")
