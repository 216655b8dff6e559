"""A mail's parts and their text, as the standard `email` package reads them."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from email.parser import BytesParser
from typing import cast

from memory.vault.markdown.encoding import narrowed, read_text

_DEEPEST = 20
_LONGEST_HEAD = 200_000
_LONGEST_TEXT = 400_000
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
# What mail programs mean by these names.
_MEANT = {
    "gb2312": "gb18030",
    "euc-kr": "cp949",
    "ks_c_5601-1987": "cp949",
    "iso-8859-8-i": "iso8859-8",
    "windows-874": "cp874",
    "windows-31j": "cp932",
}
# Programs put the first four on any Western text, and the rest are no charsets.
_SAYS_NOTHING = frozenset(
    ("ascii", "iso8859-1", "cp1252", "utf-8", "punycode", "idna", "unicode-escape")
)


class _Part(Message):
    depth = 0

    def set_raw(self, name: str, value: str) -> None:
        super().set_raw(name, value.strip())  # "base64 " would not be decoded

    def attach(self, payload: "_Part") -> None:  # type: ignore[override]
        """The parser tries every line against every open boundary, so anyone could stall it."""
        payload.depth = self.depth + 1
        if payload.depth > _DEEPEST:
            raise ValueError("nested too deeply")
        super().attach(payload)


def parse(raw: bytes, *, headers_only: bool = False) -> Message:
    """Also as an editor may have saved it: as UTF-16, with a BOM, or with blank lines on top."""
    content = narrowed(raw[:_LONGEST_HEAD] if headers_only else raw).lstrip()
    return BytesParser(_Part).parsebytes(content, headersonly=headers_only)


def leaves(part: Message) -> Iterator[Message]:
    """An attached mail is one leaf: its words are somebody else's."""
    if part.get_content_maintype() != "multipart":
        yield part
    elif part.is_multipart():
        for inner in cast(list[Message], part.get_payload()):
            yield from leaves(inner)
    else:  # its boundary never came
        bare = Message()
        bare.set_payload(part.get_payload(decode=True))
        yield bare


def text_of(part: Message) -> str:
    data = cast(bytes, part.get_payload(decode=True))[:_LONGEST_TEXT]
    return decoded(data, part.get_content_charset()).replace("\r\n", "\n").replace("\r", "\n")


def decoded(data: bytes, charset: str | None) -> str:
    """Without a charset to go by, it is read as a note is."""
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(_MEANT.get(charset or "", charset or "ascii")).name
        if codec not in _SAYS_NOTHING:
            return visible(data.decode(codec, "replace"))
    return visible(read_text(data))


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text).replace("\xa0", " ")
