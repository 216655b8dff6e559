"""What code can check of a rule, and the sentence that reads back as the same demand."""

import datetime as dt
from dataclasses import dataclass

from mind.plan import FiledKind
from mind.rules.forms import quoted


@dataclass(frozen=True)
class Place:
    """One of the three is set."""

    kind: FiledKind | None = None
    list: str | None = None
    project: str | None = None

    def __str__(self) -> str:
        return self.kind or (f"{self.list} list" if self.list else f"{self.project} project")


@dataclass(frozen=True)
class Subject:
    """Which messages a rule is about. Nothing is set for “those”."""

    topic: str = ""
    opens: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    like: tuple[str, ...] = ()


@dataclass(frozen=True)
class FileAt:
    subject: Subject
    place: Place


@dataclass(frozen=True)
class KeepOff:
    """Without a place, off every list."""

    subject: Subject
    place: Place | None


@dataclass(frozen=True)
class Term:
    word: str
    meaning: str


@dataclass(frozen=True)
class UsualTime:
    """For a task that names a day and no time. Without a subject, for every such task."""

    subject: Subject | None
    time: dt.time


@dataclass(frozen=True)
class HalfOfDay:
    """How the hours from `first` to `last` are read when said without am or pm."""

    first: int
    last: int
    pm: bool


@dataclass(frozen=True)
class Emoji:
    wanted: bool


@dataclass(frozen=True)
class Avoid:
    words: str
    instead: str = ""


@dataclass(frozen=True)
class Require:
    words: str


@dataclass(frozen=True)
class Length:
    words: int | None = None
    sentences: int | None = None


@dataclass(frozen=True)
class Greeting:
    words: str


@dataclass(frozen=True)
class SignOff:
    words: str


@dataclass(frozen=True)
class Show:
    """A section of the briefing, or a subject of nudges."""

    topic: str
    wanted: bool


Timing = UsualTime | HalfOfDay
Style = Emoji | Avoid | Require | Length | Greeting | SignOff
Demand = FileAt | KeepOff | Term | Timing | Style | Show
Learnable = FileAt | Term | UsualTime | HalfOfDay

_LONGEST_EXAMPLE = 70  # characters


def given_words(demand: Demand) -> list[str]:
    """The words that it would write or act on, which must be the owner's own."""
    match demand:
        case FileAt(subject, place):
            return [*subject.opens, *subject.mentions, place.list or place.project or ""]
        case KeepOff(subject):
            return [*subject.opens, *subject.mentions]
        case Term(word, meaning):
            return [word] if any(map(str.isdigit, meaning)) else [word, meaning]
        case Avoid(words, instead):
            return [words, instead]
        case Require(words) | Greeting(words) | SignOff(words):
            return [words]
    return []


def sentence_of(demand: Learnable) -> str:
    match demand:
        case FileAt(subject, Place(kind=str(kind))):
            return f"File {_subject(subject)} as {'an' if kind[0] == 'i' else 'a'} {kind}"
        case FileAt(subject, place):
            return f"Put {_subject(subject)} {'on' if place.list else 'in'} the {place}"
        case Term(word, meaning):
            return f"{quoted(word)} means {quoted(meaning)}"
        case UsualTime(subject, time):
            return f"Set {_subject(subject) if subject else 'tasks'} for {time:%H:%M} by default"
        case HalfOfDay(first, last, pm):
            hours = f"{first}" if first == last else f"{first} to {last}"
            return f"Read a bare {hours} as {'pm' if pm else 'am'}"


def _subject(subject: Subject) -> str:
    if subject.topic:
        return f"anything about {subject.topic}"
    if words := subject.opens or subject.mentions:
        verb = "starts with" if subject.opens else "mentions"
        return f"anything that {verb} {' or '.join(map(quoted, words))}"
    examples = (
        text if len(text) <= _LONGEST_EXAMPLE else f"{text[:_LONGEST_EXAMPLE].rstrip()}…"
        for text in subject.like
    )
    return f"anything like {' or '.join(map(quoted, examples))}"
