"""How a pattern is written down and tried on a clause."""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from mind.times.days import WEEKDAY_KEYS, Weekday
from mind.times.english.words import (
    CARRIES_ON,
    MONTHS,
    SHORT_WEEKDAYS,
    WEEKDAYS,
    word_set,
    words_of,
)
from mind.times.parts import TimeParts

WEEKDAY = f"(?:{'|'.join((*WEEKDAYS, *SHORT_WEEKDAYS))})"
WORKING_DAY = "(?:working day|business day|workday|weekday)"
MONTH = f"(?:{'|'.join(MONTHS)})"

_NEARBY = 12  # words: enough for a list, and a long message stays quick to read

# A number after one of these names a thing.
_LABELS = word_set(
    """
    version v python ios room rm apt apartment flat suite unit floor gate seat platform table page
    pages chapter chapters section verse step level episode season number no code pin passcode
    password ref id ext extension invoice ticket issue size ratio score scored rated bp odds
    """
)


class Standing(Enum):
    """What it takes for a phrase to count."""

    SURE = auto()
    BESIDE = auto()  # another phrase next to it: "sat 3pm"
    AFTER = auto()  # another phrase just before it: "friday night", but not "movie night friday"
    BEFORE_DAY = auto()  # a day just after it: "3 days before christmas"
    VAGUE = auto()  # no other time in the clause: "later"
    CONDITION = auto()  # likewise, and its words belong to the task: "when I get home"


@dataclass(frozen=True)
class Reading:
    parts: TimeParts
    standing: Standing = Standing.SURE


@dataclass(frozen=True)
class Phrase:
    start: int  # counted in words
    end: int
    parts: TimeParts
    standing: Standing


class Clause:
    def __init__(self, text: str, now: dt.datetime, *, day_first: bool) -> None:
        self.text = text
        self.now = now
        self.today = now.date()
        self.day_first = day_first
        self.words = words_of(text)
        self.spelled = f" {' '.join(word.text for word in self.words)} "
        self._vocabulary = {word.text for word in self.words}
        spaces = (space.start() for space in re.finditer(" ", self.spelled))
        self._word_after_space = {offset: number for number, offset in enumerate(spaces)}

    def word(self, number: int) -> str:
        return self.words[number].text if 0 <= number < len(self.words) else ""

    def between(self, start: int, end: int) -> list[str]:
        return [word.text for word in self.words[start:end]]

    def mentions(self, words: Set[str]) -> bool:
        return not self._vocabulary.isdisjoint(words)

    def typed_up_to_a_pause(self, start: int) -> str:
        return re.split(r"[,.;!?]| to ", self.text[self.words[start].start :], maxsplit=1)[
            0
        ].strip()

    def hit(self, match: re.Match[str]) -> "Hit":
        start, end = (self._word_after_space[offset] for offset in match.span())
        return Hit(self, match.groupdict(), start, end)


@dataclass(frozen=True)
class Hit:
    """A match, with the words around it that tell whether it is a time at all."""

    clause: Clause
    groups: dict[str, str | None]
    start: int
    end: int

    def __getitem__(self, group: str) -> str:
        return self.groups.get(group) or ""

    def number(self, group: str) -> int | None:
        digits = re.match(r"\d+", self[group])
        return int(digits[0]) if digits else None

    @property
    def before(self) -> str:
        return self.clause.word(self.start - 1)

    @property
    def two_before(self) -> str:
        return self.clause.word(self.start - 2)

    @property
    def after(self) -> str:
        return self.clause.word(self.end)

    @property
    def typed(self) -> str:
        words = self.clause.words
        return self.clause.text[words[self.start].start : words[self.end - 1].end]

    def follows(self, pattern: str) -> bool:
        words = self.clause.between(max(self.start - _NEARBY, 0), self.start)
        return bool(re.search(f" (?:{pattern})$", f" {' '.join(words)}"))

    def precedes(self, pattern: str) -> bool:
        words = self.clause.between(self.end, self.end + _NEARBY)
        return bool(re.match(f"(?:{pattern}) ", f"{' '.join(words)} "))

    @property
    def is_unclaimed(self) -> bool:
        """No noun follows that the phrase would count or describe."""
        return self.after in CARRIES_ON or not (self.after[0].isalnum() or self.after == "/")

    @property
    def is_labelled(self) -> bool:
        return self.before in _LABELS or (
            self.before in (":", ".", "is") and self.two_before in _LABELS
        )

    @property
    def is_whole_clause(self) -> bool:
        return self.start == 0 and self.after in ("", ".", "?", "!")


Read = Callable[[Hit], Reading | None]


@dataclass(frozen=True)
class Rule:
    pattern: str
    read: Read

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(f" (?:{self.pattern})(?= )")

    def phrases(self, clause: Clause) -> Iterator[Phrase]:
        offset = 0
        while match := self._compiled.search(clause.spelled, offset):
            hit = clause.hit(match)
            if reading := self.read(hit):
                yield Phrase(hit.start, hit.end, reading.parts, reading.standing)
            offset = match.start() + 1


class Rules(list[Rule]):
    def reads(self, *patterns: str) -> Callable[[Read], Read]:
        """Patterns match whole words, in the spelling of `words_of`, one space apart."""

        def add(read: Read) -> Read:
            self.extend(Rule(pattern, read) for pattern in patterns)
            return read

        return add


def sure_if(condition: object, otherwise: Standing = Standing.BESIDE) -> Standing:
    return Standing.SURE if condition else otherwise


def weekday_of(word: str) -> Weekday | None:
    return next((key for key in WEEKDAY_KEYS if word.startswith(key)), None)


def month_of(word: str) -> int | None:
    return MONTHS.index(word) + 1 if word in MONTHS else None
