"""What observations become after two days, and the general concepts that link related ones."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from statistics import mean

from memory.cycles.context import PassContext, topics
from memory.cycles.observations import Category, Observation, Sighting, observations, save
from memory.notes import destinations, subjects
from memory.notes.links import label_for
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.rules.corrections import TRIALS
from memory.skills import skill
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import INFERRED, escape_line, inferred, link, slug
from mind.text.phrases import words_of
from mind.text.sentences import sentence
from mind.text.topics import routine_in, topic_words

SEEN = "Seen"
_RIPE = 2  # days
_LONGEST_PHRASE, _LONGEST_TITLE = 4, 10  # words
_FRAME = re.compile(r"(?i)^(?:i )?(?:learn(?:ed|t)|noticed|reali[sz]ed)(?: that)? ")
_SINGLE_FOR = dt.timedelta(days=30)
_WITHOUT_STEPS = (
    "Look up the notes and open tasks that bear on it",
    "Answer briefly, and end with the next step",
)

_GENERAL, _INSTANCES = "general concept", "Instances"
_FEWEST, _MOST = 3, 12  # a word that more concepts share is no pattern, only a common word
_RELATED = 0.27  # notes that only happen to share a word are about 0.2 alike
_READ = 500  # characters of each note


def grow(context: PassContext) -> dict[str, list[str]]:
    """Starts the concepts that are due, and updates the rest. Returns each new one's lines."""
    started = {}
    for observation in observations(context.vault):
        found = {one: found for one in observation.seen if (found := _source(context, one))}
        # What the owner has taken back no longer counts.
        count = observation.count - len(observation.seen) + len(found)
        kept = replace(observation, seen=tuple(found), count=count)
        texts = [text for _, text in found.values()]
        if kept.category is Category.CONCEPT and texts and not kept.became:
            kept = replace(kept, text=texts[0] if kept.seen != observation.seen else kept.text)
            if len(kept.days) >= _RIPE and (path := _start_concept(context, texts)):
                kept = replace(kept, became=PurePosixPath(path).stem)
                started[path] = texts
        if kept != observation:
            save(context.vault, kept)
        if path := _note_of(context, kept):
            _list_sightings(context, path, found)
    return started


def proposed(context: PassContext) -> Iterator[Proposal]:
    for observation in observations(context.vault):
        firsts = {one.day: one for one in reversed(observation.seen)}
        sources = [_source(context, firsts[day]) for day in sorted(firsts)[:_RIPE]]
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


def clear_old(context: PassContext) -> int:
    old = [
        one
        for one in observations(context.vault)
        if len(one.days) == 1 and context.today - max(one.days) > _SINGLE_FOR and not one.became
    ]
    for observation in old:
        save(context.vault, replace(observation, seen=()))
    return len(old)


def _source(context: PassContext, sighting: Sighting) -> tuple[Entry, str] | None:
    """The line in which it was seen, and its words."""
    if not sighting.time:
        entry = context.entry_at(sighting.target)
        return (entry, label_for(entry)) if entry else None
    then = (one.said for one in context.day(sighting.day).messages if one.time == sighting.time)
    unfiled = (said for said in then if said.deeds in ([], ["answered"]))
    return next(((said.entry, said.text) for said in unfiled), None)


def _start_concept(context: PassContext, texts: list[str]) -> str | None:
    title = _title_for(texts)
    path = f"{layout.CONCEPTS}/{slug(title)}.md"
    if (
        not slug(title)
        or layout.is_index(path)
        or path in (layout.LESSONS, layout.PERSONAL_PATTERNS)
    ):
        return None
    if context.vault.read(layout.archived(path)):
        return layout.archived(path)
    context.vault.start(path, subjects.opening(title, context.today, type="concept"))
    return path


def _note_of(context: PassContext, observation: Observation) -> str | None:
    """The note that it became, unless the owner has deleted that."""
    if observation.category is Category.STRUCTURE:
        places = [f"{layout.NOTES}/{slug(observation.text)}.md"]
    elif observation.became:
        home = f"{layout.CONCEPTS}/{observation.became}.md"
        places = [home, layout.archived(home)]
    else:
        return None
    return next(
        (n.path for n in context.vault.documents(places) if n.path not in context.vault.spared),
        None,
    )


def _list_sightings(
    context: PassContext, path: str, found: dict[Sighting, tuple[Entry, str]]
) -> None:
    """Adds a link to each new sighting."""
    (note,) = context.vault.documents([path])
    newest = max((e.date for e in note.entries if e.date and "[[" in e.body), default=dt.date.min)
    for sighting, (entry, text) in found.items():
        mark = f"#^{entry.id}" if not sighting.time else f"[[{sighting.target}|"
        # An older line that is missing was deleted by the owner.
        if sighting.day >= newest and mark not in note.text and entry.path != path:
            target = sighting.target if sighting.time else entry.target
            context.vault.add(path, f"{sighting.day} {link(target, text)}", section=SEEN)
    if layout.within(path, layout.BRAIN):
        for pointer in filter(destinations.is_pointer, note.entries):
            _follow(context, pointer)


def _follow(context: PassContext, pointer: Entry) -> None:
    """Updates a link whose entry was reworded or moved, or removes it if the entry is gone."""
    opening, _, rest = pointer.body.partition("[[")
    if (entry := context.entry_at(re.split(r"[|\]]", rest)[0])) is None:
        context.vault.remove(pointer)
    elif pointer.id:
        context.vault.replace(pointer, opening + link(entry.target, label_for(entry)))


def _change_for(observation: Observation) -> tuple[Check, str, str] | None:
    text = observation.text
    if observation.category is Category.RULE:
        return Check.NEW_RULE, layout.SOUL, f"- Bear in mind: {escape_line(text)}"
    if observation.category is Category.STRUCTURE:
        return Check.NEW_STRUCTURE, f"{layout.NOTES}/{slug(text)}.md", f"# {text}\n\n## {SEEN}"
    if (
        observation.category is Category.SKILL
        and (routine := routine_in(text))
        and slug(routine[0])
    ):
        what, steps = routine
        note = skill.written(sentence(what), [what], steps or _WITHOUT_STEPS)
        return Check.NEW_SKILL, skill.path_for(what), note
    return None


def _title_for(texts: Sequence[str]) -> str:
    """A phrase with the words that all the texts share, else the start of the shortest."""
    shared = frozenset.intersection(*map(topics, texts))
    for words in map(words_of, texts) if len(shared) > 1 else ():
        places = [at for at, word in enumerate(words) if topics(word) & shared]
        if places and places[-1] - places[0] < min(len(shared) + 1, _LONGEST_PHRASE):
            return sentence(" ".join(words[places[0] : places[-1] + 1]))
    clause = re.split(r"[.;:(] | - |, (?:so|but|because) ", min(texts, key=len))[0]
    return sentence(" ".join(_FRAME.sub("", clause).split()[:_LONGEST_TITLE]))


def generalize(context: PassContext, since: dt.date | None) -> dict[str, list[str]]:
    """Links related concepts from a general one, and returns the lines behind each new one.

    With `since`, only groups in which a concept has grown since then. Without, the archive too.
    """
    notes = [note for note in context.graph.notes.values() if _is_a_concept(note.path, since)]
    generals = [note for note in notes if (note.header or {}).get("type") == _GENERAL]
    gists = {note.path: _gist_of(note) for note in notes if note not in generals}
    covered = {
        note.path: {one.path or "" for one in context.graph.links_in(note)} for note in generals
    }
    started = {}
    for topic, members in _groups(context, gists):
        if since and not any(_grew(context.graph.notes[path], since) for path in members):
            continue
        path = next((p for p, known in covered.items() if len(known & set(members)) > 1), None)
        if path is None:
            path = _start_general(context, topic, [gists[member] for member in members])
            started[path] = [gists[member] for member in members]
        for member in members if path not in context.vault.spared else ():
            if member not in covered.setdefault(path, set()):
                line = link(PurePosixPath(member).stem, context.graph.notes[member].title)
                context.vault.add(path, line, section=_INSTANCES)
                covered[path].add(member)
    return started


def _is_a_concept(path: str, since: dt.date | None) -> bool:
    is_a_collection = path in (layout.LESSONS, layout.PERSONAL_PATTERNS) or layout.is_index(path)
    place = path if since else layout.home_of(path)
    return layout.within(place, layout.CONCEPTS) and not is_a_collection


def _gist_of(note: Document) -> str:
    own = (line.text for line in note.text_lines if not line.body.endswith(INFERRED))
    return ". ".join([note.title, *own])[:_READ]


def _grew(note: Document, since: dt.date) -> bool:
    """A concept without dated entries always counts."""
    dates = [entry.date for entry in note.entries if entry.date]
    return max(dates, default=since) >= since


def _groups(context: PassContext, gists: dict[str, str]) -> list[tuple[str, list[str]]]:
    """Related concepts, each group with the word that they share. The largest come first."""
    holders: dict[str, list[str]] = defaultdict(list)
    for path, gist in gists.items():
        for topic in topics(gist):
            holders[topic].append(path)

    def closeness(one: str, other: str) -> float:
        return context.alike.closeness(gists[one], gists[other])

    groups = []
    for topic, paths in sorted(holders.items()):
        members = list(paths) if len(paths) <= _MOST else []
        while len(members) >= _FEWEST:
            fits = {one: mean(closeness(one, o) for o in members if o != one) for one in members}
            if min(fits.values()) >= _RELATED:
                groups.append((topic, members))
                break
            members.remove(min(fits, key=lambda path: fits[path]))
    return sorted(groups, key=lambda group: -len(group[1]))


def _start_general(context: PassContext, topic: str, gists: list[str]) -> str:
    spellings = (word for gist in gists for word in topic_words(gist) if topic in topics(word))
    shared = sentence(min(spellings, key=len).lower())
    path = f"{layout.CONCEPTS}/{slug(shared) or topic}-in-general.md"
    if context.vault.read(path) is None:
        opening = subjects.opening(f"{shared}, in general", context.today, type=_GENERAL)
        context.vault.start(path, opening)
        common = inferred(f"These concepts all turn on “{shared.lower()}”")
        context.vault.add(path, f"{context.today} {common}")
    return path
