"""The vault as one file to take away: markdown to read, or a zip to keep."""

import datetime as dt
import os
import re
import shutil
import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from memory.errors import StorageError
from memory.notes import subjects
from memory.vault import layout
from memory.vault.conflicts import original_of
from memory.vault.folder import Vault
from memory.vault.markdown.document import HEADING, Document
from memory.vault.markdown.encoding import readable
from memory.vault.markdown.text import LINK, escape_line, link_parts
from memory.writer.files import STAGED_SUFFIX

# In their order in the book, each with the files and folders that it takes.
_CHAPTERS = {
    "Identity": (layout.IDENTITY,),
    "Rules": (layout.LEARNING, layout.HEARTBEAT),
    "Working memory": (layout.AGENTS, layout.CLAUDE),
    "People": (layout.PEOPLE,),
    "Projects": (layout.PROJECTS,),
    "Decisions": (layout.DECISIONS,),
    "Tasks": (layout.INBOX, layout.BIRTHDAYS, layout.MAIL),
    "Lists": (layout.LISTS,),
    "Meetings": (layout.MEETINGS,),
    "Ideas": (layout.IDEAS,),
    "Concepts": (layout.CONCEPTS,),
    "Skills": (layout.SKILLS,),
    "Journal": (layout.JOURNAL,),
    "Metrics": (layout.METRICS,),
    "Drafts": (layout.DRAFTS,),
    "Documents": (layout.FILES, layout.DIGESTS),
    "Notes": (layout.DESK, layout.BRAIN),
    "Archive": (),
}
_SUBJECTS = {
    subjects.PERSON: "People",
    subjects.PROJECT: "Projects",
    subjects.MEETING: "Meetings",
    subjects.IDEA: "Ideas",
}
_NOTE_LEVEL = 3
_BLOCK_ID = re.compile(r" \^[A-Za-z0-9-]+\s*$")
_UNDERLINE = re.compile(r"(=+|-{2,})\s*")
_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")
_CODE_OR_LINK = re.compile(rf"`[^`]*`|!\[\[[^\]]*\]\]|{LINK.pattern}")
_SPOOLED_BYTES = 8 * 1024 * 1024


def write_markdown(vault: Vault, target: Path, today: dt.date) -> int:
    """Returns the number of notes."""
    with _replacing(target) as file:
        return write_book(vault, file, today)


def write_zip(vault: Vault, target: Path) -> int:
    """Returns the number of files."""
    count = 0
    with (
        _replacing(target) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for path in _files_in(vault.root, vault.root, (vault.root.resolve(),)):
            try:
                # A zip's names are UTF-8, so one that is not cannot be kept as it is.
                archive.write(vault.root / path, readable(path))
            except OSError as error:
                if error.filename is None:  # it is the zip that could not be written
                    raise
                if not isinstance(error, FileNotFoundError):  # else the bot has just moved it
                    raise StorageError.of(readable(path), error) from error
            else:
                count += 1
    return count


def _files_in(folder: Path, root: Path, above: tuple[Path, ...]) -> Iterator[str]:
    """Links are followed as the vault follows them: to a file, or to a folder outside it."""
    try:
        children = sorted(folder.iterdir())
    except OSError as error:
        raise StorageError.of(folder, error) from error
    for child in children:
        if child.name == ".git" or child.name.endswith(STAGED_SUFFIX):
            continue
        if child in (root / layout.SECRETS, root / layout.PRIVATE_FILES):
            continue  # an export travels through the chat, and may be passed on
        if os.path.isfile(child):  # noqa: PTH113 (it never raises)
            path = child.relative_to(root).as_posix()
            yield from () if original_of(root, path) else [path]
        elif os.path.isdir(child):  # noqa: PTH112
            real = child.resolve()
            repeats = real.is_relative_to(above[0]) or any(p.is_relative_to(real) for p in above)
            if not (child.is_symlink() and repeats):
                yield from _files_in(child, root, (*above, real))


@contextmanager
def _replacing(target: Path) -> Iterator[IO[bytes]]:
    """The target appears whole or not at all, and only its owner can read it."""
    try:
        descriptor, name = tempfile.mkstemp(STAGED_SUFFIX, ".", target.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise StorageError.of(target, error) from error


def write_book(vault: Vault, file: IO[bytes], today: dt.date) -> int:
    """Returns the number of notes. The contents come first, so the notes wait in a spool."""
    vault = Vault(vault.root)  # its own, since this may run on a thread
    title, anchors, contents, count = f"Notes, as of {today}", _Anchors(), [], 0
    anchors.of(title), anchors.of("Contents")
    with tempfile.SpooledTemporaryFile(_SPOOLED_BYTES) as spool:
        for chapter, paths in _chapters(vault).items():
            for number, note in enumerate(_notes(vault, paths)):
                if number == 0:
                    contents.append(f"- {anchors.link_to(chapter)}")
                    spool.write(f"\n## {escape_line(chapter)}\n".encode())
                name = _title_of(note)
                contents.append(f"  - {anchors.link_to(name)}")
                body = "\n".join(_body(note, name, anchors)).strip("\n")
                page = f"\n### {escape_line(name)}\n\n`{note.path}`\n\n{body}"
                spool.write(f"{page.rstrip()}\n".encode())
                count += 1
        file.write("\n".join([f"# {title}", "", "## Contents", "", *contents, ""]).encode())
        spool.seek(0)
        shutil.copyfileobj(spool, file)
    return count


class _Anchors:
    """As GitHub and most viewers name headings: a repeated one gets a number."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def of(self, heading: str) -> str:
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        self._used[anchor] += 1
        return anchor if self._used[anchor] == 1 else f"{anchor}-{self._used[anchor] - 1}"

    def link_to(self, heading: str) -> str:
        label = re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", escape_line(heading))
        return f"[{label}](#{self.of(heading)})"


def _chapters(vault: Vault) -> dict[str, list[str]]:
    chapters = defaultdict[str, list[str]](list, {name: [] for name in _CHAPTERS})
    named = {p: name for kind, name in _SUBJECTS.items() for p in subjects.named(vault, kind)}
    for path in vault.paths():
        if layout.within(path, layout.ARCHIVE):
            chapters["Archive"].append(path)
        elif not (layout.within(path, layout.LOGS) or layout.is_ledger(path)):
            chapters[named.get(path) or _chapter_of(path)].append(path)
    return chapters


def _chapter_of(path: str) -> str:
    for name, places in _CHAPTERS.items():
        if path in places or layout.within(path, *places):
            return name
    return path.partition("/")[0] if "/" in path else "Notes"


def _notes(vault: Vault, paths: list[str]) -> Iterator[Document]:
    for path in paths:
        try:
            note = vault.read(path)
        except StorageError as error:  # a gap must not pass for a whole export
            note = Document(path, f"This note could not be read: {error.cause}.".encode())
        if note and not _only_points(note):
            yield note


def _only_points(note: Document) -> bool:
    """Whether it is an index with nothing but headings and links."""
    if not (layout.is_index(note.path) or note.path == layout.CLAUDE):
        return False
    lines = (line for _, line in note.prose() if line.strip())
    return all(HEADING.match(line) or LINK.search(line) or _BLOCK_ID.search(line) for line in lines)


def _title_of(note: Document) -> str:
    opening = next((line for line in note.lines[note.body_start :] if line.strip()), "")
    if opening.startswith("# ") and note.title.strip():
        return note.title
    stem = note.path.rpartition("/")[2][: -len(".md")]
    return " ".join(str((note.header or {}).get("title") or stem).split())


def _body(note: Document, title: str, anchors: _Anchors) -> Iterator[str]:
    """Its headings go below the note's own, and nothing that it leaves open runs into the next."""
    if note.body_start:
        yield from ("````yaml", *note.lines[1 : note.body_start - 1], "````")
    lines, headings = _lines_and_headings(note)
    if headings and next(iter(headings.values())) == (1, title):
        lines.pop(number := next(iter(headings)))
        del headings[number]
    prose, above, fence = dict(note.prose()), list[int](), ""
    for number, line in lines.items():
        mark = _FENCE.match(line)
        if fence or mark:
            closes = fence and mark and line.strip().startswith(fence)
            fence = "" if closes else fence or (mark[1] if mark else "")
            yield line
        elif number in headings:
            level, text = headings[number]
            above = [*(one for one in above if one < level), level]
            anchors.of(text)
            yield f"{'#' * min(_NOTE_LEVEL + len(above), 6)} {escape_line(text)}"
        else:
            yield _as_read(line) if number in prose else line
    if fence:
        yield fence
    elif "<!--" in "\n".join(prose.values()).rpartition("-->")[2]:
        yield "-->"


def _lines_and_headings(note: Document) -> tuple[dict[int, str], dict[int, tuple[int, str]]]:
    """A heading may also be a line with `===` or `---` under it."""
    lines = dict(enumerate(note.lines[note.body_start :], note.body_start))
    headings = {number: (level, text) for number, level, text in note.headings}
    for entry in note.paragraph_lines:
        under = lines.get(entry.line + 1, "")
        if entry.line in lines and entry.markdown[0].isalnum() and _UNDERLINE.fullmatch(under):
            headings[entry.line] = (1 if under[0] == "=" else 2, entry.markdown.strip())
            del lines[entry.line + 1]
    return lines, dict(sorted(headings.items()))


def _as_read(line: str) -> str:
    """Block ids and links between notes lead nowhere in one file."""

    def label(found: re.Match[str]) -> str:
        return link_parts(found)[1] if found["first"] or found["path"] else found[0]

    return _CODE_OR_LINK.sub(label, _BLOCK_ID.sub("", line))
