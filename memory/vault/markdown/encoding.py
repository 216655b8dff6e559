"""Text files as editors really save them: with a BOM, as UTF-16, or as Windows-1252."""

import codecs
import re
from dataclasses import dataclass

_MARKED = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_UNDECODED = re.compile("[\ud800-\udfff]")
_BEYOND_ASCII = re.compile("[^\x00-\x7f\ud800-\udfff]")


@dataclass(frozen=True)
class Encoding:
    codec: str = "utf-8"
    bom: bytes = b""

    def decode(self, content: bytes) -> str:
        """Bytes that are no text become surrogates, which `encode` turns back."""
        body = content.removeprefix(self.bom)
        if self.codec.startswith("utf-16"):
            return body[: len(body) // 2 * 2].decode(self.codec, "surrogatepass")
        return body.decode(self.codec, "surrogateescape")

    def encode(self, text: str) -> bytes:
        errors = "surrogatepass" if self.codec.startswith("utf-16") else "surrogateescape"
        try:
            return self.bom + text.encode(self.codec, errors)
        except UnicodeEncodeError:
            # Windows-1252 has no ⏰: converting the file is the only way to lose nothing.
            return text.encode("utf-8", "surrogateescape")


def detect(content: bytes) -> Encoding:
    for bom, codec in _MARKED:
        if content.startswith(bom):
            return Encoding(codec, bom)
    match content[:4]:
        case head if len(head) == 4 and head[1::2] == b"\0\0" and head[0]:
            return Encoding("utf-16-le")
        case head if len(head) == 4 and head[0::2] == b"\0\0" and head[1]:
            return Encoding("utf-16-be")
    text = Encoding().decode(content)
    # One stray byte among real UTF-8 does not make the rest Windows-1252.
    legacy = _UNDECODED.search(text) and not _BEYOND_ASCII.search(text)
    return Encoding("cp1252") if legacy else Encoding()


def readable(text: str) -> str:
    """Text that can be stored and sent: what could not be decoded is shown as �."""
    return _UNDECODED.sub("\ufffd", text)


def read_text(content: bytes) -> str:
    return readable(detect(content).decode(content))
