"""Files that the owner sent, kept under user/files/, and the notes that digest them."""

import datetime as dt
import filecmp
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from memory.notes.destinations import file_loose
from memory.notes.subjects import opening
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import INFERRED, inferred, link, slug
from memory.writer.history import MAX_COMMITTED_BYTES

_LARGE = f"{layout.FILES}/large"

_SOURCE = re.compile(r"Source: \[\[(?P<path>.+)\]\] · sha256 (?P<fingerprint>[0-9a-f]+)")


def keep_file(
    vault: Editor, source: Path, name: str, today: dt.date, *, is_private: bool = False
) -> str:
    """Copies it in under a dated name, and never replaces another file."""
    stem, dot, extension = name.rpartition(".")
    if not (dot and extension.isascii() and extension.isalnum() and len(extension) <= 8):
        stem, extension = name, "bin"
    base = f"{_folder_for(vault, source, is_private=is_private)}/{today}-{slug(stem) or 'file'}"
    paths = layout.numbered(f"{base}.{extension.lower()}")
    path = next(path for path in paths if _has_room(vault, path, source))
    vault.keep_file(path, source)
    return path


def note_files(vault: Editor, markdown: str, today: dt.date) -> Entry:
    """Always a new entry: two that both read "Photo" link to different files."""
    entry = file_loose(vault, markdown, today)
    return entry if entry in vault.added else vault.add(entry.path, f"{today} {markdown}")


def _folder_for(vault: Editor, source: Path, *, is_private: bool) -> str:
    if not is_private and source.stat().st_size <= MAX_COMMITTED_BYTES:
        return layout.FILES
    folder = layout.PRIVATE_FILES if is_private else _LARGE
    # It ignores itself too, so the owner's own git commands see nothing of this folder.
    vault.start(f"{folder}/.gitignore", "*", permanent=True)
    return folder


def _has_room(vault: Editor, path: str, source: Path) -> bool:
    """The same file comes again with each edit of its caption, and is kept once."""
    if any(copy.path == path for copy in vault.copies):
        return False
    file = vault.root / path
    return not file.exists() or filecmp.cmp(file, source, shallow=False)


@dataclass(frozen=True)
class Source:
    """The line by which a digest points to its document."""

    entry: Entry
    path: str
    fingerprint: str


def sources(vault: Vault) -> list[Source]:
    return [
        Source(entry, found["path"], found["fingerprint"])
        for note in vault.documents(vault.paths(layout.DIGESTS))
        for entry in note.entries
        if (found := _SOURCE.search(entry.body))
    ]


def write_digest(
    vault: Editor, path: str, fingerprint: str, lines: Sequence[str], today: dt.date, remark: str
) -> Entry:
    """Replaces an earlier version's digest. Lines that the owner has added stay."""
    source = f"{today} Source: {link(path)} · sha256 {fingerprint}{remark and f' · {remark}'}"
    if earlier := next((one for one in sources(vault) if one.path == path), None):
        for note in vault.documents([earlier.entry.path]):
            for stale in (entry for entry in note.entries if entry.body.endswith(INFERRED)):
                vault.remove(stale)
        entry = vault.replace(earlier.entry, source)
    else:
        entry = vault.add(_start_note(vault, PurePosixPath(path), today), source)
    for line in lines:
        vault.add(entry.path, f"{today} {inferred(line)}")
    return entry


def follow_move(vault: Editor, source: Source, path: str) -> None:
    vault.replace(source.entry, source.entry.body.replace(link(source.path), link(path)))


def _start_note(vault: Editor, document: PurePosixPath, today: dt.date) -> str:
    paths = layout.numbered(f"{layout.DIGESTS}/doc.{slug(document.stem) or 'file'}.md")
    path = next(path for path in paths if vault.read(path) is None)
    vault.start(path, opening(f"Digest of {document.name}", today, type="digest"))
    return path
