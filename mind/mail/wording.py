"""The parts of a mail's text: subject, greeting, body and sign-off, and how readers are named."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from mind.rules.demands import Demand, Greeting, Require, SignOff
from mind.rules.style import bans_emoji, framed, reworded, without_emoji
from mind.text.phrases import Phrase
from mind.text.words import words as folded_words

ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
OPENER = (
    r"¡?(?:to whom it may concern|(?:good )?(?:morning|afternoon|evening)|(?:my )?dear(?:est)?"
    r"|hi+|hiya|he+y+a?|hello+|howdy|hola+|buen[oa]s(?: d[ií]as| tardes| noches)?"
    r"|(?:estimad|querid|prezad)[oa]s?|bonjour|salut|ch[eè]re?|hallo|lieber?|sehr geehrter?"
    r"|guten (?:morgen|tag|abend)|ciao|gentile|olá|hoi|hej|привет|здравствуйте)(?![\w'’-])"
)
CLOSING = (
    r"(?:(?:all (?:the|my)|very|kind(?:est)?|best|warm(?:est)?|many|with|yours|much|lots of"
    r"|thanks (?:and|&)|un|muchas|muchos|fuerte|cordial) ){0,3}"
    r"(?:best|regards|br|wishes|thanks|thank you|thx|ta|cheers|sincerely|faithfully|truly|yours"
    r"|love(?: you| ya)?|hugs?|warmly|respectfully|take care|(?:talk|speak) soon|saludos?"
    r"|abrazos?|besos?|gracias|atentamente|cordialmente|cordialement|bises"
    r"|(?:mit freundlichen|viele|beste|liebe) grü(?:ß|ss)en?)"
    r"(?: again| so much| cordiales)?(?![\w'’])[,.!]*"
)
KISSES = re.compile("(?i)[xo]*x[xo]*")

_GREETS = Phrase(
    OPENER + r"(?![^,!:]* (?-i:[a-z])\w*\.$)"  # not "Morning works for me."
    r"(?: [\w.'&-]+){0,4}?(?:[,!:]|(?: ?[–—])?$)|[\w.'-]+(?: [\w.'-]+){0,2},$"
    r"|[\w.']+(?: ?[–—]| -+)$"
)
_SIGNS_OFF = Phrase(CLOSING + r"(?: ?[\w.'-]+(?: [\w.'-]+)?)?[,!.]?$")
_DASH_AND_NAME = re.compile(r"(?:[–—~]+ ?|-+|-+ (?=[A-Z]))[^\W\d_]+\.?")  # not "- milk"
_THEIR_PERSON = re.compile(r"(?i)['’]s [^\W\d]+")
_CALLED_SO = re.compile(r"(?i)m[uo]m|dad|gran\w*|nan\w*")
_LONGEST_SIGN_OFF_LINE = 5  # words


@dataclass(frozen=True)
class Wording:
    subject: str = ""
    greeting: str = ""
    body: str = ""
    sign_off: str = ""

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, (self.greeting, self.body, self.sign_off)))

    @property
    def signature(self) -> str:
        """The sign-off without its closing words: the owner's name, if it has that."""
        return self.sign_off.partition("\n")[2] or self.sign_off.partition(", ")[2]


def taken_apart(text: str, subject: str = "", writer: str = "") -> Wording:
    """The `writer`'s name is a sign-off even directly under the text."""
    lines = text.strip().splitlines()
    greeting = lines.pop(0) if lines[1:] and _is_a_greeting(lines[0].strip()) else ""
    starts = (at for at in range(1, len(lines)) if _is_a_sign_off(lines, at, writer))
    start = next(starts, len(lines))
    return Wording(subject, greeting, "\n".join(lines[:start]).strip(), "\n".join(lines[start:]))


def opens_with_a_greeting(text: str) -> bool:
    return _GREETS.match(text.strip().partition("\n")[0]) is not None


def ends_with_a_sign_off(text: str) -> bool:
    last = re.split(r"[.!?] +|\n", text.strip())[-1]
    return bool(_SIGNS_OFF.match(last) and re.search(r" [A-Z]\w*$", last))


def is_signed(line: str, writer: str) -> bool:
    """With a dash and any name, or with the writer's: also shortened, as initials or as kisses."""
    if _DASH_AND_NAME.fullmatch(line):
        return True
    names, signed = folded_words(writer), folded_words(line)
    known = ["".join(name[0] for name in names), *names]
    if names and line.isalpha() and line.istitle() and signed and signed[0][:3] == names[0][:3]:
        return True  # Kate, for Katherine
    return bool(signed) and all(
        KISSES.fullmatch(word) or any(name.startswith(word) for name in known) for word in signed
    )


def is_a_role(name: str, said: str) -> bool:
    """Nobody is greeted as "the plumber"."""
    is_owned = re.search(rf"(?i)\b(?:the|my|our|mi) {re.escape(name)}\b", said)
    return bool(
        _THEIR_PERSON.search(name) or (name and is_owned and not _CALLED_SO.fullmatch(name))
    )


def held_to(wording: Wording, demands: Iterable[Demand | None]) -> Wording:
    """Of two demands for the same part, the first holds."""
    wanted = list(demands)
    greeting = next((one.words for one in wanted if isinstance(one, Greeting)), None)
    sign_off = next((one.words for one in wanted if isinstance(one, SignOff)), None)
    body = reworded(wording.body, wanted) or wording.body
    wording = replace(
        wording,
        greeting=_greeting(greeting, wording.greeting) if greeting else wording.greeting,
        body=framed(body, [one for one in wanted if isinstance(one, Require)]),
        sign_off=_sign_off(sign_off, wording.signature) if sign_off else wording.sign_off,
    )
    if not bans_emoji(wanted):
        return wording
    return Wording(*(without_emoji(part).strip() for part in vars(wording).values()))


def _greeting(words: str, old: str) -> str:
    """A lone "Hello" keeps the name that was greeted."""
    name = old.partition(" ")[2] if len(words.split()) == 1 and words[-1].isalpha() else ""
    line = f"{words[0].upper()}{words[1:]} {name}".strip()
    return f"{line}," if line[-1].isalnum() else line


def _sign_off(words: str, signature: str) -> str:
    words = words[0].upper() + words[1:]
    if not signature or signature.casefold() in words.casefold() or ", " in words:
        return words
    return f"{words}{',' * words[-1].isalnum()}\n{signature}"


def _is_a_greeting(line: str) -> bool:
    runs_on = len(line.split()) > 3 and line[-1].isalpha() and line.split()[-1].islower()
    return not runs_on and _GREETS.fullmatch(line) is not None  # not "hey sam can you come"


def _is_a_sign_off(lines: list[str], start: int, writer: str) -> bool:
    block = [line.strip() for line in lines[start : start + 6]]
    if block[1:] and not block[1] and (block[0].endswith(",") or is_signed(block[0], writer)):
        del block[1]  # a blank line above the name
    if len(block) > 4 or not all(0 < len(one.split()) <= _LONGEST_SIGN_OFF_LINE for one in block):
        return False
    if _opens_with_a_name(block, writer) and not _is_in_a_list(lines, start):
        return True
    stands_apart = not lines[start - 1].strip()
    is_no_sentence = not any(line.endswith((".", "?")) or line[0] in "-*•" for line in block)
    looks_so = is_no_sentence and (block[0].endswith(",") or len(block[-1].split()) <= 2)
    return bool(_SIGNS_OFF.match(block[0])) or (stands_apart and looks_so)


def _opens_with_a_name(block: list[str], writer: str) -> bool:
    """A closing in any language may stand above it, and a job title below."""
    name, *below = block[1:] if block[1:] and block[0].endswith(",") else block
    goes_on = any(line.endswith((".", "?", "!")) or line[0] in "-*•" for line in below)
    return is_signed(name, writer) and not (goes_on or name.endswith("?"))


def _is_in_a_list(lines: list[str], at: int) -> bool:
    above = next((line.strip() for line in reversed(lines[:at]) if line.strip()), "")
    return above.endswith(":") or lines[at - 1].lstrip().startswith(("-", "*", "•"))
