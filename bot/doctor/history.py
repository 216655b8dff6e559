"""The vault's git repository. It is only looked at here: repairs are the writer's."""

import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.doctor.finding import Finding, Fix, Note, Ok, Problem
from bot.doctor.home import open_writer
from bot.settings import Settings
from handlers.status.troubles import OUTSIDE_GIT
from memory.errors import StorageError
from memory.plurals import counted
from memory.vault import layout
from memory.vault.conflicts import original_of
from memory.vault.folder import OutsideGit, Vault
from memory.writer.history import (
    LIST_IGNORED,
    OPTIONS,
    OUTSIDE_EDITS,
    STALE_LOCK_SECONDS,
    git_environment,
    under_way,
)

_SECONDS = 15
_SIGNS_OF_USE = (layout.FORMAT_FILE, layout.INHERITED_FILE)


class _GitError(Exception):
    """Holds the first line of what git said."""


def history(settings: Settings | None) -> Iterator[Finding]:
    if shutil.which("git") is None:
        text = "git is not installed. Notes are saved, and their commits wait."
        yield Problem(text, "Install git.")
    elif settings is None or not any((settings.vault / own).exists() for own in _SIGNS_OF_USE):
        yield Ok("git is installed.")
    elif not (settings.vault / ".git").exists():
        fix = Fix("Started the vault's history.", partial(_commit, settings))
        advice = "Restore .git from a backup. Else the bot starts a new history."
        yield Problem("The vault has no git repository.", advice, fix)
    else:
        try:
            yield from _repository(settings)
        except _GitError as error:
            advice = f"See `git -C {shlex.quote(str(settings.vault))} fsck`, or restore .git."
            yield Problem(f"git cannot read the vault: {error}", advice)


def _repository(settings: Settings) -> Iterator[Finding]:
    vault = settings.vault
    folder = Path(_git(vault, "rev-parse", "--absolute-git-dir").rstrip("\n"))
    if doing := under_way(folder):
        abort = f"git -C {shlex.quote(str(vault))} {doing} --abort"
        advice = (
            f"Finish it, or run `{abort}`. If git refuses over a note that the bot has written to, "
            "`git add` that first. The bot files again whatever the abort takes away."
        )
        yield Problem(f"The vault is in the middle of a {doing}. Commits wait.", advice)
        return
    locks = [folder / "index.lock", folder / "HEAD.lock", *folder.glob("refs/heads/*.lock")]
    stale = [lock for lock in locks if age_of(lock) >= STALE_LOCK_SECONDS]
    for lock in stale:
        name = f".git/{lock.relative_to(folder)}"
        fix = Fix(f"Removed the stale {name}.", partial(_commit, settings))
        yield Problem(f"A git that died left {name}.", "Delete it.", fix)
    if not stale and any(lock.exists() for lock in locks):
        advice = "If no git is at work, the lock counts as stale in a minute."
        yield Note("A fresh lock in .git holds up commits.", advice)
    status = _git(vault, "status", "--porcelain", "-z", "-uall", "--no-renames")
    notes = [line[3:] for line in status.split("\0") if line.lower().endswith(".md")]
    notes = [path for path in notes if not ((vault / path).exists() and original_of(vault, path))]
    yield from (unkept := list(_unkept(Vault(vault))))
    if notes:
        names = ", ".join(notes[:3]) + ", …" * (len(notes) > 3)
        yield Note(
            f"There are uncommitted changes in {counted(len(notes), 'note')}: {names}",
            "A running bot commits them within ten minutes.",
            Fix(f"Committed {counted(len(notes), 'note')}.", partial(_commit, settings)),
        )
    elif not (stale or unkept):
        yield Ok("Every note is committed.")


def _unkept(vault: Vault) -> Iterator[Finding]:
    """Only with a link is it likely that the owner does not know."""
    ignored = vault.notes_among(_git(vault.root, *LIST_IGNORED).split("\0"))
    causes: dict[str, OutsideGit] = dict.fromkeys(ignored, "ignored")
    for path, cause in (causes | vault.outside_git).items():
        text = f"it is not kept in the history, and is not synced. {OUTSIDE_GIT[cause]}"
        text, _, advice = text.rpartition(". ")
        yield (Problem if cause == "link" else Note)(f"{text}.", advice, path=path)


def last_version(vault: Path, path: str) -> bytes | None:
    """Of a deleted file. The latest commit that names it may be the one that deleted it."""
    with suppress(_GitError, OSError):
        for commit in _git(vault, "rev-list", "-n", "2", "HEAD", "--", path).split():
            with suppress(_GitError):
                return os.fsencode(_git(vault, "cat-file", "blob", f"{commit}:{path}"))
    return None


def added_by_hand(vault: Path) -> set[str]:
    """The files that came into the vault past the bot."""
    added = ("log", "--diff-filter=A", "--name-only", "--format=", "-z", f"--grep=^{OUTSIDE_EDITS}")
    with suppress(_GitError, OSError):
        uncommitted = _git(vault, "ls-files", "--others", "--exclude-standard", "-z")
        return {path.strip("\n") for path in (_git(vault, *added) + uncommitted).split("\0")}
    return set()


def age_of(file: Path) -> float:
    """In seconds. A running bot may take it away at any moment, which counts as none."""
    try:
        return time.time() - file.lstat().st_mtime
    except FileNotFoundError:
        return 0


async def _commit(settings: Settings) -> None:
    """On its way the writer starts a repository, and clears stale locks."""
    async with open_writer(settings) as writer:
        await writer.keep_outside_edits()
        if writer.history_error:
            raise StorageError("git", str(writer.history_error))


def _git(vault: Path, *arguments: str) -> str:
    """With the options of the bot's own git, by which `status` does not rewrite the index."""
    try:
        done = subprocess.run(
            ["git", *OPTIONS, *arguments],
            cwd=vault,
            env=git_environment() | {"GIT_CEILING_DIRECTORIES": str(vault.resolve().parent)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise _GitError("it took too long") from None
    if done.returncode:
        raise _GitError(os.fsdecode(done.stderr).strip().partition("\n")[0].removeprefix("fatal: "))
    return os.fsdecode(done.stdout)
