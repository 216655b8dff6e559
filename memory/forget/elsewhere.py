"""What Forget must reach that is no filed entry: drafts, skills, headers, prose and files."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from memory.forget.traces import Traces
from memory.forget.versions import is_named_after, only_repeats
from memory.mail.drafts import read_draft
from memory.notes import destinations
from memory.skills.skill import read_skill
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import plain
from memory.vault.new_vault import FIRST_NOTES, template_of
from mind.text.words import terms

_BOOKKEEPING = ("type", "created", "status")
_TEXT_FILES = (".md", ".txt", ".csv", ".tsv", ".canvas")


def lines_holding(
    vault: Editor, wanted: frozenset[str], besides: Collection[Entry], *, in_prose: bool = True
) -> Iterator[Entry]:
    for note in vault.documents(vault.paths()):
        if layout.within(note.path, layout.FILES) or only_repeats(note.path):
            continue
        lines = (Entry(note.path, line, number) for number, line in enumerate(note.lines))
        if layout.within(note.path, layout.DRAFTS):
            if wanted <= terms(note.text):
                yield max(lines, key=lambda line: (len(wanted & terms(line.markdown)), line.line))
        elif layout.within(note.path, layout.SKILLS):
            own = () if read_skill(note).pack else lines
            yield from (line for line in own if wanted <= terms(line.markdown))
        elif wanted <= terms(note.text):
            yield from _header_values(note, wanted)
            yield from (line for line in _body(note, wanted) if in_prose and line not in besides)


def files_named(vault: Editor, named: Traces) -> list[str]:
    """The notes and received files whose own names hold the words."""
    received = (file for file in (vault.root / layout.FILES).rglob("[!.]*") if file.is_file())
    paths = (*vault.paths(), *(file.relative_to(vault.root).as_posix() for file in received))
    others = (path for path in paths if not layout.within(path, layout.DRAFTS))
    return [path for path in dict.fromkeys(others) if is_named_after(path, named)]


def files_still_holding(vault: Editor, traces: Traces) -> Iterator[str]:
    """The owner's files that still hold it: no notes, or ones whose lines had to stay."""
    notes, taken = set(vault.paths()), {line for line, _ in traces.lines if Entry("", line).id}
    for folder, folders, names in os.walk(vault.root):
        folders[:] = sorted(set(folders) - {".git"})
        for file in (Path(folder, name) for name in sorted(names) if name.endswith(_TEXT_FILES)):
            path = file.relative_to(vault.root).as_posix()
            if only_repeats(path) or path in vault.deletions or not (traces.words or taken):
                continue
            for note in vault.documents([path]):
                lines = set(note.lines) - _shipped(path)
                is_copied = path not in notes and not taken.isdisjoint(lines)
                if is_copied or (
                    traces.are_named_in(note.text)
                    and any(traces.are_named_in(plain(line)) for line in lines)
                ):
                    yield path


def goes_whole(vault: Editor, entry: Entry) -> bool:
    """Whether its whole file must go: a draft, or a skill whose title or header holds it."""
    if layout.within(entry.path, layout.SKILLS):
        return is_in_the_header(vault, entry) or entry.markdown.startswith("# ")
    return layout.within(entry.path, layout.DRAFTS)


def is_in_the_header(vault: Editor, entry: Entry) -> bool:
    return any(entry.line < note.body_start for note in vault.documents([entry.path]))


def forget_whole(vault: Editor, path: str) -> list[str]:
    """Deletes a note, and a draft's .eml. Returns the words that asked for the draft."""
    draft = read_draft(vault, path) if layout.within(path, layout.DRAFTS) else None
    file = f"{path.removesuffix('.md')}.eml"
    handed_over = (file, f"{layout.SECRETS}/{file.rpartition('/')[2]}") if draft else ()
    vault.deletions += (one for one in handed_over if (vault.root / one).is_file())
    vault.discard(path)
    return [draft.asked] if draft and draft.asked else []


def _header_values(note: Document, wanted: frozenset[str]) -> Iterator[Entry]:
    """The header's lines that hold the words, if it stays valid without them."""
    for number in range(1, note.body_start - 1):
        line = note.lines[number]
        is_ours = line.partition(":")[0] in _BOOKKEEPING
        is_held = not is_ours and wanted <= terms(line)
        if is_held and note.spliced(number, number + 1, []).header is not None:
            yield Entry(note.path, line, number)


def _body(note: Document, wanted: frozenset[str]) -> Iterator[Entry]:
    """Prose, headings and list items alike."""
    listed = {e.line + n: e for e in note.entries for n in range(e.markdown.count("\n") + 1)}
    shipped = _shipped(note.path)
    for number in range(note.body_start, len(note.lines)):
        line = note.lines[number]
        if line not in shipped and wanted <= terms(plain(line)):
            entry = listed.get(number) or Entry(note.path, line, number)
            if not destinations.is_pointer(entry):
                yield entry


def _shipped(path: str) -> set[str]:
    return set(template_of(path).lines) if path in FIRST_NOTES else set()
