"""Fitting the restored state and settings to the place and the time that they wake up in."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from bot.backup.archive import BackupError
from bot.channels.matrix.marks import PROGRESS
from memory.state.migrations import MIGRATIONS
from memory.vault.markdown.encoding import read_text

# Where a received file that is not in the vault yet is named: table, column, rows, key.
_SPOOLED = (
    ("inbox", "incoming", "state != 'done'", "file"),
    ("journal", "change", "state = 'planned'", "source"),
)


def rehome_state(file: Path, spool: Path) -> None:
    try:
        with closing(sqlite3.connect(file)) as database, database:
            if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError
            if database.execute("PRAGMA user_version").fetchone()[0] > len(MIGRATIONS):
                raise BackupError("A newer jotkeep made the backup. Upgrade to restore it.")
            for table, column, rows, key in _SPOOLED:
                found = database.execute(f"SELECT id, {column} FROM {table} WHERE {rows}")
                database.executemany(
                    f"UPDATE {table} SET {column} = ? WHERE id = ?",
                    [(_respooled(stored, key, spool), row) for row, stored in found.fetchall()],
                )
            # The old home may have sent it since, and one that is under way is never sent again.
            database.execute(
                "UPDATE dispatches SET dispatch = json_set(dispatch, '$.step', 'under way')"
                " WHERE json_extract(dispatch, '$.step') = 'approved'"
            )
            # Or Matrix would deliver again all since the backup, each tap on Send included.
            database.execute("DELETE FROM marks WHERE name GLOB ?", [f"{PROGRESS}:*"])
    except (sqlite3.Error, ValueError, TypeError) as error:
        raise BackupError("The backup's state.db is damaged.") from error


def _respooled(stored: str, key: str, spool: Path) -> str:
    def moved(fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {key: str(spool / Path(fields[key]).name)} if fields.get(key) else fields

    return json.dumps(json.loads(stored, object_hook=moved), ensure_ascii=False)


def rehome_config(file: Path, vault: Path | None) -> None:
    """Make it name the restored vault, or with None the usual one. All else in it stays."""
    written = read_text(file.read_bytes()).replace("\xa0", " ") if file.exists() else ""
    try:
        config = tomlkit.parse(written)
    except TOMLKitError as error:
        raise BackupError("The backup's config.toml is damaged.") from error
    groups = [value for key, value in config.items() if key.lower() == "jotkeep"]
    for table in (config, *(group for group in groups if isinstance(group, dict))):
        for key in list(table):
            if key.lower().replace("-", "_").removeprefix("jotkeep_") == "vault":
                del table[key]
    if vault:
        config["vault"] = str(vault)
    if config.as_string() != written:
        file.touch(mode=0o600)
        file.write_text(config.as_string(), encoding="utf-8")
