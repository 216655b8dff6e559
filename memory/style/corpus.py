"""The owner's latest messages, grouped by reader, and what is usual with each reader."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from memory.state.sensed import Attendee
from memory.style.greetings import called, frame, is_title, read_name, uses_a_pet_name
from memory.style.habits import EMOJI, SLANG, SMILEY, language_of
from memory.style.page import CLOSE, COLLEAGUE, FORMAL

MOST, MOST_TO_ONE = 8_000, 500
_SLACK = 2_000
_LONGEST_TEXT, _LONGEST_CONTEXT = 3_000, 500

# Quick replies go without a greeting or sign-off, even from someone who otherwise uses one.
_LEAST_SHARE = 0.35
_ENOUGH_FOR_NONE = 3
_LONGEST_NAME = 60

_ANYONES_DOMAIN = re.compile(
    r"(?:gmail|googlemail|yahoo|ymail|hotmail|outlook|live|msn|icloud|me|mac|aol|proton|protonmail"
    r"|pm|gmx|web|mail|fastmail|hey|yandex|zoho|tutanota|posteo|qq|163|naver|orange|btinternet"
    r"|comcast)(?:\.com?)?\.[a-z]+"
)
_STIFF_GREETING = re.compile(
    r"to whom|sir\b|madam|estimad|sehr geehrt|prezad|gentile|уважаем|здрав"
)
_STIFF_SIGN_OFF = re.compile(
    r"sincerely|faithfully|respectfully|truly|atentamente|atenciosamente|cordial|freundlichen"
)
_FOND = re.compile(r"\b(?:love|hugs?|x+|(?:xo)+|besos?|bises)\b|[❤😘🥰💕]")
_FOND_WORDS = re.compile(r"\b(?:(?:love|miss) (?:you|ya|u)|te quiero|xx+)\b|[❤😘🥰💕]| x$")


@dataclass(frozen=True)
class Message:
    """One thing that the owner wrote, in a mail or a chat."""

    text: str
    writer: Attendee
    recipient: Attendee  # the first, if there are several; empty for a group chat
    sent: float  # seconds since 1970
    to_several: bool = False
    context: str = ""  # its subject, or what it answers: "the wifi password?"


class Piece(NamedTuple):
    """A message, taken apart."""

    message: Message
    greeting: str
    body: str
    sign_off: str
    language: str


@dataclass(frozen=True)
class Correspondent:
    name: str
    email: str
    pieces: Sequence[Piece]  # the latest first
    register: str
    language: str
    greeting: str | None  # "" if none is used, and None if there is too little to tell
    sign_off: str | None


@dataclass(frozen=True)
class Corpus:
    found: int  # messages, of which only the latest are kept
    people: list[Correspondent]  # the one written to most comes first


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
        parts = frame(message.text, _name(message.writer), _name(message.recipient))
        language = language_of(f"{parts.greeting} {parts.body}")
        piece = Piece(message, parts.greeting, parts.body, parts.sign_off, language)
        grouped.setdefault(_who(message), []).append(piece)
    return Corpus(found, list(map(_correspondent, sorted(grouped.values(), key=len, reverse=True))))


def _name(person: Attendee) -> str:
    return called(person.name, person.email)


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


def _correspondent(pieces: Sequence[Piece]) -> Correspondent:
    written = read_name(commonest([piece.message.recipient.name for piece in pieces]))
    # These would be read as the structure of a line, or as a link.
    name = re.sub(r"[|()\[\]:@]", " ", f"{written.title} {written.full}")[:_LONGEST_NAME]
    email = pieces[0].message.recipient.email
    language = commonest([piece.language for piece in pieces], least=0.2)
    alike = [piece for piece in pieces if piece.language in (language, "")] or pieces
    return Correspondent(
        name=" ".join(name.split()),
        email=email,
        pieces=pieces,
        register=_register(pieces, email),
        language=language,
        greeting=_usual([piece.greeting for piece in alike if not piece.message.to_several]),
        sign_off=_usual([piece.sign_off for piece in alike]),
    )


def commonest(values: Sequence[str], least: float = 0) -> str:
    """Of those that are not empty, if they make up the `least` share. The first wins a tie."""
    counts = Counter(filter(None, values))
    return counts.most_common(1)[0][0] if counts and counts.total() >= least * len(values) else ""


def _usual(phrases: Sequence[str]) -> str | None:
    return commonest(phrases, _LEAST_SHARE) or ("" if len(phrases) >= _ENOUGH_FOR_NONE else None)


def organisation(email: str) -> str:
    """The domain, unless anybody can have an address there."""
    domain = email.partition("@")[2]
    return "" if _ANYONES_DOMAIN.fullmatch(domain) else domain


def _register(pieces: Sequence[Piece], email: str) -> str:
    def share(shows: Callable[[Piece], object]) -> float:
        return sum(bool(shows(piece)) for piece in pieces) / len(pieces)

    theirs = organisation(email)
    if share(_has_a_formal_greeting) >= 0.4:
        return FORMAL
    if share(_is_fond) >= 0.3:
        return CLOSE
    if theirs and share(lambda piece: organisation(piece.message.writer.email) == theirs) >= 0.5:
        return COLLEAGUE
    if share(lambda piece: _STIFF_SIGN_OFF.search(piece.sign_off.lower())) >= 0.5:
        return FORMAL
    return CLOSE if not email or (not theirs and share(_is_casual) >= 0.4) else COLLEAGUE


def _has_a_formal_greeting(piece: Piece) -> bool:
    greeting = piece.greeting.lower()
    return bool(_STIFF_GREETING.search(greeting)) or any(map(is_title, greeting.split()))


def _is_fond(piece: Piece) -> bool:
    said = _FOND.search(piece.sign_off.lower()) or _FOND_WORDS.search(piece.body.lower())
    return bool(said) or uses_a_pet_name(piece.greeting)


def _is_casual(piece: Piece) -> bool:
    body = piece.body.lower()
    is_loose = (piece.greeting or piece.body)[:1].islower() or "abrazo" in piece.sign_off
    return bool(is_loose or SLANG.search(body) or EMOJI.search(body) or SMILEY.search(piece.body))
