"""The vault's commits, trees and blobs, read and made without touching its files."""

import hashlib
import io
import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from memory.writer.history import OPTIONS, HistoryError, Obstacle, git_environment

PLAIN, EXECUTABLE = "100644", "100755"
PUSHED = "refs/jotkeep/pushed/"  # what each remote holds, which Forget must not rewrite

_SECONDS = 120
_BLOBS_AT_ONCE = 200


class Item(NamedTuple):
    mode: str
    id: str

    @property
    def is_file(self) -> bool:
        """As against a link or a submodule."""
        return self.mode.startswith("100")


Tree = dict[str, Item]


def differing(one: Tree, other: Tree) -> list[str]:
    return sorted(path for path in one.keys() | other.keys() if one.get(path) != other.get(path))


class Objects:
    """Every call blocks."""

    def __init__(self, root: Path, seconds: float = _SECONDS) -> None:
        self.root = root
        self._seconds = seconds

    def head(self) -> str:
        return self.line("rev-parse", "--verify", "HEAD")

    def branch(self) -> str:
        return self.line("symbolic-ref", "--quiet", "--short", "HEAD", may_fail=True) or "main"

    def base(self, one: str, other: str) -> str:
        """Their last commit in common, which is empty if there is none or one is not here."""
        return self.line("merge-base", one, other, may_fail=True)

    def has(self, commit: str) -> bool:
        return self.base(commit, commit) == commit

    def pushed_to(self, url: str) -> str:
        return self.line("rev-parse", "--quiet", "--verify", _pushed_ref(url), may_fail=True)

    def record_push(self, url: str, commit: str | None) -> None:
        self.git(
            "update-ref", *((_pushed_ref(url), commit) if commit else ("-d", _pushed_ref(url)))
        )

    def path_of(self, name: str) -> Path:
        """Of a file in git's own folder."""
        return (self.root / self.line("rev-parse", "--git-path", name)).resolve()

    def count(self, commit: str, since: str | None) -> int:
        return int(self.line("rev-list", "--count", f"{since}..{commit}" if since else commit))

    def tree(self, commit: str) -> Tree:
        rows = (row.split("\t", 1) for row in self.fields("ls-tree", "-r", "-z", commit))
        return {path: Item(*facts.split()[::2]) for facts, path in rows}

    def renames(self, base: str, commit: str) -> dict[str, str]:
        options = ("-r", "-z", "-M75%", "--diff-filter=R", "--name-status")
        fields = self.fields("diff-tree", *options, base, commit)
        return dict(zip(fields[1::3], fields[2::3], strict=True))

    def is_ignored(self, path: str) -> bool:
        options = ("-z", "--others", "--ignored", "--exclude-standard")
        return bool(self.fields("ls-files", *options, "--", path))

    def read(self, item: Item | None) -> bytes | None:
        return next(self.read_all([item]))

    def read_all(self, items: Sequence[Item | None]) -> Iterator[bytes | None]:
        """None for what is no file."""
        for start in range(0, len(items), _BLOBS_AT_ONCE):
            batch = [i.id if i and i.is_file else "" for i in items[start : start + _BLOBS_AT_ONCE]]
            asked = "".join(f"{blob}\n" for blob in batch if blob).encode()
            answer = io.BytesIO(self.git("cat-file", "--batch", feed=asked) if asked else b"")
            for blob in batch:
                size = answer.readline().split()[-1] if blob else b"0"
                if not size.isdigit():
                    raise HistoryError(Obstacle.FAILED, f"the object {blob} is missing")
                yield answer.read(int(size) + 1)[:-1] if blob else None

    def store(self, content: bytes, mode: str = PLAIN) -> Item:
        return Item(mode, self.git("hash-object", "-w", "--stdin", feed=content).decode().strip())

    def store_tree(self, tree: Tree) -> str:
        with tempfile.TemporaryDirectory() as folder:
            apart = {"GIT_INDEX_FILE": f"{folder}/index"}
            self.git("update-index", "-z", "--index-info", feed=_listing(tree, tree), extra=apart)
            return self.git("write-tree", extra=apart).decode().strip()

    def move_head(self, old: str, new: str, unwritten: Sequence[str]) -> None:
        """And the index with it, in which all else that is staged stays. Safe to do twice."""
        before, after = self.tree(old), self.tree(new)
        listing = _listing(after, differing(before, after), no_id="0" * len(new))
        self.git("update-index", "-z", "--index-info", feed=listing)
        # Else their absence here would be committed as a deletion.
        if names := b"".join(os.fsencode(f"{path}\0") for path in unwritten if path in after):
            self.git("update-index", "-z", "--skip-worktree", "--stdin", feed=names)
        self.git("update-index", "-q", "--refresh", may_fail=True)
        if self.head() != new:
            self.git("update-ref", "-m", "jotkeep sync", "HEAD", new, old)

    def line(self, *arguments: str, may_fail: bool = False) -> str:
        return os.fsdecode(self.git(*arguments, may_fail=may_fail)).strip()

    def fields(self, *arguments: str) -> list[str]:
        return os.fsdecode(self.git(*arguments)).split("\0")[:-1]

    def git(
        self,
        *arguments: str,
        feed: bytes = b"",
        extra: Mapping[str, str] | None = None,
        may_fail: bool = False,
    ) -> bytes:
        try:
            done = subprocess.run(
                ["git", *OPTIONS, *arguments],
                cwd=self.root,
                env=git_environment() | dict(extra or {}),
                input=feed,
                capture_output=True,
                timeout=self._seconds,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise HistoryError(Obstacle.FAILED, f"git {arguments[0]} did not finish") from error
        # A path that git will not have is only warned of, and would then count as deleted.
        if (done.returncode and not may_fail) or done.stderr.startswith(b"Ignoring path"):
            raise HistoryError.of(done.stderr.decode(errors="replace"))
        return done.stdout


def _pushed_ref(url: str) -> str:
    return PUSHED + hashlib.sha256(os.fsencode(url)).hexdigest()[:16]


def _listing(tree: Tree, paths: Iterable[str], no_id: str = "") -> bytes:
    items = sorted((tree.get(path, Item("0", no_id)), path) for path in paths)  # deletions first
    return b"".join(os.fsencode(f"{item.mode} {item.id}\t{path}\0") for item, path in items)
