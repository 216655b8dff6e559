"""Read mail files one mail at a time, however large they are."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, pairwise

from memory.style.sources.files import Source, naming
from memory.vault.markdown.encoding import detect

# A mail's words come before its attachments, so the rest is passed over.
_LONGEST_MAIL = 2_000_000
_LONGEST_LINE = 65_536
_DIVIDER = re.compile(r"From (?:.{0,300}\d:\d\d.*|\S*\s*)$")
_HEADER = re.compile(r"[\w-]+:")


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
