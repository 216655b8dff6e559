"""Notes that their folder's index leaves out."""

import datetime as dt
import posixpath
from collections import defaultdict
from collections.abc import Iterator

from memory.curators.lint.findings import from_each, opening_of
from memory.curators.lint.kinds import day_named, header_field, is_history
from memory.curators.lint.places.archives import stamp_of
from memory.curators.lint.places.misfiled import proper_folder
from memory.curators.lint.survey import Survey
from memory.curators.proposal import Check, Proposal
from memory.cycles.indexes import LISTED, index_line, index_of
from memory.vault import layout
from memory.vault.markdown.document import Document
from mind.curating.dates import day_in


def unlisted_notes(survey: Survey) -> Iterator[Proposal]:
    belonging = defaultdict(list)
    for note in survey.notes.values():
        if (index := _index_for(note.path)) in survey.listings:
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


def _index_for(path: str) -> str:
    if layout.within(path, layout.LOGS):
        is_a_day = posixpath.basename(path) == f"{day_named(path)}.md"
        return layout.LOG_INDEX if is_a_day else ""
    if layout.within(path, layout.BRAIN, layout.DESK):
        return "" if layout.within(path, layout.ARCHIVE) else index_of(path) or ""
    is_a_page = layout.is_index(path) or path.lower().endswith("/readme.md") or is_history(path)
    return "" if is_a_page else f"{posixpath.dirname(path)}/{layout.INDEX}"


def _missing(path: str, notes: list[Document], survey: Survey, fresh: _Fresh) -> Iterator[Proposal]:
    index, listed = survey.notes[path], set(survey.listed[path])
    # A line that has lost its note to a slip of the pen is mended, and then lists it.
    dead = (one.link for one in survey.listings[path] if one.link.path is None)
    listed.update(filter(None, (survey.targets.successor(link.target, path) for link in dead)))
    missing = [note for note in notes if note.path not in listed]
    is_the_owners = not layout.within(path, layout.BRAIN, layout.DESK, layout.LOGS)
    if is_the_owners and len(missing) * 3 > len(notes):
        return  # a choice of notes, and no list of them all
    lists_old_logs = any(layout.within(one, layout.LOG_ARCHIVE) for one in listed)
    for note in missing:
        is_left_out = layout.within(note.path, layout.LOG_ARCHIVE) and not lists_old_logs
        is_to_move = stamp_of(note) is not None or proper_folder(note)
        if note in fresh or is_left_out or is_to_move:
            continue
        is_a_log = path == layout.LOG_INDEX
        if evidence := opening_of(note) or opening_of(index):
            yield Proposal(
                check=Check.UNLISTED_NOTE,
                action="modify",
                path=path,
                proposed=_log_line(note) if is_a_log else index_line(note),
                section=LISTED if index.section(LISTED) else "",
                confidence="medium" if is_the_owners else "high",
                evidence=tuple(evidence),
                mechanical=not is_the_owners,
            )


def _log_line(log: Document) -> str:
    return f"- [[{day_named(log.path)}]] · {'active' if ' me: ' in log.text else 'maintenance'}"
