"""Which of a day's words are worth counting, and towards which observation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memory.cycles.concepts.observations import Observation, Sighting, Sort, observations, save
from memory.cycles.context import PassContext
from memory.cycles.days import Day, Message
from memory.notes import destinations
from memory.notes.links import label_for
from memory.tasks.task import read_task
from memory.vault import layout
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry
from mind.text import topics
from mind.text.words import gist

_LONGEST = 400  # characters: anything longer is a text of its own, and no remark


class _Candidate(NamedTuple):
    sort: Sort
    text: str
    sighting: Sighting
    may_start: bool = True  # else it only counts towards one that is there


def notice(sitting: PassContext, day: Day) -> int:
    """Gives the number of new sightings."""
    known = observations(sitting.vault)
    counted = {sighting for observation in known for sighting in observation.seen}
    new = 0
    for message in day.messages:
        for candidate in _candidates(sitting.vault, message):
            if candidate.sighting in counted:
                continue
            if (at := _position_for(sitting, candidate, known)) is None:
                if not candidate.may_start:
                    continue
                at = len(known)
                known.append(Observation(candidate.sort, candidate.text))
            known[at] = save(sitting.vault, known[at].seen_again(candidate.sighting))
            counted.add(candidate.sighting)
            new += 1
    return 0 if layout.OBSERVATIONS in sitting.vault.spared else new


def _position_for(
    sitting: PassContext, candidate: _Candidate, known: list[Observation]
) -> int | None:
    def sameness(observation: Observation) -> float:
        if observation.sort is not candidate.sort:
            return 0
        if gist(observation.text) == gist(candidate.text):
            return 2
        is_named = candidate.sort is Sort.STRUCTURE
        return 0 if is_named else sitting.alike.sameness(observation.text, candidate.text)

    best, position = max(((sameness(one), -at) for at, one in enumerate(known)), default=(0, 0))
    return -position if best else None


def _candidates(vault: Editor, message: Message) -> Iterator[_Candidate]:
    said, day = message.said, message.said.at.date()
    for entry in message.filed:
        if len(entry.text) <= _LONGEST and (found := _sort_of_entry(vault, entry)):
            yield _Candidate(*found, Sighting(entry.target, day))
    if len(said.text) > _LONGEST or said.text.startswith("/"):
        return
    sighting = Sighting(str(day), day, message.time)
    if said.deeds == ["answered"] and topics.routine_in(said.text):
        yield _Candidate(Sort.SKILL, said.text, sighting)
    elif not said.deeds and "?" not in said.text:  # such as what was in the vault already
        sort, text = _sort_of_words(said.text) or (Sort.CONCEPT, said.text)
        may_start = sort is not Sort.CONCEPT or topics.reflected_as(text) == "lesson"
        yield _Candidate(sort, text, sighting, may_start)


def _sort_of_entry(vault: Editor, entry: Entry) -> tuple[Sort, str] | None:
    kind, text = destinations.kind_of(vault, entry), label_for(entry, _LONGEST)
    if kind == "metric":
        pastime = topics.pastime_in(entry.text.partition(" · ")[2], is_measured=True)
        return (Sort.STRUCTURE, f"{pastime} log") if pastime else None
    if read_task(entry) or kind in ("person", "decision") or layout.FILES in entry.markdown:
        return None
    if found := _sort_of_words(text):
        return found
    is_loose = entry.path.startswith(f"{layout.NOTES}/2") or entry.path == layout.SCRATCHPAD
    # A date or a code makes a note about one thing, and no sign of anything general.
    is_particular = topics.is_a_report(text) or re.search(r"\d{3}", text)
    is_general = kind == "lesson" or (is_loose and not is_particular)
    return (Sort.CONCEPT, text) if is_general and topics.topic_words(text) else None


def _sort_of_words(text: str) -> tuple[Sort, str] | None:
    if pastime := topics.pastime_in(text):
        return Sort.STRUCTURE, f"{pastime} log"
    if topics.is_a_preference(text):
        return Sort.RULE, text
    return (Sort.SKILL, text) if topics.routine_in(text) else None
