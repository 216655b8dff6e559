"""Merging YAML headers key by key. A key cannot stand twice, so one version becomes a comment."""

import re
from collections.abc import Sequence

from memory.sync.merge.one_line import Settled
from memory.sync.status import Clash
from memory.vault.markdown.document import Document

_KEY = re.compile(r"([^\s#-][^:]*):")
_ITEM = re.compile(r"\s*- [^:]*")


def merge_header(path: str, base: list[str], here: list[str], there: list[str]) -> Settled:
    """Each is given with its two rules, or is empty."""
    if here == there or base in (here, there):
        return there if here == base else here, []
    olds, ours, theirs = map(_by_key, (base, here, there))
    lines, clashes = list[str](), list[Clash]()
    for key in ours | theirs:
        old, mine, other = (side.get(key, []) for side in (olds, ours, theirs))
        if mine == other or old in (mine, other):
            lines += other if mine == old else mine
        elif not (mine and other):
            lines += mine or other
        elif _are_alike_lists(mine, other):
            lines += merge_sets(old, mine, other)
        else:
            lines += [*mine, *_commented(other)]
            clashes.append(_clash(path, mine, other))
    merged = ["---", *lines, "---"]
    if Document(path, "\n".join(merged).encode(errors="replace")).header is None:
        extra = [line for line in there[1:-1] if line not in here]
        merged = ["---", *here[1:-1], *_commented(extra), "---"]
        clashes = [_clash(path, [line for line in here if line not in there], extra)]
    return merged if lines else [], clashes


def merge_sets(base: Sequence[str], here: Sequence[str], there: Sequence[str]) -> list[str]:
    removed = set(base) - (set(here) & set(there))
    return [one for one in dict.fromkeys([*here, *there]) if one not in removed]


def _by_key(header: list[str]) -> dict[str, list[str]]:
    blocks: dict[str, list[str]] = {"": []}
    key = ""
    for line in header[1:-1]:
        key = found[1] if (found := _KEY.match(line)) else key
        blocks.setdefault(key, []).append(line)
    return blocks


def _are_alike_lists(one: list[str], other: list[str]) -> bool:
    items = [*one[1:], *other[1:]]
    is_listed = one[0] == other[0] and all(map(_ITEM.fullmatch, items))
    return is_listed and len({item.index("-") for item in items}) == 1


def _commented(lines: list[str]) -> list[str]:
    return [f"# {line}" for line in lines]


def _clash(path: str, here: list[str], there: list[str]) -> Clash:
    return Clash(kind="header", path=path, here=" ".join(here), there=" ".join(there))
