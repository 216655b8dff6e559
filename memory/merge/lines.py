"""A three-way merge that decides each line separately, so that neighbours never conflict."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from memory.merge.one_line import Settled, settle, without_doubled_repeats
from memory.state.sync_status import Clash
from memory.vault import layout
from memory.vault.markdown.document import HEADING, Document
from memory.vault.markdown.entry import Entry

_FIRST_LINK = re.compile(r"\s*[-*+] \[\[([^\]|]+)")
_ALIKE = 0.6
_MOST_COMPARISONS = 10_000

_TIME = re.compile(r"- (\d\d:\d\d) ")
_TOP, _END = object(), object()


def name_of(path: str, line: str) -> str | None:
    """What a line is known by whatever it says: its block id, or in an index its note."""
    link = _FIRST_LINK.match(line) if layout.is_index(path) else None
    return Entry(path, line).id or (link[0] if link else None)


def _align(path: str, base: Sequence[str], side: Sequence[str]) -> dict[int, int]:
    """For each line of `side` that is not new, its number in `base`."""
    old_names, new_names = _names(path, base), _names(path, side)
    origin = {at: old_names[name] for name, at in new_names.items() if name in old_names}
    olds, news = list(base), list(side)
    for new, old in origin.items():
        news[new] = olds[old]  # so that an edited line still holds its place
    taken = set(origin.values())

    def pair(old: int, new: int) -> None:
        if old not in taken and new not in origin:
            origin[new] = old
            taken.add(old)

    gaps = []
    for tag, old_from, old_to, new_from, new_to in SequenceMatcher(None, olds, news).get_opcodes():
        gap = range(old_from, old_to), range(new_from, new_to)
        if tag != "equal":
            gaps.append(gap)
            continue
        for old, new in zip(*gap, strict=True):
            pair(old, new)
    for old, new in _moved_pairs(olds, news, taken, origin):
        pair(old, new)
    for old_gap, new_gap in gaps:
        gone = {at: Entry(path, base[at]) for at in old_gap if at not in taken}
        come = {at: Entry(path, side[at]) for at in new_gap if at not in origin}
        for old, new in _edited_pairs(gone, come):
            pair(old, new)
    return origin


def _names(path: str, lines: Sequence[str]) -> dict[str, int]:
    names = [name_of(path, line) for line in lines]
    counts = Counter(names)
    return {name: at for at, name in enumerate(names) if name and counts[name] == 1}


def _moved_pairs(
    olds: Sequence[str], news: Sequence[str], taken: set[int], origin: dict[int, int]
) -> Iterator[tuple[int, int]]:
    gone = defaultdict[str, list[int]](list)
    for at, line in enumerate(olds):
        if at not in taken and re.search(r"\w", line):
            gone[line].append(at)
    for at, line in enumerate(news):
        if at not in origin and gone.get(line):
            yield gone[line].pop(0), at


def _edited_pairs(gone: dict[int, Entry], come: dict[int, Entry]) -> list[tuple[int, int]]:
    """The likeliest pairs first. Lines that took the place of as many others are their edits."""
    olds, news = ([at for at in side if side[at].markdown.strip()] for side in (gone, come))
    in_place = list(zip(olds, news, strict=True)) if len(olds) == len(news) else []
    in_place = [(old, new) for old, new in in_place if not gone[old].id]
    scored = []
    if len(olds) * len(news) <= _MOST_COMPARISONS:
        scored = [(-_likeness(gone[old], come[new]), old, new) for old in olds for new in news]
    pairs = [(old, new) for score, old, new in sorted(scored) if -score >= _ALIKE] + in_place
    return [(old, new) for old, new in pairs if not (gone[old].id and come[new].id)]


def _likeness(old: Entry, new: Entry) -> float:
    labels = (one.body.partition(":")[0] if ":" in one.body else one.headline for one in (old, new))
    is_one_thing = old.headline == new.headline or len(set(labels)) == 1
    matcher = SequenceMatcher(None, old.body[:200], new.body[:200])
    ratio = matcher.ratio() if matcher.quick_ratio() >= _ALIKE else 0
    return ratio + (_ALIKE if is_one_thing and not old.body[:1].isdigit() else 0)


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
    origin, blocks = _align(path, base, lines), _blocks(path, lines)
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
    """The keys in the frame's order, with the other side's new lines under their neighbours."""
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
    """Whether `rival` comes before `line`, when both were added at one place."""
    if line.is_joined or rival.is_joined or rival.is_indented:
        return not line.is_joined
    if line.is_indented or not rival.text.strip() or HEADING.match(rival.text):
        return False
    first, second = _TIME.match(rival.text), _TIME.match(line.text)
    return not (by_time and first and second and first[1] > second[1])
