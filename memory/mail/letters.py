"""Reads a raw mail as a letter between people, and skips automatic mail."""

import datetime as dt
import hashlib
import logging
import re
from collections.abc import Collection, Sequence
from email.message import Message

from memory.mail import mime
from memory.mail.quotes import without_quotes, without_signature
from memory.state.sensed import Attendee, Letter

log = logging.getLogger(__name__)
_UNDATED = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)
_LONGEST_SUBJECT = 300
# The server that takes a mail in writes these above whatever its sender wrote.
_DELIVERY_HEADERS = frozenset(
    ("received", "return-path", "delivered-to", "authentication-results", "received-spf")
)

_MACHINE_HEADERS = frozenset(
    ("x-autoreply", "x-autorespond", "x-failed-recipients", "x-campaign-id", "x-mailchimp-id")
)
_BULK = frozenset(("bulk", "list", "junk", "auto_reply"))
_UNREAD_LABELS = frozenset(("category promotions", "promotions", "spam", "draft", "drafts", "chat"))
_CALENDAR_ROBOT = "calendar-notification@"  # writes with the organiser in From
_UNSUBSCRIBE = re.compile(
    r"(?im)^\W*(?:to )?unsubscribe\b(?! me)|\bunsubscribe here\b|\bhere to unsubscribe\b"
)
_MACHINE_SENDER = re.compile(
    r"(?:^|[-_.+])(?:no[-_.]?(?:reply|responder)|do[-_.]?not[-_.]?reply|mailer-daemon|postmaster"
    r"|bounces?|notifications?|newsletters?)(?:$|[-_.+\d])"
)
_MACHINE_SUBJECT = re.compile(
    r"(?:auto(?:matic|mated)?[- ]?(?:reply|response)|respuesta automática|réponse automatique"
    r"|automatische antwort|abwesenheitsnotiz|delivery status notification|undelivered mail"
    r"|mail delivery failed|out of (?:the )?office (?:auto)?[- ]?reply)\b"
    r"|(?:undeliverable|returned mail|out of (?:the )?office|fuera de la oficina) ?(?::|re:|$)"
    r"|(?:accepted|declined|(?:updated )?invitation|cancell?ed event): .* @ ",
    re.IGNORECASE,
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
        return _read(mime.parse(raw), own_addresses, from_sent_folder, received, longest)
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
    sender = next(iter(mime.people(mail, "from")), None)
    if sender is None:
        return None
    parts = list(mime.leaves(mail))
    if _is_automatic(mail, sender, parts):
        return None
    body = mime.body_of(parts)
    subject = mime.line(mail, "subject")[:_LONGEST_SUBJECT]
    to = mime.people(mail, "to")
    own_words = without_quotes(body, subject, to)
    if not from_sent_folder and _UNSUBSCRIBE.search(own_words[-600:]):  # a mailshot
        return None
    text = without_signature(own_words, sender.name)
    sent = mime.sent_at(mail, received) or _UNDATED
    key = next(iter(mime.ids(mail, "message-id")), None) or _made_up_id(mail, body)
    earlier = dict.fromkeys(mime.ids(mail, "references") + mime.ids(mail, "in-reply-to"))
    claims_to_be_mine = any(sender.email == own.strip().lower() for own in own_addresses)
    seems_mine = claims_to_be_mine and not _came_from_outside(mail)
    return Letter(
        key=key,
        start=sent,
        end=sent,
        is_mine=seems_mine if from_sent_folder is None else from_sent_folder,
        sender=sender,
        reply_to=next(iter(mime.people(mail, "reply-to")), None),
        to=to,
        cc=mime.people(mail, "cc"),
        subject=subject,
        references=tuple(reference for reference in earlier if reference != key),
        text=_shortened(text, longest),
        has_attachments=any(map(mime.is_attachment, parts)),
    )


def _came_from_outside(head: Message) -> bool:
    """Gmail's export puts its labels on top. One below a delivery header is the sender's own."""
    for name, _ in head.raw_items():
        if name.lower() in _DELIVERY_HEADERS:
            return True
        if name.lower() == "x-gmail-labels" and mime.is_labelled_sent(head):
            return False
    return False


def _made_up_id(head: Message, text: str) -> str:
    """From what stays the same in every copy, whatever a server or an export adds."""
    fields = [mime.line(head, name) for name in ("from", "to", "date", "subject")]
    digest = hashlib.sha256("\n".join([*fields, *text.split()]).encode(errors="replace"))
    return f"<{digest.hexdigest()[:32]}@jotkeep.invalid>"


def _shortened(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    last_gap = max(text.rfind(gap, longest // 2, longest + 1) for gap in " \n")
    return text[: last_gap if last_gap > 0 else longest].rstrip()


def _is_automatic(head: Message, sender: Attendee, parts: Sequence[Message]) -> bool:
    names = {name.lower() for name, _ in head.raw_items()}
    return bool(
        names & _MACHINE_HEADERS
        or any(name.startswith("list-") for name in names)
        or mime.line(head, "precedence").lower() in _BULK
        or mime.line(head, "auto-submitted").lower()[:2] not in ("", "no")
        or mime.line(head, "return-path") == "<>"
        or mime.labels(head) & _UNREAD_LABELS
        or _MACHINE_SENDER.search(sender.email.partition("@")[0])
        or _CALENDAR_ROBOT in mime.line(head, "sender").lower()
        or _MACHINE_SUBJECT.match(mime.line(head, "subject"))
        or head.get_content_type() == "multipart/report"
        # A calendar file that a person attached has no method.
        or any(p.get_content_type() == "text/calendar" and p.get_param("method") for p in parts)
    )
