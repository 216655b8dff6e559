"""What several checks need to know of the vault, worked out once."""

import posixpath
from collections import defaultdict
from functools import cached_property

from memory.curators.genres import ARCHIVED, LISTS_THE_ARCHIVED, may_be_an_index
from memory.curators.lint.findings import from_each
from memory.curators.lint.kinds import holds_facts, is_history
from memory.curators.lint.links.listings import Listing, listings_in
from memory.curators.lint.links.targets import Targets
from memory.curators.lint.statements import Statement, statements_in
from memory.curators.world import World
from memory.notes.graph import Link
from memory.rules.rulebook import Rulebook
from memory.tasks.task import read_task
from memory.vault import layout
from mind.text.words import gist


class Survey:
    def __init__(self, world: World) -> None:
        self.world = world
        self.notes = world.graph.notes
        self.targets = Targets(world.graph, world.vault.root)

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.world.vault)

    @cached_property
    def statements(self) -> list[Statement]:
        """Those of the lasting notes."""
        lasting = (note for note in self.notes.values() if holds_facts(note.path))
        return list(from_each(lasting, statements_in))

    @cached_property
    def on_the_desk(self) -> set[str]:
        """The gist of each task there."""
        boxes = (one.entry for one in self.statements if one.markdown.startswith("["))
        tasks = (read_task(entry) for entry in boxes if layout.within(entry.path, layout.DESK))
        return {gist(task.text) for task in tasks if task}

    @cached_property
    def listings(self) -> dict[str, list[Listing]]:
        """The lines of each index that stand for a note."""
        indexes = [
            note
            for note in self.notes.values()
            if may_be_an_index(note.path) and not layout.within(note.path, layout.FILES)
            if layout.is_index(note.path) or not is_history(note.path)
        ]
        found: dict[str, list[Listing]] = {index.path: [] for index in indexes}
        for listing in from_each(indexes, lambda index: listings_in(index, self.targets)):
            found[listing.index.path].append(listing)
        # A README.md or a MEMORY.md that lists nothing is a note like any other.
        return {path: lines for path, lines in found.items() if lines or layout.is_index(path)}

    @cached_property
    def unmoved(self) -> dict[str, tuple[Link, str]]:
        """The notes that an owner's list has in an archive folder, with that link and place."""
        found = {}
        lists = (p for p in self.listings if not layout.within(p, layout.ARCHIVE))
        for listing in (one for path in lists for one in self.listings[path]):
            link, is_of_all = listing.link, LISTS_THE_ARCHIVED.search(listing.index.path)
            is_said = is_of_all or "archive" in listing.index.section_of(link.line).lower()
            named = self.targets.graph.named(link.target) if is_said and not link.path else []
            if len(named) == 1 and not ARCHIVED.search(named[0]):
                place = self.targets.place_meant(link, posixpath.basename(named[0]))
                if ARCHIVED.search(place) and not place.startswith(".."):
                    found[named[0]] = link, place
        return found

    def awaits_a_move(self, link: Link) -> bool:
        """The link is right, and it is its note that is in the wrong place."""
        named = self.targets.graph.named(link.target)
        return link.path is None and any(path in self.unmoved for path in named)

    @cached_property
    def listed(self) -> dict[str, set[str]]:
        """All that each index leads to, from whatever kind of line."""
        found: dict[str, set[str]] = defaultdict(set)
        for index, listings in self.listings.items():
            links = [*self.targets.links_in(self.notes[index]), *(one.link for one in listings)]
            found[index] = {link.path for link in links if link.path}
        return found
