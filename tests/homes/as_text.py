"""A home as text files that name no machine, and back again."""

import shutil
import sqlite3
from contextlib import closing

from tests.dialogue import git

HOME = "{HOME}"
_REBUILT = shutil.ignore_patterns(".git", "locks", "*.db", "*.db-*", "*.jotkeep-new", "atlas")


def write_out(home, folder):
    """Git's history stays behind: Undo reads the journal, and nothing else reads old commits."""
    shutil.copytree(home, folder, ignore=_REBUILT)
    with closing(sqlite3.connect(home / "state.db")) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        dump = "\n".join([f"PRAGMA user_version = {version};", *database.iterdump(), ""])
    (folder / "state.sql").write_bytes(dump.replace(str(home), HOME).encode())


def read_in(folder, home):
    shutil.copytree(folder, home)
    (home / "config.toml").chmod(0o600)
    home.chmod(0o700)
    (home / "state.db").touch(mode=0o600)
    with closing(sqlite3.connect(home / "state.db")) as database:
        dump = (folder / "state.sql").read_text(encoding="utf-8")
        database.executescript(dump.replace(HOME, str(home)))
    commit_all(home / "vault", "The vault as it was")


def commit_all(folder, subject, *options):
    git(folder, "init")
    git(folder, "config", "user.name", "Alex Moss")
    git(folder, "config", "user.email", "alex@example.org")
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "-m", subject, *options)
