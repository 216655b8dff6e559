"""Replacing a vault file in two steps: all that can fail is done before anything changes."""

import ctypes
import datetime as dt
import errno
import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from memory.errors import StorageError
from memory.vault import layout
from memory.vault.folder import read_saved
from memory.writer.displaced import set_aside

STAGED_SUFFIX = ".jotkeep-new"
_HERE = -100  # AT_FDCWD
_SWAP = 2  # RENAME_EXCHANGE on Linux, and RENAME_SWAP on macOS


def digest(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class Save:
    """One version of a file, whoever wrote it."""

    content: bytes | None
    stamp: str = ""  # another for each save, and the same after a rename
    saved_ns: int = 0


class VaultFile:
    def __init__(self, root: Path, path: str) -> None:
        self._root = root
        self._path = path
        # A note that is a link stays one: its target is what changes.
        self._file = (root / path).resolve()
        self._staged = self._file.with_name(f".{self._file.name}{STAGED_SUFFIX}")
        self._seen = b""  # what was last read, and so what a new version is built on

    def content(self) -> bytes | None:
        with self._explained():
            content = read_saved(str(self._file))
        self._seen = content or b""
        return content

    def save(self) -> Save:
        while True:
            stamp, content = _stamp(self._file), self.content()
            if _stamp(self._file) == stamp:
                return Save(content, *stamp)

    def staged(self) -> Save:
        with self._explained(), suppress(FileNotFoundError):
            return Save(self._staged.read_bytes(), *_stamp(self._staged))
        return Save(None)

    def stamp(self) -> str:
        return _stamp(self._file)[0]

    def saved_ns(self) -> int:
        return _stamp(self._file)[1]

    def saved_at(self) -> dt.datetime | None:
        with suppress(OSError, ValueError, OverflowError):
            return dt.datetime.fromtimestamp(self._file.stat().st_mtime, dt.UTC)
        return None

    def stage(self, content: bytes, *, executable: bool = False) -> None:
        with self._explained():
            # Vim takes the note away for a moment, at any point in this.
            mode = _mode(self._file) or _mode(self._file.with_name(f"{self._file.name}~"))
            if mode and _is_read_only(self._file):
                raise PermissionError(errno.EACCES, "it is read-only")
            _make_folder(self._file.parent)
            self.unstage()  # after a crash it may be the old note, which an editor has open
            with self._staged.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if mode:
                self._staged.chmod(stat.S_IMODE(mode))
            if executable:
                self._staged.chmod(self._staged.stat().st_mode | stat.S_IXUSR)

    def unstage(self) -> None:
        with suppress(OSError):
            self._staged.unlink()

    def publish(self) -> None:
        with self._explained():
            _swap(self._staged, self._file)
            self._conclude()

    def delete(self) -> None:
        self.unstage()
        with self._explained(), suppress(FileNotFoundError):
            self._file.replace(self._staged)
            self._conclude()

    def put(self, content: bytes | None) -> Save:
        """Both steps at once, for a version that was not staged ahead. None deletes."""
        if content is None:
            self.delete()
            return Save(None)
        self.stage(content)
        left = self.staged()
        self.publish()
        return left

    def _conclude(self) -> None:
        """The old file, if there was one, now has the staged one's name."""
        _sync(self._file.parent)
        if self._path.lower().endswith(".md") and not layout.within(self._path, layout.SECRETS):
            with suppress(OSError):
                return set_aside(self._root, self._path, self._staged, self._seen)
        return self.unstage()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError.of(self._path, error) from error


def _stamp(file: Path) -> tuple[str, int]:
    with suppress(OSError):
        status = file.stat()
        return f"{status.st_ino} {status.st_size} {status.st_mtime_ns}", status.st_mtime_ns
    return "", 0


def _mode(file: Path) -> int | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        return file.stat().st_mode
    return None


def _is_read_only(file: Path) -> bool:
    """Asked twice, since one that is away for a moment cannot be written either."""
    return not os.access(file, os.W_OK) and file.exists() and not os.access(file, os.W_OK)


def _swap(new: Path, old: Path) -> None:
    """Exchange two names at once. A plain rename would destroy a save made in that moment."""
    with suppress(OSError):
        os.link(new, old)  # only if there is no old one
        return new.unlink()
    system, first, second = ctypes.CDLL(None), os.fsencode(new), os.fsencode(old)
    if hasattr(system, "renameat2") and system.renameat2(_HERE, first, _HERE, second, _SWAP) == 0:
        return None
    if hasattr(system, "renamex_np") and system.renamex_np(first, second, _SWAP) == 0:
        return None
    # Network file systems cannot. A second name for the old file comes nearest.
    spare = new.with_name(f".old{new.name}")
    with suppress(OSError):
        os.link(old, spare)
    new.replace(old)
    with suppress(FileNotFoundError):
        spare.replace(new)
    return None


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
