"""Links and paths that lead nowhere."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from urllib.parse import quote

from memory.curators.genres import is_history
from memory.curators.lint.survey import Survey, about_line, from_each, opening_of
from memory.curators.lint.targets import ATTACHMENT
from memory.notes.destinations import is_listing, is_pointer
from memory.notes.graph import Link, pointing
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.links import markdown_target
from memory.vault.markdown.text import LINK, slug

_LINE_OR_TOP = re.compile(r"L\d+(?:-L?\d+)?|top")


def dead_links(survey: Survey) -> Iterator[Proposal]:
    return from_each(_mendable(survey), lambda note: _dead_in(note, survey))


def unwritten_links(survey: Survey) -> list[Link]:
    links = from_each(_mendable(survey), lambda note: _links_of(note, survey))
    return [link for link in links if _is_unwritten(link, survey)]


def repointed(line: str, link: Link, path: str) -> str:
    """`pointing`, and the same for backticks and for links to other kinds of file."""
    start, end = link.span
    written = line[start:end]
    if LINK.fullmatch(written):
        return pointing(line, link, link.source, path)
    old = link.target if link.target in written else quote(link.target)
    new = markdown_target(path, link.source) if "]" in written else path
    return line[:start] + new.join(written.rsplit(old, 1)) + line[end:]


def _mendable(survey: Survey) -> list[Document]:
    return [note for note in survey.notes.values() if not is_history(note.path)]


def _links_of(note: Document, survey: Survey) -> list[Link]:
    """An index's line for a file that is gone is a fault of another kind."""
    gone = {one.link for one in survey.listings.get(note.path, []) if not one.link.path}
    links = survey.targets.links_in(note)
    return [link for link in links if link not in gone and not survey.awaits_a_move(link)]


def _is_unwritten(link: Link, survey: Survey) -> bool:
    if link.path or link.is_markdown or "/" in link.target or ATTACHMENT.search(link.target):
        return False
    return _block_of(link) not in survey.targets.blocks


def _dead_in(note: Document, survey: Survey) -> Iterator[Proposal]:
    dead = (link for link in _links_of(note, survey) if _is_dead(link, survey))
    for number, group in groupby(dead, key=lambda link: link.line):
        links, line = list(group), note.lines[number]
        also = [
            Evidence(path=note.path, line=number + 1, quote=line[slice(*one.span)]) for one in links
        ]
        fixes = {link: path for link in links if (path := _new_target(link, survey))}
        mended = line
        for link, path in reversed(fixes.items()):
            mended = repointed(mended, link, path)
        if len(fixes) < len(links) or mended == line:
            # A pointer shows an entry, and goes when the entry has gone.
            becomes = "" if is_pointer(Entry(note.path, line)) and line[0] == "-" else None
            yield about_line(Check.DEAD_LINK, note, number, becomes, also=also)
            continue
        for path in dict.fromkeys(fixes.values()):
            also += opening_of(survey.notes[path]) if path in survey.notes else []
        is_sure = all(_block_of(link) or has_only_moved(link, path) for link, path in fixes.items())
        yield about_line(
            Check.DEAD_LINK,
            note,
            number,
            mended,
            also=also,
            confidence="high" if is_sure else "medium",
            mechanical=is_sure,
        )


def has_only_moved(link: Link, path: str) -> bool:
    return len({posixpath.basename(one).removesuffix(".md") for one in (link.target, path)}) == 1


def _is_dead(link: Link, survey: Survey) -> bool:
    if _is_unwritten(link, survey):
        return False
    if block := _block_of(link):
        holders = survey.targets.blocks.get(block, [])
        entry = Entry(link.source, survey.notes[link.source].lines[link.line])
        # The bot follows its own pointers by the id, and leaves their paths as they were.
        is_the_bots = sum(map(bool, (entry.stamp, entry.id, is_pointer(entry)))) > 1
        may_be_gone = posixpath.basename(link.target) == "CORRECTIONS" or is_listing(entry)
        return not (link.path in holders or (holders and is_the_bots) or may_be_gone)
    target = survey.notes.get(link.path or "")
    if target and link.fragment and not _LINE_OR_TOP.fullmatch(link.fragment):
        anchors = {_anchor(text) for _, _, text in target.headings}
        return _anchor(link.fragment.rpartition("#")[2]) not in anchors
    return link.path is None


def _new_target(link: Link, survey: Survey) -> str | None:
    if block := _block_of(link):
        holders = survey.targets.blocks.get(block, [])
        return holders[0] if len(holders) == 1 and link.target else None
    path = None if link.path else survey.targets.successor(link.target)
    return path if path and not _is_dead(replace(link, path=path), survey) else None


def _block_of(link: Link) -> str:
    return link.fragment[1:] if link.fragment.startswith("^") else ""


def _anchor(heading: str) -> str:
    """Obsidian and GitHub drop different marks from a heading, so all are dropped."""
    return slug(heading).replace("-", "")
