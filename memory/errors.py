"""Why something could not be stored, in terms that the owner can act on."""

import errno
from pathlib import Path


class StorageError(Exception):
    """A file or the state database cannot be read or written. `cause` holds no secret."""

    def __init__(self, path: Path | str, cause: str, *, full: bool = False) -> None:
        super().__init__(f"{path}: {cause}")
        self.path = str(path)
        self.cause = cause
        self.full = full

    @classmethod
    def of(cls, path: Path | str, error: OSError) -> "StorageError":
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return cls(path, "the disk is full", full=True)
        return cls(path, (error.strerror or str(error)).lower())


class InUseError(Exception):
    """Someone is editing a note that background work would change. That work can wait."""
