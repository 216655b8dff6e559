"""Merging two commits into a tree, away from the working tree."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath
from posixpath import basename

from memory.merge.files import is_a_note, merge_file
from memory.merge.one_line import is_generated, settle
from memory.state.sync_status import Clash
from memory.vault import layout, new_vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.writer.objects import Item, Objects, Tree, differing


def merge_trees(objects: Objects, common: str, head: str, other: str) -> tuple[Tree, list[Clash]]:
    """`common` is empty for histories that are unrelated."""
    ours, theirs = objects.tree(head), objects.tree(other)
    if common:
        base = objects.tree(common)
        here = _renamed(base, ours, objects.renames(common, head))
        there = _renamed(base, theirs, objects.renames(common, other))
        _follow_files(base, ours, theirs, here, there)
    else:
        base = _templates_base(objects, ours, theirs)
        if layout.FORMAT_FILE not in theirs:
            _inherit(objects, ours, theirs)
    clashes = _follow_entries(objects, base, ours, theirs)
    merged = dict(ours)
    for path in differing(base, theirs):
        if ours.get(path) != theirs.get(path):
            clashes += _merge_path(objects, merged, path, base.get(path), theirs.get(path))
    folders = {str(folder) for path in merged for folder in PurePosixPath(path).parents}
    for path in sorted(folders & merged.keys()):  # a file on one side, and a folder on the other
        clashes.append(_keep_beside(merged, path, merged.pop(path)))
    return merged, clashes


def _merge_path(
    objects: Objects, merged: Tree, path: str, old: Item | None, there: Item | None
) -> list[Clash]:
    here = merged.get(path)
    if here and there and (not there.is_file and (here.is_file or here != old)):
        return [Clash(kind="unwritten", path=path)]  # a link never takes the place of a note
    kept, clashes = there, list[Clash]()
    if here != old:
        are_files = all(one is None or one.is_file for one in (here, there))
        result = merge_file(path, *objects.read_all([old, here, there])) if are_files else None
        if result is not None:
            content, clashes = result
            mode = next(one.mode for one in (here, there) if one)
            kept = None if content is None else objects.store(content, mode)
        elif here and there:
            return [_keep_beside(merged, path, there)]
        else:
            kept, clashes = here or there, [Clash(kind="deleted", path=path)]
    if kept:
        merged[path] = kept
    else:
        merged.pop(path, None)
    return clashes


def _keep_beside(merged: Tree, path: str, item: Item) -> Clash:
    file = PurePosixPath(path)
    copy = str(file.with_name(f"{file.stem}-{item.id[:7]}{file.suffix}"))
    merged[copy] = item
    return Clash(kind="file", path=path, there=copy)


def _templates_base(objects: Objects, ours: Tree, theirs: Tree) -> Tree:
    """The base for unrelated histories: the templates that both vaults started from."""
    is_a_vault = layout.FORMAT_FILE in theirs
    templates = {
        path: objects.store(new_vault.template_of(path).content) for path in new_vault.FIRST_NOTES
    }
    base = {}
    for path in ours.keys() & templates.keys():
        signs = is_a_vault, path in theirs, ours[path] == templates[path]
        if sum(signs) >= 2:  # by one alone, a note of the owner's would pass for a template
            base[path] = templates[path]
    return base


def _inherit(objects: Objects, ours: Tree, theirs: Tree) -> None:
    """Lists the notes of a remote that is no vault yet as inherited."""
    notes = "".join(f"{path}\n" for path in sorted(theirs) if is_a_note(path))
    listed = objects.read(ours.get(layout.INHERITED_FILE)) or b""
    ours[layout.INHERITED_FILE] = objects.store(listed + notes.encode(errors="replace"))


def _renamed(base: Tree, side: Tree, alike: dict[str, str]) -> dict[str, str]:
    """The files that git finds alike, and those that kept their name, as archived notes do."""
    new = defaultdict[str, list[str]](list)
    for path in side.keys() - base.keys() - set(alike.values()):
        new[basename(path)].append(path)
    gone = sorted(path for path in base.keys() - side.keys() - alike.keys())
    named = {p: new.pop(basename(p))[0] for p in gone if len(new[basename(p)]) == 1}
    return {old: to for old, to in (named | alike).items() if not layout.is_index(old)}


def _follow_files(
    base: Tree, ours: Tree, theirs: Tree, here: dict[str, str], there: dict[str, str]
) -> None:
    """Give a file one path in all three trees."""
    for old, new in (there | here).items():
        places = [(ours, here.get(old, old)), (theirs, there.get(old, old)), (base, old)]
        if not any(new in tree and place != new for tree, place in places):
            for tree, place in places:
                if place in tree:
                    tree[new] = tree.pop(place)


def _follow_entries(objects: Objects, base: Tree, ours: Tree, theirs: Tree) -> list[Clash]:
    """Merges an entry that one side moved to another note and the other side edited."""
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
