"""Reading the folder to import, and the plan for its files. No symbolic link is followed."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from memory.errors import StorageError
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.encoding import read_text, readable

Action = Literal["add", "update", "merge", "attach", "keep", "skip"]

MAX_NOTE_BYTES = 10 * 1024 * 1024
_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_NOT_NOTES = ("node_modules", "__MACOSX")
_MOST_NAME_BYTES = 200  # a name may have 255, and a staged file's is longer


@dataclass(frozen=True)
class Step:
    action: Action
    source: str
    path: str | None = None  # in the vault
    lines: int = 0  # that it brings
    remark: str = ""


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    old_tasks: int = 0
    unlinked_files: int = 0
    left_behind: list[str] = field(default_factory=list)  # their paths
    silent_tasks: int = 0  # open and dated, but where a checkbox is only text

    def skip(self, source: str, why: str) -> None:
        self.steps.append(Step("skip", readable(source), remark=why))

    def count(self, action: Action) -> int:
        return sum(step.action == action for step in self.steps)


@dataclass
class Source:
    """By paths from its top, spelled as the vault can hold them."""

    root: Path
    notes: dict[str, Document] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)

    @property
    def has_zones(self) -> bool:
        return (self.root / layout.BRAIN).is_dir()

    @property
    def is_a_vault(self) -> bool:
        return (self.root / layout.FORMAT_FILE).is_file()


def read_source(root: Path, plan: Plan) -> Source:
    source, folders = Source(root), [(root, "")]
    for folder, prefix in folders:  # it grows, so that what is nearest the top comes first
        for child in _children(folder, prefix, plan):
            path, file = prefix + _fit_name(child.name), Path(child.path)
            try:
                if child.name.startswith(".") or child.name in _NOT_NOTES:
                    if child.is_dir() or file.suffix.lower() in _MARKDOWN:
                        plan.skip(prefix + child.name, "hidden, or a program's own")
                elif child.is_symlink():
                    plan.skip(path, _about_link(file, root))
                elif child.is_dir():
                    folders.append((file, f"{path}/"))
                elif not child.is_file():
                    plan.skip(path, "not an ordinary file")
                elif file.suffix.lower() not in _MARKDOWN:
                    source.files[_free(path, source)] = file
                elif note := _read_note(file, _free(path, source), plan):
                    source.notes[note.path] = note
            except OSError as error:
                plan.skip(path, StorageError.of(path, error).cause)
    return source


def _children(folder: Path, path: str, plan: Plan) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as scan:
            return sorted(scan, key=lambda child: child.name)
    except OSError as error:
        plan.skip(path or ".", StorageError.of(path, error).cause)
        return []


def _read_note(file: Path, path: str, plan: Plan) -> Document | None:
    if file.stat().st_size > MAX_NOTE_BYTES:
        plan.skip(path, f"larger than {MAX_NOTE_BYTES >> 20} MB; split it to import it")
        return None
    note = Document(path, file.read_bytes())
    head = note.text[:4096]
    if "\0" in head and 20 * len(_CONTROL.findall(head)) > len(head):  # a stray one does no harm
        plan.skip(path, "not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
        return None
    return note


def _about_link(file: Path, root: Path) -> str:
    target = Path(os.path.realpath(file))
    if target.is_relative_to(root):
        return f"a symbolic link to {target.relative_to(root)}"
    return "a symbolic link that leads out of the folder"


def _fit_name(name: str) -> str:
    name = unicodedata.normalize("NFC", read_text(os.fsencode(name)))
    name = re.sub(r"[\x00-\x1f\x7f]", " ", name)
    if len(name.encode()) <= _MOST_NAME_BYTES:
        return name
    return name.encode()[:_MOST_NAME_BYTES].decode(errors="ignore") + Path(name).suffix[:12]


def _free(path: str, source: Source) -> str:
    """Two names that differ may have been made to read alike."""
    return next(p for p in layout.numbered(path) if p not in source.notes and p not in source.files)
