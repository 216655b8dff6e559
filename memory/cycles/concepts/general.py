"""Three or more concepts with a pattern in common get a general one, which links to them."""

import datetime as dt
from collections import defaultdict
from itertools import combinations
from pathlib import PurePosixPath
from statistics import mean

from memory.cycles.concepts.alike import topics
from memory.cycles.context import INFERRED, PassContext
from memory.notes import subjects
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.text import escape_line, link, slug
from mind.text.sentences import sentence
from mind.text.topics import topic_words

_GENERAL, _INSTANCES = "general concept", "Instances"
_FEWEST, _MOST = 3, 12  # a word that more concepts share is no pattern, only a common word
_RELATED = 0.27  # notes that only happen to share a word are about 0.2 alike
_READ = 500  # characters of each note


def generalize(sitting: PassContext, since: dt.date | None) -> dict[str, list[str]]:
    """Around those that grew from `since` on, or across all, the archived too.

    Gives the lines behind each new one.
    """
    notes = [note for note in sitting.graph.notes.values() if _is_a_concept(note.path, since)]
    generals = [note for note in notes if (note.header or {}).get("type") == _GENERAL]
    gists = {note.path: _gist_of(note) for note in notes if note not in generals}
    covered = {
        note.path: {one.path or "" for one in sitting.graph.links_in(note)} for note in generals
    }
    started = {}
    for topic, members in _groups(sitting, gists):
        if since and not any(_grew(sitting.graph.notes[path], since) for path in members):
            continue
        path = next((p for p, known in covered.items() if len(known & set(members)) > 1), None)
        if path is None:
            path = _start(sitting, topic, [gists[member] for member in members])
            started[path] = [gists[member] for member in members]
        for member in members if path not in sitting.vault.spared else ():
            if member not in covered.setdefault(path, set()):
                line = link(PurePosixPath(member).stem, sitting.graph.notes[member].title)
                sitting.vault.add(path, line, section=_INSTANCES)
                covered[path].add(member)
    return started


def _is_a_concept(path: str, since: dt.date | None) -> bool:
    is_a_collection = path in (layout.LESSONS, layout.RHYTHMS) or layout.is_index(path)
    place = path if since else layout.home_of(path)
    return layout.within(place, layout.CONCEPTS) and not is_a_collection


def _gist_of(note: Document) -> str:
    lines = sorted((*note.paragraph_lines, *note.entries), key=lambda line: line.line)
    own = (line.text for line in lines if not line.body.endswith(INFERRED))
    return ". ".join([note.title, *own])[:_READ]


def _grew(note: Document, since: dt.date) -> bool:
    """One written by hand has no dates to go by."""
    dates = [entry.date for entry in note.entries if entry.date]
    return max(dates, default=since) >= since


def _groups(sitting: PassContext, gists: dict[str, str]) -> list[tuple[str, list[str]]]:
    """Each with the word that holds it together. The closest come first."""
    holders: dict[str, list[str]] = defaultdict(list)
    for path, gist in gists.items():
        for topic in topics(gist):
            holders[topic].append(path)

    def closeness(one: str, other: str) -> float:
        return sitting.alike.closeness(gists[one], gists[other])

    groups = []
    for topic, paths in sorted(holders.items()):
        members = list(paths) if len(paths) <= _MOST else []
        while len(members) >= _FEWEST:
            fits = {one: mean(closeness(one, o) for o in members if o != one) for one in members}
            if min(fits.values()) >= _RELATED:
                tightness = mean(closeness(*pair) for pair in combinations(members, 2))
                groups.append((-len(members), -tightness, topic, members))
                break
            members.remove(min(fits, key=lambda path: fits[path]))
    return [(topic, members) for _, _, topic, members in sorted(groups)]


def _start(sitting: PassContext, topic: str, gists: list[str]) -> str:
    spellings = (word for gist in gists for word in topic_words(gist) if topic in topics(word))
    shared = sentence(min(spellings, key=len).lower())
    path = f"{layout.CONCEPTS}/{slug(shared) or topic}-in-general.md"
    if sitting.vault.read(path) is None:
        opening = subjects.opening(f"{shared}, in general", sitting.today, type=_GENERAL)
        sitting.vault.start(path, opening)
        common = escape_line(f"These concepts all turn on “{shared.lower()}”")
        sitting.vault.add(path, f"{sitting.today} {common} {INFERRED}")
    return path
