"""A home that a command such as `status` has made, and that holds nothing of anyone's."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from bot.channels.telegram.marks import OWNER
from bot.home import STATE
from memory.errors import StorageError
from memory.state.database import SIDE_FILES
from memory.vault import new_vault
from memory.vault.folder import Vault
from memory.writer.history import git_environment


def unused_files(home: Path, vault: Path) -> list[Path]:
    """The state and the vault's contents, if both are as a first start leaves them. Else none."""
    try:
        if _has_heard_nobody(home / STATE) and new_vault.is_as_founded(Vault(vault)):
            state = [home / f"{STATE}{suffix}" for suffix in ("", *SIDE_FILES)]
            return [*state, *vault.iterdir()] if _has_no_history(vault) else []
    except (OSError, StorageError, sqlite3.Error):
        pass  # what cannot be looked into may hold anything
    return []


def remove(files: list[Path]) -> None:
    for file in files:
        if file.is_dir():
            shutil.rmtree(file)
        else:
            file.unlink(missing_ok=True)


def _has_heard_nobody(state: Path) -> bool:
    with closing(sqlite3.connect(f"{state.as_uri()}?mode=rw", uri=True)) as database:
        query = "SELECT 1 FROM inbox UNION ALL SELECT 1 FROM marks WHERE name = ? LIMIT 1"
        return not database.execute(query, [OWNER]).fetchall()


def _has_no_history(vault: Path) -> bool:
    if not (vault / ".git").exists():
        return True
    command = ["git", "--git-dir", str(vault / ".git"), "rev-list", "--all", "--count"]
    counted = subprocess.run(command, env=git_environment(), capture_output=True, text=True)
    return counted.stdout.strip() == "1"
