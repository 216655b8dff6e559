"""Bringing shipped skills and templates up to date, where they still read as they were shipped.

`shipped.txt` has a digest of every version there has been of each skill, and of each section of a
template. After changing one, add its new digest with `python -m memory.skills.updates`.
"""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from memory.skills import shipped_packs
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.document import Document
from memory.vault.new_vault import template_of

_RECORD = Path(__file__).parent / "shipped.txt"
_NIGHTLY = re.compile(r" \^(?:now|hot|where)-\d+\s*$")


@dataclass(frozen=True)
class Step:
    does: Literal["add", "update", "leave"]  # the last, since the owner has edited it
    path: str
    section: str = ""


def update(vault: Editor) -> list[Step]:
    """Returns the plan, and carries it out in the editor, which the caller may still drop."""
    # SOUL.md, USER.md and the inbox start from templates too, but are personal from then on.
    steps = [step for path in layout.INSTRUCTIONS for step in _update_template(vault, path)]
    given = shipped_packs.given(vault)
    for newest in (
        note for pack in shipped_packs.added(vault) for note in shipped_packs.shipped(pack)
    ):
        if (present := vault.read(newest.path)) is None:
            if newest.path not in given:
                shipped_packs.give(vault, [newest])
                steps.append(Step("add", newest.path))
        elif _digest(present.lines) != _digest(newest.lines):
            is_untouched = was_shipped(present.path, present.lines)
            steps.append(Step("update" if is_untouched else "leave", newest.path))
            if is_untouched:
                renewed = present.spliced(0, len(present.lines), newest.lines)
                vault.write(newest.path, renewed.content)
    return steps


def was_shipped(path: str, lines: list[str]) -> bool:
    return f"{path} {_digest(lines)}" in recorded()


@cache
def recorded() -> frozenset[str]:
    return frozenset(_RECORD.read_text(encoding="utf-8").splitlines())


def current() -> set[str]:
    """The lines that `shipped.txt` must have for this version."""
    skills = (note for pack in shipped_packs.PACKS for note in shipped_packs.shipped(pack))
    parts = [(note.path, note.lines) for note in skills]
    for template in map(template_of, layout.INSTRUCTIONS):
        parts += [(template.path, template.lines[span]) for span in _sections(template).values()]
    return {f"{path} {_digest(lines)}" for path, lines in parts}


def _update_template(vault: Editor, path: str) -> Iterator[Step]:
    """A section that the owner has deleted stays deleted, as does the whole file."""
    template = template_of(path)
    for heading, span in _sections(template).items():
        page = vault.read(path)
        if page is None or (own := _sections(page).get(heading)) is None:
            continue
        lines, newest = page.lines[own], template.lines[span]
        if _digest(lines) == _digest(newest):
            continue
        if not was_shipped(path, lines):
            yield Step("leave", path, heading)
            continue
        gap = [""] * (own.stop < len(page.lines))
        text = "\n".join(newest).strip().split("\n")
        nightly = [line for line in lines if _NIGHTLY.search(line)]
        renewed = [*text, *[""] * bool(nightly), *nightly, *gap]
        vault.write(path, page.spliced(own.start, own.stop, renewed).content)
        yield Step("update", path, heading)


def _sections(note: Document) -> dict[str, slice]:
    starts = {text: line for line, _, text in note.headings} or {"": 0}
    ends = [*sorted(starts.values()), len(note.lines)]
    return {text: slice(line, ends[ends.index(line) + 1]) for text, line in starts.items()}


def _digest(lines: list[str]) -> str:
    """The same whatever an editor has done to the line ends and the blank lines."""
    own = (line.rstrip() for line in lines if line.strip() and not _NIGHTLY.search(line))
    return hashlib.sha256("\n".join(own).encode()).hexdigest()[:16]


if __name__ == "__main__":
    _RECORD.write_text("".join(f"{line}\n" for line in sorted(recorded() | current())), "utf-8")
