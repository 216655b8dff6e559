"""A person's name in a greeting: "Dear Dr Okafor," is "Dear {title} {last},"."""

import re
from dataclasses import dataclass
from functools import lru_cache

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
