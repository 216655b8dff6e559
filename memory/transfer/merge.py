"""Merging an imported note into one of the vault: each line under its own heading, none twice."""

import base64
import hashlib
import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from memory.vault import layout
from memory.vault.markdown.document import HEADING, Document
from memory.vault.markdown.entry import BULLET, Entry

_HEADER_KEY = re.compile(r"([^\s#:-][^:]*):")
_TABLE_RULE = re.compile(r"\s*\|?[ :]*-+[ :]*\|[-:| ]*")

_TICK = re.compile(rf"^({BULLET.pattern})\[[xX✓✔-]\]")
_DONE_ON = re.compile(r"\s*(?:[✅❌]\ufe0f?|[\[(](?:completion|cancelled)::)\s*[\d-]{10}[\])]?")
_BLANK = re.compile(r"([\w ]+):")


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


def digest(content: bytes) -> str:
    return base64.b64encode(hashlib.blake2b(content, digest_size=6).digest()).decode()


def unseen(wanted: Sequence[str], had: Sequence[str], among: Collection[int]) -> set[int]:
    """The positions of lines that `had` lacks. Of repeated lines, those with new neighbours."""
    lacking, pairs = Counter(wanted) - Counter(had), set(pairwise(["", *had]))
    before, found = ["", *wanted], set()
    for at in sorted(among, key=lambda at: ((before[at], wanted[at]) in pairs, -at)):
        if lacking[wanted[at]] > 0:
            lacking[wanted[at]] -= 1
            found.add(at)
    return found


def merged(target: Document, incoming: Document, among: Collection[int]) -> tuple[Document, int]:
    """The target with those of these pieces that it lacks, and the number of lines that came."""
    theirs, ours = pieces_of(incoming), pieces_of(target)
    new = unseen([piece.gist for piece in theirs], [piece.gist for piece in ours], among)
    added = _for_the_body(target, incoming, theirs, new, is_first=len(among) == len(theirs))
    keys = {piece.key for piece in ours}
    # A header cannot hold a key twice, so the other value is kept as a comment.
    header = [
        f"# imported: {line}" if piece.key in keys or piece.key == "" else line
        for at, piece in enumerate(theirs)
        if at in new and piece.key is not None
        for line in piece.lines
    ]
    header = [line for line in header if line not in target.lines or line[0] != "#"]
    if header and target.body_start:
        added[target.body_start - 1][:0] = header
    elif header:
        added[0][:0] = ["---", *header, "---"]
    return target.rewritten({}, added), sum(len(theirs[at].lines) for at in new)


class _Section:
    """The target's lines under one heading."""

    def __init__(self, end: int, level: int = 0) -> None:
        self.end, self.chapter_end, self.level = end, end, level
        self._ends: dict[str, list[int]] = defaultdict(list)
        self._starting: dict[int, Piece] = {}

    def take(self, piece: Piece) -> None:
        self.end, self._starting[piece.start] = piece.end, piece
        self._ends[piece.gist].append(piece.end)

    def after(self, piece: Piece, line: int | None) -> int | None:
        """Where the next one ends that reads the same."""
        ends = self._ends.get(piece.gist)
        return ends[min(bisect(ends, line or 0), len(ends) - 1)] if ends else line

    def room_for(self, piece: Piece, line: int) -> int:
        """Nothing comes between a line and those indented under it."""
        while (below := self._starting.get(line)) and below.depth > piece.depth:
            line = below.end
        return line


class _Outline:
    """Finds the place in the target for each heading of the other note, in their order."""

    def __init__(self, target: Document) -> None:
        every = [_Section(target.body_start)]
        self._named: dict[str, list[_Section]] = defaultdict(list)
        unclosed: list[_Section] = []
        for piece in (piece for piece in pieces_of(target) if piece.key is None):
            if piece.level:
                every.append(_Section(piece.end, piece.level))
                self._named[piece.gist].append(every[-1])
                unclosed = [*(one for one in unclosed if one.level < piece.level), every[-1]]
            every[-1].take(piece)
            for one in unclosed:
                one.chapter_end = piece.end
        opens_with_title = every[0].end == target.body_start and every[1:] and every[1].level == 1
        self.top = every[1 if opens_with_title else 0]
        self._above = [(0, every[-1].end)]  # each heading's level, and where its chapter ends
        self._seen = Counter[str]()

    def enter(self, heading: Piece, *, is_new: bool) -> _Section | None:
        """None if the target has no such heading. It then goes at `end_of_chapter`."""
        same = [] if is_new else self._named[heading.gist]
        section = same[min(self._seen[heading.gist], len(same) - 1)] if same else None
        self._seen[heading.gist] += bool(same)
        self._above = [one for one in self._above if one[0] < heading.level]
        self._above.append((heading.level, section.chapter_end if section else self.end_of_chapter))
        return section

    @property
    def end_of_chapter(self) -> int:
        return self._above[-1][1]


def _for_the_body(
    target: Document, incoming: Document, theirs: list[Piece], new: set[int], *, is_first: bool
) -> defaultdict[int, list[str]]:
    """Lines by the line that they go above.

    Two notes that meet for the first time keep their lines together. Later, a line follows the
    one that it follows in the source.
    """
    outline = _Outline(target)
    added, chapters = defaultdict[int, list[str]](list), defaultdict[int, list[str]](list)
    section: _Section | None = outline.top
    after, heading = None, None
    for at, piece in ((at, piece) for at, piece in enumerate(theirs) if piece.key is None):
        if piece.level:
            section = outline.enter(piece, is_new=at in new)
            after, heading = None, None if section else piece
        elif section and at not in new:
            after = section.after(piece, after)
        if at not in new:
            continue
        if is_first and not (piece.depth or piece.text.startswith("|")):
            after = None
        line = section.room_for(piece, after or section.end) if section else outline.end_of_chapter
        lines = (added if section else chapters)[line]
        if heading:  # also one that the owner has deleted, if there is news under it
            lines += [""] * bool(line or lines or added[line]) + list(heading.lines)
        if piece is not heading:
            above = lines[-1] if lines else target.lines[line - 1] if line else ""
            lines += [""] * _needs_a_gap(above, piece, incoming) + list(piece.lines)
        heading = None
    for line, lines in chapters.items():
        added[line] += lines
    return added


def _needs_a_gap(above: str, piece: Piece, incoming: Document) -> bool:
    is_in_a_list = BULLET.match(above) or above[:1].isspace()
    if not above.strip() or (is_in_a_list and BULLET.match(piece.lines[0])):
        return False
    was_above = incoming.lines[piece.start - 1] if piece.start > incoming.body_start else ""
    return not was_above.strip() or bool(is_in_a_list and not piece.depth and was_above != above)


def ticks(
    target: Document,
    source: Document,
    incoming: Document,
    new: Collection[int],
    had: Collection[str],
) -> dict[int, str]:
    """By line of the target. `incoming` is `source` relinked, and `had` the digests that came."""
    ours: dict[str, list[Piece]] = defaultdict(list)
    for piece in pieces_of(target):
        ours[_unticked(piece.text)].append(piece)
    lines, seen, came = dict[int, str](), defaultdict[str, int](int), set(had)
    for at, (written, piece) in enumerate(
        zip(pieces_of(source), pieces_of(incoming), strict=False)
    ):
        task = _unticked(piece.text)
        # Of a task that stands several times, the third is the third.
        same = ours[task][seen[task] : seen[task] + 1]
        seen[task] += 1
        if at in new and task != piece.text and digest(_unticked(written.text).encode()) in came:
            lines |= {
                one.start: one.lines[0][: one.depth] + piece.text
                for one in same
                if one.text == task and one.key is None and len(one.lines) == 1
            }
    return lines


def blanks_filled(target: Document, incoming: Document, new: Collection[int]) -> dict[int, str]:
    """By line of USER.md, whose template has `Name:` and others without a value."""
    if target.path != layout.OWNER:
        return {}
    coming = {piece.start for at, piece in enumerate(pieces_of(incoming)) if at in new}
    lines = {}
    for entry in (Entry(target.path, line, number) for number, line in target.prose()):
        if (blank := _BLANK.fullmatch(entry.body)) and not target.fields(blank[1]):
            given = [one for one, _ in incoming.fields(blank[1]) if one.line in coming]
            if given:
                lines[entry.line] = entry.bullet + given[0].body
    return lines


def _unticked(text: str) -> str:
    opened, is_ticked = _TICK.subn(r"\1[ ]", text)
    return _DONE_ON.sub("", opened) if is_ticked else text
