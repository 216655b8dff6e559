"""The vault's git history. Every call blocks, and is made under the writer's lock."""

import os
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path

from memory.vault import layout
from memory.vault.conflicts import original_of

MAX_COMMITTED_BYTES = 2 * 1024 * 1024  # a larger file that is not a note stays out of git
STALE_LOCK_SECONDS = 60
OUTSIDE_EDITS = "Keep edits made outside jotkeep"  # the subject of such a commit
_TIME_LIMIT_SECONDS = 60
_ORPHAN_SECONDS = 1.0
_BATCH = 2000  # paths on one command line

# The owner's global settings must not ignore `logs/`, rewrite line ends, or wait for a passphrase.
OPTIONS = (
    *("-c", f"core.excludesFile={os.devnull}"),
    *("-c", f"core.hooksPath={os.devnull}"),
    *("-c", "core.autocrlf=false"),
    *("-c", "commit.gpgSign=false"),
    *("-c", "user.useConfigOnly=true"),
    *("-c", "maintenance.auto=false"),
    "--literal-pathspecs",
    "--no-optional-locks",
)
LIST_IGNORED = ("ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")
_STAND_IN_IDENTITY = ("-c", "user.name=jotkeep", "-c", "user.email=jotkeep@localhost")
# Set inside git's hooks and aliases, these would point every command at another repository.
_FOREIGN = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
_UNDER_WAY = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


class Obstacle(StrEnum):
    NO_GIT = "no-git"
    LOCKED = "locked"
    MERGING = "merging"
    FAILED = "failed"


class HistoryError(Exception):
    def __init__(self, obstacle: Obstacle, detail: str = "") -> None:
        super().__init__(detail or obstacle)
        self.obstacle = obstacle
        self.detail = detail

    @classmethod
    def of(cls, errors: str) -> "HistoryError":
        said = errors.strip().partition("\n")[0].removeprefix("fatal: ")
        return cls(Obstacle.LOCKED if ".lock" in said else Obstacle.FAILED, said)


def git_environment() -> dict[str, str]:
    """For a git whose words are to be read, and that has no use for the remote's credentials."""
    left_out = (*_FOREIGN, "JOTKEEP_REMOTE")
    kept = {name: value for name, value in os.environ.items() if name not in left_out}
    return kept | {"LC_ALL": "C"}


def git_folder_of(root: Path) -> Path | None:
    """Found without running git. In a worktree or a submodule, .git is a file that names it."""
    dot_git = root / ".git"
    if dot_git.is_file():
        return root / os.fsdecode(dot_git.read_bytes()).removeprefix("gitdir:").strip()
    return dot_git if (dot_git / "objects").exists() else None


def under_way(git_folder: Path) -> str | None:
    """The git command that has stopped halfway, and waits to be finished or aborted."""
    return next((word for name, word in _UNDER_WAY.items() if (git_folder / name).exists()), None)


class History:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._git_folder: Path | None = None
        self._identity: tuple[str, ...] = ()
        self._tracked: set[str] = set()

    def commit(self, paths: Sequence[str], message: str) -> None:
        """Commit whichever of these files have changed, and nothing else that is staged."""
        with self.working():
            if len(paths) <= _BATCH and self._tracked.issuperset(paths):
                # The usual turn: one git process instead of four.
                with suppress(HistoryError):
                    return self._commit_tracked(paths, message)
            return self._commit(self._changed(paths), message)

    def commit_outside_edits(self, paths: Sequence[str] = ()) -> None:
        """Commit what the owner changed in these notes, or in any."""
        with self.working():
            notes = [path for path in self._changed(paths) if path.lower().endswith(".md")]
            self._commit(notes, OUTSIDE_EDITS)

    def commit_apart(self, tree: str, parents: Sequence[str], message: str) -> str:
        """Make a commit that no branch has yet."""
        with self.working():
            named = (argument for parent in parents for argument in ("-p", parent))
            return self._git("commit-tree", *named, "-m", message, tree)

    def check(self) -> None:
        """Raise whatever would keep a commit from being made."""
        with self.working():
            pass

    def ignored(self) -> list[str]:
        """The files and folders that the owner has told git to pass over. It needs no lock."""
        if not (shutil.which("git") and (self._root / ".git").exists()):
            return []
        return self._git(*LIST_IGNORED).split("\0")[:-1]

    def pack(self) -> None:
        """The tidying that git would otherwise consider after every commit."""
        with self.working():
            self._git("gc", "--auto", "--quiet")

    def _changed(self, paths: Sequence[str]) -> list[str]:
        # git tries each path that it is given on each file, so many are sifted here instead.
        named, sifted = ((), set(paths)) if len(paths) > _BATCH else (paths, set())
        status = self._git("status", "--porcelain", "-z", "-uall", "--no-renames", "--", *named)
        changed = (line[3:] for line in status.split("\0") if line)
        return [path for path in changed if (not sifted or path in sifted) and self._belongs(path)]

    def _belongs(self, path: str) -> bool:
        if layout.within(path, layout.SECRETS, layout.PRIVATE_FILES):  # even with no .gitignore
            return False
        file = self._root / path
        if file.exists() and original_of(self._root, path):
            return False
        is_small = not file.exists() or file.stat().st_size <= MAX_COMMITTED_BYTES
        return is_small or path.lower().endswith(".md")

    def _commit(self, paths: Sequence[str], message: str) -> None:
        # In batches, since a command line is bounded and an import may hold any number of notes.
        batches = [paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH)]
        if batches[1:] and set(self._staged()) <= set(paths):  # they can still be one commit
            for batch in batches:
                self._git("update-index", "--add", "--remove", "--", *batch)
            if self._staged():
                self._git("commit", "--quiet", f"--message={message}")
            return
        for batch in batches:
            self._git("update-index", "--add", "--remove", "--", *batch)
            if staged := self._staged(batch):
                self._commit_tracked(staged, message)

    def _staged(self, paths: Sequence[str] = ()) -> list[str]:
        names = self._git("diff", "--cached", "--name-only", "--no-renames", "-z", "--", *paths)
        return names.split("\0")[:-1]

    def _commit_tracked(self, paths: Sequence[str], message: str) -> None:
        self._git("commit", "--quiet", f"--message={message}", "--", *paths)
        self._tracked.update(paths)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Around whatever takes git's locks."""
        try:
            folder = self._git_folder or self._open()
            if under_way(folder):
                raise HistoryError(Obstacle.MERGING)
            # Left behind only by a kill, this shows that any lock of git's is our own.
            busy = folder / "jotkeep-busy"
            _clear_locks(folder, ours=busy.exists())
            busy.touch()
            try:
                yield
            finally:
                busy.unlink(missing_ok=True)
        except OSError as error:
            self._git_folder = None
            raise HistoryError(Obstacle.FAILED, error.strerror or "") from error

    def _open(self) -> Path:
        if shutil.which("git") is None:
            raise HistoryError(Obstacle.NO_GIT)
        for name in _FOREIGN:
            os.environ.pop(name, None)
        if git_folder_of(self._root) is None:
            self._git("-c", "init.defaultBranch=main", "init", "--quiet")
        folder = Path(self._git("rev-parse", "--absolute-git-dir"))
        try:
            self._git("var", "GIT_AUTHOR_IDENT")
            self._git("var", "GIT_COMMITTER_IDENT")
        except HistoryError:
            self._identity = _STAND_IN_IDENTITY
        self._git_folder = folder
        return folder

    def _git(self, *arguments: str) -> str:
        from git import Git  # slow to import, and it refuses to be imported without git

        status, output, errors = Git(self._root).execute(
            ["git", *OPTIONS, *self._identity, *arguments],
            with_extended_output=True,
            with_exceptions=False,
            kill_after_timeout=_TIME_LIMIT_SECONDS,
        )
        if status:
            raise HistoryError.of(str(errors))
        return str(output)


def _clear_locks(folder: Path, *, ours: bool) -> None:
    """Remove the locks of a git that died. A young one may be another program's, still at work."""
    locks = [folder / "index.lock", folder / "HEAD.lock", *folder.glob("refs/heads/*.lock")]
    if ours:  # a sync and a Forget take further ones
        locks += [*folder.glob("refs/**/*.lock"), folder / "logs/HEAD.lock"]
        locks += [*folder.glob("logs/refs/**/*.lock"), folder / "packed-refs.lock"]
    # A git that outlived the kill needs a moment to finish by itself.
    deadline = time.monotonic() + (_ORPHAN_SECONDS if ours else 0)
    while any(lock.exists() for lock in locks) and time.monotonic() < deadline:
        time.sleep(0.02)
    for lock in filter(Path.exists, locks):
        if not ours and time.time() - lock.stat().st_mtime < STALE_LOCK_SECONDS:
            raise HistoryError(Obstacle.LOCKED)
        lock.unlink(missing_ok=True)
