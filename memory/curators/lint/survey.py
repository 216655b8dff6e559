"""What several checks need to know of the vault, worked out once."""

from collections import defaultdict
from functools import cached_property

from memory.curators.lint.findings import from_each
from memory.curators.lint.kinds import holds_facts
from memory.curators.lint.links.listings import Listing, listings_in
from memory.curators.lint.links.targets import Targets
from memory.curators.lint.statements import Statement, statements_in
from memory.curators.world import World
from memory.learning.rulebook import Rulebook
from memory.tasks.task import read_task
from memory.vault import layout
from memory.words import gist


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
            if layout.is_index(note.path) and not layout.within(note.path, layout.FILES)
        ]
        found: dict[str, list[Listing]] = {index.path: [] for index in indexes}
        for listing in from_each(indexes, lambda index: listings_in(index, self.targets)):
            found[listing.index.path].append(listing)
        return found

    @cached_property
    def listed(self) -> dict[str, set[str]]:
        """All that each index leads to, from whatever kind of line."""
        found: dict[str, set[str]] = defaultdict(set)
        for index, listings in self.listings.items():
            links = [*self.targets.links_in(self.notes[index]), *(one.link for one in listings)]
            found[index] = {link.path for link in links if link.path}
        return found
