"""observations.md: candidates for a concept, a rule, a skill or a structure, with their counts."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from memory.cycles.sections import added, without
from memory.log import day_of
from memory.rules.fields import Fields
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import link, plain

_OPENING = """# Observations

What has come up in the owner's own words. One that is seen on two days becomes a concept, or is
proposed as a rule, a skill or a structure. Delete a line and its count starts again.
"""
_FIELDS = Fields("Count", "Seen", "Became")
_SIGHTING = re.compile(r"\[\[([^\[\]|]+)\|(\d{4}-\d\d-\d\d)(?: (\d\d:\d\d[ ()\d]*))?\]\]")
_MOST_SIGHTINGS = 40


class Sort(StrEnum):
    CONCEPT = "Concepts"
    RULE = "Rules"
    SKILL = "Skills"
    STRUCTURE = "Structure"


class Sighting(NamedTuple):
    target: str  # an entry by its block id, or a log by its name
    day: dt.date
    time: str = ""  # of the message, in a log

    @property
    def link(self) -> str:
        return link(self.target, f"{self.day} {self.time}".strip())


@dataclass(frozen=True)
class Observation:
    sort: Sort
    text: str
    seen: tuple[Sighting, ...] = ()
    count: int = 0
    became: str = ""  # a note, by its name
    entry: Entry | None = None

    @property
    def days(self) -> set[dt.date]:
        return {sighting.day for sighting in self.seen}

    @property
    def line(self) -> str:
        parts = {
            "Count": self.count,
            "Seen": " ".join(sighting.link for sighting in self.seen),
            "Became": self.became and link(self.became),
        }
        return f"- {_FIELDS.write(_FIELDS.escape(self.text), parts)}"

    def seen_again(self, sighting: Sighting) -> "Observation":
        """The first sightings stay, since a proposal rests on them."""
        seen = (*self.seen, sighting)
        seen = seen[:2] + seen[2:][2 - _MOST_SIGHTINGS :]
        return replace(self, seen=seen, count=self.count + 1)


def observations(vault: Vault) -> list[Observation]:
    """A line that does not read as one is the owner's, and is left alone."""
    found = []
    for note in vault.documents([layout.OBSERVATIONS]):
        for entry in note.entries:
            text, parts = _FIELDS.read(entry.body)
            sightings = _SIGHTING.findall(parts.get("seen", ""))
            seen = tuple(Sighting(target, day_of(day), time) for target, day, time in sightings)
            if seen and (section := note.section_of(entry.line)) in tuple(Sort):
                count = parts.get("count", "")
                total = int(count) if re.fullmatch("[0-9]{1,9}", count) else len(seen)
                became = parts.get("became", "").strip("[]")
                found.append(Observation(Sort(section), plain(text), seen, total, became, entry))
    return found


def save(vault: Editor, observation: Observation) -> Observation:
    """In place of its old line. One with no sighting left goes."""
    page = vault.read(layout.OBSERVATIONS) or Document(layout.OBSERVATIONS, _OPENING.encode())
    old = observation.entry.markdown if observation.entry else None
    if not observation.seen:
        page = without(page, lambda entry: entry.markdown == old)
    elif old in page.lines:
        at = page.lines.index(old or "")
        page = page.spliced(at, at + 1, [observation.line])
    else:
        page = added(page, observation.sort, [observation.line])
    vault.write(page.path, page.content)
    return replace(observation, entry=Entry(page.path, observation.line))
