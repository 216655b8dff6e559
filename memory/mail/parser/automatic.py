"""Tell mail that a machine sent, or that went to a crowd, from mail between people."""

import re
from collections.abc import Sequence
from email.message import Message

from memory.mail.parser import headers
from memory.state.sensed import Attendee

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


def is_automatic(head: Message, sender: Attendee, parts: Sequence[Message]) -> bool:
    names = {name.lower() for name, _ in head.raw_items()}
    return bool(
        names & _MACHINE_HEADERS
        or any(name.startswith("list-") for name in names)
        or headers.line(head, "precedence").lower() in _BULK
        or headers.line(head, "auto-submitted").lower()[:2] not in ("", "no")
        or headers.line(head, "return-path") == "<>"
        or headers.labels(head) & _UNREAD_LABELS
        or _MACHINE_SENDER.search(sender.email.partition("@")[0])
        or _CALENDAR_ROBOT in headers.line(head, "sender").lower()
        or _MACHINE_SUBJECT.match(headers.line(head, "subject"))
        or head.get_content_type() == "multipart/report"
        or any(map(_is_calendar_notice, parts))
    )


def offers_to_unsubscribe(text: str) -> bool:
    """A mailshot that lacks the headers of one."""
    return _UNSUBSCRIBE.search(text[-600:]) is not None


def _is_calendar_notice(part: Message) -> bool:
    """A calendar file that a person attached has no method."""
    return part.get_content_type() == "text/calendar" and bool(part.get_param("method"))
