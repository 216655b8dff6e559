"""The old file behind a note that has been replaced, while an editor may still write to it.

An editor that opened the note before it was replaced writes to a file that no longer has the
note's name. So that file is kept, with what it held, and whatever it gains is merged in.
"""

import fcntl
import secrets
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_FOLDER = ".jotkeep-displaced"
_SEEN = ".seen"
# Where the system cannot say whether a file is open, and for an empty one wherever it is.
_IN_USE_SECONDS = 10 * 60
_EMPTY_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Displaced:
    path: str  # of the note
    file: Path
    seen: bytes  # as much of it as the note has taken in

    def remember(self, content: bytes) -> None:
        new = self.file.with_suffix(".new")
        new.write_bytes(self.path.encode() + b"\0" + content)
        new.replace(self.file.with_suffix(_SEEN))

    def drop(self) -> None:
        for file in (self.file.resolve(), self.file, self.file.with_suffix(_SEEN)):
            file.unlink(missing_ok=True)
        with suppress(OSError):
            self.file.parent.rmdir()


def set_aside(root: Path, path: str, old: Path, seen: bytes) -> None:
    """Keep the file `old` if an editor may have written to it, or may yet. Else delete it."""
    if not is_in_use(old) and old.read_bytes() == seen:
        old.unlink()
        return
    kept = Displaced(path, _folder(root) / f"{time.time_ns()}-{secrets.token_hex(2)}", seen)
    kept.file.parent.mkdir(exist_ok=True)
    try:
        old.rename(kept.file)
    except OSError:  # a linked note, on another disk
        kept.file.symlink_to(old.rename(old.with_name(f".{kept.file.name}{_FOLDER}")))
    kept.remember(seen)


def all_displaced(root: Path) -> list[Displaced]:
    """Oldest first."""
    found = []
    for record in sorted(_folder(root).glob(f"*{_SEEN}")):
        path, _, seen = record.read_bytes().partition(b"\0")
        found.append(Displaced(path.decode(), record.with_suffix(""), seen))
    return found


def purge_displaced(root: Path, is_unwanted: Callable[[str, bytes], bool]) -> None:
    """By a note's path and content. The rest stay, since an editor may be saving into them."""
    needed = set()
    for one in all_displaced(root):
        late = one.file.read_bytes() if one.file.exists() else b""
        if is_unwanted(one.path, one.seen) or is_unwanted(one.path, late):
            one.drop()
        else:
            needed |= {one.file, one.file.with_suffix(_SEEN)}
    for file in set(_folder(root).glob("*")) - needed:  # a crash left these without a record
        Displaced("", file, b"").drop()


def is_in_use(file: Path) -> bool:
    status = file.stat()
    age = time.time() - status.st_mtime
    if not status.st_size and age < _EMPTY_SECONDS:
        return True
    try:
        # Linux refuses this lease while any program has the file open for writing.
        with file.open("rb") as opened:
            fcntl.fcntl(opened, fcntl.F_SETSIG, signal.SIGURG)  # the usual signal would kill
            fcntl.fcntl(opened, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except BlockingIOError:
        return True
    except (AttributeError, OSError):
        return age < _IN_USE_SECONDS
    return False


def _folder(root: Path) -> Path:
    """Inside .git where it can be, since sync tools and the owner's `git add` pass that over."""
    return (root / ".git" if (root / ".git").is_dir() else root) / _FOLDER
