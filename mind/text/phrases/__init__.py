"""Named word lists, kept in the TOML files here, and patterns that are written with them."""

import re
import tomllib
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path

from mind.text.numbers import TENS, UP_TO_TWENTY

_WORD = re.compile(r"[^\W_]+(?:['’.:,/-][^\W_]+)*")
_SET_OR_APOSTROPHE = re.compile(r"(\[[^]]*\])|'")
_REFERENCE = re.compile(r"\{([a-z_]+)\}")


class Phrase:
    """A regular expression in which `{name}` stands for any whole entry of that word list.

    Case is ignored and apostrophes are optional, as they are on a phone. It is compiled on first
    use, since most messages need few of them.
    """

    def __init__(self, template: str) -> None:
        self._template = template

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        expanded = _REFERENCE.sub(lambda name: _any_entry(name[1]), self._template)
        lenient = _SET_OR_APOSTROPHE.sub(lambda found: found[1] or "['’]?", expanded)
        return re.compile(lenient, re.IGNORECASE)

    def match(self, text: str) -> re.Match[str] | None:
        return self.pattern.match(text)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self.pattern.fullmatch(text)

    def search(self, text: str) -> re.Match[str] | None:
        return self.pattern.search(text)

    def split(self, text: str) -> list[str]:
        return [part.strip() for part in self.pattern.split(text) if part.strip()]

    def strip(self, text: str) -> str:
        """`text` without any of the matches."""
        return " ".join(self.pattern.sub(" ", text).split())


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def plain(word: str) -> str:
    return word.lower().replace("'", "").replace("’", "")


def is_in(name: str, word: str) -> bool:
    return plain(word) in _plain_entries(name)


def entries(name: str) -> list[str]:
    return _lists()[name]


@cache
def _plain_entries(name: str) -> frozenset[str]:
    return frozenset(map(plain, entries(name)))


@cache
def _lists() -> dict[str, list[str]]:
    return {"number_word": UP_TO_TWENTY, "tens": TENS} | {
        name: [entry.strip() for entry in listed.split(",") if entry.strip()]
        for file in Path(__file__).parent.glob("*.toml")
        for name, listed in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


@cache
def _any_entry(name: str) -> str:
    """Grouped by first letter, for speed, and longest first, so that "need to" beats "need"."""
    ordered = sorted(entries(name), key=lambda entry: (entry[0], -len(entry)))
    groups = (
        f"{re.escape(letter)}(?:{'|'.join(re.escape(entry[1:]) for entry in group)})"
        for letter, group in groupby(ordered, key=lambda entry: entry[0])
    )
    return rf"(?:(?<!\w)(?:{'|'.join(groups)})(?!\w|['’]\w))"
