"""Finds mail and chat exports by what the files hold, and streams the mails in them."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Literal

from memory.vault.markdown.encoding import detect, read_text

_MOST_NAMED = 5

Kind = Literal["mbox", "eml", "telegram"]
_EXPORT = "result.json"
_MAIL_SUFFIXES = (".eml", ".mbox", ".mbx")
_HEAD_BYTES = 32_768
_SENDER = re.compile(r"(?:^|[\r\n])from:", re.IGNORECASE)
_ARCHIVE = "is an archive. Unpack it, and give the folder"
_OUTLOOK = "is in Outlook's own format. Save the mail as .eml, or read the Sent folder over IMAP"
_ADVICE = {
    **dict.fromkeys((".zip", ".tgz", ".gz", ".tar", ".7z"), _ARCHIVE),
    **dict.fromkeys((".pst", ".ost", ".olm", ".msg"), _OUTLOOK),
    ".html": "is a web page. In Telegram, export again and choose JSON as the format",
}

# A mail's words come before its attachments, so the rest is passed over.
_LONGEST_MAIL = 2_000_000
_LONGEST_LINE = 65_536
_DIVIDER = re.compile(r"From (?:.{0,300}\d:\d\d.*|\S*\s*)$")
_HEADER = re.compile(r"[\w-]+:")


class SourceError(Exception):
    """Names the cause, and is shown as it is."""


def ask_who(problem: str, writers: Counter[str], option: str) -> SourceError:
    named = ", ".join(f"{who} ({count:,})" for who, count in writers.most_common(_MOST_NAMED))
    return SourceError(f"{problem} Say who you are with --me {option}. Most is from: {named}.")


@dataclass(frozen=True)
class Source:
    path: Path
    kind: Kind
    size: int


def find_sources(paths: Iterable[Path]) -> tuple[list[Source], list[Path]]:
    """Also the files in a folder that are named like mail and hold none."""
    found: dict[Path, Source] = {}
    unread: list[Path] = []
    for path in paths:
        with naming(path):
            files = {file: _source(file) for file in _inside(path)} if path.is_dir() else None
            if files is None:
                files = {path: _source(path)}
            if not any(files.values()):
                raise SourceError(f"{path} {_what_is_wrong(path)}.")
        found |= {file.resolve(): source for file, source in files.items() if source}
        unread += [f for f, source in files.items() if not source and _is_named_like_mail(f)]
    return list(found.values()), unread


@contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise SourceError(f"{error.filename or path}: {cause}.") from error


def _inside(folder: Path) -> Iterator[Path]:
    if (folder / _EXPORT).is_file():  # what lies beside it are files that people sent
        yield folder / _EXPORT
        return
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.is_dir():
            yield from () if path.is_symlink() else _inside(path)
        # Thunderbird's mailboxes have no suffix, and a Maildir's files have any.
        elif _is_named_like_mail(path) or not path.suffix or folder.name in ("cur", "new"):
            yield path


def _is_named_like_mail(path: Path) -> bool:
    return path.suffix.lower() in _MAIL_SUFFIXES or path.name == _EXPORT


def _source(path: Path) -> Source | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        head = read_text(file.read(_HEAD_BYTES)).lstrip()
    kind: Kind
    if head.startswith("{"):
        kind = "telegram"
    elif head.startswith("From ") and _SENDER.search(head):
        kind = "mbox"
    elif _HEADER.match(head) and _SENDER.search(head):
        kind = "eml"
    else:
        return None
    return Source(path, kind, path.stat().st_size)


def _what_is_wrong(path: Path) -> str:
    size = path.stat().st_size
    if path.is_dir():
        if (path / "messages.html").exists() or (path / "export_results.html").exists():
            return "is a Telegram export in HTML. Export again and choose JSON as the format"
        return f"holds no mbox, .eml file or {_EXPORT} that can be read"
    if not path.is_file():
        return "is not an ordinary file. Save it as one first"
    unknown = f"is not an mbox, an .eml file with a From line, or Telegram's {_EXPORT}"
    return _ADVICE.get(path.suffix.lower(), unknown) if size else "is empty"


def mails_in(sources: Iterable[Source], advance: Callable[[int], None]) -> Iterator[bytes]:
    """`advance` is told of the bytes that have been read."""
    for source in sources:
        done = 0
        with naming(source.path), source.path.open("rb") as file:
            for raw in _split(file) if source.kind == "mbox" else [file.read(_LONGEST_MAIL)]:
                advance(file.tell() - done)
                done = file.tell()
                yield raw
        advance(source.size - done)


def _split(file: io.BufferedReader) -> Iterator[bytes]:
    encoding = detect(file.read(4096))
    file.seek(len(encoding.bom))
    # Each mail names its own charset, and Latin-1 hands its bytes on as they are.
    read_as, handed_on_as = (
        (encoding.codec, "utf-8") if encoding.is_wide else ("latin-1", "latin-1")
    )
    text = io.TextIOWrapper(file, read_as, errors="replace")
    lines: list[str] = []
    size = 0
    for line, following in pairwise(chain(iter(partial(text.readline, _LONGEST_LINE), ""), [""])):
        # Not every program escapes a sentence that starts with "From".
        if line.startswith("From ") and _DIVIDER.match(line) and _HEADER.match(following):
            if mail := "".join(lines).strip("\n"):
                yield mail.encode(handed_on_as)
            lines, size = [], 0
        elif size < _LONGEST_MAIL:
            lines.append(line)
            size += len(line)
    yield "".join(lines).encode(handed_on_as)
    text.detach()
