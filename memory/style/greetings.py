"""Finds a message's greeting and sign-off, and fits a greeting to a name."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from mind.mail.wording import CLOSING, KISSES, OPENER, Wording, is_signed, taken_apart
from mind.text.phrases import Phrase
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

_OPENER, _CLOSING = Phrase(OPENER), Phrase(CLOSING)
_MARK = r"(?:[,!:]| [-–—]+(?=\s))"
_RUNS_ON = Phrase(OPENER + r"(?: (?-i:[A-Z])[\w'’-]*\.?){0,3}" + _MARK)
_CALLED = re.compile(rf",? ?(?P<name>[\w'’-]+)(?P<mark>{_MARK})?")
_ONLY_GREETS = re.compile("(?i)¡?h[aeio]")  # unlike the "Morning" of "Morning works for me"
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_ANYONE = frozenset(
    "all everyone team both there folks guys sir madam or and y todos equipo".split()  # noqa: SIM905
)
_PET_NAMES = frozenset(
    "love darling babe honey mate dude mum mom dad mama papa amor carino guapa guapo".split()  # noqa: SIM905
)
_POSTSCRIPT = re.compile(r"\n\s*p\.? ?[sd]\b.*", re.IGNORECASE | re.DOTALL)
_NOT_A_PHRASE = re.compile(r"[\d@|{}\[\]?/=\ufffc]|www\.|\w:(?!\))|^[*•>]|^- \w+ \w+ \w")
_LONGEST_LINE = 45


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


def frame(text: str, writer: str, recipient: str) -> Wording:
    """As a draft is taken apart, keeping only a greeting or sign-off that could be used again."""
    writer = read_name(writer).full
    found = taken_apart(_POSTSCRIPT.sub("", text), writer=writer)
    greeting, body = found.greeting.strip(), found.body
    is_named = set(words(greeting)) & set(name_words(recipient)) and not _CLOSING.match(greeting)
    if not (_is_a_phrase(greeting.rstrip(":")) and (_OPENER.match(greeting) or is_named)):
        greeting, body = "", f"{greeting}\n{body}".strip()
    if not greeting:
        greeting = _opening(body, name_words(recipient))
        body = body[len(greeting) :].strip()
    if greeting[:1].isupper():  # "Hi Bob, can you…" is no habit of writing in lower case
        body = body[:1].upper() + body[1:]
    lines = [line.strip() for line in found.sign_off.splitlines() if line.strip()]
    sign_off = _sign_off(list(takewhile(_is_a_phrase, lines)), writer)
    return Wording(
        "", greeting, body if sign_off else f"{body}\n\n{found.sign_off}".strip(), sign_off
    )


def _opening(body: str, names: list[str]) -> str:
    """A greeting on the first line of the text: "Hi Sam, can you…", "Sam - can you…"."""
    opener, marked = _OPENER.match(body), _RUNS_ON.match(body)
    ends = [marked.end() if marked else 0]
    if opener and _ONLY_GREETS.match(body):
        ends.append(opener.end())
    reader = _CALLED.match(body, opener.end() if opener else 0)
    if reader and names and words(reader["name"]) == names[:1] and (opener or reader["mark"]):
        ends.append(reader.end())
    return body[: max(ends)]


def _sign_off(lines: list[str], writer: str) -> str:
    """A closing, a name and kisses. A job title below them is left out."""
    first = next(iter(lines), "")
    closing = _CLOSING.match(first)
    # "Thanks, Bob" is signed, even by a Robert, and "Thanks Sam!" is not.
    is_closing = first.endswith(",") or (closing and (closing[0] == first or closing[0][-1] == ","))
    if not (is_closing or is_signed(first[closing.end() if closing else 0 :].strip(), writer)):
        return ""
    length = 2 if is_closing else 1
    return "\n".join([*lines[:length], *takewhile(KISSES.fullmatch, lines[length:])])


def pattern(greeting: str, recipient: str) -> str | None:
    """With places for anybody's name. None if it suits one person only, as "Hi Mum," does."""
    name = read_name(recipient)
    opener = _OPENER.match(greeting)
    opening = opener[0] if opener else ""
    called = _WORD.findall(rest := greeting[len(opening) :])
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


def _is_a_phrase(line: str) -> bool:
    return 0 < len(line) <= _LONGEST_LINE and not _NOT_A_PHRASE.search(line)
