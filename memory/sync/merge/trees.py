"""Merging two commits into a tree, away from the working tree."""

from pathlib import PurePosixPath

from memory.sync.merge.files import is_a_note, merge_file
from memory.sync.merge.moves import follow_entries, follow_files, renamed
from memory.sync.objects import Item, Objects, Tree, differing
from memory.sync.status import Clash
from memory.vault import layout, new_vault

_FOUNDED = (layout.AGENTS, "CLAUDE.md", layout.HEARTBEAT, layout.SOUL, layout.OWNER, layout.INBOX)


def merge_trees(objects: Objects, common: str, head: str, other: str) -> tuple[Tree, list[Clash]]:
    """`common` is empty for histories that are unrelated."""
    ours, theirs = objects.tree(head), objects.tree(other)
    if common:
        base = objects.tree(common)
        here = renamed(base, ours, objects.renames(common, head))
        there = renamed(base, theirs, objects.renames(common, other))
        follow_files(base, ours, theirs, here, there)
    else:
        base = _as_founded(objects, ours, theirs)
        if layout.FORMAT_FILE not in theirs:
            _inherit(objects, ours, theirs)
    clashes = follow_entries(objects, base, ours, theirs)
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


def _as_founded(objects: Objects, ours: Tree, theirs: Tree) -> Tree:
    """Every vault began as the templates, so a template that is untouched here changes nothing."""
    is_a_vault = layout.FORMAT_FILE in theirs
    templates = {path: objects.store(new_vault.template_of(path).content) for path in _FOUNDED}
    base = {}
    for path in ours.keys() & templates.keys():
        signs = is_a_vault, path in theirs, ours[path] == templates[path]
        if sum(signs) >= 2:  # by one alone, a note of the owner's would pass for a template
            base[path] = templates[path]
    return base


def _inherit(objects: Objects, ours: Tree, theirs: Tree) -> None:
    """A remote that is no vault yet holds the owner's own notes, which no pass may rewrite."""
    notes = "".join(f"{path}\n" for path in sorted(theirs) if is_a_note(path))
    listed = objects.read(ours.get(layout.INHERITED_FILE)) or b""
    ours[layout.INHERITED_FILE] = objects.store(listed + notes.encode(errors="replace"))
