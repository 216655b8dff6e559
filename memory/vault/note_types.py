"""What a note with a plain name is, by the `type` in its header or by its folder."""

import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from memory.vault import layout
from memory.vault.document import Document

_HEAD_BYTES = 4096
_LOOKS_AGAIN_SECONDS = 60
_TYPE = re.compile(r"""(?i)["']?type["']?\s*:(.*)""")
_WORD = re.compile(r"""[\s"'\[-]*#?(\w+)[\s"'\]]*(?:[,#].*)?""")
_TEMPLATE = re.compile(r"(?i)(?:^|/)[\W\d_]*templates?[/.]|[ ._-]template\.\w+$")
_BY_FOLDER = {layout.PEOPLE: "person", layout.PROJECTS: "project"}
_DOTTED = ("user", "proj", "meet", "idea")


@dataclass
class _Known:
    looked_at: float = field(default_factory=time.monotonic)
    types: dict[str, str | None] = field(default_factory=dict)
    stamps: dict[str, int] = field(default_factory=dict)  # of those whose head was read


_known: dict[Path, _Known] = defaultdict(_Known)


def of_type(root: Path, paths: list[str], wanted: str) -> list[str]:
    """A message reads no note for this: a head is read once, and its stamp once a minute."""
    known = _known[root]
    if time.monotonic() - known.looked_at > _LOOKS_AGAIN_SECONDS:
        known.looked_at = time.monotonic()
        for path, stamp in list(known.stamps.items()):
            if _stamp(root / path) != stamp:
                known.types[path] = _look_at(root, path, known)
    types = known.types
    types.update({path: _look_at(root, path, known) for path in paths if path not in types})
    return [path for path in paths if types[path] == wanted]


def type_of(note: Document) -> str | None:
    """Read as text, since parsing each header as YAML would be slow. Obsidian may write a list."""
    header = note.lines[: note.body_start]
    for number, line in enumerate(header):
        if found := _TYPE.fullmatch(line):
            word = _WORD.fullmatch(found[1].strip() or header[number + 1])
            return word[1].lower() if word else None
    return None


def type_by_folder(path: str) -> str | None:
    folder, _, name = layout.home_of(path).rpartition("/")
    return None if layout.is_index(path) or name.startswith("_") else _BY_FOLDER.get(folder)


def is_a_template(path: str) -> bool:
    """A template for people says `type: person` too."""
    return _TEMPLATE.search(path) is not None


def _look_at(root: Path, path: str, known: _Known) -> str | None:
    is_someone_elses = layout.within(path, layout.LOGS, layout.FILES, layout.DRAFTS)
    if is_someone_elses or is_a_template(path) or any(layout.is_named(path, p) for p in _DOTTED):
        return None
    if by_folder := type_by_folder(path):
        return by_folder
    file = root / path
    known.stamps[path] = _stamp(file)
    try:
        with file.open("rb") as opened:
            head = opened.read(_HEAD_BYTES)
    except OSError:
        return None
    return type_of(Document(path, head)) if b"-" in head[:8] else None


def _stamp(file: Path) -> int:
    try:
        return file.stat().st_ctime_ns
    except OSError:
        return 0
