"""The shape of VOICE.md, and what it says now."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry

PATH = "agent_brain/identity/VOICE.md"
TITLE = "# How I write"
INTRODUCTION = (
    "Drafts follow this page. Change, add or delete any line: `jotkeep voice` keeps that."
)
# Last on the page, so that a line typed at the end is not taken for a person.
OWN_HEADING = "## In my own words"

Medium = Literal["Mail", "Chat"]
Sections = dict[str, list[str]]  # the lines under each heading, as plain text
FORMAL, COLLEAGUE, CLOSE = REGISTERS = ("formal", "colleague", "close")
PEOPLE = "people"
PARTS = ("", *REGISTERS, PEOPLE)
NONE = "none"
LINE_BREAK = " / "

_FIELD = re.compile(r"[*_]*([^:*_]{1,40})[*_]*:[*_]*(?:\s+(.*))?")
_ADDRESS = re.compile(r"[^\s()<>,;:]+@[^\s()<>,;:]+")


def heading(medium: Medium, part: str = "") -> str:
    return f"{medium}: {part}" if part else medium


def folded(text: str) -> str:
    """The same however a heading or a field's name is typed: "Sign-off", "sign off"."""
    return re.sub(r"[\W\d]", "", unicodedata.normalize("NFC", text).casefold())


@dataclass(frozen=True)
class Line:
    text: str
    name: str = ""  # folded, if it reads `Name: value`
    value: str = ""


def read_line(text: str) -> Line:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    found = _FIELD.fullmatch(text)
    return Line(text, folded(found[1]), found[2] or "") if found else Line(text)


@dataclass(frozen=True)
class Person:
    """`Sam Reed (sam@example.org) | close | Greeting: Hey Sam, | anything else to know`"""

    name: str
    email: str
    lines: list[Line] = field(default_factory=list)


def read_person(text: str) -> Person:
    who, *parts = (part.strip() for part in text.split("|"))
    address = _ADDRESS.search(who)
    name = " ".join(re.sub(r"[(<]\s*[)>]", "", _ADDRESS.sub("", who)).split()).strip(",:")
    lines = [
        read_line(f"Register: {part}" if folded(part) in REGISTERS else part)
        for part in parts
        if part
    ]
    return Person(name, address[0].casefold() if address else "", lines)


def sections(document: Document) -> dict[str, list[Entry]]:
    """Bullets and prose by folded heading, in order. Comments are left out."""
    found: dict[str, list[Entry]] = {}
    for entry in sorted(document.entries + document.paragraph_lines, key=lambda one: one.line):
        if entry.line not in document.hidden_lines and entry.body != INTRODUCTION:
            found.setdefault(folded(document.section_of(entry.line)), []).append(entry)
    return found
