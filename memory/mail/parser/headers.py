"""Headers as plain values: one line of text, people, ids, a moment."""

import datetime as dt
import re
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime

from memory.mail.parser.parts import decoded, visible
from memory.state.sensed import Attendee

_LONGEST_HEADER = 20_000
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


def line(head: Message, name: str) -> str:
    return _one_line(next(iter(_values(head, name)), ""))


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
    return " ".join(_ENCODED_RUN.sub(_decoded_run, visible(value)).split())


def _decoded_run(run: re.Match[str]) -> str:
    """Only the encoded words are handed over: `decode_header` garbles 8-bit text between them."""
    try:
        pieces = decode_header(" ".join(run[0].split()))
    except HeaderParseError:
        return run[0]
    return "".join(decoded(data, (charset or "").partition("*")[0]) for data, charset in pieces)
