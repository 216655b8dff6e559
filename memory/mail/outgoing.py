"""A mail to send, and its bytes.

The headers are written here because `email` decodes what looks like an encoded word, line breaks
and all, mangles long ids, and can lose the quotes around a name when it folds a line.
"""

import re
import uuid
from collections.abc import Sequence
from email.header import Header
from email.quoprimime import body_encode
from email.utils import format_datetime, quote

from memory.mail.account import CONTROLS, is_address
from memory.state.dispatches import Mail
from memory.state.sensed import Attendee

_FOLD = "\r\n "
_LONGEST_VALUE = 980  # with its header's name, within the 998 bytes that a line may have
_LONGEST_NAME = 400  # one encoded word for any real name: some readers put a space between two


def new_message_id(sender: Attendee) -> str:
    """In angle brackets. It names the sender's domain, so as not to give away this machine's."""
    domain = re.sub(r"[^A-Za-z0-9.-]", "", sender.email.rpartition("@")[2]).strip(".")
    return f"<{uuid.uuid4().hex}@{domain or 'jotkeep.invalid'}>"


def written_id(message_id: str) -> str:
    """As a header holds it: in angle brackets, and with nothing that could end the header."""
    bare = re.sub(r"[^!-~]|[<>]", "", message_id)
    if re.search(r"=\?.*\?[bq]\?", bare, re.IGNORECASE):
        bare = bare.replace("?", "")
    return f"<{bare}>"


def as_bytes(mail: Mail) -> bytes:
    """The same mail always gives the same bytes. Raises ValueError for an unsound address."""
    ids = map(written_id, mail.references)
    references = [each for each in ids if len("<>") < len(each) <= _LONGEST_VALUE]
    headers = {
        "Date": format_datetime(mail.date),
        "From": _people([mail.sender] if mail.sender.email else []),  # a mail program adds it
        "To": _people(mail.to),
        "Cc": _people(mail.cc),
        "Subject": _subject(mail.subject),
        "Message-ID": written_id(mail.message_id),
        "In-Reply-To": references[-1] if references else "",
        "References": _FOLD.join(references),
        "MIME-Version": "1.0",
        "Content-Type": 'text/plain; charset="utf-8"',
        "Content-Transfer-Encoding": "quoted-printable",
    }
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value)
    return f"{head}\r\n{_body(mail.body)}".encode()


def _people(people: Sequence[Attendee]) -> str:
    return f",{_FOLD}".join(map(_person, people))


def _person(person: Attendee) -> str:
    if not is_address(person.email):
        raise ValueError(f"“{_one_line(person.email)}” is not an address")
    name = _one_line(person.name)
    if not name:
        return person.email
    if not _is_plain(name, _LONGEST_NAME):
        name = _encoded(name, _LONGEST_NAME)
    elif not re.fullmatch(r"[\w'-]+( [\w'-]+)*", name):
        name = f'"{quote(name)}"'
    return f"{name} <{person.email}>"


def _subject(subject: str) -> str:
    subject = _one_line(subject)
    return subject if _is_plain(subject, _LONGEST_VALUE) else _encoded(subject, 76)


def _one_line(text: str) -> str:
    return CONTROLS.sub(" ", text).strip()


def _is_plain(text: str, longest: int) -> bool:
    """What only looks like an encoded word is itself encoded, so that it is read as it is shown."""
    return text.isascii() and "=?" not in text and len(text) <= longest


def _encoded(text: str, line_length: int) -> str:
    header = Header(text.encode(errors="replace"), "utf-8", line_length, header_name="Subject")
    return header.encode(linesep="\r\n")


def _body(body: str) -> str:
    text = re.sub(r"\r\n?", "\n", body).removesuffix("\n") + "\n"
    encoded = body_encode(text.encode(errors="replace").decode("latin-1"), 74, "\r\n")
    # An mbox on the way would turn it into ">From ". The lines above leave room for this.
    return re.sub(r"(?m)^From ", "=46rom ", encoded)
