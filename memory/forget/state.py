"""Forget, in state.db, and the record of what is left to do after a crash."""

import json
from collections.abc import Iterator
from pathlib import Path

from memory.forget.traces import FORGOTTEN, Traces
from memory.state.database import Database
from memory.state.marks import Marks
from memory.state.sensed import Activity, Letter, Sensed
from memory.state.sync_status import keep_clashes, take_clashes
from memory.writer.files import VaultFile, digest
from memory.writer.history import git_folder_of

PENDING = "forgetting"  # a mark: the databases have yet to be scrubbed
JOBS = "jotkeep-forget"  # a folder in .git: the history has yet to be rewritten

_BLANK_OFFER = "UPDATE offers SET reply = ?, said = NULL WHERE id = ?"
_BLANK_INBOX = """
    UPDATE inbox SET raw = NULL, state = 'done', incoming = json_remove(
        incoming, '$.text', '$.quoted', '$.wish', '$.attachment', '$.forwarded_from', '$.album'
    ) WHERE id = ? AND state != 'waiting'
"""
_BLANK_JOURNAL = """UPDATE journal SET change = '{"edits": []}', undoable = 0 WHERE inbox = ?"""
_VERSIONS = """
    SELECT other.id FROM inbox JOIN inbox AS other USING (channel, platform_id) WHERE inbox.id = ?
"""
# The keys of stored values under which somebody's words stand.
_WORDED = {"text", "said", "title", "quoted", "name", "details", "markdown", "before", "after"}


async def begin_forgetting(marks: Marks, traces: Traces) -> None:
    if earlier := await marks.get(PENDING):
        traces += Traces.model_validate_json(earlier)
    await marks.set(PENDING, traces.model_dump_json())


def order_rewrite(root: Path, traces: Traces) -> None:
    """Stores the job in .git, which holds the words anyway and outlives a lost database."""
    if folder := git_folder_of(root):
        content = traces.model_dump_json().encode()
        job = VaultFile(folder, f"{JOBS}/{digest(content)}.json")
        job.stage(content)
        job.publish()


def waiting_rewrites(root: Path) -> list[Path]:
    folder = git_folder_of(root)
    return sorted((folder / JOBS).glob("*.json")) if folder else []


async def is_forgetting(root: Path, marks: Marks) -> bool:
    return bool(await marks.get(PENDING) or waiting_rewrites(root))


async def scrub_state(database: Database, traces: Traces) -> None:
    """Blank each turn that holds a trace. Its number stays, so that nothing is taken twice."""
    async with database.transaction():
        await _scrub_turns(database, traces)
        clashes = await take_clashes(Marks(database))
        kept = [c for c in clashes if not traces.are_mentioned_in(f"{c.path} {c.here} {c.there}")]
        await keep_clashes(database, kept)
        sensed = Sensed(database)
        for kind in (Letter, Activity):  # the rest is read anew from its source
            await sensed.drop(await sensed.holding(traces.are_in_a_letter, kind))
        for path in traces.paths:
            await database.run("DELETE FROM dispatches WHERE draft = ? AND dispatch IS NULL", path)
            await database.run("DELETE FROM uses WHERE path = ?", path)
            await database.run("DELETE FROM marks WHERE instr(name, ?)", f":{path}")
        for (task,) in await database.rows("SELECT task FROM reminders"):
            if traces.are_in(f"^{task} {task}"):
                await database.run("DELETE FROM reminders WHERE task = ?", task)


async def waiting_messages(database: Database, traces: Traces, turn: int) -> int:
    """How many that hold it have not been filed yet, besides this turn's."""
    query = "SELECT incoming FROM inbox WHERE state = 'waiting' AND id != ?"
    return sum(_holds(traces, incoming) for (incoming,) in await database.rows(query, turn))


async def _scrub_turns(database: Database, traces: Traces) -> None:
    blank = json.dumps({"kind": "notice", "text": FORGOTTEN})
    turns = set(traces.turns)
    for query in ("SELECT id, incoming FROM inbox", "SELECT inbox, change FROM journal"):
        turns |= {turn for turn, stored in await database.rows(query) if _holds(traces, stored)}
    for row, turn, reply, said in await database.rows("SELECT id, inbox, reply, said FROM offers"):
        # The receipt of a Forget has yet to be sent.
        if turn not in traces.turns and (
            _holds(traces, reply) or traces.are_mentioned_in(said or "")
        ):
            turns.add(turn)
            await database.run(_BLANK_OFFER, blank, row)
    for turn in turns - {None}:
        for number in {turn, *(other for (other,) in await database.rows(_VERSIONS, turn))}:
            await database.run(_BLANK_INBOX, number)
            await database.run(_BLANK_JOURNAL, number)
            await database.run("UPDATE offers SET said = NULL WHERE inbox = ?", number)


def _holds(traces: Traces, stored: str) -> bool:
    texts = _worded(json.loads(stored)) if traces.words else ()
    return traces.are_in(stored.replace("\\n", " ")) or any(map(traces.are_named_in, texts))


def _worded(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        yield from (text for name, part in value.items() for text in _worded(part, name))
    elif isinstance(value, list):
        yield from (text for part in value for text in _worded(part, key))
    elif isinstance(value, str) and key in _WORDED:
        yield value
