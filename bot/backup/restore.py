"""Unpacking a backup beside where it belongs. Only a whole and sound one is moved into place."""

import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO, Any

import tomlkit
from pydantic import ValidationError
from tomlkit.exceptions import TOMLKitError

from bot.backup.snapshot import (
    FORMAT,
    HOME,
    MANIFEST,
    VAULT,
    BackupError,
    Manifest,
)
from bot.channels.matrix.marks import PROGRESS
from bot.channels.telegram.marks import OWNER
from bot.home import CONFIG, SPOOL, STATE
from bot.settings import config_text, keys_in, name_of
from memory.errors import StorageError
from memory.state.database import SIDE_FILES
from memory.state.migrations import MIGRATIONS
from memory.vault import new_vault
from memory.vault.folder import Vault
from memory.writer.history import git_environment

_STAGE = ".jotkeep-restoring"
_NOT_NOTES = (_STAGE, "lost+found")
_LARGEST_MANIFEST = 64 * 1024
_NOT_A_BACKUP = "That is not a backup that `jotkeep backup` made."
_DAMAGED = "The backup is damaged or cut short."

# Where a received file that is not in the vault yet is named: table, column, rows, key.
_SPOOLED = (
    ("inbox", "incoming", "state != 'done'", "file"),
    ("journal", "change", "state = 'planned'", "source"),
)


def in_the_way(home: Path, vault: Path, unused: list[Path]) -> Path | None:
    """Something that a restore would overwrite, or be mixed with."""
    own = (home / name for name in (STATE, f"{STATE}-wal", CONFIG, SPOOL))
    notes = vault.iterdir() if vault.is_dir() else ()
    if any(path.name not in _NOT_NOTES and path not in unused for path in notes):
        return vault
    return next((path for path in own if os.path.lexists(path) and path not in unused), None)


def unpack(source: IO[bytes], home: Path, vault: Path, unused: list[Path]) -> Manifest:
    with _stage_in(home) as new_home, _stage_in(vault) as new_vault:
        try:
            manifest = _extract(source, {HOME: new_home, VAULT: new_vault})
        except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, ValueError) as error:
            raise BackupError(_DAMAGED) from error
        except (FileExistsError, NotADirectoryError) as error:
            name = Path(error.filename).name
            raise BackupError(
                f"The backup holds {name!r} twice, as this disk sees names."
            ) from error
        _relocate_state(new_home / STATE, home / SPOOL)
        _relocate_config(new_home / CONFIG, None if vault == home / VAULT else vault)
        _remove([path for path in unused if path.name not in _NOT_NOTES])
        for stage in (new_vault, new_home):
            for path in list(stage.iterdir()):
                path.rename(stage.parent / path.name)
    return manifest


@contextmanager
def _stage_in(folder: Path) -> Iterator[Path]:
    """Inside the folder and not beside it, since it may be a volume of its own."""
    stage, is_new = folder / _STAGE, not folder.exists()
    shutil.rmtree(stage, ignore_errors=True)  # of a restore that was killed
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    stage.mkdir(mode=0o700)
    try:
        yield stage
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


def _extract(source: IO[bytes], stages: dict[str, Path]) -> Manifest:
    with gzip.open(source) as stream, _open_tar(stream) as tar:
        manifest, count = _read_manifest(tar), 0
        while member := tar.next():
            count += 1
            if count > manifest.members:
                raise BackupError(_DAMAGED)
            _write(tar, member, _place_for(member, stages))
        while stream.read(1 << 20):  # the checksum is at the very end
            pass
    if count < manifest.members or not (stages[HOME] / STATE).is_file():
        raise BackupError(_DAMAGED)
    return manifest


def _open_tar(stream: gzip.GzipFile) -> tarfile.TarFile:
    try:
        return tarfile.open(fileobj=stream, mode="r|")
    except (tarfile.TarError, gzip.BadGzipFile) as error:
        raise BackupError(_NOT_A_BACKUP) from error


def _read_manifest(tar: tarfile.TarFile) -> Manifest:
    first = tar.next()
    if not (first and first.name == MANIFEST and first.isfile()):
        raise BackupError(_NOT_A_BACKUP)
    try:
        manifest = Manifest.model_validate_json(_content(tar, first).read(_LARGEST_MANIFEST))
    except ValidationError as error:
        raise BackupError(_NOT_A_BACKUP) from error
    if manifest.format > FORMAT:
        raise BackupError("A newer jotkeep made the backup. Upgrade to restore it.")
    return manifest


def _place_for(member: tarfile.TarInfo, stages: dict[str, Path]) -> Path:
    """No link or device is ever made, so a name without `..` cannot lead outside."""
    parts = PurePosixPath(member.name).parts
    if (member.isfile() or member.isdir()) and not {"..", _STAGE} & set(parts):
        match parts:
            case (top, _, *_) if top == VAULT:
                return stages[VAULT].joinpath(*parts[1:])
            case (top, *rest) if top == HOME and member.isfile() and _is_of_the_home(rest):
                return stages[HOME].joinpath(*rest)
    raise BackupError(f"The archive holds {member.name!r}, which no backup of jotkeep's would.")


def _is_of_the_home(parts: list[str]) -> bool:
    return parts in ([STATE], [CONFIG]) or parts[:-1] == [SPOOL]


def _write(tar: tarfile.TarFile, member: tarfile.TarInfo, path: Path) -> None:
    folder = path if member.isdir() else path.parent
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if member.isdir():
        return
    if member.size > shutil.disk_usage(folder).free:
        raise BackupError(f"The disk has no room for {member.name!r}.")
    mode = 0o600 | member.mode & 0o100
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        shutil.copyfileobj(_content(tar, member), file)
    with suppress(OverflowError):
        os.utime(path, (member.mtime, member.mtime))


def _content(tar: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    if (content := tar.extractfile(member)) is None:
        raise BackupError(_DAMAGED)
    return content


def _relocate_state(file: Path, spool: Path) -> None:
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


def _relocate_config(file: Path, vault: Path | None) -> None:
    """Make it name the restored vault, or with None the usual one. All else in it stays."""
    written = config_text(file)
    try:
        config = tomlkit.parse(written)
    except TOMLKitError as error:
        raise BackupError("The backup's config.toml is damaged.") from error
    for key, holder, last in list(keys_in(config)):
        if name_of(key) == "JOTKEEP_VAULT":
            del holder[last]
    if vault:
        config["vault"] = str(vault)
    if config.as_string() != written:
        file.touch(mode=0o600)
        file.write_text(config.as_string(), encoding="utf-8")


def unused_files(home: Path, vault: Path) -> list[Path]:
    """The state and the vault's contents, if both are as a first start leaves them. Else none."""
    try:
        if _has_no_messages(home / STATE) and new_vault.is_untouched(Vault(vault)):
            state = [home / f"{STATE}{suffix}" for suffix in ("", *SIDE_FILES)]
            return [*state, *vault.iterdir()] if _has_no_history(vault) else []
    except (OSError, StorageError, sqlite3.Error):
        pass  # what cannot be looked into may hold anything
    return []


def _remove(files: list[Path]) -> None:
    for file in files:
        if file.is_dir():
            shutil.rmtree(file)
        else:
            file.unlink(missing_ok=True)


def _has_no_messages(state: Path) -> bool:
    with closing(sqlite3.connect(f"{state.as_uri()}?mode=rw", uri=True)) as database:
        query = "SELECT 1 FROM inbox UNION ALL SELECT 1 FROM marks WHERE name = ? LIMIT 1"
        return not database.execute(query, [OWNER]).fetchall()


def _has_no_history(vault: Path) -> bool:
    if not (vault / ".git").exists():
        return True
    command = ["git", "--git-dir", str(vault / ".git"), "rev-list", "--all", "--count"]
    counted = subprocess.run(command, env=git_environment(), capture_output=True, text=True)
    return counted.stdout.strip() == "1"
