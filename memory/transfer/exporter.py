"""The vault as one file to take away: markdown to read, or a zip to keep."""

import datetime as dt
import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from memory.errors import StorageError
from memory.transfer.book import write_book
from memory.vault import layout
from memory.vault.conflicts import original_of
from memory.vault.folder import Vault
from memory.vault.markdown.encoding import readable
from memory.writer.files import STAGED_SUFFIX


def write_markdown(vault: Vault, target: Path, today: dt.date) -> int:
    """Gives the number of notes."""
    with _replacing(target) as file:
        return write_book(vault, file, today)


def write_zip(vault: Vault, target: Path) -> int:
    """Gives the number of files."""
    with _replacing(target) as file:
        return _zip(vault, file)


def _zip(vault: Vault, file: IO[bytes]) -> int:
    count = 0
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in _files_in(vault.root, vault.root, (vault.root.resolve(),)):
            try:
                # A zip's names are UTF-8, so one that is not cannot be kept as it is.
                archive.write(vault.root / path, readable(path))
            except OSError as error:
                if error.filename is None:  # it is the zip that could not be written
                    raise
                if not isinstance(error, FileNotFoundError):  # else the bot has just moved it
                    raise StorageError.of(readable(path), error) from error
            else:
                count += 1
    return count


def _files_in(folder: Path, root: Path, above: tuple[Path, ...]) -> Iterator[str]:
    """Links are followed as the vault follows them: to a file, or to a folder outside it."""
    try:
        children = sorted(folder.iterdir())
    except OSError as error:
        raise StorageError.of(folder, error) from error
    for child in children:
        if child.name == ".git" or child.name.endswith(STAGED_SUFFIX):
            continue
        if child in (root / layout.SECRETS, root / layout.PRIVATE_FILES):
            continue  # an export travels through the chat, and may be passed on
        if os.path.isfile(child):  # noqa: PTH113 (it never raises)
            path = child.relative_to(root).as_posix()
            yield from () if original_of(root, path) else [path]
        elif os.path.isdir(child):  # noqa: PTH112
            real = child.resolve()
            repeats = real.is_relative_to(above[0]) or any(p.is_relative_to(real) for p in above)
            if not (child.is_symlink() and repeats):
                yield from _files_in(child, root, (*above, real))


@contextmanager
def _replacing(target: Path) -> Iterator[IO[bytes]]:
    """The target appears whole or not at all, and only its owner can read it."""
    try:
        descriptor, name = tempfile.mkstemp(STAGED_SUFFIX, ".", target.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise StorageError.of(target, error) from error
