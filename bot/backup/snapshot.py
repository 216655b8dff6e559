"""Making a backup: a .tar.gz of plain files and folders, which any tar can open too."""

import io
import sqlite3
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import IO

from pydantic import BaseModel

from bot.channels.matrix import marks as matrix
from bot.home import CONFIG, INDEX, LOCKS, SPOOL, STATE

FORMAT = 1
MANIFEST = "jotkeep-backup.json"  # the first member
HOME, VAULT = "home", "vault"  # the two folders that follow it

_ATTEMPTS = 3
# For a vault that holds the home.
_OF_THE_HOME = (STATE, INDEX, CONFIG, SPOOL, LOCKS, matrix.FOLDER)


class Manifest(BaseModel):
    format: int
    vault: str  # where it was. This is shown, and never written to.
    members: int  # after this one


class BackupError(Exception):
    """Nothing was saved or restored. The text says why."""


class _ChangedError(Exception):
    """An editor or a git of the owner's, which the lock does not hold back, was at work."""


def pack(home: Path, vault: Path, into: IO[bytes]) -> list[str]:
    """Writes a plain tar, under the writer's lock. Names each thing left out or copied."""
    with tempfile.TemporaryDirectory(dir=home / LOCKS) as scratch:
        # The database comes first: a spooled file is on disk before the row that names it.
        state = _snapshot(home / STATE, Path(scratch) / STATE)
        for _ in range(_ATTEMPTS):
            into.seek(0)
            into.truncate()
            try:
                return _pack_once(home.resolve(), vault.resolve(), state, into)
            except (_ChangedError, FileNotFoundError):
                continue
    raise BackupError(f"The files in {vault} kept changing while they were read. Try again.")


def _snapshot(database: Path, copy: Path) -> Path:
    try:
        with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(copy)) as still:
            live.backup(still)
            if still.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
    except sqlite3.Error as error:
        raise BackupError(
            f"{database} cannot be copied: {error}. `jotkeep export --zip` still saves the notes."
        ) from error
    return copy


def _pack_once(home: Path, vault: Path, state: Path, into: IO[bytes]) -> list[str]:
    remarks: list[str] = []
    history = _stamps(vault / ".git")
    own = [home / CONFIG, *sorted((home / SPOOL).glob("*"))]
    members = {
        f"{HOME}/{STATE}": state,
        **{f"{HOME}/{file.relative_to(home)}": file for file in own if file.is_file()},
        **{
            f"{VAULT}/{path.relative_to(vault)}": path
            for path in _walk(vault, home, {vault}, remarks)
        },
    }
    manifest = Manifest(format=FORMAT, vault=str(vault), members=len(members))
    with tarfile.open(fileobj=into, mode="w") as tar:
        first, content = tarfile.TarInfo(MANIFEST), manifest.model_dump_json().encode()
        first.size, first.mode = len(content), 0o600
        tar.addfile(first, io.BytesIO(content))
        for name, path in members.items():
            _add_path(tar, name, path)
    if _stamps(vault / ".git") != history:
        raise _ChangedError
    return remarks


def _walk(folder: Path, home: Path, above: set[Path], remarks: list[str]) -> Iterator[Path]:
    """A link is followed, since a backup of a link alone would hold none of its notes."""
    for path in sorted(folder.iterdir()):
        is_gits_own = ".git" in path.parts and path.name.endswith((".lock", "jotkeep-busy"))
        if is_gits_own or (folder == home and path.name.partition("-")[0] in _OF_THE_HOME):
            continue
        if not (path.is_file() or path.is_dir()):
            remarks.append(f"Left out {path}: it is a broken link, or no ordinary file.")
        elif path.name == ".git" and path.is_file():
            remarks.append(f"Left out {path}: the history that it points to is kept elsewhere.")
        elif path.is_symlink() and any(one.is_relative_to(path.resolve()) for one in above):
            remarks.append(f"Left out {path}: it links to a folder that holds it.")
        else:
            if path.is_symlink():
                remarks.append(f"{path} is a link, and is saved as a copy of its target.")
            yield path
            if path.is_dir():
                yield from _walk(path, home, above | {path.resolve()}, remarks)


def _stamps(folder: Path) -> dict[Path, int]:
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def _add_path(tar: tarfile.TarFile, name: str, path: Path) -> None:
    member, status = tarfile.TarInfo(name), path.stat()
    member.mtime = int(status.st_mtime)
    member.mode = 0o600 | status.st_mode & 0o100
    if path.is_dir():
        member.type = tarfile.DIRTYPE
        tar.addfile(member)
        return
    member.size = status.st_size
    with path.open("rb") as file:
        try:
            tar.addfile(member, file)
        except OSError as error:
            if error.errno is None:  # tarfile's own: the file ended early
                raise _ChangedError from error
            raise
        if file.read(1):
            raise _ChangedError
