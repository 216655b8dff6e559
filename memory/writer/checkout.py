"""Writes a sync's merge to the working tree: stage, journal, publish, commit."""

import asyncio
import os
from pathlib import Path

from memory.errors import StorageError
from memory.merge.files import is_ours_to_commit, merge_file
from memory.state.database import Database
from memory.state.sync_status import Cause, Clash, SyncError, keep_clashes
from memory.writer.files import VaultFile, digest
from memory.writer.history import History, HistoryError
from memory.writer.journal import Digests, Merge
from memory.writer.objects import EXECUTABLE, Objects, Tree, differing


def stage(objects: Objects, before: Tree, after: Tree) -> tuple[Digests, list[str]]:
    """Returns what is to be written, and the paths that will be in git alone."""
    changed = differing(before, after)
    unwritten = {
        path
        for path in changed
        if _leads_through_a_link(objects.root, path) or (path in after and not after[path].is_file)
    }
    # Deletions come first, for a disk on which Sam.md and sam.md are one file.
    paths = sorted(set(changed) - unwritten, key=lambda path: (path in after, path))
    for path in paths:
        if path in after and (obstacle := _in_the_way(objects, path, path in before)):
            raise SyncError(Cause.IN_THE_WAY, obstacle)
    paths = [path for path in paths if not (objects.root / path).is_dir()]
    olds, news = (objects.read_all([tree.get(path) for path in paths]) for tree in (before, after))
    digests: Digests = {}
    try:
        for path, old, new in zip(paths, olds, news, strict=True):
            digests[path] = digest(old), digest(new)
            if new is not None:
                VaultFile(objects.root, path).stage(new, executable=after[path].mode == EXECUTABLE)
    except (StorageError, HistoryError):
        for path in digests:
            VaultFile(objects.root, path).unstage()
        raise
    return digests, sorted(unwritten)


async def publish(root: Path, merge: Merge, digests: Digests, database: Database) -> None:
    """Writes the merged files. One that was edited meanwhile is merged again."""
    late = await asyncio.to_thread(_publish_unchanged, root, digests)
    if not late:
        return
    objects = Objects(root)
    try:
        trees = [await asyncio.to_thread(objects.tree, one) for one in (merge.head, merge.commit)]
        for path in late:
            file = VaultFile(root, path)
            before, after = [await asyncio.to_thread(objects.read, t.get(path)) for t in trees]
            while True:
                current = file.content()
                content, clashes = _with_late_edits(path, before, current, after)
                await keep_clashes(database, clashes)
                if content is not None and content != current:
                    file.stage(content)
                if file.content() == current:
                    break
            _put(file, current, content)
    except HistoryError as error:
        raise StorageError("git", str(error)) from error


def report(root: Path, digests: Digests) -> tuple[list[str], list[Clash]]:
    """Once published: the files that arrived, and where one of the owner's stayed instead."""
    stayed = {
        path
        for path, (_, after) in digests.items()
        if not is_ours_to_commit(path) and digest(VaultFile(root, path).content()) != after
    }
    clashes = [clash for path in sorted(stayed) for clash in _not_written(path)]
    return sorted(digests.keys() - stayed), clashes


def conclude(history: History, root: Path, merge: Merge) -> None:
    objects = Objects(root)
    with history.working():
        if objects.head() in (merge.head, merge.commit):
            return objects.move_head(merge.head, merge.commit, merge.unwritten)
    # The owner has committed meanwhile. The next sync finds the same lines on both sides.
    return history.commit_outside_edits()


def _publish_unchanged(root: Path, digests: Digests) -> list[str]:
    late = []
    for path, (before, after) in digests.items():
        file = VaultFile(root, path)
        is_staged = digest(file.staged().content) == after
        current = digest(file.content())
        if current == after:
            file.unstage()
        elif current != before or not is_staged:
            late.append(path)
        elif after is None:
            file.delete()
        else:
            file.publish()
    return late


def _with_late_edits(
    path: str, before: bytes | None, current: bytes | None, after: bytes | None
) -> tuple[bytes | None, list[Clash]]:
    if current in (before, after):
        return after, []
    if is_ours_to_commit(path) and (merged := merge_file(path, before, current, after)):
        return merged
    if current is None:
        return after, []
    return current, _not_written(path)


def _not_written(path: str) -> list[Clash]:
    """A clash to report, except in a hidden folder: Obsidian rewrites its workspace all day."""
    is_an_apps = path.startswith(".") and "/" in path
    return [] if is_an_apps else [Clash(kind="unwritten", path=path)]


def _put(file: VaultFile, current: bytes | None, content: bytes | None) -> None:
    if content not in (current, None):
        return file.publish()
    return file.unstage() if content == current else file.delete()


def _leads_through_a_link(root: Path, path: str) -> bool:
    return os.path.realpath(root / path) != str(root.resolve() / path)


def _in_the_way(objects: Objects, path: str, is_tracked: bool) -> str | None:
    root = objects.root
    try:
        files = (str(folder) for folder in Path(path).parents if (root / folder).is_file())
        # Once tracked, an ignored note would be committed, and its words pushed.
        is_private = not is_tracked and is_ours_to_commit(path) and (root / path).is_file()
        if (root / path).is_dir() or (is_private and objects.is_ignored(path)):
            return path
        return next(files, None)
    except OSError as error:
        raise StorageError.of(path, error) from error
