"""Each change is recorded here before it is written, so that a crash cannot halve or repeat it."""

import json
from dataclasses import dataclass

from memory.state.database import Database
from memory.state.marks import Marks
from memory.vault.change import Change
from mind.value import Value

Digests = dict[str, tuple[str | None, str | None]]


class Merge(Value):
    """A change that is a commit already. Once its files are written, the branch moves to it."""

    head: str
    commit: str
    unwritten: tuple[str, ...] = ()  # paths that are in git alone


@dataclass(frozen=True)
class Record:
    id: int
    turn: int | None  # the number of the inbox message that caused it
    change: Change
    digests: Digests  # of each file, before and after
    undone: bool
    merge: Merge | None = None


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._marks = Marks(database)

    async def plan(
        self, turn: int | None, change: Change, digests: Digests, merge: Merge | None = None
    ) -> Record:
        """Call it in a transaction."""
        undoable = turn is not None and any(not edit.reverting for edit in change.undoable)
        number = await self._database.run(
            "INSERT INTO journal (inbox, change, digests, undoable) VALUES (?, ?, ?, ?)",
            turn,
            change.model_dump_json(exclude_defaults=True),
            json.dumps(digests),
            undoable,
        )
        if merge:
            await self._marks.set(f"merge:{number}", merge.model_dump_json())
        return Record(number, turn, change, digests, undone=False, merge=merge)

    async def advance(self, record: Record, state: str) -> None:
        if state != "committed":
            await self._database.run("UPDATE journal SET state = ? WHERE id = ?", state, record.id)
        elif record.turn is None:  # no Undo can name it
            async with self._database.transaction():
                await self._marks.clear(f"merge:{record.id}")
                await self._database.run("DELETE FROM journal WHERE id = ?", record.id)
        else:
            await self._keep_for_undo(record)

    async def _keep_for_undo(self, record: Record) -> None:
        """The row stays for ever, so it drops its digests and the whole files that Undo leaves."""
        edits = [one for one in record.change.edits if not (one.permanent and one.what == "file")]
        await self._database.run(
            "UPDATE journal SET state = 'committed', digests = '{}', change = ? WHERE id = ?",
            record.change.model_copy(update={"edits": edits}).model_dump_json(
                exclude_defaults=True
            ),
            record.id,
        )

    async def plan_again(self) -> None:
        """What was written but never committed may have to be written once more."""
        await self._database.run("UPDATE journal SET state = 'planned' WHERE state = 'written'")

    async def oldest(self, state: str) -> Record | None:
        return await self._first("state = ? ORDER BY id", state)

    async def count(self, state: str) -> int:
        return int(
            await self._database.value("SELECT count(*) FROM journal WHERE state = ?", state)
        )

    async def of_turn(self, turn: int) -> Record | None:
        return await self._first("inbox = ? ORDER BY id DESC", turn)

    async def of_later_versions(self, turn: int) -> list[Record]:
        """What the edits of a turn's message did."""
        rows = await self._database.rows(
            "SELECT later.id FROM inbox JOIN inbox AS later USING (channel, platform_id)"
            " WHERE inbox.id = ?1 AND later.id > ?1",
            turn,
        )
        return [record for (number,) in rows if (record := await self.of_turn(number))]

    async def last_undoable(self) -> Record | None:
        return await self._first("undoable AND NOT undone AND inbox IS NOT NULL ORDER BY id DESC")

    async def mark_undone(self, turn: int, undone: bool = True) -> None:
        await self._database.run("UPDATE journal SET undone = ? WHERE inbox = ?", undone, turn)

    async def _first(self, condition: str, *values: object) -> Record | None:
        rows = await self._database.rows(
            f"SELECT id, inbox, change, digests, undone FROM journal WHERE {condition} LIMIT 1",
            *values,
        )
        for number, turn, stored, digests, undone in rows:
            change = Change.model_validate_json(stored)
            mark = await self._marks.get(f"merge:{number}") if turn is None else None
            merge = Merge.model_validate_json(mark) if mark else None
            return Record(number, turn, change, json.loads(digests), bool(undone), merge)
        return None
