"""A three-way merge in which each line has its own fate, so that neighbours never conflict."""

import re
from collections import Counter
from collections.abc import Container, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from memory.sync.merge.alignment import align, name_of
from memory.sync.merge.one_line import Settled, settle, without_doubled_repeats
from memory.sync.status import Clash
from memory.vault import layout
from memory.vault.markdown.document import HEADING, Document

_TIME = re.compile(r"- (\d\d:\d\d) ")
_TOP, _END = object(), object()


class _Line(NamedTuple):
    text: str
    is_joined: bool  # to the line above: it goes on with an entry, or with a block of code

    @property
    def is_indented(self) -> bool:
        return self.text[:1].isspace()


# By key: its number in the base, or for a new line what makes it the same on both sides.
_Side = dict[Hashable, _Line]


def merge_lines(
    path: str, base: Sequence[str], here: Sequence[str], there: Sequence[str]
) -> Settled:
    if here == there or base in (here, there):
        return list(there if here == base else here), []
    ours, theirs = _keyed(path, base, here), _keyed(path, base, there)
    # What looks like an edit may be a deletion beside a line that both sides added.
    if twins := (_added(ours) & _edited(theirs, base)) | (_added(theirs) & _edited(ours, base)):
        ours, theirs = _keyed(path, base, here, twins), _keyed(path, base, there, twins)
    frame, other = (ours, theirs) if _moved(ours) and not _moved(theirs) else (theirs, ours)
    merged, clashes = list[str](), list[Clash]()
    for key in _woven(frame, other, by_time=layout.within(path, layout.LOGS)):
        old = base[key] if isinstance(key, int) else None
        lines, clashed = settle(
            path, old, *(s[key].text if key in s else None for s in (ours, theirs))
        )
        merged += lines
        clashes += clashed
    return without_doubled_repeats(path, merged, here, there), clashes


def _added(side: _Side) -> set[str]:
    return {line.text for key, line in side.items() if not isinstance(key, int)}


def _edited(side: _Side, base: Sequence[str]) -> set[str]:
    return {line.text for key, line in side.items() if isinstance(key, int)} - set(base)


def _keyed(path: str, base: Sequence[str], lines: Sequence[str], new: Container[str] = ()) -> _Side:
    origin, blocks = align(path, base, lines), _blocks(path, lines)
    side: _Side = {}
    seen = Counter[Hashable]()
    heading = parent = ""
    for at, text in enumerate(lines):
        start, whole = blocks.get(at, (at, text))
        is_heading = start == at and HEADING.match(text)
        key: Hashable = None if text in new else origin.get(at)
        if key is None:
            if name := name_of(path, text):
                key = name
            elif not whole.strip():
                # The gap under a heading is the heading's, and any other that of what follows.
                is_under = at and HEADING.match(lines[at - 1])
                key = "gap", lines[at - 1] if is_under else tuple(lines[at + 1 : at + 2])
            elif is_heading:
                key = "heading", text
            else:
                key = heading, parent if whole[:1].isspace() else "", whole, at - start
            seen[key] += 1
            key = key, seen[key]
        side[key] = _Line(text, is_joined=start != at)
        heading = text if is_heading else heading
        parent = text if text[:1].strip() else parent
    return side


def _blocks(path: str, lines: Sequence[str]) -> dict[int, tuple[int, str]]:
    """For each line of a long entry or of fenced code, where that starts and all that it says."""
    note = Document(path, "".join(f"{line}\n" for line in lines).encode(errors="replace"))
    blocks: dict[int, tuple[int, str]] = {}
    for entry in note.entries:
        if more := entry.markdown.count("\n"):
            blocks |= dict.fromkeys(
                range(entry.line, entry.line + more + 1), (entry.line, entry.markdown)
            )
    start = 0
    for end in sorted({*dict(note.prose()), len(lines)}):
        blocks |= dict.fromkeys(range(start, end), (start, "\n".join(lines[start:end])))
        start = end + 1
    return blocks


def _moved(side: _Side) -> set[int]:
    order = [key for key in side if isinstance(key, int)]
    if order == sorted(order):
        return set()
    runs = SequenceMatcher(None, order, sorted(order), autojunk=False).get_matching_blocks()
    return set(order) - {key for start, _, size in runs for key in order[start : start + size]}


def _woven(frame: _Side, other: _Side, *, by_time: bool) -> Iterator[Hashable]:
    """The frame's order, with each line that only the other has under the one it stood under."""
    following: dict[Hashable, Hashable] = dict(zip((_TOP, *frame), (*frame, _END), strict=True))
    moved = _moved(frame)
    above = steady = _TOP
    for key, line in other.items():
        if key not in frame:
            # Only what hangs from a line follows it to its new place.
            above = above if line.is_joined or line.is_indented else steady
            while (below := following[above]) in frame and below not in other:
                if isinstance(key, int) or not _goes_first(frame[below], line, by_time):
                    break
                above = below
            following[key], following[above] = following[above], key
        is_elsewhere = key in moved or (above != steady and line.is_indented and key not in frame)
        above, steady = key, steady if is_elsewhere else key
    key = _TOP
    while (key := following[key]) is not _END:
        yield key


def _goes_first(rival: _Line, line: _Line, by_time: bool) -> bool:
    """Of two lines that were added at one place."""
    if line.is_joined or rival.is_joined or rival.is_indented:
        return not line.is_joined
    if line.is_indented or not rival.text.strip() or HEADING.match(rival.text):
        return False
    first, second = _TIME.match(rival.text), _TIME.match(line.text)
    return not (by_time and first and second and first[1] > second[1])
