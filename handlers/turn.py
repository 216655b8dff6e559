"""What a handler works with."""

import datetime as dt
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from textwrap import shorten

from handlers.conversation.buttons import Link, Operation, Rewording
from handlers.conversation.offers import Offer, Offers
from handlers.conversation.reply import Reply
from handlers.dependencies import Dependencies
from handlers.status.status import Status
from heartbeat.situation import Situation, look
from memory.forget.traces import Traces
from memory.log import log_deed
from memory.mail.drafts import Draft
from memory.owner import Owner, read_owner
from memory.query.finder import Finder
from memory.rules.ladder import Ladder
from memory.state.database import Database
from memory.vault.editor import Editor
from memory.vault.markdown.entry import Entry
from mind.interface import Trouble
from mind.scene import Scene


@dataclass(frozen=True)
class Prepared:
    """A draft's next version, worked out before the turn takes the writer's lock."""

    draft: Draft | None  # None if it is gone
    before: Draft | None = None  # as the file stood when this was begun
    is_beyond_the_mind: bool = False
    rules: tuple[str, ...] = ()  # those that shaped it
    model_calls: int = 0
    trouble: Trouble | None = None


@dataclass
class Turn:
    number: int
    channel: str
    sent_at: dt.datetime
    vault: Editor
    using: Dependencies
    status: Callable[[], Awaitable[Status]]
    scene: Scene
    searches: Finder  # as the vault stood while the message was read
    shown: Sequence[Offer] = ()  # the message replied to, else the recent ones, newest first
    words: str = ""  # the owner's own
    material: Sequence[str] = ()  # others' words that a model saw
    is_a_tap: bool = False
    is_logged: bool = True
    prepared: Mapping[Rewording, Prepared] = field(default_factory=dict)
    replies: list[Reply] = field(default_factory=list)
    filed: list[Entry] = field(default_factory=list)
    # Each operation that was carried out, and the note that it ended up in.
    followed: list[tuple[Operation, str | None]] = field(default_factory=list)
    meeting: Entry | None = None  # whose notes the rest of the message is
    company: set[str] = field(default_factory=set)  # the people that it has named for certain
    unsure_names: dict[str, list[Link]] = field(default_factory=dict)
    forgotten: Traces | None = None
    _deeds: dict[str, dict[str, None]] = field(default_factory=dict)

    @property
    def owner(self) -> Owner:
        # Read each time, since this very message may have moved them to another zone.
        return read_owner(self.vault, self.using.defaults)

    @property
    def now(self) -> dt.datetime:
        """The owner's wall clock when they sent the message."""
        return self.owner.wall(self.sent_at)

    @property
    def today(self) -> dt.date:
        return self.now.date()

    @property
    def database(self) -> Database:
        return self.using.database

    @property
    def finder(self) -> Finder:
        """It sees what this turn has done so far."""
        return replace(self.searches, vault=self.vault, owner=self.owner)

    @property
    def offers(self) -> Offers:
        return Offers(self.database)

    @property
    def ladder(self) -> Ladder:
        return Ladder(self.vault, self.using.likeness, self.today)

    @property
    def has_changed(self) -> bool:
        """Whether it has done more than log and take back."""
        return not all(edit.permanent or edit.reverting for edit in self.vault.edits)

    @property
    def spoken_of(self) -> tuple[Entry, ...]:
        """What "that" would mean. Only a mind can tell whether the owner meant it."""
        return tuple(Entry.of(one.handle) for one in self.scene.spoken_of)

    @property
    def rules_applied(self) -> set[str]:
        """Each as `^` and its block id. One typed by hand has none, and is not counted."""
        keys = (key for reply in self.replies for origin in reply.grounds for key in origin.rules)
        return {f"^{key}" for key in keys if key.isalnum()}

    async def look(self, *days: dt.date) -> Situation:
        return await look(self.vault, self.owner, self.sent_at, self.database, days)

    def noting(self, intent: Operation, replies: list[Reply]) -> list[Reply]:
        if isinstance(intent, Rewording):  # its handler knows the draft's path
            return replies
        stored = (reply.about for reply in replies if reply.kind == "receipt" and reply.about)
        self.followed.append((intent, next((about[0].path for about in stored), None)))
        return replies

    def record_filed(self, entry: Entry) -> None:
        self.filed.append(entry)
        log_deed(self.vault, self.now, "filed", entry.target)
        self._summarise("File", entry.path)

    def record(self, verb: str, entry: Entry, text: str) -> None:
        """Note in the log and in the commit's subject what was done to an entry."""
        log_deed(self.vault, self.now, verb, entry.target, text)
        self._summarise(verb.capitalize(), entry.path)

    def _summarise(self, verb: str, path: str) -> None:
        # Paths and not words: a commit's subject cannot be forgotten once it is pushed.
        self._deeds.setdefault(verb, {})[path] = None
        deeds = (f"{verb}: {', '.join(paths)}" for verb, paths in self._deeds.items())
        self.vault.summary = shorten("; ".join(deeds), 160, placeholder=" …")
