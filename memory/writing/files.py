"""Replacing a vault file in two steps: all that can fail is done before anything changes."""

import datetime as dt
import errno
import hashlib
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from memory.errors import StorageError

STAGED_SUFFIX = ".jotkeep-new"


def digest(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()


class VaultFile:
    def __init__(self, root: Path, path: str) -> None:
        self._path = path
        # A note that is a link stays one: its target is what changes.
        self._file = (root / path).resolve()
        self._staged = self._file.with_name(f".{self._file.name}{STAGED_SUFFIX}")

    def content(self) -> bytes | None:
        return self._read(self._file)

    def staged_content(self) -> bytes | None:
        return self._read(self._staged)

    def saved_at(self) -> dt.datetime | None:
        with suppress(OSError, ValueError, OverflowError):
            return dt.datetime.fromtimestamp(self._file.stat().st_mtime, dt.UTC)
        return None

    def stage(self, content: bytes, *, executable: bool = False) -> None:
        with self._explained():
            exists = self._file.exists()
            if exists and not os.access(self._file, os.W_OK):
                raise PermissionError(errno.EACCES, "it is read-only")
            _make_folder(self._file.parent)
            with self._staged.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if exists:
                shutil.copymode(self._file, self._staged)
            if executable:
                self._staged.chmod(self._staged.stat().st_mode | stat.S_IXUSR)

    def unstage(self) -> None:
        with suppress(OSError):
            self._staged.unlink()

    def publish(self) -> None:
        with self._explained():
            self._staged.replace(self._file)
            _sync(self._file.parent)

    def delete(self) -> None:
        with self._explained():
            self._file.unlink(missing_ok=True)
            _sync(self._file.parent)

    def _read(self, file: Path) -> bytes | None:
        with self._explained(), suppress(FileNotFoundError):
            return file.read_bytes()
        return None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError.of(self._path, error) from error


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir()
        _sync(folder.parent)


def _sync(folder: Path) -> None:
    """A new or renamed file only survives a power cut once its folder is on disk too."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:  # some network file systems cannot
            raise
    finally:
        os.close(descriptor)
