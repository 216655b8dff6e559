"""What an observation becomes once it has been seen on two days."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from memory.cycles.concepts.alike import title_for
from memory.cycles.concepts.observations import Observation, Sighting, Sort, observations, save
from memory.cycles.context import PassContext
from memory.notes import destinations, subjects
from memory.notes.links import label_for
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.rules.corrections import TRIALS
from memory.skills import skill
from memory.vault import layout
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line, link, slug
from mind.text.sentences import sentence
from mind.text.topics import routine_in

SEEN = "Seen"
_RIPE = 2  # days
_SINGLE_FOR = dt.timedelta(days=30)
_WITHOUT_STEPS = (
    "Look up the notes and open tasks that bear on it",
    "Answer briefly, and end with the next step",
)


def grow(sitting: PassContext) -> dict[str, list[str]]:
    """Start the concepts that are due, and keep every grown note up. Gives each new one's lines."""
    started = {}
    for observation in observations(sitting.vault):
        found = {one: found for one in observation.seen if (found := _source(sitting, one))}
        # What the owner has taken back no longer counts.
        count = observation.count - len(observation.seen) + len(found)
        kept = replace(observation, seen=tuple(found), count=count)
        texts = [text for _, text in found.values()]
        if kept.sort is Sort.CONCEPT and texts and not kept.became:
            kept = replace(kept, text=texts[0] if kept.seen != observation.seen else kept.text)
            if len(kept.days) >= _RIPE and (path := _start_concept(sitting, texts)):
                kept = replace(kept, became=PurePosixPath(path).stem)
                started[path] = texts
        if kept != observation:
            save(sitting.vault, kept)
        if path := _note_of(sitting, kept):
            _list_sightings(sitting, path, found)
    return started


def proposed(sitting: PassContext) -> Iterator[Proposal]:
    for observation in observations(sitting.vault):
        firsts = {one.day: one for one in reversed(observation.seen)}
        sources = [_source(sitting, firsts[day]) for day in sorted(firsts)[:_RIPE]]
        evidence = tuple(Evidence.of(entry) for entry, _ in filter(None, sources))
        if len(evidence) == _RIPE and (change := _change_for(observation)):
            check, path, text = change
            yield Proposal(
                check=check,
                action="modify",
                path=path,
                proposed=text,
                section=TRIALS if check is Check.NEW_RULE else "",
                confidence="medium",
                evidence=evidence,
            )


def clear_old(sitting: PassContext) -> int:
    old = [
        one
        for one in observations(sitting.vault)
        if len(one.days) == 1 and sitting.today - max(one.days) > _SINGLE_FOR and not one.became
    ]
    for observation in old:
        save(sitting.vault, replace(observation, seen=()))
    return len(old)


def _source(sitting: PassContext, sighting: Sighting) -> tuple[Entry, str] | None:
    """The line in which it was seen, and its words."""
    if not sighting.time:
        entry = sitting.entry_at(sighting.target)
        return (entry, label_for(entry)) if entry else None
    then = (one.said for one in sitting.day(sighting.day).messages if one.time == sighting.time)
    unfiled = (said for said in then if said.deeds in ([], ["answered"]))
    return next(((said.entry, said.text) for said in unfiled), None)


def _start_concept(sitting: PassContext, texts: list[str]) -> str | None:
    title = title_for(texts)
    path = f"{layout.CONCEPTS}/{slug(title)}.md"
    if not slug(title) or layout.is_index(path) or path in (layout.LESSONS, layout.RHYTHMS):
        return None
    if sitting.vault.read(layout.archived(path)):
        return layout.archived(path)
    sitting.vault.start(path, subjects.opening(title, sitting.today, type="concept"))
    return path


def _note_of(sitting: PassContext, observation: Observation) -> str | None:
    """None also once the owner has deleted it."""
    if observation.sort is Sort.STRUCTURE:
        places = [f"{layout.NOTES}/{slug(observation.text)}.md"]
    elif observation.became:
        home = f"{layout.CONCEPTS}/{observation.became}.md"
        places = [home, layout.archived(home)]
    else:
        return None
    return next(
        (n.path for n in sitting.vault.documents(places) if n.path not in sitting.vault.spared),
        None,
    )


def _list_sightings(
    sitting: PassContext, path: str, found: dict[Sighting, tuple[Entry, str]]
) -> None:
    """An entry lives in one place, so the note only points to it."""
    (note,) = sitting.vault.documents([path])
    newest = max((e.date for e in note.entries if e.date and "[[" in e.body), default=dt.date.min)
    for sighting, (entry, text) in found.items():
        mark = f"#^{entry.id}" if not sighting.time else f"[[{sighting.target}|"
        # An older line that is missing was deleted by the owner.
        if sighting.day >= newest and mark not in note.text and entry.path != path:
            target = sighting.target if sighting.time else entry.target
            sitting.vault.add(path, f"{sighting.day} {link(target, text)}", section=SEEN)
    if layout.within(path, layout.BRAIN):
        for pointer in filter(destinations.is_pointer, note.entries):
            _follow(sitting, pointer)


def _follow(sitting: PassContext, pointer: Entry) -> None:
    """Its entry may have been reworded, moved or taken back."""
    opening, _, rest = pointer.body.partition("[[")
    if (entry := sitting.entry_at(re.split(r"[|\]]", rest)[0])) is None:
        sitting.vault.remove(pointer)
    elif pointer.id:
        sitting.vault.replace(pointer, opening + link(entry.target, label_for(entry)))


def _change_for(observation: Observation) -> tuple[Check, str, str] | None:
    text = observation.text
    if observation.sort is Sort.RULE:
        return Check.NEW_RULE, layout.SOUL, f"- Bear in mind: {escape_line(text)}"
    if observation.sort is Sort.STRUCTURE:
        return Check.NEW_STRUCTURE, f"{layout.NOTES}/{slug(text)}.md", f"# {text}\n\n## {SEEN}"
    if observation.sort is Sort.SKILL and (routine := routine_in(text)) and slug(routine[0]):
        what, steps = routine
        note = skill.written(sentence(what), [what], steps or _WITHOUT_STEPS)
        return Check.NEW_SKILL, skill.path_for(what), note
    return None
