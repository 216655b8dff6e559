"""A note as the pieces that an import counts, and changing many of its lines at once."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from memory.vault.markdown.document import HEADING, Document
from memory.vault.markdown.encoding import detect
from memory.vault.markdown.entry import Entry

_HEADER_KEY = re.compile(r"([^\s#:-][^:]*):")
_TABLE_RULE = re.compile(r"\s*\|?[ :]*-+[ :]*\|[-:| ]*")
_RAW_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


@dataclass(frozen=True)
class Piece:
    """A line, or lines that mean nothing apart: a block of code, a header's key, a table's head."""

    start: int
    lines: tuple[str, ...]
    key: str | None = None  # in the header
    level: int = 0  # of a heading

    @property
    def end(self) -> int:
        return self.start + len(self.lines)

    @property
    def depth(self) -> int:
        return len(self.lines[0]) - len(self.lines[0].lstrip())

    @property
    def text(self) -> str:
        return "\n".join(line.strip() for line in self.lines)

    @property
    def gist(self) -> str:
        """The same whatever its bullet or block id."""
        if self.level:
            return f"# {self.text.lstrip('# ').casefold()}"
        return Entry("", self.text).body or self.text


def pieces_of(note: Document) -> list[Piece]:
    lines, starts = note.lines, dict[int, str | None]()
    for number in range(1, note.body_start - 1):
        if (key := _HEADER_KEY.match(lines[number])) or number == 1:
            starts[number] = key[1].strip().lower() if key else ""
    levels = {number: level for number, level, _ in note.headings}
    prose = {number for number, _ in note.prose()}
    for number in range(note.body_start, len(lines)):
        follows_prose = number == note.body_start or number - 1 in prose
        underlines = number - 1 in levels and not HEADING.match(lines[number - 1])
        is_joined = number > note.body_start and (
            underlines or _TABLE_RULE.fullmatch(lines[number])
        )
        if (not is_joined) if number in prose else follows_prose:
            starts[number] = None
    pieces = (
        Piece(
            start,
            tuple(lines[start : end if starts[start] is None else min(end, note.body_start - 1)]),
            starts[start],
            levels.get(start, 0),
        )
        for start, end in pairwise([*starts, len(lines)])
    )
    return [piece for piece in pieces if piece.text]


def rewritten(
    note: Document, replaced: Mapping[int, str], added: Mapping[int, Sequence[str]]
) -> Document:
    """Many splices in one go. Every other byte stays."""
    if not (replaced or any(added.values())):
        return note
    encoding = detect(note.content)
    raw: list[str] = _RAW_LINE.findall(encoding.decode(note.content))
    ending = (raw[0][len(note.lines[0]) :] if raw else "") or "\n"
    for number, line in replaced.items():
        raw[number] = line + raw[number][len(note.lines[number]) :]
    if added.get(len(raw)) and raw and raw[-1] == raw[-1].rstrip("\r\n"):
        raw[-1] += ending
    parts = (
        "".join(one + ending for one in added.get(number, ())) + line
        for number, line in enumerate([*raw, ""])
    )
    return Document(note.path, encoding.encode("".join(parts)))
