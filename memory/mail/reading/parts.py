"""Split a mail into its parts. Only headers are parsed, so a large attachment costs little."""

import binascii
import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from email.parser import BytesHeaderParser
from itertools import islice, pairwise

from memory.mail.reading.charsets import decoded

_DEEPEST = 6
_MOST_PARTS = 100
_LONGEST_HEAD = 200_000
_LONGEST_TEXT = 400_000
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_NOT_BASE64 = re.compile(rb"[^A-Za-z0-9+/]+")


@dataclass(frozen=True)
class Part:
    head: Message
    content: bytes  # as it travelled

    def text(self) -> str:
        data = self.content[:_LONGEST_TEXT]
        match str(self.head.get("content-transfer-encoding", "")).strip().lower():
            case "quoted-printable":
                data = binascii.a2b_qp(data)
            case "base64":
                data = _NOT_BASE64.sub(b"", data)
                is_cut_short = len(data) % 4 == 1
                data = binascii.a2b_base64((data[:-1] if is_cut_short else data) + b"==")
        text = decoded(data, self.head.get_content_charset())
        return text.replace("\r\n", "\n").replace("\r", "\n")


def parse(raw: bytes) -> Part:
    """Also as an editor may have saved it: with a byte order mark, or blank lines on top."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raw = raw.decode("utf-16", "replace").encode()
    if b"\n" not in raw.rstrip():
        raw = raw.replace(b"\r", b"\n")
    return _part(raw.removeprefix(codecs.BOM_UTF8).lstrip())


def leaves(part: Part, depth: int = 0) -> Iterator[Part]:
    """An attached mail is one leaf: its words are somebody else's."""
    if part.head.get_content_maintype() != "multipart":
        yield part
        return
    boundary = (part.head.get_boundary() or "").encode(errors="replace")
    divider = re.compile(rb"\n--" + re.escape(boundary) + rb"(--)?[ \t]*\r?(?=\n|\Z)")
    content = b"\n" + part.content + b"\n--" + boundary + b"--"  # closed, in case it was cut short
    dividers = list(islice(divider.finditer(content), _MOST_PARTS))
    if len(dividers) < 2:
        yield Part(Message(), part.content)
    for opening, closing in pairwise(dividers):
        if opening[1] or depth >= _DEEPEST:
            return
        yield from leaves(_part(content[opening.end() + 1 : closing.start()]), depth + 1)


def _part(raw: bytes) -> Part:
    if raw.startswith((b"\n", b"\r\n")):
        return Part(Message(), raw)
    gap = _END_OF_HEAD.search(raw)
    head, content = (raw[: gap.start() + 1], raw[gap.end() :]) if gap else (raw, b"")
    return Part(BytesHeaderParser().parsebytes(head[:_LONGEST_HEAD]), content)
