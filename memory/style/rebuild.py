"""Write new measurements into VOICE.md, around whatever the owner has done to it.

A comment on the page holds a fingerprint of each line as it was last measured. A line that still
matches is ours to replace; one that differs, or is gone, stays as the owner left it. Fingerprints
keep no deleted words, and being on the page they outlive the state database.
"""

import hashlib
import re

from memory.style import page
from memory.style.page import PATH, Medium, Sections, folded, heading
from memory.vault.editor import Editor
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line

_RECORD = "<!-- {medium} as last measured, to tell your edits from it:"
_MARK = re.compile(r"\b([0-9a-f]{8})=([0-9a-f]{6})\b")
_HEADING = "heading"

Record = dict[str, str]  # for what a line is about, the fingerprint of what it said


def rebuild(vault: Editor, medium: Medium, measured: Sections) -> None:
    opening = _RECORD.format(medium=medium)
    # Undo in a conversation is about what was said there. Git has the page as it was.
    with vault.marking("permanent"):
        start = f"{page.TITLE}\n\n{page.INTRODUCTION}\n\n{page.OWN_HEADING}"
        vault.start(PATH, start)
        if not _page(vault).text.strip():
            vault.append_forever(PATH, start)
        stored = _line_starting(vault, opening)
        record = dict(_MARK.findall(stored.markdown if stored else ""))
        for part in page.PARTS:
            title = heading(medium, part)
            _rebuild_section(vault, title, measured.get(title, []), record)
        marks = " ".join(f"{about}={said}" for about, said in sorted(record.items()))
        if stored:
            vault.replace_line(stored, f"{opening} {marks} -->")
        else:
            vault.append_forever(PATH, f"{opening} {marks} -->")


def _rebuild_section(vault: Editor, title: str, lines: list[str], record: Record) -> None:
    new = {}
    for line in lines:
        entry = Entry(PATH, f"- {escape_line(line)}")
        new[_about(title, entry)] = entry
    itself = _fingerprint(f"{folded(title)} {_HEADING}", 8)
    if _heading(vault, title) is None:
        if new and itself not in record:  # else the owner took the whole section away
            _add_section(vault, title, [entry.markdown for entry in new.values()])
            record |= {about: _said(entry) for about, entry in new.items()}
            record[itself] = _fingerprint(title, 6)
        return
    record[itself] = _fingerprint(title, 6)
    standing = [(_about(title, entry), entry) for entry in _entries(vault, title)]
    spoken_for = {*record, *(about for about, _ in standing)}
    # From the bottom up, so that the lines above keep their numbers.
    for about, entry in reversed(standing):
        if about in new and _said(entry) == _said(new[about]):
            record[about] = _said(entry)
        elif record.get(about) != _said(entry):
            continue
        elif about in new:
            vault.replace_line(entry, f"{entry.bullet or '- '}{new[about].body}")
            record[about] = _said(new[about])
        else:
            vault.remove(entry)
            del record[about]
    added = {about: entry for about, entry in new.items() if about not in spoken_for}
    record |= {about: _said(entry) for about, entry in added.items()}
    _add_lines(vault, title, [entry.markdown for entry in added.values()])
    if not (lines or _entries(vault, title)) and (empty := _heading(vault, title)):
        vault.remove(empty)
        del record[itself]


def _add_section(vault: Editor, title: str, lines: list[str]) -> None:
    section = "\n".join([f"## {title}", "", *lines])
    if last := _line_starting(vault, page.OWN_HEADING):
        vault.replace_line(last, f"{section}\n\n{last.markdown}")
    else:
        vault.append_forever(PATH, section)


def _add_lines(vault: Editor, title: str, lines: list[str]) -> None:
    bullets = [entry for entry in _entries(vault, title) if entry.bullet]
    if lines and (above := bullets[-1] if bullets else _heading(vault, title)):
        gap = [] if bullets else [""]
        vault.replace_line(above, "\n".join([above.markdown, *gap, *lines]))


def _about(title: str, entry: Entry) -> str:
    """The same for two versions of one line. Samples have no versions: each is its own."""
    line = page.read_line(entry.text)
    if title.endswith(page.PEOPLE):
        person = page.read_person(line.text)
        subject = person.email or person.name.casefold()
    else:
        subject = line.text if line.name in ("", "sample") else line.name
    return _fingerprint(f"{folded(title)}: {subject}", 8)


def _said(entry: Entry) -> str:
    return _fingerprint(page.read_line(entry.text).text, 6)


def _fingerprint(text: str, length: int) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def _page(vault: Editor) -> Document:
    return vault.read(PATH) or Document(PATH, b"")


def _entries(vault: Editor, title: str) -> list[Entry]:
    return page.sections(_page(vault)).get(folded(title), [])


def _heading(vault: Editor, title: str) -> Entry | None:
    document = _page(vault)
    found = (
        at for at, level, text in document.headings if level > 1 and folded(text) == folded(title)
    )
    return next((Entry(PATH, document.lines[at], at) for at in found), None)


def _line_starting(vault: Editor, opening: str) -> Entry | None:
    lines = enumerate(_page(vault).lines)
    return next(
        (Entry(PATH, line, at) for at, line in lines if line.strip().startswith(opening)), None
    )
