"""Whether the owner writes to someone formally, as to a colleague, or as to someone close."""

import re
from collections.abc import Callable, Sequence

from memory.style.measures.corpus import Piece
from memory.style.measures.frame import uses_a_pet_name
from memory.style.measures.habits import EMOJI, SMILEY
from memory.style.measures.vocabulary import CEREMONY, SLANG, any_of
from memory.style.names import is_title
from memory.style.page import CLOSE, COLLEAGUE, FORMAL

_ANYONES_DOMAIN = re.compile(
    r"(?:gmail|googlemail|yahoo|ymail|hotmail|outlook|live|msn|icloud|me|mac|aol|proton|protonmail"
    r"|pm|gmx|web|mail|fastmail|hey|yandex|zoho|tutanota|posteo|qq|163|naver|orange|btinternet"
    r"|comcast)(?:\.com?)?\.[a-z]+"
)
_STIFF_GREETING = re.compile(
    r"to whom|sir\b|madam|estimad|sehr geehrt|prezad|gentile|уважаем|здрав"
)
_POLITE_GREETING = re.compile(r"dear\b|good |buenos|buenas [tn]|guten")
_STIFF_SIGN_OFF = re.compile(
    r"sincerely|faithfully|respectfully|truly|atentamente|atenciosamente|cordial|freundlichen"
)
_FOND = re.compile(r"\b(?:love|hugs?|x+|(?:xo)+|bes(?:it)?os?|bis(?:es|ous)|beijos?)\b|[❤😘🥰💕]")
_FOND_WORDS = re.compile(r"\b(?:(?:love|miss) (?:you|ya|u)|te quiero|xx+)\b|[❤😘🥰💕]| x$")
_SLANG, _CEREMONY = any_of(SLANG), any_of(CEREMONY)
_WORK = re.compile(
    r"\b(?:meeting|deadline|client|invoice|report|project|deploy|review|agenda|budget|stand-?up"
    r"|slides|contract|reunión|cliente|informe|proyecto|factura)s?\b"
)


def organisation(email: str) -> str:
    """The domain, unless anybody can have an address there."""
    domain = email.partition("@")[2]
    return "" if _ANYONES_DOMAIN.fullmatch(domain) else domain


def register_of(pieces: Sequence[Piece]) -> str:
    def share(shows: Callable[[Piece], object]) -> float:
        return sum(bool(shows(piece)) for piece in pieces) / len(pieces)

    email = pieces[0].recipient.email
    theirs = organisation(email)
    if share(_is_stiff_in_greeting) >= 0.4:
        return FORMAL
    if share(_is_fond) >= 0.3:
        return CLOSE
    if theirs and share(lambda piece: organisation(piece.writer.email) == theirs) >= 0.5:
        return COLLEAGUE
    if share(_is_formal) >= 0.5:
        return FORMAL
    if theirs or share(lambda piece: _WORK.search(piece.body.lower())) >= 0.2:
        return COLLEAGUE
    return CLOSE if not email or share(_is_casual) >= 0.4 else COLLEAGUE


def _is_stiff_in_greeting(piece: Piece) -> bool:
    greeting = piece.greeting.lower()
    return bool(_STIFF_GREETING.search(greeting)) or any(map(is_title, greeting.split()))


def _is_formal(piece: Piece) -> bool:
    """ "Dear Anna" or "Regards" alone may be how the owner writes to everybody."""
    sign_off = piece.sign_off.lower()
    signs = (
        _POLITE_GREETING.match(piece.greeting.lower()),
        "regards" in sign_off,
        _CEREMONY.search(piece.body.lower()),
    )
    return bool(_STIFF_SIGN_OFF.search(sign_off)) or sum(map(bool, signs)) >= 2


def _is_fond(piece: Piece) -> bool:
    said = _FOND.search(piece.sign_off.lower()) or _FOND_WORDS.search(piece.body.lower())
    return bool(said) or uses_a_pet_name(piece.greeting)


def _is_casual(piece: Piece) -> bool:
    opening = piece.greeting or piece.body
    marks = EMOJI.search(piece.body) or SMILEY.search(piece.body)
    is_loose = opening[:1].islower() or opening.lower().startswith(("hey", "hiya", "yo "))
    return bool(
        marks or is_loose or _SLANG.search(piece.body.lower()) or "abrazo" in piece.sign_off
    )
