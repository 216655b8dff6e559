"""The only way to write the vault: stage the files, journal the change, publish, commit."""

import asyncio
import datetime as dt
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from memory.errors import InUseError, StorageError
from memory.merge.files import merge_file
from memory.state.database import Database
from memory.state.marks import Marks
from memory.vault.change import Change, Edit, find
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document, content_of
from memory.vault.markdown.entry import Entry
from memory.writer import checkout
from memory.writer.displaced import Displaced, all_displaced, is_in_use, purge_displaced
from memory.writer.files import Save, VaultFile, digest
from memory.writer.history import History, HistoryError, Obstacle
from memory.writer.journal import Digests, Journal, Record
from memory.writer.lock import SharedLock
from memory.writer.overwrites import Overwrites

HELD_BY_A_MERGE = "history:merging"  # a mark: changes were written that could not be committed
# An editor saves every few seconds, and would lose what was typed since, or our change.
_IN_USE_FOR = dt.timedelta(minutes=2)


class Writer:
    def __init__(
        self, vault: Vault, database: Database, lock: SharedLock, now: Callable[[], dt.datetime]
    ) -> None:
        self.journal = Journal(database)
        self.overwrites = Overwrites(vault, database, now)
        # Why git is behind the files, if it is. That never holds up a change.
        self.history_error: HistoryError | None = None
        self._vault = vault
        self._database = database
        self._marks = Marks(database)
        self._lock = lock
        self._history = History(vault.root)
        self._committed: dict[str, str | None] = {}

    @asynccontextmanager
    async def changing(self, turn: int | None = None) -> AsyncIterator[Editor]:
        """Edit the vault. The edits and all database work inside take effect together, or none."""
        async with self._lock:
            await self._recover()
            async with self._change(turn) as editor:
                yield editor

    @asynccontextmanager
    async def _change(self, turn: int | None) -> AsyncIterator[Editor]:
        editor = Editor(self._vault)
        record = None
        async with self._database.transaction():
            yield editor
            if editor.edits or editor.copies or editor.deletions:
                digests = await asyncio.to_thread(self._stage, editor)
                record = await self.journal.plan(turn, editor.change, digests)
        if record:
            await self._write(record)

    def give_way(self, editor: Editor, now: dt.datetime) -> None:
        """Raise InUseError if someone else has only just saved a note that these edits change."""
        for path, note in editor.originals.items():
            if note is None or digest(note.content) == self._committed.get(path):
                continue
            saved = VaultFile(self._vault.root, path).saved_at()
            if saved and abs(now - saved) < _IN_USE_FOR:
                raise InUseError(path)

    async def catch_up(self) -> None:
        """Finish what a crash interrupted, and commit what is written."""
        async with self._lock:
            await self._recover()

    async def keep_outside_edits(self) -> None:
        async with self._lock:
            await self._commit_all()

    @asynccontextmanager
    async def at_rest(self) -> AsyncIterator[History]:
        """Hold the vault with every note committed. A merge journaled inside is then written."""
        async with self._lock:
            await self._commit_all()
            if self.history_error:
                raise self.history_error
            yield self._history
            await self._recover()

    async def drop_copies(self, is_unwanted: Callable[[str, bytes], bool]) -> None:
        """Deletes the unwanted copies kept against an editor's saves, after merging them in."""
        async with self._lock:
            await self._recover()
            purge_displaced(self._vault.root, is_unwanted)
            await self.overwrites.give_up_all()

    async def pack_history(self) -> None:
        async with self._lock:
            await self._in_history(self._history.pack)

    async def _commit_all(self) -> None:
        await self._recover()
        if not await self.journal.count("written"):
            await self._in_history(self._history.commit_outside_edits)

    async def _recover(self) -> None:
        await self._make_up_for_a_merge()
        while record := await self.journal.oldest("planned"):
            await self._write(record)
        with suppress(StorageError):  # one unwritable note must not hold up the others
            await self._make_up_for_editors()
        while record := await self.journal.oldest("written"):
            if not await self._in_history(partial(self._commit, record)):
                await self._note_a_merge()
                return
            self._committed |= {path: after for path, (_, after) in record.digests.items()}
            await self.journal.advance(record, "committed")

    async def _make_up_for_editors(self) -> None:
        """Merges what an editor wrote to a replaced file, and restores what one saved over."""
        for displaced in all_displaced(self._vault.root):
            await _merge_late_save(displaced, self._vault.root, self.overwrites)
        await self.overwrites.look()
        if await self.overwrites.is_any_lost():
            async with self._change(None) as editor:
                editor.summary = "Put back what an editor saved over"
                await self.overwrites.put_back(editor)

    async def _note_a_merge(self) -> None:
        if self.history_error and self.history_error.obstacle is Obstacle.MERGING:
            await self._marks.update(HELD_BY_A_MERGE, "yes")

    async def _make_up_for_a_merge(self) -> None:
        """Writes again what was filed during a git merge, since aborting one discards that."""
        if await self._marks.get(HELD_BY_A_MERGE) and await self._in_history(self._history.check):
            async with self._database.transaction():
                await self.journal.plan_again()
                await self._marks.clear(HELD_BY_A_MERGE)

    def _commit(self, record: Record) -> None:
        if record.merge:
            checkout.conclude(self._history, self._vault.root, record.merge)
        else:
            self._history.commit(list(record.digests), record.change.summary or "Update the vault")

    def _stage(self, editor: Editor) -> Digests:
        """A full disk or a read-only file shows here, while the turn can still be dropped."""
        contents = {path: content_of(editor.read(path)) for path in editor.originals}
        for copy in editor.copies:
            contents[copy.path] = VaultFile(copy.source.parent, copy.source.name).content()
        contents |= dict.fromkeys(editor.deletions)
        files = {path: VaultFile(self._vault.root, path) for path in contents}
        try:
            for path, content in contents.items():
                if content is not None:
                    files[path].stage(content)
        except StorageError:
            for file in files.values():
                file.unstage()
            raise
        return {
            path: (digest(content_of(editor.originals.get(path))), digest(content))
            for path, content in contents.items()
        }

    async def _write(self, record: Record) -> None:
        saves = {}
        if record.merge:
            await checkout.publish(self._vault.root, record.merge, record.digests, self._database)
            for path in record.digests:
                left = VaultFile(self._vault.root, path).save()
                await self.overwrites.give_up_the_absent(path, left)
        else:
            await self._set_outside_edits_apart(record)
            saves = await asyncio.to_thread(self._publish, record)
        receipted = record.change.edits if record.turn else []
        async with self._database.transaction():
            for path, (found, left) in saves.items():
                await self.overwrites.follow(path, receipted, found, left)
            await self.journal.advance(record, "written")
        for copy in record.change.copies:
            copy.source.unlink(missing_ok=True)

    async def _set_outside_edits_apart(self, record: Record) -> None:
        """Commit the owner's edits to these files first. One as we last left it has none."""
        unknown = [
            path
            for path, (before, after) in record.digests.items()
            if before not in (None, self._committed.get(path))
            and digest(VaultFile(self._vault.root, path).content()) != after
        ]
        if unknown and not await self.journal.count("written"):
            await self._in_history(partial(self._history.commit_outside_edits, unknown))

    def _publish(self, record: Record) -> dict[str, tuple[Save, Save]]:
        """Returns each note as it was found, and as it was left."""
        saves = {}
        for path, (before, after) in record.digests.items():
            file = VaultFile(self._vault.root, path)
            found, left = file.save(), file.staged()
            current = digest(found.content)
            if current == after:
                file.unstage()
                left = found
            elif current == before and after and digest(left.content) == after:
                file.publish()
            else:
                content = _replayed(record.change, path, found.content, edited=current != before)
                left = file.put(content)
            if path.lower().endswith(".md"):
                saves[path] = found, left
        return saves

    async def _in_history(self, work: Callable[[], None]) -> bool:
        try:
            await asyncio.to_thread(work)
        except HistoryError as error:
            self.history_error = error
        else:
            self.history_error = None
        return self.history_error is None


def _replayed(change: Change, path: str, content: bytes | None, *, edited: bool) -> bytes | None:
    """Apply a change to a file as it now is. If it was edited, we may have written it before."""
    if path in change.deletions:
        return None
    for copy in change.copies:
        if copy.path == path:
            return content or VaultFile(copy.source.parent, copy.source.name).content()
    document = None if content is None else Document(path, content)
    for edit in change.edits:
        if edit.path != path:
            continue
        adds = edit.before is None and edit.what in ("entry", "heading")
        if not (edited and adds and document and find(document, Entry(path, edit.after or ""))):
            document = edit.applied_to(document)
    return content_of(document)


async def _merge_late_save(displaced: Displaced, root: Path, overwrites: Overwrites) -> None:
    """Merges what an editor wrote to a replaced file. Safe to do twice, so not journaled."""
    try:
        # In this order, a file that is no longer in use has been read whole.
        in_use, late = is_in_use(displaced.file), displaced.file.read_bytes()
    except FileNotFoundError:
        return displaced.drop()
    is_unfinished = not late or (in_use and displaced.seen.startswith(late))
    if late != displaced.seen and not is_unfinished:
        path, file = displaced.path, VaultFile(root, displaced.path)
        found = file.save()
        merged, _clashes = merge_file(path, displaced.seen, found.content, late) or (late, [])
        await overwrites.examine(path, Save(late))
        if merged != found.content:
            left = file.put(merged)
            # An editor that has read the note meanwhile does not have these lines.
            await overwrites.follow(path, _additions(path, found.content, merged), found, left)
        displaced.remember(late)
    return None if in_use else displaced.drop()


def _additions(path: str, before: bytes | None, after: bytes | None) -> list[Edit]:
    known = set(Document(path, before or b"").lines)
    lines = [line for line in Document(path, after or b"").lines if line.strip()]
    return [
        Edit(path=path, after=line, follows=above, line=number, derived=True)
        for number, (above, line) in enumerate(zip(["", *lines], lines, strict=False))
        if line not in known
    ]
