"""Which line of an edited text is which line of the text that it came from."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from memory.vault import layout
from memory.vault.markdown.entry import Entry

_FIRST_LINK = re.compile(r"\s*[-*+] \[\[([^\]|]+)")
_ALIKE = 0.6
_MOST_COMPARISONS = 10_000


def name_of(path: str, line: str) -> str | None:
    """What a line is known by whatever it says: its block id, or in an index its note."""
    link = _FIRST_LINK.match(line) if layout.is_index(path) else None
    return Entry(path, line).id or (link[0] if link else None)


def align(path: str, base: Sequence[str], side: Sequence[str]) -> dict[int, int]:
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
    for old, new in _moved(olds, news, taken, origin):
        pair(old, new)
    for old_gap, new_gap in gaps:
        gone = {at: Entry(path, base[at]) for at in old_gap if at not in taken}
        come = {at: Entry(path, side[at]) for at in new_gap if at not in origin}
        for old, new in _edited(gone, come):
            pair(old, new)
    return origin


def _names(path: str, lines: Sequence[str]) -> dict[str, int]:
    names = [name_of(path, line) for line in lines]
    counts = Counter(names)
    return {name: at for at, name in enumerate(names) if name and counts[name] == 1}


def _moved(
    olds: Sequence[str], news: Sequence[str], taken: set[int], origin: dict[int, int]
) -> Iterator[tuple[int, int]]:
    gone = defaultdict[str, list[int]](list)
    for at, line in enumerate(olds):
        if at not in taken and re.search(r"\w", line):
            gone[line].append(at)
    for at, line in enumerate(news):
        if at not in origin and gone.get(line):
            yield gone[line].pop(0), at


def _edited(gone: dict[int, Entry], come: dict[int, Entry]) -> list[tuple[int, int]]:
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
