"""Links and paths that lead nowhere."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from urllib.parse import quote

from memory.curators.lint.findings import about_line, from_each, opening_of
from memory.curators.lint.kinds import is_history
from memory.curators.lint.links.paths import paths_in
from memory.curators.lint.links.targets import Targets, is_an_attachment
from memory.curators.lint.survey import Survey
from memory.curators.lint.wording.sameness import is_a_slip
from memory.notes.destinations import is_listing, is_pointer
from memory.notes.graph import Link, pointing
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import LINK, slug

_LINE_OR_TOP = re.compile(r"L\d+(?:-L?\d+)?|top")


def dead_links(survey: Survey) -> Iterator[Proposal]:
    return from_each(_mendable(survey), lambda note: _dead_in(note, survey))


def unwritten_links(survey: Survey) -> list[Link]:
    def links(note: Document) -> list[Link]:
        return [link for link in _links_of(note, survey) if _is_unwritten(link, survey.targets)]

    return list(from_each(_mendable(survey), links))


def repointed(line: str, link: Link, path: str) -> str:
    """`pointing`, and the same for backticks and for links to other kinds of file."""
    start, end = link.span
    written = line[start:end]
    if LINK.fullmatch(written):
        return pointing(line, link, link.source, path)
    if "]" not in written:
        return f"{line[:start]}{written.replace(link.target, path)}{line[end:]}"
    relative = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(link.source)}")
    label, bracket, rest = written.partition("]")
    old = link.target if link.target in rest else quote(link.target)
    return f"{line[:start]}{label}{bracket}{rest.replace(old, quote(relative), 1)}{line[end:]}"


def _mendable(survey: Survey) -> list[Document]:
    return [note for note in survey.notes.values() if not is_history(note.path)]


def _links_of(note: Document, survey: Survey) -> list[Link]:
    """An index's line for a file that is gone is a fault of another kind."""
    listings = survey.listings.get(note.path, [])
    gone = {(one.link.line, one.link.span) for one in listings if not one.link.path}
    links = [*survey.targets.links_in(note), *paths_in(note, survey.targets)]
    return [
        link
        for link in links
        if (link.line, link.span) not in gone and not survey.awaits_a_move(link)
    ]


def _is_unwritten(link: Link, targets: Targets) -> bool:
    if link.path or link.is_markdown or "/" in link.target or is_an_attachment(link.target):
        return False
    return not (link.fragment.startswith("^") and link.fragment[1:] in targets.blocks)


def _dead_in(note: Document, survey: Survey) -> Iterator[Proposal]:
    targets = survey.targets
    dead = [link for link in _links_of(note, survey) if _is_dead(link, note, targets)]
    dead.sort(key=lambda link: (link.line, -link.span[0]))
    for number, group in groupby(dead, key=lambda link: link.line):
        links, line = list(group), note.lines[number]
        mended, paths = line, []
        which = [
            Evidence(path=note.path, line=number + 1, quote=line[slice(*link.span)])
            for link in reversed(links)
        ]
        for link in links:
            if fix := _mended(mended, link, targets):
                mended = fix[0]
                paths.append(fix[1])
        if len(paths) == len(links) and mended != line:
            is_sure = all(map(_has_only_moved, links, paths))
            known = (survey.notes[path] for path in dict.fromkeys(paths) if path in survey.notes)
            yield about_line(
                Check.DEAD_LINK,
                note,
                number,
                mended,
                also=[*which, *(one for target in known for one in opening_of(target))],
                confidence="high" if is_sure else "medium",
                mechanical=is_sure,
            )
        else:
            # A pointer shows an entry, and goes when the entry has gone.
            becomes = "" if is_pointer(Entry(note.path, line)) and line[0] == "-" else None
            yield about_line(Check.DEAD_LINK, note, number, becomes, also=which)


def _is_dead(link: Link, note: Document, targets: Targets) -> bool:
    if _is_unwritten(link, targets):
        return False
    if link.fragment.startswith("^"):
        holders = targets.blocks.get(link.fragment[1:], [])
        entry = Entry(note.path, note.lines[link.line])
        # The bot follows its own pointers by the id, and leaves their paths as they were.
        marks = (entry.stamp, entry.id, is_pointer(entry))
        is_the_bots = sum(map(bool, marks)) > 1
        may_be_gone = posixpath.basename(link.target) == "CORRECTIONS" or is_listing(entry)
        return not (link.path in holders or (holders and is_the_bots) or may_be_gone)
    target = targets.graph.notes.get(link.path or "")
    if target and link.fragment and not _LINE_OR_TOP.fullmatch(link.fragment):
        wanted = _anchor(link.fragment.rpartition("#")[2])
        anchors = {_anchor(text) for _, _, text in target.headings}
        is_there = wanted in anchors or (link.is_markdown and wanted[:-1] in anchors)
        return not (is_there or f'="{link.fragment}"' in target.text)
    return link.path is None


def _mended(line: str, link: Link, targets: Targets) -> tuple[str, str] | None:
    """The line with that link leading somewhere again, and where."""
    if link.fragment.startswith("^"):
        holders = targets.blocks.get(link.fragment[1:], [])
        if len(holders) != 1 or not link.target:
            return None
        return repointed(line, link, holders[0]), holders[0]
    if link.path is None:
        path = targets.successor(link.target, link.source)
        if path is None or _is_dead(replace(link, path=path), _source(link, targets), targets):
            return None
        return repointed(line, link, path), path
    headings = [text for _, _, text in targets.graph.notes[link.path].headings]
    near = [text for text in headings if is_a_slip(_anchor(text), _anchor(link.fragment))]
    if len(near) != 1:
        return None
    start, end = link.span
    heading = slug(near[0]) if link.is_markdown else near[0]
    written = line[start:end].replace(f"#{link.fragment}", f"#{heading}", 1)
    return f"{line[:start]}{written}{line[end:]}", link.path


def _source(link: Link, targets: Targets) -> Document:
    return targets.graph.notes[link.source]


def _has_only_moved(link: Link, path: str) -> bool:
    old, new = (posixpath.basename(one).removesuffix(".md") for one in (link.target, path))
    return link.fragment.startswith("^") or (link.path is None and old == new)


def _anchor(heading: str) -> str:
    """Obsidian and GitHub drop different marks from a heading, so all are dropped."""
    return slug(heading).replace("-", "")
