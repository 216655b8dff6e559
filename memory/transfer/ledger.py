"""What has been imported, so that nothing comes twice, whatever has become of it since."""

import json
import os
import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from memory.errors import StorageError
from memory.log import whereabouts
from memory.transfer.merge import Piece, digest, pieces_of
from memory.vault.editor import Editor
from memory.vault.folder import MAX_NOTE_BYTES
from memory.vault.markdown.encoding import readable

# Hidden, so it is no note; named like one, so git keeps it at any size.
LEDGER = ".jotkeep-imported.md"
_OPENING = "# What jotkeep has imported: from, to, digests. Delete a line to import that anew."


@dataclass(frozen=True)
class Record:
    source: str  # its path in the folder that it came from
    path: str  # where it went
    digests: tuple[str, ...]  # of each line as it stood in the source, or of an attachment
    folder: str = ""
    left_as: str = ""  # the digest of the vault's note, while all of that is this source's

    @property
    def key(self) -> str:
        return posixpath.join(self.folder, self.source)


class Ledger:
    """A note is known by where it lay, else by its lines, so that the source may be moved."""

    def __init__(self, vault: Editor, folder: Path, present: Collection[str]) -> None:
        self._vault, self._folder = vault, readable(str(folder))
        self._present = {posixpath.join(self._folder, source) for source in present}
        self.records = {record.key: record for record in _read(vault)}
        self._before = dict(self.records)
        self._found: dict[str, str] = {}

    def recall(self, source: str, pieces: Sequence[Piece], digests: Sequence[str]) -> Record | None:
        """Another folder's notes.md is another note, unless most of what it says is the same."""
        if known := self._before.get(posixpath.join(self._folder, source)):
            return known
        said = {d for p, d in zip(pieces, digests, strict=True) if p.key is None and not p.level}
        for old in self._absent.get(source, ()):
            if not old.folder or _is_alike(old, digests, said):
                return old
        for old in self._absent.get(posixpath.basename(source), ()):
            if old.folder == self._folder and _is_alike(old, digests, said):
                return old
        return next(iter(self._absent.get(tuple(digests), ())), None) if digests else None

    def note(
        self, source: str, path: str, digests: Sequence[str], old: Record | None, left_as: str = ""
    ) -> None:
        """Records an import. A merged note's deleted lines are remembered, in case they return."""
        gone = Counter(old.digests if old and not left_as else ()) - Counter(digests)
        self._put(Record(source, path, (*digests, *gone.elements()), self._folder, left_as), old)

    def note_unchanged(self, source: str, old: Record) -> None:
        """Updates the record of a source that has moved, but not for a mere copy."""
        if not (old.folder and os.path.lexists(old.key)):
            self._put(replace(old, source=source, folder=self._folder), old)

    def follow(self, record: Record) -> str:
        """Where the note is now. If it has been deleted, where it was."""
        if record.path not in self._found:
            path = whereabouts(self._vault, record.path)
            self._found[record.path] = path if path in self._paths else self._moved(record) or path
        return self._found[record.path]

    def save(self) -> None:
        if self.records == self._before:
            return
        rows = (
            [one.source, one.path, " ".join(one.digests), one.folder, one.left_as]
            for one in self.records.values()
        )
        lines = sorted(json.dumps(row, ensure_ascii=False) for row in rows)
        content = "".join(f"{line}\n" for line in (_OPENING, *lines)).encode()
        if len(content) > MAX_NOTE_BYTES:
            raise StorageError(LEDGER, "that is more lines than can be kept track of")
        self._vault.write(LEDGER, content)

    def _put(self, record: Record, old: Record | None) -> None:
        if old:
            self.records.pop(old.key, None)
        self.records[record.key] = record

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
    def _absent(self) -> dict[str | tuple[str, ...], list[Record]]:
        """Those that are not where they lay, by their path, their name and their digests."""
        records = defaultdict[str | tuple[str, ...], list[Record]](list)
        for old in (old for key, old in self._before.items() if key not in self._present):
            records[old.source].append(old)
            records[old.digests].append(old)
            if old.folder == self._folder and "/" in old.source:
                records[posixpath.basename(old.source)].append(old)
        return records


def _is_alike(old: Record, digests: Sequence[str], said: set[str]) -> bool:
    """Headers and headings prove nothing, since notes from one template share them."""
    had = set(old.digests)
    has_only_grown = had <= set(digests) and bool(had & said)
    return old.digests == tuple(digests) or has_only_grown or 2 * len(had & said) > len(said)


def _read(vault: Editor) -> list[Record]:
    page, records = vault.read(LEDGER), []
    for number, line in enumerate(page.lines if page else (), 1):
        if not line.strip() or line.startswith("#"):
            continue
        try:
            source, path, digests, *rest = json.loads(line)
            if path.startswith("/") or ".." in path.split("/"):
                raise ValueError(path)
            records.append(Record(str(source), path, tuple(digests.split()), *map(str, rest)))
        except (ValueError, TypeError, AttributeError):
            cause = f"line {number} cannot be read; delete it, or restore the file with git"
            raise StorageError(LEDGER, cause) from None
    return records
