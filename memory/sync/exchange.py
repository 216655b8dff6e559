"""One sync: fetch, merge, push. Only the merge holds the writer's lock."""

import asyncio
import re
from dataclasses import dataclass, field
from pathlib import Path

from memory.errors import StorageError
from memory.forget.state import is_forgetting
from memory.state.database import Database
from memory.state.marks import Marks
from memory.state.sync_status import Cause, Clash, SyncError, keep_clashes
from memory.sync.address import Address
from memory.sync.remote import Remote
from memory.sync.trees import merge_trees
from memory.vault import layout
from memory.vault.change import Change
from memory.vault.markdown.encoding import read_text
from memory.writer import checkout
from memory.writer.files import STAGED_SUFFIX
from memory.writer.history import History, HistoryError, Obstacle
from memory.writer.journal import Digests, Merge
from memory.writer.objects import Objects, Tree
from memory.writer.writer import Writer

_TRIES = 5
_SUMMARY = "Merge changes from the remote"
_OBSTACLES = {
    Obstacle.NO_GIT: "git is not installed",
    Obstacle.LOCKED: "another git is at work in the vault",
}
# Some disks take each of these for .git.
_UNSAFE = re.compile(rf"\.{{0,2}}|(\.git|git~1)[. ]*([:\\].*)?|.*{re.escape(STAGED_SUFFIX)}", re.I)
_INVISIBLE = re.compile("[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]")


@dataclass
class Outcome:
    pulled: list[str] = field(default_factory=list)  # files
    pushed: int = 0  # commits
    clashes: list[Clash] = field(default_factory=list)
    error: SyncError | None = None


class Exchange:
    """The caller must not run two at once."""

    def __init__(self, address: Address, root: Path, writer: Writer, database: Database) -> None:
        self._remote = Remote(address, root)
        self._url = address.url
        self._objects = Objects(root)
        self._writer = writer
        self._database = database
        self._outcome = Outcome()

    async def run(self, *, pushes: bool = True) -> Outcome:
        outcome = self._outcome
        for _ in range(_TRIES):
            outcome.error = None
            try:
                await self._attempt(pushes)
            except SyncError as error:
                outcome.error = error
            except HistoryError as error:
                outcome.error = _held_up(error)
            except StorageError as error:
                outcome.error = SyncError(Cause.FAILED, str(error))
            if outcome.error is None or outcome.error.cause is not Cause.RACE:
                break
        return outcome

    async def _attempt(self, pushes: bool) -> None:
        objects, thread = self._objects, asyncio.to_thread
        async with self._writer.at_rest():
            head, own_branch = await thread(objects.head), await thread(objects.branch)
        branch, theirs = await self._remote.tip(own_branch)
        if theirs and theirs != head and await thread(objects.base, head, theirs) != theirs:
            await self._remote.fetch(branch)
            if not await thread(objects.has, theirs):  # it has been rewritten since we asked
                raise SyncError(Cause.RACE)
            await self._take_in(theirs)
            async with self._writer.at_rest():
                head = await thread(objects.head)
        if pushes and head != theirs:
            await self._push(head, branch, theirs)
            self._outcome.pushed = await thread(objects.count, head, theirs)
        elif theirs and await thread(objects.pushed_to, self._url) != theirs:
            async with self._writer.at_rest() as history:
                await asyncio.to_thread(self._record, history, theirs)

    async def _push(self, head: str, branch: str, theirs: str | None) -> None:
        """Records the push first, so that Forget never rewrites a commit that is being sent."""
        async with self._writer.at_rest() as history:
            if await is_forgetting(self._objects.root, Marks(self._database)):
                raise SyncError(Cause.RACE)
            await asyncio.to_thread(self._record, history, head)
        try:
            await self._remote.push(head, branch)
        except SyncError as error:
            if error.cause not in (Cause.OFFLINE, Cause.FAILED):  # it surely did not arrive
                async with self._writer.at_rest() as history:
                    await asyncio.to_thread(self._record, history, theirs)
            raise

    def _record(self, history: History, commit: str | None) -> None:
        with history.working():
            self._objects.record_push(self._url, commit)

    async def _take_in(self, theirs: str) -> None:
        async with self._writer.at_rest() as history:
            merge, digests, clashes = await asyncio.to_thread(self._prepare, history, theirs)
            async with self._database.transaction():
                await self._writer.journal.plan(None, Change(edits=[]), digests, merge)
                await keep_clashes(self._database, clashes)
        arrived, stayed = await asyncio.to_thread(checkout.report, self._objects.root, digests)
        self._outcome.pulled = sorted({*self._outcome.pulled, *arrived})
        self._outcome.clashes += clashes + stayed

    def _prepare(self, history: History, theirs: str) -> tuple[Merge, Digests, list[Clash]]:
        objects = self._objects
        head = objects.head()
        before, after, base = objects.tree(head), objects.tree(theirs), objects.base(head, theirs)
        self._check(after)
        replaced = (p for p, one in after.items() if not one.is_file and p in before)
        commit, clashes = theirs, list[Clash]()
        if base != head or any(before[path].is_file for path in replaced):
            after, clashes = merge_trees(objects, base, head, theirs)
            commit = history.commit_apart(objects.store_tree(after), (head, theirs), _SUMMARY)
        digests, unwritten = checkout.stage(objects, before, after)
        clashes += [Clash(kind="unwritten", path=path) for path in unwritten if path in after]
        return Merge(head=head, commit=commit, unwritten=tuple(unwritten)), digests, clashes

    def _check(self, tree: Tree) -> None:
        for path in tree:
            if any(_UNSAFE.fullmatch(part) for part in _INVISIBLE.sub("", path).split("/")):
                raise SyncError(Cause.UNSAFE_PATH, path)
        if layout.FORMAT_FILE in tree:
            number = read_text(self._objects.read(tree[layout.FORMAT_FILE]) or b"").strip()
            if not (re.fullmatch("[0-9]{1,9}", number) and int(number) <= layout.FORMAT):
                raise SyncError(Cause.FORMAT)


def _held_up(error: HistoryError) -> SyncError:
    if error.obstacle is Obstacle.MERGING:
        return SyncError(Cause.MERGING)
    return SyncError(Cause.FAILED, error.detail or _OBSTACLES.get(error.obstacle, ""))
