"""What several checks need to know of the vault, and how they make proposals."""

import logging
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations
from typing import Literal, TypeVar

from memory.curators import genres
from memory.curators.lint.targets import Targets, beside
from memory.curators.statements import Line, Statement, lines_of
from memory.curators.world import World
from memory.notes.graph import Link
from memory.proposals.proposal import Check, Evidence, Proposal
from memory.vault import layout
from memory.vault.markdown.document import Document
from memory.vault.markdown.entry import BULLET, Entry

log = logging.getLogger(__name__)

T = TypeVar("T")
Found = TypeVar("Found")
Confidence = Literal["high", "medium", "low"]

_LONGEST_QUOTE = 400
_MOST_NEIGHBOURS = 12  # for each word, or set of words
# What may stand before the link that a line of an index is about.
_LEAD = re.compile(r"[\W\d_]*+(?:[^:|—–]{1,40}(?:[:|—–(]| - )[\W_]*+)?")
_BARE_NAME = re.compile(r"[\s|*_`-]*([\w./-]+\.md)\b")
_TO_COME = re.compile(r"(?i)\b(?:to (?:write|add|come)|not (?:yet )?written|unwritten|planned)\b")
_BARE_DAY = re.compile(r"[\s|*_-]*(\d{4}-\d\d-\d\d)(?! ?(?:to|–|\.\.) ?\d{4})")


@dataclass(frozen=True)
class Listing:
    """A line of an index that stands for a note."""

    index: Document
    link: Link

    @property
    def line(self) -> str:
        return self.index.lines[self.link.line]

    @property
    def remark(self) -> str:
        """What follows the link."""
        return Entry("", f"- .{self.line[self.link.span[1] :]}").body[1:].strip(" *_:·|—–-")


class Survey:
    def __init__(self, world: World) -> None:
        self.world = world
        self.notes = world.graph.notes
        self.targets = Targets(world.graph, world.vault.root)

    @cached_property
    def lines(self) -> list[Line]:
        """Those of the lasting notes."""
        paths = (p for p in self.notes if genres.holds_facts(p) and not genres.is_a_record(p))
        return list(from_each((self.notes[path] for path in paths), own_lines))

    @cached_property
    def statements(self) -> list[Statement]:
        return statements_in(self.lines)

    @cached_property
    def listings(self) -> dict[str, list[Listing]]:
        """By index. A README.md or a MEMORY.md that lists nothing is a note like any other."""
        paths = (p for p in self.notes if not layout.within(p, layout.FILES))
        indexes = [path for path in paths if genres.may_be_an_index(path)]
        found: dict[str, list[Listing]] = {path: [] for path in indexes if layout.is_index(path)}
        mended = (self.notes[p] for p in indexes if p in found or not genres.is_history(p))
        for listing in from_each(list(mended), self._listings_in):
            found.setdefault(listing.index.path, []).append(listing)
        return found

    def all_listings(self) -> list[Listing]:
        return list(chain.from_iterable(self.listings.values()))

    def listed_by(self, index: str) -> set[str]:
        """All that an index leads to, from whatever kind of line."""
        if index not in self.listings:
            return set()
        own = (one.link for one in self.listings[index])
        return {
            link.path for link in (*self.targets.links_in(self.notes[index]), *own) if link.path
        }

    @cached_property
    def unmoved(self) -> dict[str, tuple[Link, str]]:
        """The notes that the owner's list has in an archive folder, with that link and place."""
        found = {}
        for listing in self.all_listings():
            link, index = listing.link, listing.index.path
            if genres.LISTS_THE_ARCHIVED.search(index) and not layout.within(index, layout.ARCHIVE):
                named = [] if link.path else self.world.graph.named(link.target)
                if len(named) == 1 and not genres.ARCHIVED.search(named[0]):
                    folder = posixpath.dirname(beside(link)).lstrip("/")
                    place = f"{folder}/{posixpath.basename(named[0])}"
                    if genres.ARCHIVED.search(place) and not place.startswith(".."):
                        found[named[0]] = link, place
        return found

    def awaits_a_move(self, link: Link) -> bool:
        """The link is right, and its note is in the wrong place."""
        named = self.world.graph.named(link.target)
        return link.path is None and any(path in self.unmoved for path in named)

    def _listings_in(self, index: Document) -> Iterator[Listing]:
        """A list item or a row stands for the file that it opens with, and only mentions others."""
        first = {link.line: link for link in reversed(self.targets.links_in(index))}
        bare = _BARE_DAY if index.path == layout.LOG_INDEX else _BARE_NAME
        for number, line in index.prose():
            if (
                not (BULLET.match(line) or line.startswith(("|", "[[")))
                or number in index.hidden_lines
            ):
                continue
            link = first.get(number)
            if link and link.target and (line[0] == "|" or _LEAD.fullmatch(line, 0, link.span[0])):
                # In the owner's folders a bare name may stand for a note that is yet to be written.
                is_a_name = not (link.is_markdown or re.search(r"/|\.\w", link.target))
                is_to_come = _TO_COME.search(f"{line[link.span[1] :]} {index.section_of(number)}")
                if link.path or not (is_to_come or (is_a_name and not genres.is_ours(index.path))):
                    yield Listing(index, link)
            elif named := bare.match(line):
                path = self.world.graph.resolve(named[1], index.path)
                if path or layout.is_index(index.path):
                    link = Link(index.path, number, named.span(1), named[1], "", False, path)
                    yield Listing(index, link)


def own_lines(note: Document) -> list[Line]:
    """Without its header and what it quotes."""
    return [one for one in lines_of(note) if not (one.in_header or one.entry.markdown[0] == ">")]


def statements_in(lines: Iterable[Line]) -> list[Statement]:
    return [Statement(line, sentence) for line in lines for sentence in line.sentences()]


def likely_pairs(
    things: Sequence[Collection[str]], *, share: int, of_rarest: int
) -> Iterator[tuple[int, int]]:
    """The positions of two that share some of their rarest words, without trying every pair."""
    counts = Counter(chain.from_iterable(things))
    shared = sorted((count, word) for word, count in counts.items() if count > 1)
    ranks = {word: rank for rank, (_, word) in enumerate(shared)}
    holders: dict[tuple[int, ...], tuple[int, ...]] = {}
    for later, words in enumerate(things):
        rarest = sorted([ranks[word] for word in words if word in ranks])[:of_rarest]
        earlier: set[int] = set()
        for key in combinations(rarest, share):
            known = holders.get(key, ())
            earlier.update(known)
            holders[key] = (*known[1 - _MOST_NEIGHBOURS :], later)
        yield from ((one, later) for one in sorted(earlier))


def from_each(things: Iterable[T], look: Callable[[T], Iterable[Found]]) -> Iterator[Found]:
    """One that fails hides none of the others."""
    for thing in things:
        try:
            yield from look(thing)
        except Exception:  # a note may hold anything
            log.exception("Lint passed over %s", getattr(thing, "path", type(thing).__name__))


def quote(note: Document, line: int) -> Evidence:
    words = Entry(note.path, note.lines[line]).body or note.lines[line].strip()
    return Evidence(path=note.path, line=line + 1, quote=words[:_LONGEST_QUOTE])


def opening_of(note: Document) -> list[Evidence]:
    """Its title, or whatever it starts with. An empty note has nothing to quote."""
    lines = (*range(note.body_start, len(note.lines)), *range(1, note.body_start))
    first = next((at for at in lines if note.lines[at].strip()), None)
    return [] if first is None else [quote(note, first)]


def about_line(
    check: Check,
    note: Document,
    line: int,
    becomes: str | None = None,
    *,
    also: Iterable[Evidence] = (),
    confidence: Confidence = "high",
    mechanical: bool = False,
) -> Proposal:
    """A flag, unless the line `becomes` another; "" takes it away."""
    current, proposed = note.lines[line], becomes or ""
    if becomes is not None:
        # An entry that runs over several lines can only be changed whole.
        current = next((one.markdown for one in note.entries if one.line == line), current)
        proposed = becomes and becomes + current[len(note.lines[line]) :]
    return Proposal(
        check=check,
        action="flag" if becomes is None else "modify",
        path=note.path,
        current=current,
        proposed=proposed,
        line=line + 1,
        confidence=confidence,
        evidence=(quote(note, line), *also),
        mechanical=mechanical and becomes is not None,
    )


def about_note(
    check: Check, note: Document, evidence: Iterable[Evidence], moves_to: str = ""
) -> Proposal:
    """A flag, unless it `moves_to` another path."""
    return Proposal(
        check=check,
        action="modify" if moves_to else "flag",
        path=note.path,
        moves_to=moves_to,
        confidence="high",
        evidence=tuple(evidence),
    )
