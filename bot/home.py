"""The home folder: the names of its files, and making things that only their owner can read."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from memory.errors import StorageError

CONFIG, STATE, INDEX, SPOOL, LOCKS = "config.toml", "state.db", "index.db", "spool", "locks"


def make_home(home: Path) -> None:
    make_private_folder(home)
    make_private_folder(home / LOCKS)


def make_private_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError.of(folder, error) from error


@contextmanager
def private_file(file: Path) -> Iterator[IO[bytes]]:
    """It has mode 600 from the start, and gets its name only once it is whole."""
    descriptor, staged = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
        Path(staged).replace(file)
    finally:
        Path(staged).unlink(missing_ok=True)
