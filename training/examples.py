"""Reads the examples. README.md describes their marks."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mind.embedded.inputs import FEATURES
from mind.embedded.marks import (
    AIMED,
    FIELDS,
    FLAGS,
    OPERATIONS,
    STATES,
    Context,
    Mark,
    Stored,
    Thing,
)

FOLDER = Path(__file__).with_name("examples")
LATER, RECENT, MANUAL = FOLDER / "later", FOLDER / "recent", FOLDER / "manual.txt"

_THING = re.compile(r"\{([a-z]+)((?:\+[a-z]+)*)(?:>([\d,?]+))? ([^{}]+)\}")
_MARK = re.compile(r"\[([^\[\]|]+)(?:\|([a-z]+))?\]")
_STATE = re.compile(r"\s*after (\w+):?")
_STORED = re.compile(r"(\*?)([!^✓]?)(.+?)(?: ([@~])| (#).*)*")
_SORTS = {"!": "note", "^": "event", "✓": "ticked", "@": "dated", "~": "repeat", "#": "item"}
_KEPT_WHOLE = ("note", "person", "idea", "lesson")
_HELD_OUT = 40  # one in so many


@dataclass(frozen=True)
class Part:
    """A thing, or with no operation the filler between things."""

    words: Sequence[tuple[str, str]]  # stretches of text, each with its field or none
    operation: str = ""
    flags: frozenset[str] = frozenset()
    targets: Sequence[Stored] = ()
    is_a_guess: bool = False  # one of the targets is meant
    written: Sequence[str] = ()  # all its words and then its own ones, before any were varied


@dataclass(frozen=True)
class Example:
    parts: Sequence[Part]
    context: Context
    line: str = ""
    written: Sequence[str] = ()  # the messages that it was made from
    is_held_out: bool = False  # not trained on, so that it can show how sure the tagger may be

    @property
    def text(self) -> str:
        return "".join(words for part in self.parts for words, _field in part.words)

    def things(self) -> Iterator[Thing]:
        """As a faultless tagger would give them."""
        text, at = self.text, 0
        for part in self.parts:
            start, marks = at, []
            for words, field in part.words:
                marks += [Mark(field, at, at + len(words))] * bool(field)
                at += len(words)
            chance = 1 / len(part.targets) if part.is_a_guess else 1
            targets = [chance * (one in part.targets) for one in self.context.stored]
            if part.operation:
                yield Thing(text, start, at, part.operation, part.flags, marks, targets)


def files(folder: Path = FOLDER) -> list[Path]:
    return sorted(folder.glob("*.txt"))


def lines_of(file: Path) -> list[str]:
    lines = file.read_text(encoding="utf-8").split("\n")
    return [line for line in lines if line.strip() and not line.startswith("# ")]


def examples(folder: Path = FOLDER) -> list[Example]:
    """The manual's phrases must work, so none of those is held out."""
    return [
        replace(parse(line), is_held_out=file != MANUAL and drawn % _HELD_OUT == 0)
        for file in files(folder)
        for line in lines_of(file)
        for drawn in [int(hashlib.sha256(line.encode()).hexdigest(), 16)]
    ]


def fingerprint(*folders: Path) -> str:
    lines = sorted(line for folder in folders for file in files(folder) for line in lines_of(file))
    names = (*OPERATIONS, *FLAGS, *FIELDS, *FEATURES)
    return hashlib.sha256("\n".join((*names, *lines)).encode()).hexdigest()[:16]


def parse(line: str) -> Example:
    """Raises ValueError."""
    scene, _, message = line.replace("⏎", "\n").rpartition("||")
    state = _STATE.match(scene)
    listed = scene[state.end() if state else 0 :].split(";")
    stored = [_stored(one.strip()) for one in listed if one.strip()]
    _check("state", [state[1]] if state else [], STATES)
    parts, at, message = [], 0, message.strip()
    for found in _THING.finditer(message):
        parts += [Part([(message[at : found.start()], "")]), _part(found, stored)]
        at = found.end()
    parts.append(Part([(message[at:], "")]))
    example = Example(parts, Context(state[1] if state else "", stored), line)
    if len(parts) == 1 or re.search(r"[{}\[\]|]", example.text):
        raise ValueError("no thing, or a broken mark")
    return replace(example, written=[example.text])


def _stored(text: str) -> Stored:
    found = _STORED.fullmatch(text)
    assert found
    return Stored(found[3], _SORTS.get(found[2] or found[5] or found[4], "task"), bool(found[1]))


def _part(found: re.Match[str], stored: Sequence[Stored]) -> Part:
    operation, flags, aim, body = found.groups("")
    pieces = _MARK.split(body)
    words = [(pieces[0], "")]
    for marked, field, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        words += [(marked, field or "own"), (after, "")]
    if operation in _KEPT_WHOLE:  # only a label before its words is left out
        first = next((n for n, (_, field) in enumerate(words) if field == "own"), 0)
        words[first:] = [(text, field or "own") for text, field in words[first:]]
    numbers = [int(number) for number in re.findall(r"\d+", aim)]
    implied = {"previous": 0 in numbers, "several": "," in aim}
    flagged = frozenset([*flags.split("+")[1:], *(name for name, so in implied.items() if so)])
    fields = [field for _, field in words if field]
    _check("operation", [operation], OPERATIONS)
    _check("flag", list(flagged), FLAGS)
    _check("field", fields, FIELDS)
    if max(numbers, default=0) > len(stored):
        raise ValueError("no such stored thing")
    if (needed := {"task": "own", "metric": "amount", "money": "amount"}.get(operation)) and (
        needed not in fields
    ):
        raise ValueError(f"a {operation} needs its {needed} words")
    targets = [stored[n - 1] for n in numbers if n and operation in AIMED]
    written = ["".join(text for text, _ in words), *(text for text, f in words if f == "own")]
    return Part(words, operation, flagged, targets, "?" in aim, written)


def _check(what: str, given: Sequence[str], known: Sequence[str]) -> None:
    if unknown := set(given) - set(known):
        raise ValueError(f"unknown {what}: {', '.join(unknown)}")
