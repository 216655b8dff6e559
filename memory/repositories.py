"""A git repository of the owner's, which is only ever read."""

import datetime as dt
from pathlib import Path
from typing import NamedTuple

from memory.vault.markdown.encoding import readable

_TIME_LIMIT_SECONDS = 10
# Whatever the repository's own settings say, no other program runs and the output stays plain.
_PLAIN_LOG = ("--no-show-signature", "--no-mailmap", "--no-notes", "--encoding=UTF-8", "-z")


class RepositoryError(Exception):
    """The text names the cause in a few words for the owner."""


class Authored(NamedTuple):
    id: str
    written: dt.datetime  # the author's date, which a rebase keeps
    subject: str


class Repository:
    """Every call blocks, and may raise RepositoryError."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.expanduser().absolute()
        self.name = readable(self._folder.resolve().name)

    def state(self) -> str:
        """Text that differs once a local branch has moved, or the owner's address has changed."""
        return self._git("for-each-ref", "--format=%(objectname)", "refs/heads") + self._owner()

    def own_commits(self, since: dt.datetime) -> list[Authored]:
        """Those of `user.email` on any local branch, or anyone's where that is not set."""
        owner, earliest = self._owner(), int(since.timestamp())
        fields = "--format=%H%n%at%n%ae%n%s"
        log = self._git("log", *_PLAIN_LOG, fields, "--branches", f"--since=@{earliest}", "--")
        commits = []
        for record in filter(None, log.split("\0")):
            commit_id, seconds, author, subject = record.split("\n", 3)
            is_dated = seconds.isdigit() and earliest <= int(seconds) < 2**33
            if is_dated and owner in ("", author.casefold()):
                written = dt.datetime.fromtimestamp(int(seconds), since.tzinfo)
                commits.append(Authored(commit_id, written, subject))
        return commits

    def _owner(self) -> str:
        return self._git("config", "--default=", "--get", "user.email").strip().casefold()

    def _git_folder(self) -> Path:
        """Named outright, or git would settle for any repository above the folder."""
        if (self._folder / ".git").exists():
            return self._folder / ".git"
        if (self._folder / "HEAD").is_file() and (self._folder / "refs").is_dir():
            return self._folder
        raise RepositoryError("not a git repository" if self._folder.exists() else "no such folder")

    def _git(self, *arguments: str) -> str:
        try:
            from git import Git, GitError  # slow to import, and refuses to be without git
        except ImportError:
            raise RepositoryError("git is not installed") from None
        try:
            place = f"--git-dir={self._git_folder()}"
            status, output, _ = Git(self._folder).execute(
                ["git", "--no-pager", "--no-optional-locks", place, *arguments],
                with_extended_output=True,
                with_exceptions=False,
                kill_after_timeout=_TIME_LIMIT_SECONDS,
            )
        except (OSError, GitError):
            raise RepositoryError("it could not be opened") from None
        if status:
            # Git's own words may quote its settings, where a remote's address can hold a token.
            raise RepositoryError("git could not read it")
        return readable(str(output))
