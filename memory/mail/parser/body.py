"""Choose the text of a mail from among its parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from email.message import Message

from memory.mail.parser.markup import text_of_html
from memory.mail.parser.parts import text_of

_LONGEST = 60_000
_SEALS = ("signature", "pgp-keys", "pgp-encrypted", "vcard")


@dataclass(frozen=True)
class Body:
    text: str
    has_attachments: bool


def read_body(parts: Sequence[Message]) -> Body:
    shown = [part for part in parts if _is_shown(part)]
    plain = [_plain(part) for part in shown if part.get_content_subtype() == "plain"]
    text = "\n\n".join(plain).strip("\n")
    if not text.strip():
        pages = (text_of(part) for part in shown if part.get_content_subtype() == "html")
        text = "\n\n".join(map(text_of_html, pages))
    return Body(text[:_LONGEST], any(_is_attachment(part) for part in parts))


def _is_shown(part: Message) -> bool:
    return (
        part.get_content_type() in ("text/plain", "text/html")
        and part.get_content_disposition() != "attachment"
        and not part.get_filename()
    )


def _is_attachment(part: Message) -> bool:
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
    drops_space = str(part.get_param("delsp")).lower() == "yes"
    pieces: list[str] = []
    for line in text_of(part).split("\n"):
        if (not line or line.startswith(">") or line == "-- ") and pieces and pieces[-1] != "\n":
            pieces.append("\n")
        flows = line.endswith(" ") and line != "-- " and not line.startswith(">")
        words = line.removeprefix(" ")
        pieces += [words[:-1] if drops_space else words] if flows else [words, "\n"]
    return "".join(pieces)
