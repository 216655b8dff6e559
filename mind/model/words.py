"""Comparing what a model wrote with what the owner wrote, in any script."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

# Thai, Lao, Burmese, Khmer, kana and Han put no spaces between words: each sign counts as one.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\u3400-\u9fff"
# Accents and the vowel signs of Hebrew, Arabic and the Indic scripts belong to their word.
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u0652\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(rf"[{_UNSPACED}]|\d+|(?:[^\W\d_{_UNSPACED}]|[{_MARKS}]|(?<=\w)['’](?=\w))+")
_STEM_LETTERS = 4

# Words that frame a thing without being part of it. Other languages are given more slack.
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """
        a an the and or but so also then plus too as to of in on at by for from with about up out
        off i im ive id ill me my we were weve us our you your it its is are was be been am that
        thats this these those them there he she his her they their do did dont not no have has
        had got get need needs must should will would can could want gotta gonna going let lets
        please pls oh ah um uh hey hi ok okay yes yeah well just really actually anyway btw ps fyi
        thanks thank remind reminder remember forget add put save keep note list todo task idea
        lesson decision decided some more all one thing things stuff few couple another before
        el la los las un una unos unas y o pero de del al en con por para que mi mis te se lo le
        es son hay si tambien ademas tengo favor oye bueno vale gracias recuerdame apunta anade
        """,
    )
)


class Span(NamedTuple):
    start: int
    end: int

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def meets(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Word(NamedTuple):
    plain: str  # without case, accents or apostrophes
    span: Span

    @property
    def stem(self) -> str:
        return self.plain if self.plain.isdigit() else self.plain.rstrip("s")[:_STEM_LETTERS]

    @property
    def weight(self) -> float:
        """How much of a word's worth of content it carries."""
        if self.plain in _FILLER:
            return 0
        return 0.4 if re.match(f"[{_UNSPACED}]", self.plain) else 1


def words_of(text: str) -> list[Word]:
    return [Word(_plain(found[0]), Span(*found.span())) for found in _WORD.finditer(text)]


def content_of(text: str) -> list[Word]:
    return [word for word in words_of(text) if word.weight]


def stems_of(*texts: str) -> frozenset[str]:
    return frozenset().union(*map(_stems, texts))


def share_found(text: str, stems: frozenset[str]) -> float:
    """How much of the text's content is among the stems, from 0 to 1."""
    words = content_of(text) or words_of(text)
    return sum(word.stem in stems for word in words) / len(words) if words else 1


def places_of(quote: str, text: str, words: Sequence[Word]) -> Iterator[Span]:
    """Where the text, whose `words` are given, holds the quote, case and punctuation aside."""
    if quote.strip() == text.strip():
        yield Span(0, len(text))
    elif wanted := [word.plain for word in words_of(quote)]:
        for at in range(len(words) - len(wanted) + 1):
            if all(words[at + n].plain == plain for n, plain in enumerate(wanted)):
                yield _widened(
                    words[at].span.start, words[at + len(wanted) - 1].span.end, quote, text
                )
    elif quote.strip() and (at := text.find(quote)) >= 0:
        yield Span(at, at + len(quote))


def quotes(quote: str, text: str) -> bool:
    return next(places_of(quote, text, words_of(text)), None) is not None


@lru_cache(maxsize=64)  # every claim of a reply is held against the same few long texts
def _stems(text: str) -> frozenset[str]:
    return frozenset(word.stem for word in words_of(text))


def _widened(start: int, end: int, quote: str, text: str) -> Span:
    """Take in the signs that the quote has at its ends: the £ of "£40", the ? of a question."""
    words = words_of(quote)
    before, after = quote[: words[0].span.start], quote[words[-1].span.end :]
    return Span(
        start - len(before) if text.endswith(before, 0, start) else start,
        end + len(after) if text.startswith(after, end) else end,
    )


def _plain(word: str) -> str:
    if word.isdecimal():
        return "".join(str(int(digit)) for digit in word).lstrip("0") or "0"
    return re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", word.casefold()))
