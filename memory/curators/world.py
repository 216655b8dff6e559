"""All that a curator may read: the vault, and what the senses have stored."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from memory.notes.graph import Graph
from memory.owner import Owner
from memory.proposals.proposal import CALENDAR, MAIL, Evidence
from memory.state.sensed import Event, Letter
from memory.vault.folder import Vault
from mind.encoder import Encoder


@dataclass(frozen=True)
class World:
    vault: Vault
    owner: Owner
    today: dt.date
    encoder: Encoder  # it may not be ready, and then words have to do
    letters: Sequence[Letter] = ()
    events: Sequence[Event] = ()

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.vault)

    @cached_property
    def sensed(self) -> dict[str, list[str]]:
        """The lines of each mail and event, under a path that evidence can name."""
        letters = {f"{MAIL}{one.key}": [one.subject, *one.text.split("\n")] for one in self.letters}
        events = {f"{CALENDAR}{one.key}": [one.title, one.place] for one in self.events}
        return letters | events

    def bears_out(self, evidence: Evidence) -> bool:
        """Whether the quote is really in the line that it names."""
        if evidence.is_sensed:
            lines = self.sensed.get(evidence.path, [])
        else:
            lines = next((note.lines for note in self.vault.documents([evidence.path])), [])
        is_a_line = 1 <= evidence.line <= len(lines)
        return (
            bool(evidence.quote.strip())
            and is_a_line
            and evidence.quote in lines[evidence.line - 1]
        )
