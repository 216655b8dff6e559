"""Where git's history holds a forgotten thing, and which refs keep it there."""

import asyncio
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from memory.forget.traces import FORGOTTEN, Traces
from memory.forget.versions import Present, Step, commits, journaled, only_repeats, whole_files
from memory.state.database import Database
from memory.state.marks import Marks
from memory.state.sync_status import last_status
from memory.vault.editor import Editor
from memory.vault.markdown.document import Document
from memory.writer.history import HistoryError, Obstacle, git_folder_of, under_way
from memory.writer.objects import PUSHED, Objects
from mind.text.words import terms

Kind = Literal["remote", "branch", "tag", "stash", "worktree", "ref", "repository"]

_KINDS: dict[str, Kind] = {"heads": "branch", "tags": "tag", "stash": "stash"}

_PATH = re.compile(r"[^\s“]+(?:/[^\s,;”]+|\.md\b)")

PATIENCE_SECONDS = 3600  # for a git that goes through the whole history


class Keeper(NamedTuple):
    kind: Kind
    name: str = ""


def keepers(objects: Objects) -> dict[str, set[Keeper]]:
    """The remotes, branches, tags, stashes and worktrees, by the commit that they point at."""
    own = objects.line("symbolic-ref", "--quiet", "HEAD", may_fail=True)
    refs = objects.line("for-each-ref", "--format=%(refname)").split()
    named = [(ref, _keeper(ref)) for ref in refs if ref != own]
    if "refs/stash" in refs:
        stashes = objects.line("rev-list", "--walk-reflogs", "refs/stash").split()
        named += [(commit, Keeper("stash")) for commit in stashes]
    with suppress(FileNotFoundError):  # what was pulled from an address, and so has no ref
        fetched = objects.path_of("FETCH_HEAD").read_text(errors="replace").splitlines()
        named += [(line.partition("\t")[0], Keeper("remote")) for line in fetched]
    for worktree in objects.line("worktree", "list", "--porcelain").split("\n\n"):
        facts = dict(line.partition(" ")[::2] for line in worktree.split("\n"))
        is_own = Path(facts["worktree"]).resolve() in (objects.root.resolve(), objects.path_of("."))
        if "HEAD" in facts and not is_own:
            named.append((facts["HEAD"], Keeper("worktree", facts["worktree"])))
    asked = os.fsencode("".join(f"{name}^{{commit}}\n" for name, _ in named))
    answers = objects.git("cat-file", "--batch-check=%(objectname)", feed=asked).splitlines()
    found: dict[str, set[Keeper]] = {}
    for (_, keeper), commit in zip(named, answers, strict=True):
        if commit.isalnum():
            found.setdefault(commit.decode(), set()).add(keeper)
    return found


def with_descendants(past: Sequence[Step], commits: Collection[str]) -> set[str]:
    found: set[str] = set()
    for step in past:
        if step.commit in commits or not found.isdisjoint(step.parents):
            found.add(step.commit)
    return found


def with_ancestors(past: Sequence[Step], commits: Iterable[str]) -> set[str]:
    found = set(commits)
    for step in reversed(past):
        if step.commit in found:
            found.update(step.parents)
    return found


def _keeper(ref: str) -> Keeper:
    group, _, name = ref.removeprefix("refs/").partition("/")
    if group == "remotes" or ref.startswith(PUSHED):
        return Keeper("remote", name.partition("/")[0] if group == "remotes" else "")
    return Keeper(_KINDS[group], name) if group in _KINDS else Keeper("ref", ref)


class Occurrences:
    """The lines and files in the history that hold it, and that the vault no longer has."""

    def __init__(self, traces: Traces, present: Present, past: Sequence[Step]) -> None:
        self.files = {path for path in whole_files(traces) if not present.has_file(path)}
        self.lines: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)  # by path
        self._traces, self._past = traces, past
        taken = _line_by_line(traces)
        for entry in {entry for step in past for hunk in step.hunks for entry in hunk.added}:
            lines = [line.rstrip() for line in entry.markdown.split("\n")]
            if lines := [line for line in lines if line not in present.lines]:
                is_told = traces.are_linked_in(entry.markdown) or (
                    only_repeats(entry.path) and traces.are_mentioned_in(entry.markdown)
                )
                for line in (line for line in lines if is_told or line in taken):
                    self.lines[entry.path][line] = taken.get(line, [])

    def spare_what_stands_in(self, root: Path) -> None:
        """Spares lines that are still in a file that is no note, such as a CSV."""
        for path, lines in self.lines.items():
            if (root / path).is_file():
                for line in Document(path, (root / path).read_bytes()).lines:
                    lines.pop(line.rstrip(), None)

    def commits(self) -> dict[str, str]:
        """The commits that add or mention it, each with its new message if it needs one."""
        touching = {step.commit for step in self._past if self._is_touched_by(step)}
        usual = {step.message for step in self._past if step.commit not in touching}
        told = frozenset().union(*map(terms, self._traces.texts))
        telling = told.difference(*(terms(_PATH.sub("", message)) for message in usual))
        found = {}
        for step in self._past:
            message = self._message(step.message, telling)
            if step.commit in touching or message != step.message:
                found[step.commit] = message if message != step.message else ""
        return found

    def without(self, path: str, content: bytes) -> bytes:
        note, taken = Document(path, content), self.lines[path]
        affected = [
            (at, line) for at, raw in enumerate(note.lines) if (line := raw.rstrip()) in taken
        ]
        for at, line in reversed(affected):
            note = note.spliced(at, at + 1, taken[line])
        return note.content

    def _is_touched_by(self, step: Step) -> bool:
        return any(
            hunk.path in self.files
            or any(
                line.rstrip() in self.lines[hunk.path]
                for entry in (hunk.added if hunk.path in self.lines else ())
                for line in entry.markdown.split("\n")
            )
            for hunk in step.hunks
        )

    def _message(self, message: str, telling: frozenset[str]) -> str:
        def unnamed(path: re.Match[str]) -> str:
            # A long subject is cut short, also at a hyphen.
            is_cut = path[0].endswith("-") and any(file.startswith(path[0]) for file in self.files)
            return FORGOTTEN if is_cut or path[0] in self.files else path[0]

        def is_told(words: str) -> bool:
            return bool(telling & terms(words)) or self._traces.are_mentioned_in(words)

        lines = _PATH.sub(unnamed, message).split("\n")
        return "\n".join(FORGOTTEN if is_told(_PATH.sub("", line)) else line for line in lines)


def _line_by_line(traces: Traces) -> dict[str, list[str]]:
    """Each line that went, and the lines that stand in its place."""
    taken: dict[str, list[str]] = {}
    for before, after in traces.lines:
        old, new = ([line.rstrip() for line in side.splitlines()] for side in (before, after))
        instead = [line for line in new if line not in old]
        for line in (line for line in old if line not in new):
            taken[line], instead = taken.get(line) or instead, []
    return taken


@dataclass
class Survey:
    journal: Sequence[Step]
    history: Sequence[Step] = ()
    keepers: dict[str, set[Keeper]] = field(default_factory=dict)
    around: Sequence[Step] = ()  # the history of a repository that the vault lies in
    outer: str = ""  # its folder
    obstacle: Obstacle | None = None  # for which the history has to wait

    def kept_by(self, vault: Editor, traces: Traces) -> list[Keeper]:
        """The refs and repositories that will still hold it once the vault does not."""
        if not (self.keepers or self.around):
            return []
        present = Present(vault)
        holding = with_descendants(
            self.history, Occurrences(traces, present, self.history).commits()
        )
        found = {one for commit in holding & self.keepers.keys() for one in self.keepers[commit]}
        if Occurrences(traces, present, self.around).commits():
            found.add(Keeper("repository", self.outer))
        if any(one.kind == "remote" and one.name for one in found):
            found.discard(Keeper("remote"))
        return sorted(found)


async def survey(root: Path, database: Database) -> Survey:
    changes = [
        change for (change,) in await database.rows("SELECT change FROM journal ORDER BY id")
    ]
    status = await last_status(Marks(database))
    synced_with = status.remote if status.synced else ""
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
