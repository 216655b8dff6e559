"""Turn bytes into text when the label on them may be missing, unknown or wrong."""

import codecs
import re
from contextlib import suppress

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
# Mail programs name the narrow character set and use the wide one.
_WIDER = {"iso8859-1": "cp1252", "ascii": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949"}
_UNKNOWN_TO_PYTHON = {"iso-8859-8-i": "iso8859-8", "windows-874": "cp874", "windows-31j": "cp932"}
_NOT_CHARSETS = frozenset(("punycode", "idna", "unicode-escape", "raw-unicode-escape"))
_ALSO_VALID_AS_UTF8 = ("iso2022", "utf-16", "utf-32", "utf-7", "hz")


def decoded(data: bytes, charset: str | None = None) -> str:
    """Text that is valid as UTF-8 hardly ever is anything else, so that outranks the label."""
    named = _codec(charset)
    guesses = [named, "utf-8"] if named.startswith(_ALSO_VALID_AS_UTF8) else ["utf-8", named]
    for guess in guesses:
        with suppress(ValueError, LookupError):
            return visible(data.decode(guess))
    damaged = data.decode("utf-8", "replace")
    is_mostly_utf8 = not damaged.replace("\ufffd", "").isascii()
    return visible(damaged if is_mostly_utf8 else data.decode("cp1252", "replace"))


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text).replace("\xa0", " ")


def _codec(charset: str | None) -> str:
    try:
        name = codecs.lookup(_UNKNOWN_TO_PYTHON.get(charset or "", charset or "utf-8")).name
    except (LookupError, ValueError):
        return "utf-8"
    return "utf-8" if name in _NOT_CHARSETS else _WIDER.get(name, name)
