"""The text of a document.

A PDF or a Word file can be made to hang its parser or to fill the memory, and a thread cannot be
stopped. So those are parsed by a process of their own, which is this module run as a program.
"""

import logging
import resource
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import Any

from memory.vault.markdown.encoding import read_text

# Markdown is not among them, since it is read as a note.
SUFFIXES = (".pdf", ".docx", ".txt", ".text", ".markdown")

MAX_BYTES = 50 * 1024 * 1024  # of a file, and of what a Word file unpacks to
MAX_CHARACTERS = 5_000_000
MAX_SECONDS = 30
_MAX_MEMORY = 1024 * 1024 * 1024
_UNREADABLE_STATUS = 3
# In a PDF, a line this long that ends no sentence was broken by the page's edge.
_WRAPPED_LINE = 55
_LONGEST_PARAGRAPH = 600
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"


class Reason(StrEnum):
    TOO_LARGE = "too large"
    TOO_SLOW = "too slow to read"
    ENCRYPTED = "encrypted"
    CORRUPT = "corrupt"
    NO_TEXT = "without text"


class UnreadableError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def is_document(name: str) -> bool:
    return name.lower().endswith((*SUFFIXES, ".md"))


def text_of(file: Path, name: str = "") -> str:
    """Blocks. A line for each paragraph. `name` gives the format, where the path does not."""
    if file.stat().st_size > MAX_BYTES:
        raise UnreadableError(Reason.TOO_LARGE)
    suffix = Path(name or file.name).suffix.lower()
    text = _parsed_apart(file, suffix) if suffix in _PARSERS else _plain_text(file)
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(Reason.TOO_LARGE)
    if not text.strip():
        raise UnreadableError(Reason.NO_TEXT)
    return text


def _plain_text(file: Path) -> str:
    # DOS ends a file with a Ctrl-Z, and some exporters pad it.
    text = read_text(file.read_bytes()).rstrip("\0\x1a")
    if text.count("\0") * 100 > len(text):
        raise UnreadableError(Reason.CORRUPT)
    return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def _parsed_apart(file: Path, suffix: str) -> str:
    command = [sys.executable, "-P", "-m", __name__, suffix, str(file)]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise UnreadableError(Reason.TOO_SLOW) from None
    output = done.stdout.decode(errors="replace")
    if done.returncode:
        is_explained = done.returncode == _UNREADABLE_STATUS
        raise UnreadableError(Reason(output) if is_explained else Reason.CORRUPT)
    return output


def _pdf_paragraphs(file: Path) -> Iterator[str]:
    import pypdf

    try:
        reader = pypdf.PdfReader(file)
        # Many statements are locked only against editing, and open with an empty password.
        if reader.is_encrypted and not reader.decrypt(""):
            raise UnreadableError(Reason.ENCRYPTED)
        for page in reader.pages:
            yield from _unwrapped(page.extract_text().splitlines())
    except pypdf.errors.LimitReachedError:
        raise UnreadableError(Reason.TOO_LARGE) from None


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    paragraph = ""
    for line, following in pairwise([*map(str.strip, lines), ""]):
        paragraph += f" {line}"
        runs_on = following[:1].islower() or (line[-1:].islower() and following[:1].isdigit())
        is_wrapped = len(line) >= (_WRAPPED_LINE // 2 if runs_on else _WRAPPED_LINE)
        if len(paragraph) > _LONGEST_PARAGRAPH or not is_wrapped or line[-1] in ".!?:":
            yield paragraph
            paragraph = ""
    yield paragraph


def _word_paragraphs(file: Path) -> Iterator[str]:
    import docx

    if not zipfile.is_zipfile(file) and "EncryptedPackage".encode("utf-16-le") in file.read_bytes():
        raise UnreadableError(Reason.ENCRYPTED)
    with zipfile.ZipFile(file) as archive:
        # The sizes can be trusted: zipfile unpacks no more of a member than it declares.
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise UnreadableError(Reason.TOO_LARGE)
    yield from _word_text(docx.Document(str(file)).element.body).splitlines()


def _word_text(element: Any) -> str:
    """From the XML, since `paragraphs` leaves out tables, text boxes and tracked insertions."""
    if element.tag == _FALLBACK:  # a second copy of a text box, for older programs
        return ""
    inside = "".join(map(_word_text, element))
    match str(element.tag).removeprefix(_WORD):
        case "t":
            return element.text or ""
        case "tab" | "br" | "cr":
            return " "
        case "noBreakHyphen":
            return "-"
        case "p":
            return f"{inside}\n"
        case "tc":
            return f"{' '.join(inside.split())} | "
        case "tr":
            return f"{inside.removesuffix(' | ')}\n"
    return inside


_PARSERS: dict[str, Callable[[Path], Iterator[str]]] = {
    ".pdf": _pdf_paragraphs,
    ".docx": _word_paragraphs,
}


def _parse(suffix: str, file: Path) -> int:
    logging.disable()
    # The limit on time also ends a parser whose parent has been killed.
    for kind, most in ((resource.RLIMIT_AS, _MAX_MEMORY), (resource.RLIMIT_CPU, 2 * MAX_SECONDS)):
        with suppress(ValueError, OSError):  # macOS takes no limit on memory
            resource.setrlimit(kind, (most, most))
    try:
        lines = (" ".join(paragraph.split()) for paragraph in _PARSERS[suffix](file))
        output, status = "\n".join(filter(None, lines))[: MAX_CHARACTERS + 1], 0
    except UnreadableError as error:
        output, status = error.reason, _UNREADABLE_STATUS
    except MemoryError:
        output, status = Reason.TOO_LARGE, _UNREADABLE_STATUS
    sys.stdout.buffer.write(output.replace("\0", "").encode(errors="replace"))
    return status


if __name__ == "__main__":
    sys.exit(_parse(sys.argv[1], Path(sys.argv[2])))
