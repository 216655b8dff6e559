"""observations.md: what recurs in the owner's words, and how often."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from memory.cycles.context import PassContext
from memory.cycles.days import Day, Message
from memory.cycles.sections import added, without
from memory.log import day_of
from memory.notes import destinations
from memory.notes.links import label_for
from memory.rules.fields import Fields
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import link, plain
from mind.text import topics
from mind.text.words import gist

_OPENING = """# Observations

What has come up in the owner's own words. One that is seen on two days becomes a concept, or is
proposed as a rule, a skill or a structure. Delete a line and its count starts again.
"""
_FIELDS = Fields("Count", "Seen", "Became")
_SIGHTING = re.compile(r"\[\[([^\[\]|]+)\|(\d{4}-\d\d-\d\d)(?: (\d\d:\d\d[ ()\d]*))?\]\]")
_MOST_SIGHTINGS = 40

_LONGEST = 400  # characters: anything longer is a text of its own, and no remark


class Category(StrEnum):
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
    category: Category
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
        """With one more sighting. The first two are always kept, since a proposal quotes them."""
        seen = (*self.seen, sighting)
        seen = seen[:2] + seen[2:][2 - _MOST_SIGHTINGS :]
        return replace(self, seen=seen, count=self.count + 1)


def observations(vault: Vault) -> list[Observation]:
    """Those in observations.md. Other lines there are the owner's, and are left alone."""
    found = []
    for note in vault.documents([layout.OBSERVATIONS]):
        for entry in note.entries:
            text, parts = _FIELDS.read(entry.body)
            sightings = _SIGHTING.findall(parts.get("seen", ""))
            seen = tuple(Sighting(target, day_of(day), time) for target, day, time in sightings)
            if seen and (section := note.section_of(entry.line)) in tuple(Category):
                count = parts.get("count", "")
                total = int(count) if re.fullmatch("[0-9]{1,9}", count) else len(seen)
                became = parts.get("became", "").strip("[]")
                found.append(
                    Observation(Category(section), plain(text), seen, total, became, entry)
                )
    return found


def save(vault: Editor, observation: Observation) -> Observation:
    """Replaces its line, or deletes it if no sighting is left."""
    page = vault.read(layout.OBSERVATIONS) or Document(layout.OBSERVATIONS, _OPENING.encode())
    old = observation.entry.markdown if observation.entry else None
    if not observation.seen:
        page = without(page, lambda entry: entry.markdown == old)
    elif old in page.lines:
        at = page.lines.index(old or "")
        page = page.spliced(at, at + 1, [observation.line])
    else:
        page = added(page, observation.category, [observation.line])
    vault.write(page.path, page.content)
    return replace(observation, entry=Entry(page.path, observation.line))


class _Candidate(NamedTuple):
    category: Category
    text: str
    sighting: Sighting
    may_start: bool = True  # else it only counts towards one that is there


def observe(context: PassContext, day: Day) -> int:
    """Counts a day's messages towards the observations. Returns how many sightings are new."""
    known = observations(context.vault)
    counted = {sighting for observation in known for sighting in observation.seen}
    new = 0
    for message in day.messages:
        for candidate in _candidates(context.vault, message):
            if candidate.sighting in counted:
                continue
            if (at := _position_for(context, candidate, known)) is None:
                if not candidate.may_start:
                    continue
                at = len(known)
                known.append(Observation(candidate.category, candidate.text))
            known[at] = save(context.vault, known[at].seen_again(candidate.sighting))
            counted.add(candidate.sighting)
            new += 1
    return 0 if layout.OBSERVATIONS in context.vault.spared else new


def _position_for(
    context: PassContext, candidate: _Candidate, known: list[Observation]
) -> int | None:
    def sameness(observation: Observation) -> float:
        if observation.category is not candidate.category:
            return 0
        if gist(observation.text) == gist(candidate.text):
            return 2
        is_named = candidate.category is Category.STRUCTURE
        return 0 if is_named else context.alike.sameness(observation.text, candidate.text)

    best, position = max(((sameness(one), -at) for at, one in enumerate(known)), default=(0, 0))
    return -position if best else None


def _candidates(vault: Editor, message: Message) -> Iterator[_Candidate]:
    said, day = message.said, message.said.at.date()
    for entry in message.filed:
        if len(entry.text) <= _LONGEST and (found := _category_of_entry(vault, entry)):
            yield _Candidate(*found, Sighting(entry.target, day))
    if len(said.text) > _LONGEST or said.text.startswith("/"):
        return
    sighting = Sighting(str(day), day, message.time)
    if said.deeds == ["answered"] and topics.routine_in(said.text):
        yield _Candidate(Category.SKILL, said.text, sighting)
    elif not said.deeds and "?" not in said.text:  # such as what was in the vault already
        category, text = _category_of_words(said.text) or (Category.CONCEPT, said.text)
        may_start = category is not Category.CONCEPT or topics.reflected_as(text) == "lesson"
        yield _Candidate(category, text, sighting, may_start)


def _category_of_entry(vault: Editor, entry: Entry) -> tuple[Category, str] | None:
    kind, text = destinations.kind_of(vault, entry), label_for(entry, _LONGEST)
    if kind == "metric":
        pastime = topics.pastime_in(entry.text.partition(" · ")[2], is_measured=True)
        return (Category.STRUCTURE, f"{pastime} log") if pastime else None
    if read_task(entry) or kind in ("person", "decision") or layout.FILES in entry.markdown:
        return None
    if found := _category_of_words(text):
        return found
    is_loose = entry.path.startswith(f"{layout.NOTES}/2") or entry.path == layout.SCRATCHPAD
    # A date or a code makes a note about one thing, and no sign of anything general.
    is_particular = topics.is_a_report(text) or re.search(r"\d{3}", text)
    is_general = kind == "lesson" or (is_loose and not is_particular)
    return (Category.CONCEPT, text) if is_general and topics.topic_words(text) else None


def _category_of_words(text: str) -> tuple[Category, str] | None:
    if pastime := topics.pastime_in(text):
        return Category.STRUCTURE, f"{pastime} log"
    if topics.is_a_preference(text):
        return Category.RULE, text
    return (Category.SKILL, text) if topics.routine_in(text) else None
