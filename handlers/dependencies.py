"""All that a turn needs from the process."""

import datetime as dt
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from heartbeat.reminders import Reminders
from heartbeat.senses.sense import Senses
from memory.owner import Defaults, read_owner
from memory.query.finder import Finder
from memory.search.search import Search
from memory.secrets import Secrets
from memory.state.database import Database
from memory.state.dispatches import Way
from memory.state.sensed import Attendee, Sensed
from memory.vault.folder import Vault
from memory.writer.journal import Journal
from mind.interface import Mind
from mind.media.perception import Perception
from mind.rules.likeness import Likeness


@dataclass(frozen=True)
class Dependencies:
    mind: Mind
    plain_mind: Mind  # the embedded one, which costs nothing to ask again
    likeness: Likeness
    perception: Perception
    search: Search
    vault: Vault
    database: Database
    secrets: Secrets
    journal: Journal
    reminders: Reminders
    senses: Senses
    defaults: Defaults
    own: Sequence[Attendee]  # the owner, at each of their addresses
    mail_way: Way
    mail_sender: Attendee
    exports: Path  # for files that are sent once and kept nowhere
    unpark: Callable[[int], Awaitable[bool]]

    def finder(self, at: dt.datetime) -> Finder:
        owner = read_owner(self.vault, self.defaults)
        return Finder(self.vault, owner, at, Sensed(self.database), self.search, self.secrets)
