"""A note for each digested document. It names the version digested, so none is read twice."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import PurePosixPath

from memory.notes.subjects import opening
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line, link, slug

DIGESTS = "agent_brain/documents"
_INFERRED = "(inferred)"
_SOURCE = re.compile(r"Source: \[\[(?P<path>.+)\]\] · sha256 (?P<fingerprint>[0-9a-f]+)")


@dataclass(frozen=True)
class Source:
    """The line by which a digest points to its document."""

    entry: Entry
    path: str
    fingerprint: str


def sources(vault: Vault) -> list[Source]:
    return [
        Source(entry, found["path"], found["fingerprint"])
        for note in vault.documents(vault.paths(DIGESTS))
        for entry in note.entries
        if (found := _SOURCE.search(entry.body))
    ]


def write_digest(
    vault: Editor, path: str, fingerprint: str, lines: Sequence[str], today: dt.date, remark: str
) -> Entry:
    """In place of an earlier version's digest. Lines that the owner has added stay."""
    source = f"{today} Source: {link(path)} · sha256 {fingerprint}{remark and f' · {remark}'}"
    if earlier := next((one for one in sources(vault) if one.path == path), None):
        for note in vault.documents([earlier.entry.path]):
            for stale in (entry for entry in note.entries if entry.body.endswith(_INFERRED)):
                vault.remove(stale)
        entry = vault.replace(earlier.entry, source)
    else:
        entry = vault.add(_start_note(vault, PurePosixPath(path), today), source)
    for line in lines:
        vault.add(entry.path, f"{today} {escape_line(line)} {_INFERRED}")
    return entry


def follow_move(vault: Editor, source: Source, path: str) -> None:
    vault.replace(source.entry, source.entry.body.replace(link(source.path), link(path)))


def _start_note(vault: Editor, document: PurePosixPath, today: dt.date) -> str:
    base = f"{DIGESTS}/doc.{slug(document.stem) or 'file'}"
    paths = (f"{base}{f'-{n}' if n > 1 else ''}.md" for n in count(1))
    path = next(path for path in paths if vault.read(path) is None)
    vault.start(path, opening(f"Digest of {document.name}", today, type="digest"))
    return path
