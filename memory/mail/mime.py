"""The headers, parts and text of a raw mail."""

import codecs
import datetime as dt
import html
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.utils import parsedate_to_datetime
from typing import cast

import webencodings

from memory.state.sensed import Attendee
from memory.vault.markdown.encoding import narrowed, read_text

_DEEPEST = 20
_LONGEST_HEAD = 200_000
_LONGEST_TEXT = 400_000
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
# Programs put the first four on any Western text, and the rest are no charsets.
_SAYS_NOTHING = frozenset(
    ("ascii", "iso8859-1", "cp1252", "utf-8", "punycode", "idna", "unicode-escape")
)

_LONGEST_HEADER = 20_000
_LONGEST_LINE = 2_000
_LONGEST_NAME = 100
_CLOCKS_MAY_DIFFER_BY = dt.timedelta(days=1)
_WORD = r"=\?[\w.:*-]{1,60}\?[bBqQ]\?[^?]*\?="
_ENCODED_RUN = re.compile(rf"{_WORD}(?:\s*{_WORD})*")
_ID = re.compile(r"<[!-;=?-~]{1,500}>")
# The standard library's address parser gives up on a whole header for one slip in it.
_ADDRESS_TOKEN = re.compile(
    r'=\?[^?\s]+\?[bBqQ]\?[^?]*\?=|"(?:[^"\\]|\\.){0,300}"|<[^<>]*>|\([^()]*\)|[,;:]|[^\s"<(,;:]+'
)
_ADDRESS = re.compile(r'[^\s@<>(),;:"]{1,100}@[^\s@<>(),;:"]{1,255}')

_LONGEST_BODY = 60_000
_FLOWING = re.compile(r"(?m)^(?!>|-- $)(.*) \n(?![>\n]|-- $)")
_SEALS = ("signature", "pgp-keys", "pgp-encrypted", "vcard")

# html.parser is several times slower, and quadratic on some broken markup.
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<closes>/?)(?P<tag>[a-zA-Z!?][\w:-]*+)(?P<attributes>[^<>]*+)>"
    r"|(?P<text>[^<]+|<)",
    re.DOTALL,
)
_SPACE = re.compile(r"[ \t\n]+")
_EMPTY = frozenset(("br", "hr", "img", "meta", "link", "input", "col", "wbr"))
_UNSEEN = frozenset(("style", "script", "title", "xml"))
_BLOCKS = frozenset(("div", "p", "li", "tr", "table", "pre", "hr", "h1", "h2", "h3", "h4"))
_HIDDEN = re.compile(r"display: ?none|gmail_signature|moz-signature|id=\"signature\"", re.I)
_QUOTED = re.compile(r"gmail_quote|yahoo_quoted|protonmail_quote|moz-cite-prefix|moz-forward")
_REST_IS_QUOTED = re.compile(r"divRplyFwdMsg|appendonsend")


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
    """Programs label any Western text as UTF-8 or Latin-1, so that is read as a note is."""
    named = webencodings.lookup(charset or "")
    with suppress(LookupError, ValueError):
        # Mail has charsets that the web lacks or has banned, such as UTF-7 and ISO-2022-KR.
        is_of_the_web = named is not None and named.name != "replacement"
        if is_of_the_web and named.name not in ("utf-8", "windows-1252"):
            return visible(webencodings.decode(data, named)[0])
        if not is_of_the_web and (codec := codecs.lookup(charset or "").name) not in _SAYS_NOTHING:
            return visible(data.decode(codec, "replace"))
    return visible(read_text(data))


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text).replace("\xa0", " ")


def line(head: Message, name: str) -> str:
    return _one_line(next(iter(_values(head, name)), ""))


def is_labelled_sent(head: Message) -> bool:
    return bool(labels(head) & {"sent", "enviado", "enviados", "gesendet"})


def labels(head: Message) -> set[str]:
    """Gmail's, as its export writes them."""
    return {label.strip(' "') for label in line(head, "x-gmail-labels").lower().split(",")}


def ids(head: Message, name: str) -> list[str]:
    value = " ".join(_values(head, name)).strip()
    return _ID.findall(value) or ([f"<{value}>"] if _ID.fullmatch(f"<{value}>") else [])


def people(head: Message, name: str) -> tuple[Attendee, ...]:
    """Names are decoded after the list is split, so that none can pose as an address."""
    found: dict[str, Attendee] = {}
    tokens: list[str] = []
    for token in _ADDRESS_TOKEN.findall(",".join(_values(head, name)) + ","):
        if token not in (",", ";", ":"):
            tokens.append(token)
        elif person := _person(tokens):
            found.setdefault(person.email, person)
            tokens = []
        elif token != ",":  # a group's name, whereas "Sharma, Priya <…>" goes on after its comma
            tokens = []
    return tuple(found.values())


def sent_at(head: Message, received: dt.datetime | None) -> dt.datetime | None:
    """The writer's own date, unless it is missing or cannot be true."""
    if received is None:
        received = _moment(line(head, "received").rpartition(";")[2])
    elif received.tzinfo is None:
        received = received.replace(tzinfo=dt.UTC)
    sent = _moment(line(head, "date"))
    if sent is None or (received and sent - received > _CLOCKS_MAY_DIFFER_BY):
        return received
    return sent


def _moment(text: str) -> dt.datetime | None:
    for read in (parsedate_to_datetime, dt.datetime.fromisoformat):
        try:
            moment = read(text)
        except (ValueError, OverflowError, IndexError):
            continue
        if 1970 < moment.year < 2200:
            return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)
    return None


def _person(tokens: list[str]) -> Attendee | None:
    bracketed = [token for token in tokens if token.startswith("<")]
    for token in reversed(bracketed or tokens):
        address = token.strip("<>' ").removeprefix("mailto:").lower()
        if _ADDRESS.fullmatch(address):
            words = (word.strip('"()').replace('\\"', '"') for word in tokens if word != token)
            name = _one_line(" ".join(words)).strip("'\"")[:_LONGEST_NAME]
            return Attendee(name="" if name.lower() == address else name, email=address)
    return None


def _values(head: Message, name: str) -> list[str]:
    values = [value[:_LONGEST_HEADER] for key, value in head.raw_items() if key.lower() == name]
    return [
        value
        if value.isascii()
        else decoded(value.encode("utf-8", "surrogateescape"), head.get_content_charset())
        for value in values
    ]


def _one_line(value: str) -> str:
    return " ".join(_ENCODED_RUN.sub(_decoded_run, visible(value[:_LONGEST_LINE])).split())


def _decoded_run(run: re.Match[str]) -> str:
    """The `email` package would trust the charset's name, which is often wrong."""
    try:
        pieces = decode_header(" ".join(run[0].split()))
    except HeaderParseError:
        return run[0]
    return "".join(decoded(data, (charset or "").partition("*")[0]) for data, charset in pieces)


def body_of(parts: Sequence[Message]) -> str:
    shown = [part for part in parts if _is_shown(part)]
    plain = [_plain(part) for part in shown if part.get_content_subtype() == "plain"]
    text = "\n\n".join(plain).strip("\n")
    if not text.strip():
        pages = (text_of(part) for part in shown if part.get_content_subtype() == "html")
        text = "\n\n".join(map(text_of_html, pages))
    return text[:_LONGEST_BODY]


def _is_shown(part: Message) -> bool:
    return (
        part.get_content_type() in ("text/plain", "text/html")
        and part.get_content_disposition() != "attachment"
        and not part.get_filename()
    )


def is_attachment(part: Message) -> bool:
    """Neither the logo in a signature nor a cryptographic seal is something that was sent."""
    is_decoration = (
        part.get_content_maintype() == "image"
        and "content-id" in part
        and part.get_content_disposition() != "attachment"
    )
    return not (_is_shown(part) or is_decoration or part.get_content_type().endswith(_SEALS))


def _plain(part: Message) -> str:
    if str(part.get_param("format")).lower() != "flowed":
        return text_of(part)
    joined = r"\1" if str(part.get_param("delsp")).lower() == "yes" else r"\1 "
    return _FLOWING.sub(joined, re.sub("(?m)^ ", "", text_of(part)))


def text_of_html(page: str) -> str:
    lines = [""]
    skipped, depth = "", 0  # the element being left out, and how many of its kind are open
    is_preformatted = False
    for token in _TOKEN.finditer(page):
        tag, attributes = (token["tag"] or "").lower(), token["attributes"] or ""
        if depth:
            depth += (tag == skipped) * (-1 if token["closes"] else 1)
        elif text := token["text"]:
            first, *others = (text if is_preformatted else _SPACE.sub(" ", text)).split("\n")
            lines[-1] += first
            lines += others
        elif _REST_IS_QUOTED.search(attributes):
            break
        elif not token["closes"] and tag not in _EMPTY and _is_left_out(tag, attributes):
            skipped, depth = tag, 1
            if tag == "blockquote" or _QUOTED.search(attributes):
                lines += [">", ""]
        else:
            is_preformatted = not token["closes"] if tag == "pre" else is_preformatted
            _lay_out(lines, tag, attributes, closes=bool(token["closes"]))
    return "\n".join(visible(html.unescape(line)).strip() for line in lines)


def _is_left_out(tag: str, attributes: str) -> bool:
    if tag in _UNSEEN or tag == "blockquote" or _HIDDEN.search(attributes):
        return True
    # Gmail puts inline answers inside its quote's wrapper, between the blockquotes.
    return bool(_QUOTED.search(attributes)) and "gmail_quote" not in attributes


def _lay_out(lines: list[str], tag: str, attributes: str, *, closes: bool) -> None:
    if tag == "br" or (tag in _BLOCKS and lines[-1].strip()):
        lines.append("")
    if tag == "p" and not closes and "Mso" not in attributes:  # Outlook's paragraphs are lines
        lines.append("")
    elif tag == "li" and not closes:
        lines[-1] = "- "
    elif tag == "td":
        lines[-1] += " "
