"""What a Forget has to go by, and where it cannot reach."""

import asyncio
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from memory.forget.keepers import Keeper, keepers, with_descendants
from memory.forget.past import Step, commits, journaled
from memory.forget.stains import Stains
from memory.forget.traces import Traces
from memory.forget.versions import Present
from memory.state.database import Database
from memory.state.marks import Marks
from memory.sync.objects import Objects
from memory.sync.status import last_standing
from memory.vault.editor import Editor
from memory.writer.history import HistoryError, Obstacle, git_folder_of, under_way

PATIENCE_SECONDS = 3600  # for a git that goes through the whole history


@dataclass
class Survey:
    journal: Sequence[Step]
    history: Sequence[Step] = ()
    keepers: dict[str, set[Keeper]] = field(default_factory=dict)
    around: Sequence[Step] = ()  # the history of a repository that the vault lies in
    outer: str = ""  # its folder
    obstacle: Obstacle | None = None  # for which the history has to wait

    def kept_by(self, vault: Editor, traces: Traces) -> list[Keeper]:
        """What will still hold it, given the vault without it."""
        if not (self.keepers or self.around):
            return []
        present = Present(vault)
        holding = with_descendants(self.history, Stains(traces, present, self.history).commits())
        found = {one for commit in holding & self.keepers.keys() for one in self.keepers[commit]}
        if Stains(traces, present, self.around).commits():
            found.add(Keeper("repository", self.outer))
        if any(one.kind == "remote" and one.name for one in found):
            found.discard(Keeper("remote"))
        return sorted(found)


async def survey(root: Path, database: Database) -> Survey:
    changes = [
        change for (change,) in await database.rows("SELECT change FROM journal ORDER BY id")
    ]
    standing = await last_standing(Marks(database))
    synced_with = standing.remote if standing.synced else ""
    return await asyncio.to_thread(_survey, root, changes, synced_with)


def _survey(root: Path, changes: Sequence[str], synced_with: str) -> Survey:
    found, folder = Survey(journaled(changes)), git_folder_of(root)
    if shutil.which("git") is None:
        found.obstacle = Obstacle.NO_GIT if folder else None
        return found
    above = root.resolve().parent
    outer = next(filter(git_folder_of, (above, *above.parents)), None)
    try:
        if folder:
            objects = Objects(root, PATIENCE_SECONDS)
            # The last release kept no record of how far it had pushed.
            if synced_with and not objects.pushed_to(synced_with):
                objects.record_push(synced_with, objects.head())
            found.keepers = keepers(objects)
            found.history = commits(objects, [objects.head(), *found.keepers])
            found.obstacle = Obstacle.MERGING if under_way(folder) else None
    except HistoryError:
        found.obstacle = Obstacle.FAILED
    if outer:
        objects, inside = Objects(outer, PATIENCE_SECONDS), root.resolve().relative_to(outer)
        tips = objects.line("rev-parse", "--all", may_fail=True).split()
        found.outer = str(outer)
        found.around = commits(objects, tips, f"--relative={inside}/", "--", str(inside))
    return found
