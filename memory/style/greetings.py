"""Finds a message's greeting and sign-off, and fits a greeting to a name."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from mind.text.words import words

TITLES = frozenset(
    """
    dr prof professor mr mrs ms miss mx rev sr sra srta dra señor señora herr frau mme monsieur
    madame sig dott
    """.split()  # noqa: SIM905
)
_PARTICLES = frozenset(["van", "von", "de", "del", "der", "den", "di", "da", "la", "le", "al"])
_SUFFIXES = frozenset(["jr", "phd", "md", "esq", "ii", "iii"])
_PLACEHOLDER = re.compile(r"\{(?:title|first|last|name)\}", re.IGNORECASE)
_NEEDS_A_NAME = re.compile(r"(?:dear|estimad|querid|liebe|sehr|ch[eè]r|car[oa])", re.IGNORECASE)

_OPENER = re.compile(
    r"¡?(?:to whom it may concern|good (?:morning|afternoon|evening|day)|(?:my )?dear(?:est)?"
    r"|hi+|hiya|he+y+a?|hello+|hullo|howdy|yo|morning|afternoon|evening|greetings"
    r"|hola+|buen[oa]s(?: d[ií]as| tardes| noches)?|(?:estimad|querid|prezad|car)[oa]s?"
    r"|bonjour|bonsoir|salut|coucou|ch[eè]re?|hallo|moin|servus|lieber?|sehr geehrter?"
    r"|guten (?:morgen|tag|abend)|ciao|buongiorno|gentile|olá|oi|bom dia|boa tarde|hoi|beste|hej"
    r"|привет|здравствуй(?:те)?|добрый (?:день|вечер)|уважаем(?:ый|ая))(?![\w'’-])",
    re.IGNORECASE,
)
_ONLY_A_GREETING = re.compile("¡?(?:h[aeiou]|yo|oi|ciao|salut|bonjour|привет)", re.IGNORECASE)
_ADDRESSEE = re.compile(r",? +([^\W\d_][\w'’-]*)(\.?)")
_AFTER_GREETING = re.compile(r"(?: *[,!:;.]+(?![)(D])| +[-–—]+(?= |$))?")
_ANYONE = frozenset(
    "all everyone team both there folks guys sir madam or and y todos equipo".split()  # noqa: SIM905
)
_PET_NAMES = frozenset(
    "love darling babe honey mate dude mum mom dad mama papa amor carino guapa guapo".split()  # noqa: SIM905
)
_CLOSING = re.compile(
    r"(?:(?:all (?:the|my)|very|kind(?:est)?|best|warm(?:est)?|many|with|yours|much|lots of|big"
    r"|thanks (?:and|&)|un|muchas|muchos|mil|fuerte|cordial|bien) ){0,3}"
    r"(?:best|regards|rgds|br|wishes|thanks|thank you|thx|ta|cheers|sincerely|faithfully|truly"
    r"|yours|love(?: you| ya)?|hugs?|warmly|respectfully|take care|(?:talk|speak) soon|later"
    r"|saludos?|abrazos?|besos?|besitos|gracias|atentamente|cordialmente|cordialement|bises|bisous"
    r"|(?:mit freundlichen|viele|beste|liebe) grü(?:ß|ss)en?|gruß|lg|vg|(?:cordiali )?saluti"
    r"|abraços?|beijos?|atenciosamente|groetjes|met vriendelijke groet|с уважением|x+|(?:xo)+)"
    r"(?: again| so much| cordiales)?(?![\w'’])[,.!]*",
    re.IGNORECASE,
)
_THANKS = re.compile(r"thank|cheers|sorry|ok|yes|no\b|sure|great|congrat|gracias|vale|merci|danke")
_POSTSCRIPT = re.compile(r"\n\s*p\.? ?[sd]\b.*", re.IGNORECASE | re.DOTALL)
_NOT_A_PHRASE = re.compile(r"[\d@|{}\[\]?/=\ufffc]|www\.|\w:(?!\))|^[*•>]|^- \w+ \w+ \w")
_SIGNED = re.compile(r"[-–—~]+ ?\w+\.?")
_LONGEST_LINE = 45
_CARD_LINES = 6


@dataclass(frozen=True)
class Name:
    title: str = ""
    first: str = ""
    last: str = ""

    @property
    def full(self) -> str:
        return f"{self.first} {self.last}".strip()


def is_title(word: str) -> bool:
    return word.rstrip(".").casefold() in TITLES


@lru_cache(maxsize=4096)
def read_name(written: str) -> Name:
    """Also as address books give it: "Okafor, Ngozi (Finance)"."""
    bare = re.sub(r"\([^()]*\)|\S+@\S+", " ", written[:200])
    parts = [
        part
        for part in re.sub(r"[{}\"<>]", " ", bare).split(",")
        if part.strip(" .").casefold() not in _SUFFIXES
    ]
    given = [w for w in " ".join(reversed(parts[:2])).split() if any(map(str.isalpha, w))]
    title = " ".join(filter(is_title, given))
    given = [word for word in given if not is_title(word)]
    if len(given) < 2:
        return Name(title, last="".join(given)) if title else Name(first="".join(given))
    start = len(given) - 1
    while start > 1 and given[start - 1].casefold() in _PARTICLES:
        start -= 1
    return Name(title, given[0], " ".join(given[start:]))


def called(name: str, email: str) -> str:
    """Where no name is given, sam.reed@example.org still tells one."""
    return name or re.sub(r"[._]", " ", email.partition("@")[0])


def name_words(name: str) -> list[str]:
    """Equal for two ways of writing one name."""
    return words(read_name(name).full)


def filled(greeting: str, name: Name) -> str:
    """Nobody's title is guessed: without one, the whole name stands in for title and surname."""
    greeting = _PLACEHOLDER.sub(lambda found: found[0].lower(), greeting)
    if not _PLACEHOLDER.search(greeting):
        return greeting
    if not name.full:
        rest = re.sub(rf"[\s,]*{_PLACEHOLDER.pattern}", "", greeting).strip()
        return "Hello," if _NEEDS_A_NAME.match(rest) or not rest.strip(",:!.") else rest
    if not (name.title and name.last):
        greeting = greeting.replace("{title} {last}", "{name}")
    values = {
        "{title}": name.title,
        "{first}": name.first or f"{name.title} {name.last}",
        "{last}": name.last or name.first,
        "{name}": name.full if name.first else f"{name.title} {name.last}",
    }
    return " ".join(_PLACEHOLDER.sub(lambda found: values[found[0]], greeting).split())


class Framed(NamedTuple):
    greeting: str
    body: str
    sign_off: str


def frame(text: str, writer: str, recipient: str) -> Framed:
    text = _POSTSCRIPT.sub("", text).strip()
    greeting = _greeting(text.partition("\n")[0].strip(), name_words(recipient))
    lines = [line.strip() for line in text[len(greeting) :].strip().split("\n")]
    closing = _sign_off(lines, name_words(writer))
    body = "\n".join(lines[: closing[0]] if closing else lines).strip()
    if greeting[:1].isupper():  # "Bob - can you…" is no habit of writing in lower case
        body = body[:1].upper() + body[1:]
    return Framed(greeting, body, "\n".join(lines[at] for at in closing))


def pattern(greeting: str, recipient: str) -> str | None:
    """With places for anybody's name. None if it suits one person only, as "Hi Mum," does."""
    name = read_name(recipient)
    opener = _OPENER.match(greeting)
    opening = opener[0] if opener else ""
    called = re.findall(r"[^\W\d_][\w'’-]*", rest := greeting[len(opening) :])
    if not opener:  # "Sam," or a greeting in a language that is not listed
        called = [word for word in called if is_title(word) or {*words(word)} & {*words(name.full)}]
    folded = words(" ".join(called))
    if not called or _ANYONE.issuperset(folded):
        return greeting
    if _PET_NAMES.intersection(folded) or _ANYONE.intersection(folded):
        return None
    if is_title(called[0]):
        place = "{title} {last}" if len(called) > 1 else "{name}"
    elif len(called) > 1:
        place = "{name}"
    else:
        place = "{last}" if folded == words(name.last) else "{first}"
    return opening + rest[: rest.index(called[0])] + place + rest.rpartition(called[-1])[2]


def uses_a_pet_name(greeting: str) -> bool:
    return bool(_PET_NAMES.intersection(words(greeting)))


def _greeting(line: str, names: list[str]) -> str:
    stands_alone = len(line.split()) <= 5 and _is_a_phrase(line.rstrip(":"))
    if opener := _OPENER.match(line):
        end = _end_of_names(line, opener.end(), names)
        if stands_alone and line[-1] in ",:" and "," not in line[:-1]:
            return line
        if end == opener.end() and not _ONLY_A_GREETING.match(line):
            return _closed(line, end)  # not "Morning works for me"
    elif stands_alone and line[-1] in ",:" and not _THANKS.match(line.lower()):
        return line if set(words(line)[-2:]) & set(names) and len(line.split()) <= 3 else ""
    else:
        first = re.match(r"[\w'’-]+", line)
        is_named = first and names and words(first[0]) == names[:1]
        return _closed(line, first.end()) if first and is_named else ""
    return _closed(line, end) or line[:end]


def _closed(line: str, end: int) -> str:
    """The line up to `end` and its punctuation, or nothing if a sentence goes on from there."""
    mark = _AFTER_GREETING.match(line, end)
    return line[: mark.end()] if mark and (mark[0] or end == len(line)) else ""


def _end_of_names(line: str, end: int, names: list[str]) -> int:
    titled = False
    for _ in range(4):
        if not (found := _ADDRESSEE.match(line, end)):
            break
        word, folded = found[1], set(words(found[1]))
        follows_comma = found[0][0] == ","
        is_known = folded <= {*names, *_PET_NAMES} or is_title(word)
        is_likely = folded <= _ANYONE or (word[0].isupper() and not re.match(r"I\b", word))
        ends_there = bool(_closed(line, found.end(1)))
        if not (is_known or (is_likely and (titled or ends_there or not follows_comma))):
            break
        if folded <= _ANYONE and not (ends_there or titled or word.lower() in ("sir", "or")):
            break
        titled = is_title(word)
        end = found.end() if titled else found.end(1)
    return end


def _sign_off(lines: list[str], names: list[str]) -> list[int]:
    """The numbers of its lines. What stands below them is a card: a job title, an address."""
    filled = [at for at, line in enumerate(lines) if line][1:]  # no message is all sign-off
    tail = list(takewhile(lambda at: not _is_prose(lines[at]), filled[::-1][:_CARD_LINES]))[::-1]
    ending = [lines[at] for at in tail]
    closings = [n for n, line in enumerate(ending) if _is_a_phrase(line) and _closes(line, names)]
    signed = [
        n for n, line in enumerate(ending) if _is_a_phrase(line) and _is_own_name(line, names)
    ]
    if closings:
        first = closings[-1]
        while first - 1 in closings and tail[first - 1] == tail[first] - 1:
            first -= 1  # "Love," above "xx"
    elif signed:
        first = signed[0]
    elif ending and (_SIGNED.fullmatch(ending[-1]) or _follows_a_comma(ending, len(ending) - 1)):
        first = len(ending) - 1
    else:
        return []
    last = max([first, *closings])
    if last in closings and last + 1 < len(ending):
        last += last + 1 in signed or _is_a_name(ending[last + 1])
    while first and (first - 1 in signed or _follows_a_comma(ending, first)):
        first -= 1
    if first > 1 and _follows_a_comma(ending, first - 1) and not ending[first].strip("xo "):
        first -= 2  # kisses below a nickname
    return tail[first : last + 1]


def _is_prose(line: str) -> bool:
    is_sentence = line[-1] in ".!?" and len(line.split()) > 3 and not _CLOSING.fullmatch(line)
    return is_sentence or len(line) > 2 * _LONGEST_LINE


def _follows_a_comma(ending: list[str], at: int) -> bool:
    """A name under any short phrase with a comma: sign-offs in every language look so."""
    above = ending[at - 1] if at else ""
    return above.endswith(",") and _is_a_phrase(above) and _is_a_name(ending[at])


def _closes(line: str, names: list[str]) -> bool:
    closing = _CLOSING.match(line)
    rest = line[closing.end() :].strip() if closing else ""
    # "Thanks, Bob" is signed, even by a Robert, and "Thanks Sam!" is not.
    is_nickname = closing and closing[0][-1] == "," and rest.isalpha() and rest.istitle()
    return bool(closing and (not words(rest) or is_nickname or _is_own_name(rest, names)))


def _is_a_phrase(line: str) -> bool:
    return 0 < len(line) <= _LONGEST_LINE and not _NOT_A_PHRASE.search(line)


def _is_a_name(line: str) -> bool:
    is_short = len(line.split()) <= 3 and (line[0].isupper() or len(words(line)) == 1)
    return is_short and _is_a_phrase(line) and line[-1] not in "!,"


def _is_own_name(line: str, names: list[str]) -> bool:
    """Also shortened, as initials, or with kisses."""
    signed = [w for w in words(line) if not (is_title(w) or re.fullmatch("[xo]*x[xo]*", w))]
    initials = "".join(name[0] for name in names)
    if line.isalpha() and line.istitle() and names and signed[:1] and signed[0][:3] == names[0][:3]:
        return True  # Kate, for Katherine
    return bool(signed) and all(
        word == initials or any(name.startswith(word) for name in names) for word in signed
    )
