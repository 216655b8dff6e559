"""Noticing that an editor has saved an older copy of a note over what the bot has just written.

Each change is followed for a day, or until a save shows that the editor has seen it.
"""

import datetime as dt
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import TypeAdapter

from memory.state.database import Database
from memory.vault import layout
from memory.vault.change import Edit
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document, content_of
from memory.vault.markdown.entry import Entry
from memory.writer.files import Save, VaultFile, digest

_FOLLOWED_FOR = dt.timedelta(days=1)
_JUST_NOW = dt.timedelta(minutes=10)
_BLOCK_ID = re.compile(rb"\s\^([A-Za-z0-9-]+)")

# Raced: the save was made before the change. Lost: probably overwritten. Both are put back,
# and the owner hears of the latter. Doubtful: perhaps removed on purpose, so the owner is asked.
_State = Literal["followed", "raced", "lost", "doubtful"]


@dataclass(frozen=True)
class Overwrite:
    edits: list[Edit]
    is_put_back: bool


@dataclass(frozen=True)
class _Write:
    id: int
    path: str
    at: dt.datetime
    written_ns: int  # by the file system's clock
    before: str | None  # the note's digest
    edits: list[Edit]
    state: _State

    def is_undone_in(self, content: bytes) -> bool:
        """Whoever deletes a line leaves the heading or the title that was made for it."""
        if digest(content) == self.before:
            return True
        frames = [e for e in self.edits if e.what in ("heading", "note") and e.before is None]
        note: Document | None = Document(self.path, content)
        for edit in reversed(frames):
            note = edit.inverse().applied_to(note)
        rest = content_of(note)
        tidy = rest and re.sub(rb"\n{3,}", b"\n\n", rest).rstrip() + b"\n"
        return bool(frames) and self.before in (digest(rest), digest(tidy))


class _Lines:
    """A note as bare text, since a day's changes are each looked up in it."""

    def __init__(self, note: Document | None) -> None:
        self._lines = note.lines if note else []
        self._text = "\n".join(self._lines)

    def has_exactly(self, markdown: str) -> bool:
        lines = filter(None, map(str.strip, markdown.split("\n")))
        return all(line in map(str.strip, self._holding(line)) for line in lines)

    def has_any_form_of(self, markdown: str) -> bool:
        entry = Entry("", markdown)
        if entry.id is None:
            return self.has_exactly(markdown)
        alike = (Entry("", line) for line in self._holding(entry.headline))
        return f" ^{entry.id}" in self._text or any(
            one.headline == entry.headline and not one.id for one in alike
        )

    def _holding(self, words: str) -> list[str]:
        return [line for line in self._lines if words in line] if words in self._text else []

    def lacks(self, edit: Edit) -> bool:
        """Whether the edit is missing. A line that the owner has reworded since is not."""
        if edit.before is None:
            return not self.has_any_form_of(edit.after or "")
        is_known = edit.after is not None or Entry("", edit.before).id is not None
        return is_known and self.has_exactly(edit.before)

    def shows_an_addition(self, edits: Sequence[Edit]) -> bool:
        """Whether it has a line that they added. If so, the editor saw all earlier changes too."""
        added = (e for e in edits if e.what == "entry" and e.before is None)
        # A line of bookkeeping may have stood there before, unless its block id is new.
        old = {None, *(Entry("", e.before).id for e in edits if e.before)}
        new = (e for e in added if not e.derived or Entry("", e.after or "").id not in old)
        return not all(map(self.lacks, new))

    def shows_all(self, edits: Sequence[Edit]) -> bool:
        """It says nothing of earlier changes, since this one may only have restored a line."""
        return all(edit.after and self.has_exactly(edit.after) for edit in edits)


class Overwrites:
    """All of it runs under the writer's lock, but for `take_news`."""

    def __init__(self, vault: Vault, database: Database, now: Callable[[], dt.datetime]) -> None:
        self._vault = vault
        self._database = database
        self._now = now

    async def follow(self, path: str, edits: Sequence[Edit], found: Save, left: Save) -> None:
        """These edits, if any are to be followed, were made to `found` and gave `left`."""
        await self._examine_if_new(path, found)
        edits = [edit for edit in edits if edit.path == path and edit.what != "file"]
        # Beside a slow save the note is found empty, and then all is absent.
        if found.content and (not edits or any(edit.before for edit in edits)):
            await self.give_up_the_absent(path, left)
        if edits:
            await self._add(path, edits, found.content, told=0)
        await self._database.run(
            "UPDATE writes SET stamp = ?, written_ns = coalesce(written_ns, ?) WHERE path = ?",
            *(left.stamp, left.saved_ns, path),
        )

    async def give_up_the_absent(self, path: str, left: Save) -> None:
        """Stops following lines that the bot or a sync has removed again."""
        if writes := await self._writes("path = ? AND state = 'followed'", path):
            lines = _Lines(Document(path, left.content or b""))
            for write in writes:
                if not (kept := [edit for edit in write.edits if not lines.lacks(edit)]):
                    await self._drop(write)
                elif kept != write.edits:
                    update = "UPDATE writes SET edits = ? WHERE id = ?"
                    await self._database.run(update, _stored(kept), write.id)

    async def give_up_all(self) -> None:
        await self._database.run("DELETE FROM writes")

    async def look(self) -> None:
        """Examines each followed note that someone else has saved."""
        rows = await self._database.rows("SELECT path, stamp, min(at) FROM writes GROUP BY path")
        for path, stamp, _ in rows:
            file = VaultFile(self._vault.root, path)
            if file.stamp() != stamp:
                await self._examine_if_new(path, file.save())
        expired = (self._now() - _FOLLOWED_FOR).timestamp()
        if any(at < expired for _, _, at in rows):
            await self._database.run(
                "DELETE FROM writes WHERE at < ? AND state = 'followed' AND told != 1", expired
            )

    async def examine(self, path: str, save: Save) -> None:
        """Work out which changes a save lacks, and whether that can have been meant."""
        if not save.content:  # the note was deleted or emptied, or is still being written
            return
        lines = _Lines(Document(path, save.content))
        # Those that are only now being put back have no time yet, and go on top of this save.
        writes = await self._writes("path = ? AND written_ns IS NOT NULL", path)
        seen = max((w.id for w in writes if lines.shows_an_addition(w.edits)), default=0)
        # An editor saves because something was typed. This only takes the latest changes away.
        only_removes = any(write.is_undone_in(save.content) for write in writes)
        saved_at = self._now() - dt.timedelta(seconds=time.time() - save.saved_ns / 1e9)
        async with self._database.transaction():
            for write in (one for one in writes if one.state == "followed"):
                is_recent = saved_at - write.at < _JUST_NOW
                if write.id <= seen or lines.shows_all(write.edits):
                    await self._drop(write)
                elif save.saved_ns < write.written_ns:
                    await self._set(write, "raced")
                elif is_recent and not only_removes:
                    await self._set(write, "lost")
                elif is_recent or not only_removes:
                    await self._set(write, "doubtful")
                else:
                    await self._drop(write)

    async def is_any_lost(self) -> bool:
        return bool(
            await self._database.value("SELECT 1 FROM writes WHERE state IN ('raced', 'lost')")
        )

    async def put_back(self, vault: Editor) -> None:
        """Redoes the lost changes. Call it in the transaction that journals the edits."""
        writes = await self._writes("state IN ('raced', 'lost')")
        moved = self._ids_elsewhere([write for write in writes if write.state == "lost"])
        for write in writes:
            before = vault.originals.get(write.path) or vault.read(write.path)
            if not redo(vault, write.edits, but=moved):
                await self._set(write, "followed")
                continue
            # It counts as the newest change now, since no copy made before this has it.
            told = await self._database.value("SELECT told FROM writes WHERE id = ?", write.id)
            news = told or int(write.state == "lost")
            await self._add(write.path, write.edits, content_of(before), told=news)
            await self._drop(write)

    async def take_news(self) -> list[Overwrite]:
        """What the owner has yet to hear. Call it in the transaction that tells them."""
        news = []
        if back := await self._writes("told = 1"):
            await self._database.run("UPDATE writes SET told = 2 WHERE told = 1")
            news.append(Overwrite([edit for one in back for edit in one.edits], is_put_back=True))
        if doubtful := await self._writes("state = 'doubtful'"):
            await self._database.run("DELETE FROM writes WHERE state = 'doubtful'")
            edits = [edit for one in doubtful for edit in one.edits]
            if lacking := redo(Editor(self._vault), edits, but=self._ids_elsewhere(doubtful)):
                news.append(Overwrite(lacking, is_put_back=False))
        return news

    def _ids_elsewhere(self, writes: Sequence[_Write]) -> frozenset[str]:
        """A line that was cut from one note and pasted into another is not lost."""
        if not writes:
            return frozenset()
        since, own = min(one.written_ns for one in writes), {one.path for one in writes}
        changed = [
            path
            for path in self._vault.paths()
            if path not in own and not layout.within(path, layout.LOGS)
            if VaultFile(self._vault.root, path).saved_ns() >= since
        ]
        notes = self._vault.documents(changed)
        return frozenset(one.decode() for n in notes for one in _BLOCK_ID.findall(n.text.encode()))

    async def _examine_if_new(self, path: str, save: Save) -> None:
        known = "SELECT 1 FROM writes WHERE path = ? AND stamp != ? LIMIT 1"
        if await self._database.value(known, path, save.stamp):
            await self.examine(path, save)
            await self._database.run("UPDATE writes SET stamp = ? WHERE path = ?", save.stamp, path)

    async def _add(self, path: str, edits: list[Edit], before: bytes | None, told: int) -> None:
        await self._database.run(
            "INSERT INTO writes (path, stamp, at, before, edits, told) VALUES"
            " (?1, coalesce((SELECT stamp FROM writes WHERE path = ?1), ''), ?2, ?3, ?4, ?5)",
            *(path, self._now().timestamp(), digest(before), _stored(edits), told),
        )

    async def _set(self, write: _Write, state: _State) -> None:
        await self._database.run("UPDATE writes SET state = ? WHERE id = ?", state, write.id)

    async def _drop(self, write: _Write) -> None:
        await self._database.run("DELETE FROM writes WHERE id = ?", write.id)

    async def _writes(self, condition: str, *values: object) -> list[_Write]:
        rows = await self._database.rows(
            "SELECT id, path, at, coalesce(written_ns, 0), before, edits, state FROM writes"
            f" WHERE {condition} ORDER BY id",
            *values,
        )
        return [
            _Write(n, path, dt.datetime.fromtimestamp(at, dt.UTC), ns, before, _read(edits), state)
            for n, path, at, ns, before, edits, state in rows
        ]


def redo(vault: Editor, edits: Sequence[Edit], but: frozenset[str] = frozenset()) -> list[Edit]:
    """Make those edits again that their notes lack, and give them. `but` are ids to leave out."""
    start = len(vault.edits)
    wanted = [e for e in edits if e.before is not None or Entry("", e.after or "").id not in but]

    def is_lacking(edit: Edit) -> bool:
        return _Lines(vault.read(edit.path)).lacks(edit)

    if any(edit.what == "entry" and is_lacking(edit) for edit in wanted):
        for edit in wanted:
            if edit.what == "note" or is_lacking(edit):
                vault.apply(edit)
    return vault.edits[start:]


@cache
def _edits() -> TypeAdapter[list[Edit]]:
    return TypeAdapter(list[Edit])


def _stored(edits: list[Edit]) -> str:
    return _edits().dump_json(edits, exclude_defaults=True).decode()


def _read(stored: str) -> list[Edit]:
    return _edits().validate_json(stored)
