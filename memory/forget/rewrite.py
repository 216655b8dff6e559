"""Forget, in the vault's git history.

New commits are made beside the old, without the writer's lock. One update of a ref then puts them
in force, and only after that is anything deleted. The newest commit keeps its tree, so the notes
and git's index are never touched. A file in .git stands for the job until all of it is done.
"""

import asyncio
import io
import os
import shutil
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from memory.forget.history import (
    PATIENCE_SECONDS,
    Occurrences,
    keepers,
    with_ancestors,
    with_descendants,
)
from memory.forget.state import JOBS, waiting_rewrites
from memory.forget.traces import Traces
from memory.forget.versions import Present, commits, earlier_versions
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.writer.history import OPTIONS, History, HistoryError, Obstacle, git_environment
from memory.writer.journal import Journal
from memory.writer.lock import SharedLock
from memory.writer.objects import Objects

_SCRATCH = b"refs/jotkeep/rewritten"  # git wants a name, but this one is never written
_EXPORT = (
    *("fast-export", "--no-data", "--show-original-ids", "--reencode=no"),
    "--reference-excluded-parents",
)
_IMPORT = (
    *("-c", "core.ignoreCase=false", "-c", "fastimport.unpackLimit=0"),
    *("fast-import", "--quiet", "--done", "--date-format=raw-permissive"),
)
# Given as settings, these leave the list of stashes alone.
_EXPIRE = ("-c", "gc.reflogExpire=never", "-c", "gc.reflogExpireUnreachable=now")
_REPACK = ("-c", "repack.writeBitmaps=false", "repack", "-a", "-l", "-n", "-q")
_LEFTOVERS = ("COMMIT_EDITMSG", "fast_import_crash_*", "objects/pack/.tmp-*", f"{JOBS}/.*")
_POINTERS = ("ORIG_HEAD", "REBASE_HEAD", "AUTO_MERGE")


async def rewrite_history(root: Path, journal: Journal, writing: SharedLock) -> None:
    """The caller keeps any sync out. If the vault is not ready for it, the jobs go on waiting."""

    async def is_behind() -> bool:
        return bool(await journal.count("planned") or await journal.count("written"))

    jobs, thread = waiting_rewrites(root), asyncio.to_thread
    if not jobs or await is_behind():
        return
    rewrite = _Rewrite(root, (Traces.model_validate_json(job.read_bytes()) for job in jobs))
    async with writing:
        await thread(rewrite.history.check)
    await thread(rewrite.prepare)
    async with writing:
        if await is_behind() or not await thread(rewrite.put_in_force):
            return
    await thread(rewrite.pack)
    async with writing:  # an object that nothing points at yet may be a commit's in the making
        await thread(rewrite.sweep)
    for job in jobs:
        job.unlink()


class _Rewrite:
    def __init__(self, root: Path, traces: Iterable[Traces]) -> None:
        self.history = History(root)
        self._objects = Objects(root, PATIENCE_SECONDS)
        self._traces = sum(traces, Traces())

    def prepare(self) -> None:
        objects = self._objects
        self._old, self._keepers = objects.head(), keepers(objects)
        past = commits(objects, [self._old, *self._keepers])
        present = Present(Editor(Vault(objects.root)))
        self._occurrences = Occurrences(
            earlier_versions(self._traces, present, past)[1], present, past
        )
        self._occurrences.spare_what_stands_in(objects.root)
        self._messages = self._occurrences.commits()
        kept = with_ancestors(past, self._keepers)
        affected = with_descendants(past, self._messages.keys() - kept)
        bases = {parent for step in past if step.commit in affected for parent in step.parents}
        self._new = self._copy(self._old, bases - affected, {}) if affected else self._old

    def put_in_force(self) -> bool:
        """Moves the branch. False if the history has changed other than by new commits."""
        objects, old, new = self._objects, self._old, self._new
        # A line that was deleted by hand a moment ago is still in the newest commit.
        if behind := objects.fields("diff-tree", "-r", "-z", "--name-only", old, new):
            self.history.commit(behind, "Keep edits made outside jotkeep")
        with self.history.working():
            head = objects.head()
            if keepers(objects) != self._keepers or objects.base(old, head) != old:
                return False
            if new != old and head != old:
                if objects.line("rev-list", "--merges", f"{old}..{head}"):
                    return False
                new = self._copy(head, [old], {old.encode(): new.encode()})
            if new != old:
                if objects.fields("diff-tree", "-r", "-z", "--name-only", head, new):
                    raise HistoryError(Obstacle.FAILED, "the newest commit still holds it")
                objects.git("update-ref", "-m", "jotkeep forget", "HEAD", new, head)
            objects.git(*_EXPIRE, "reflog", "expire", "--all")
            objects.git("update-index", "--clear-resolve-undo")
        return True

    def pack(self) -> None:
        """The slow part of the sweep. It deletes nothing, so the vault can be written meanwhile."""
        self._objects.git(*_REPACK)

    def sweep(self) -> None:
        objects = self._objects
        with self.history.working():
            # A cache, which must not name commits that are gone.
            objects.path_of("objects/info/commit-graph").unlink(missing_ok=True)
            shutil.rmtree(objects.path_of("objects/info/commit-graphs"), ignore_errors=True)
            for keep in objects.path_of("objects/pack").glob("*.keep"):
                if keep.read_bytes() == b"fast-import":  # one that was killed
                    keep.unlink()
            for file in (file for name in _LEFTOVERS for file in objects.path_of(".").glob(name)):
                file.unlink()
            objects.git(*_REPACK, "-d", "--window=0")
            objects.git("prune", "--expire=now")
            for name in _POINTERS:
                if not objects.line("cat-file", "-t", name, may_fail=True):
                    objects.path_of(name).unlink(missing_ok=True)

    def _copy(self, tip: str, bases: Iterable[str], moved: dict[bytes, bytes]) -> str:
        """Make the commits after the bases anew, and give the id of the last."""
        from git import Git
        from git_filter_repo import Blob, FastExportParser, FileChange

        objects, occurrences = self._objects, self._occurrences
        reader = Git(objects.root)
        blobs: dict[tuple[bytes, bytes], Any] = {}
        marks: list[int] = []

        def clean_file(change: Any) -> Any:
            path, key = os.fsdecode(change.filename), (change.filename, change.blob_id)
            if path in occurrences.files:
                return FileChange(b"D", change.filename)
            if not (
                change.type == b"M" and change.mode[:3] == b"100" and occurrences.lines.get(path)
            ):
                return change
            if key not in blobs:
                content = reader.get_object_data(change.blob_id.decode())[3]
                blobs[key] = change.blob_id
                if (cleaned := occurrences.without(path, content)) != content:
                    blob = Blob(cleaned)
                    parser.insert(blob)
                    blobs[key] = blob.id
            return FileChange(b"M", change.filename, blobs[key], change.mode)

        def clean_commit(commit: Any, _facts: object) -> None:
            commit.branch = _SCRATCH
            commit.parents = [moved.get(parent, parent) for parent in commit.parents]
            commit.file_changes = [clean_file(change) for change in commit.file_changes]
            if message := self._messages.get(commit.original_id.decode()):
                commit.message = os.fsencode(message)
            marks.append(commit.id)

        def skip(reset: Any) -> None:
            reset.skip()

        exported = objects.git(*_EXPORT, tip, *(f"^{base}" for base in bases))
        parser = FastExportParser(commit_callback=clean_commit, reset_callback=skip)
        pipe, command = subprocess.PIPE, ["git", *OPTIONS, *_IMPORT]
        with subprocess.Popen(
            command, cwd=objects.root, env=git_environment(), stdin=pipe, stdout=pipe, stderr=pipe
        ) as importer:
            try:
                with suppress(BrokenPipeError):  # it then says why
                    parser.run(io.BytesIO(exported), importer.stdin)
            except SystemExit as error:  # the parser's way of saying that it cannot read a commit
                raise HistoryError(Obstacle.FAILED, str(error)) from None
            finally:
                reader.clear_cache()
            ending = b"get-mark :%d\nreset %s\n\ndone\n" % (marks[-1], _SCRATCH)
            last, errors = importer.communicate(ending)
        if importer.returncode:
            raise HistoryError.of(errors.decode(errors="replace"))
        return last.decode().strip()
