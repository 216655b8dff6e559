"""Read one mail as a letter between people."""

import datetime as dt
import hashlib
import logging
from collections.abc import Collection
from email.message import Message

from memory.mail.parser import headers
from memory.mail.parser.automatic import is_automatic, offers_to_unsubscribe
from memory.mail.parser.body import read_body
from memory.mail.parser.parts import leaves, parse
from memory.mail.parser.quotes import without_quotes
from memory.mail.parser.signature import without_signature
from memory.state.sensed import Letter

log = logging.getLogger(__name__)

_UNDATED = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)
_LONGEST_SUBJECT = 300
_SENT_LABELS = frozenset(("sent", "enviado", "enviados", "gesendet"))
# The server that takes a mail in writes these above whatever its sender wrote.
_DELIVERY_HEADERS = frozenset(
    ("received", "return-path", "delivered-to", "authentication-results", "received-spf")
)


def read_letter(
    raw: bytes,
    own_addresses: Collection[str],
    *,
    from_sent_folder: bool | None = None,
    received: dt.datetime | None = None,
    longest: int = 2_000,
) -> Letter | None:
    """None for what no person wrote, or cannot be read. Ids keep their angle brackets.

    Anyone can write the owner's address in From, so the folder decides whose a mail is. Only where
    there is none to go by, as in an export, do the headers.
    """
    try:
        return _read(parse(raw), own_addresses, from_sent_folder, received, longest)
    except Exception as error:  # one strange mail must not stop a mailbox from being read
        log.warning("Skipped a mail that could not be read (%s)", type(error).__name__)
        return None


def _read(
    mail: Message,
    own_addresses: Collection[str],
    from_sent_folder: bool | None,
    received: dt.datetime | None,
    longest: int,
) -> Letter | None:
    sender = next(iter(headers.people(mail, "from")), None)
    if sender is None:
        return None
    parts = list(leaves(mail))
    if is_automatic(mail, sender, parts):
        return None
    body = read_body(parts)
    subject = headers.line(mail, "subject")[:_LONGEST_SUBJECT]
    to = headers.people(mail, "to")
    own_words = without_quotes(body.text, subject, to)
    if not from_sent_folder and offers_to_unsubscribe(own_words):
        return None
    text = without_signature(own_words, sender.name)
    sent = headers.sent_at(mail, received) or _UNDATED
    key = next(iter(headers.ids(mail, "message-id")), None) or _made_up_id(mail, body.text)
    earlier = dict.fromkeys(headers.ids(mail, "references") + headers.ids(mail, "in-reply-to"))
    claims_to_be_mine = any(sender.email == own.strip().lower() for own in own_addresses)
    seems_mine = claims_to_be_mine and not _came_from_outside(mail)
    return Letter(
        key=key,
        start=sent,
        end=sent,
        is_mine=seems_mine if from_sent_folder is None else from_sent_folder,
        sender=sender,
        reply_to=next(iter(headers.people(mail, "reply-to")), None),
        to=to,
        cc=headers.people(mail, "cc"),
        subject=subject,
        references=tuple(reference for reference in earlier if reference != key),
        text=_shortened(text, longest),
        has_attachments=body.has_attachments,
    )


def _came_from_outside(head: Message) -> bool:
    """Gmail's export puts its labels on top. One below a delivery header is the sender's own."""
    for name, _ in head.raw_items():
        if name.lower() in _DELIVERY_HEADERS:
            return True
        if name.lower() == "x-gmail-labels" and headers.labels(head) & _SENT_LABELS:
            return False
    return False


def _made_up_id(head: Message, text: str) -> str:
    """From what stays the same in every copy, whatever a server or an export adds."""
    fields = [headers.line(head, name) for name in ("from", "to", "date", "subject")]
    digest = hashlib.sha256("\n".join([*fields, *text.split()]).encode(errors="replace"))
    return f"<{digest.hexdigest()[:32]}@jotkeep.invalid>"


def _shortened(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    last_gap = max(text.rfind(gap, longest // 2, longest + 1) for gap in " \n")
    return text[: last_gap if last_gap > 0 else longest].rstrip()
