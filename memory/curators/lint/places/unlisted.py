"""Notes that their folder's index leaves out."""

import datetime as dt
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from urllib.parse import quote

from memory.curators.genres import may_be_an_index
from memory.curators.lint.findings import from_each, opening_of
from memory.curators.lint.kinds import day_named, header_field, is_history, is_ours
from memory.curators.lint.places.archives import stamp_of
from memory.curators.lint.places.misfiled import proper_folder
from memory.curators.lint.survey import Survey
from memory.cycles.indexes import LISTED, index_line, index_of
from memory.proposals.proposal import Check, Proposal
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.text import escape_line
from mind.claims.dates import day_in


def unlisted_notes(survey: Survey) -> Iterator[Proposal]:
    belonging, own = defaultdict(list), _owners_indexes(survey)
    for note in survey.notes.values():
        if (index := _index_for(note.path, own)) in survey.listings:
            belonging[index].append(note)
    fresh = _Fresh(survey)
    return from_each(belonging, lambda index: _missing(index, belonging[index], survey, fresh))


class _Fresh:
    """What has been filed since the last nightly pass, and will be listed by the next."""

    def __init__(self, survey: Survey) -> None:
        today = survey.world.today
        listed = (day_named(path) for path in survey.listed.get(layout.LOG_INDEX, ()))
        self._last = max(filter(None, listed), default=None)
        logs = {
            note: day
            for note in survey.notes.values()
            if layout.within(note.path, layout.LOGS) and (day := day_named(note.path))
            if day > (self._last or dt.date.min) or day == today
        }
        self._since = min(max(logs.values(), default=today), today)
        if self._last:
            self._since = min(self._since, self._last + dt.timedelta(days=1))
        linked = from_each(logs, survey.targets.graph.links_in)
        self._paths = {link.path for link in linked} | {log.path for log in logs} | {layout.MAIL}
        for folder in (
            layout.WEEKLY,
            layout.MONTHLY,
        ):  # a review is written after that night's pass
            reviews = (p for p in survey.notes if layout.within(p, folder) and index_of(p))
            self._paths.add(max(reviews, default=None))

    def __contains__(self, note: Document) -> bool:
        created = header_field(note, "created")
        day = day_in(created.value) if created else None
        if layout.within(note.path, layout.JOURNAL) and (named := day_named(note.path)):
            day = named + dt.timedelta(days=1)  # a day's screen time is written once it is over
        return note.path in self._paths or (day is not None and day >= self._since)


def _owners_indexes(survey: Survey) -> dict[str, str]:
    """For each folder, the index that lists the most of it, whatever it is called."""
    counts = Counter(
        (posixpath.dirname(one.link.path), index)
        for index, listings in survey.listings.items()
        for one in listings
        if one.link.path and not is_ours(index)
    )
    return {folder: index for (folder, index), _ in reversed(counts.most_common())}


def _index_for(path: str, own: dict[str, str]) -> str:
    if layout.within(path, layout.LOGS):
        is_a_day = posixpath.basename(path) == f"{day_named(path)}.md"
        return layout.LOG_INDEX if is_a_day else ""
    if layout.within(path, layout.BRAIN, layout.DESK):
        return "" if layout.within(path, layout.ARCHIVE) else index_of(path) or ""
    is_a_page = may_be_an_index(path) or posixpath.basename(path)[:-3].isupper() or is_history(path)
    return "" if is_a_page else own.get(posixpath.dirname(path), "")


def _missing(path: str, notes: list[Document], survey: Survey, fresh: _Fresh) -> Iterator[Proposal]:
    index, listed = survey.notes[path], set(survey.listed[path])
    # A line that has lost its note to a slip of the pen is mended, and then lists it.
    dead = (one.link for one in survey.listings[path] if one.link.path is None)
    listed.update(filter(None, (survey.targets.successor(link.target, path) for link in dead)))
    is_the_owners = not is_ours(path)
    if is_the_owners and not any(map(day_named, listed)):
        notes = [note for note in notes if not day_named(note.path)]  # a diary kept beside them
    missing = [note for note in notes if note.path not in listed]
    # An agent finds only what its MEMORY.md lists.
    share = 2 if posixpath.basename(path).lower() == "memory.md" else 3
    if is_the_owners and len(missing) * share > len(notes):
        return  # a choice of notes, and no list of them all
    lists_old_logs = any(layout.within(one, layout.LOG_ARCHIVE) for one in listed)
    for note in missing:
        is_left_out = layout.within(note.path, layout.LOG_ARCHIVE) and not lists_old_logs
        is_to_move = stamp_of(note) is not None or proper_folder(note)
        if note in fresh or is_left_out or is_to_move or note.path in survey.unmoved:
            continue
        if evidence := opening_of(note) or opening_of(index):
            yield Proposal(
                check=Check.UNLISTED_NOTE,
                action="modify",
                path=path,
                proposed=_line_for(note, path, survey),
                section=LISTED if index.section(LISTED) else "",
                confidence="medium" if is_the_owners else "high",
                evidence=tuple(evidence),
                mechanical=not is_the_owners,
            )


def _line_for(note: Document, index: str, survey: Survey) -> str:
    """In the owner's index, spelled as its other lines are."""
    if index == layout.LOG_INDEX:
        state = "active" if " me: " in note.text else "maintenance"
        return f"- [[{day_named(note.path)}]] · {state}"
    if is_ours(index) or not survey.listings[index][-1].link.is_markdown:
        return index_line(note)
    name, about = header_field(note, "name"), header_field(note, "description")
    label = escape_line(re.sub(r"[\[\]]", "", name.value if name else note.title))
    place = quote(posixpath.relpath(f"/{note.path}", f"/{posixpath.dirname(index)}"))
    is_told = about and about.value[0] not in ">|"
    return f"- [{label}]({place})" + (f" — {escape_line(about.value)}" if about and is_told else "")
