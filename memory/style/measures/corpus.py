"""The messages that are measured: the latest, so that memory is bounded and old habits fade."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from memory.state.sensed import Attendee
from memory.style.measures.frame import frame
from memory.style.measures.language import language_of
from memory.style.measures.samples import sample_of
from memory.style.message import Message
from memory.style.names import called

MOST, MOST_TO_ONE = 8_000, 500
_SLACK = 2_000
_LONGEST_TEXT, _LONGEST_CONTEXT = 3_000, 500


@dataclass(frozen=True, slots=True)
class Piece:
    """A message, taken apart."""

    writer: Attendee
    recipient: Attendee
    to_several: bool
    greeting: str
    body: str
    sign_off: str
    language: str
    sample: str


@dataclass(frozen=True)
class Corpus:
    found: int
    by_recipient: list[list[Piece]]  # each with the latest first


def gather(messages: Iterable[Message]) -> Corpus:
    kept: list[Message] = []
    found = 0
    for message in messages:
        found += 1
        kept.append(_shortened(message))
        if len(kept) >= MOST + _SLACK:
            kept = _latest(kept)
    grouped: dict[str, list[Piece]] = {}
    for message in _latest(kept):
        grouped.setdefault(_who(message), []).append(_taken_apart(message))
    return Corpus(found, sorted(grouped.values(), key=len, reverse=True))


def _who(message: Message) -> str:
    return message.recipient.email or message.recipient.name


def _latest(messages: list[Message]) -> list[Message]:
    counts: Counter[str] = Counter()
    kept = []
    for message in sorted(messages, key=lambda one: (one.sent, one.text), reverse=True):
        counts[_who(message)] += 1
        if counts[_who(message)] <= MOST_TO_ONE:
            kept.append(message)
    return kept[:MOST]


def _shortened(message: Message) -> Message:
    """The middle goes, since the sign-off is at the end."""
    text = unicodedata.normalize("NFC", message.text).replace("\xa0", " ")
    if len(text) > _LONGEST_TEXT:
        text = f"{text[: _LONGEST_TEXT - 500]} {text[-500:]}"
    return replace(message, text=text, context=message.context[-_LONGEST_CONTEXT:])


def _taken_apart(message: Message) -> Piece:
    recipient = message.recipient
    writer = called(message.writer.name, message.writer.email)
    greeting, body, sign_off = frame(message.text, writer, called(recipient.name, recipient.email))
    return Piece(
        writer=message.writer,
        recipient=recipient,
        to_several=message.to_several,
        greeting=greeting,
        body=body,
        sign_off=sign_off,
        language=language_of(f"{greeting} {body}"),
        sample=sample_of(body, f"{message.context}\n{message.text}"),
    )
