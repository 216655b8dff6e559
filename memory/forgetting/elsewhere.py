"""What Forget must reach that is no filed entry: drafts, skills and the values in a header."""

from collections.abc import Iterator

from memory.mail.drafts import read_draft
from memory.skills.skill import read_skill
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.words import terms

_BOOKKEEPING = ("type", "created", "status")


def lines_holding(vault: Editor, wanted: frozenset[str]) -> Iterator[Entry]:
    for note in vault.documents(vault.paths()):
        if layout.within(note.path, layout.FILES) or layout.is_about_notes(note.path):
            continue
        lines = (Entry(note.path, line, number) for number, line in enumerate(note.lines))
        if layout.within(note.path, layout.DRAFTS):
            if wanted <= terms(note.text):
                yield max(lines, key=lambda line: (len(wanted & terms(line.markdown)), line.line))
        elif layout.within(note.path, layout.SKILLS):
            own = () if read_skill(note).pack else lines
            yield from (line for line in own if wanted <= terms(line.markdown))
        else:
            yield from _header_values(note, wanted)


def goes_whole(vault: Editor, entry: Entry) -> bool:
    """Half a draft could still be sent, and a skill's name and triggers make its file's name."""
    if layout.within(entry.path, layout.SKILLS):
        return is_in_the_header(vault, entry) or entry.markdown.startswith("# ")
    return layout.within(entry.path, layout.DRAFTS)


def is_in_the_header(vault: Editor, entry: Entry) -> bool:
    return any(entry.line < note.body_start for note in vault.documents([entry.path]))


def forget_whole(vault: Editor, path: str) -> list[str]:
    """Gives the words in which a draft was asked for."""
    draft = read_draft(vault, path) if layout.within(path, layout.DRAFTS) else None
    handed_over = f"{path.removesuffix('.md')}.eml"
    if draft and (vault.root / handed_over).is_file():
        vault.deletions.append(handed_over)
    vault.discard(path)
    return [draft.asked] if draft and draft.asked else []


def _header_values(note: Document, wanted: frozenset[str]) -> Iterator[Entry]:
    """Only lines without which the header can still be read."""
    for number in range(1, note.body_start - 1):
        line = note.lines[number]
        is_ours = line.partition(":")[0] in _BOOKKEEPING
        is_held = not is_ours and wanted <= terms(line)
        if is_held and note.spliced(number, number + 1, []).header is not None:
            yield Entry(note.path, line, number)
