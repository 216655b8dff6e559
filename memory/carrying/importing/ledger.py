"""What has been imported, so that nothing comes twice, whatever has become of it since."""

import base64
import hashlib
import json
import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from memory.carrying.importing.pieces import pieces_of
from memory.cycles.archive import whereabouts
from memory.errors import StorageError
from memory.vault.editor import Editor
from memory.vault.folder import MAX_NOTE_BYTES

# Hidden, so it is no note; named like one, so git keeps it at any size.
LEDGER = ".jotkeep-imported.md"
_OPENING = "# What jotkeep has imported: from, to, digests. Delete a line to import that anew."


@dataclass(frozen=True)
class Record:
    path: str  # where it went
    digests: tuple[str, ...]  # of each line as it stood in the source, or of an attachment


def digest(content: bytes) -> str:
    return base64.b64encode(hashlib.blake2b(content, digest_size=6).digest()).decode()


class Ledger:
    """By the path in the source, so that the source may be moved or renamed."""

    def __init__(self, vault: Editor) -> None:
        self._vault = vault
        self.records = dict(_read(vault))
        self._before = dict(self.records)
        self._found: dict[str, str] = {}

    def recall(
        self, source: str, digests: Sequence[str], present: Collection[str]
    ) -> Record | None:
        """A note that has only been moved within the source is known by its lines."""
        if source in self.records:
            return self.records[source]
        former = (old for old in self._by_digests.get(tuple(digests), ()) if old not in present)
        return next((self._before[old] for old in former if digests), None)

    def note(self, source: str, path: str, digests: Sequence[str], old: Record | None) -> None:
        """A line that has left the source is remembered too, in case it returns."""
        gone = Counter(old.digests if old else ()) - Counter(digests)
        self.records[source] = Record(path, (*digests, *gone.elements()))

    def follow(self, record: Record) -> str:
        """Where the note is now. If it has been deleted, where it was."""
        if record.path not in self._found:
            path = whereabouts(self._vault, record.path)
            self._found[record.path] = path if path in self._paths else self._moved(record) or path
        return self._found[record.path]

    def save(self) -> None:
        if self.records == self._before:
            return
        rows = ([source, one.path, " ".join(one.digests)] for source, one in self.records.items())
        lines = sorted(json.dumps(row, ensure_ascii=False) for row in rows)
        content = "".join(f"{line}\n" for line in (_OPENING, *lines)).encode()
        if len(content) > MAX_NOTE_BYTES:
            raise StorageError(LEDGER, "that is more lines than can be kept track of")
        self._vault.write(LEDGER, content)

    def _moved(self, record: Record) -> str | None:
        """The note that has most of its lines, or its name and any of them."""
        own, name = set(record.digests), posixpath.basename(record.path)
        shared = Counter(path for one in own for path in self._holders.get(one, ()))
        for path, count in shared.most_common():
            if 2 * count > len(own) or posixpath.basename(path) == name:
                return path
        return None

    @cached_property
    def _paths(self) -> set[str]:
        return set(self._vault.paths())

    @cached_property
    def _holders(self) -> dict[str, list[str]]:
        """The notes that are no other import's, by the digests of their lines."""
        taken = {record.path for record in self._before.values()}
        holders = defaultdict(list)
        for note in self._vault.documents(sorted(self._paths - taken)):
            for one in {digest(piece.text.encode()) for piece in pieces_of(note)}:
                holders[one].append(note.path)
        return holders

    @cached_property
    def _by_digests(self) -> dict[tuple[str, ...], list[str]]:
        sources = defaultdict(list)
        for source, record in self._before.items():
            sources[record.digests].append(source)
        return sources


def _read(vault: Editor) -> list[tuple[str, Record]]:
    page, records = vault.read(LEDGER), []
    for number, line in enumerate(page.lines if page else (), 1):
        if not line.strip() or line.startswith("#"):
            continue
        try:
            source, path, digests = json.loads(line)
            if path.startswith("/") or ".." in path.split("/"):
                raise ValueError(path)
            records.append((str(source), Record(path, tuple(digests.split()))))
        except (ValueError, TypeError, AttributeError):
            cause = f"line {number} cannot be read; delete it, or restore the file with git"
            raise StorageError(LEDGER, cause) from None
    return records
