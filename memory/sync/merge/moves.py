"""Following what one side moved, so that the other side's edit of it arrives at its new place."""

from collections import defaultdict
from collections.abc import Iterable
from posixpath import basename

from memory.sync.merge.files import is_a_note
from memory.sync.merge.one_line import is_generated, settle
from memory.sync.objects import Objects, Tree, differing
from memory.sync.status import Clash
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry


def renamed(base: Tree, side: Tree, alike: dict[str, str]) -> dict[str, str]:
    """Those that git finds alike, and those that kept their name, as an archived note does."""
    new = defaultdict[str, list[str]](list)
    for path in side.keys() - base.keys() - set(alike.values()):
        new[basename(path)].append(path)
    gone = sorted(path for path in base.keys() - side.keys() - alike.keys())
    named = {p: new.pop(basename(p))[0] for p in gone if len(new[basename(p)]) == 1}
    return {old: to for old, to in (named | alike).items() if not layout.is_index(old)}


def follow_files(
    base: Tree, ours: Tree, theirs: Tree, here: dict[str, str], there: dict[str, str]
) -> None:
    """Give a file one path in all three trees."""
    for old, new in (there | here).items():
        places = [(ours, here.get(old, old)), (theirs, there.get(old, old)), (base, old)]
        if not any(new in tree and place != new for tree, place in places):
            for tree, place in places:
                if place in tree:
                    tree[new] = tree.pop(place)


def follow_entries(objects: Objects, base: Tree, ours: Tree, theirs: Tree) -> list[Clash]:
    """Settle an entry in the note that it was moved to, and let the other side leave it be."""
    changed = [set(filter(is_a_note, differing(base, side))) for side in (ours, theirs)]
    if not (olds := _entries(objects, base, changed[0] & changed[1])):
        return []
    mine, others = _entries(objects, ours, changed[0]), _entries(objects, theirs, changed[1])
    clashes = []
    for name in sorted(olds.keys() & mine.keys() & others.keys()):
        old, here, there = olds[name], mine[name], others[name]
        if here == old or there == old or (here.path == there.path == old.path):
            continue
        sides = [(ours, here), (theirs, there)]
        (mover, moved), (other, left) = sides[::-1] if here.path == old.path else sides
        lines, clashed = settle(moved.path, old.markdown, here.markdown, there.markdown)
        clashes += clashed
        _replace(objects, mover, moved, lines)
        _replace(objects, other, left, [old.markdown] if left.path == old.path else [])
    return clashes


def _entries(objects: Objects, tree: Tree, among: Iterable[str]) -> dict[str, Entry]:
    """By block id, of those that only one has."""
    paths = sorted(among)
    found = defaultdict[str, list[Entry]](list)
    for path, content in zip(paths, objects.read_all([tree.get(p) for p in paths]), strict=True):
        for entry in Document(path, content or b"").entries:
            if entry.id and not is_generated(entry):
                found[entry.id].append(entry)
    return {name: entries[0] for name, entries in found.items() if len(entries) == 1}


def _replace(objects: Objects, tree: Tree, entry: Entry, markdown: list[str]) -> None:
    note = Document(entry.path, objects.read(tree[entry.path]) or b"")
    start = next(one.line for one in note.entries if one.id == entry.id)
    lines = [line for one in markdown for line in one.split("\n")]
    note = note.spliced(start, start + entry.markdown.count("\n") + 1, lines)
    tree[entry.path] = objects.store(note.content, tree[entry.path].mode)
