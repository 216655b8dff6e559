"""Unpacking a backup beside where it belongs. Only a whole and sound one is moved into place."""

import gzip
import os
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO

from pydantic import ValidationError

from bot.backup.archive import (
    FORMAT,
    HOME,
    MANIFEST,
    VAULT,
    BackupError,
    Manifest,
)
from bot.backup.relocation import rehome_config, rehome_state
from bot.backup.unused_home import remove
from bot.home import CONFIG, SPOOL, STATE

_STAGE = ".jotkeep-restoring"
_NOT_NOTES = (_STAGE, "lost+found")
_LARGEST_MANIFEST = 64 * 1024
_NOT_A_BACKUP = "That is not a backup that `jotkeep backup` made."
_DAMAGED = "The backup is damaged or cut short."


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
        rehome_state(new_home / STATE, home / SPOOL)
        rehome_config(new_home / CONFIG, None if vault == home / VAULT else vault)
        remove([path for path in unused if path.name not in _NOT_NOTES])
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
