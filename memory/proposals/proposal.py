"""A change that a curator would make, with the words that speak for it."""

import hashlib
from enum import StrEnum
from typing import Literal

from memory.vault import layout
from memory.vault.markdown.entry import Entry
from mind.value import Value

MAIL, CALENDAR = "mail:", "calendar:"  # open the path of evidence that a sense has stored


class Check(StrEnum):
    """In the order in which the owner is shown them."""

    STATUS_DRIFT = "status-drift"
    CONTRADICTION = "contradiction"
    OLD_DETAIL = "old-detail"
    PASSED_DATE = "passed-date"
    STALE_NEXT_STEP = "stale-next-step"

    CONFLICTING_RULES = "conflicting-rules"
    DUPLICATE = "duplicate"
    RELATIVE_DATE = "relative-date"
    MISFILED = "misfiled"
    INDEX_ONLY_FACT = "index-only-fact"
    OVER_BUDGET = "over-budget"
    HALF_ARCHIVED = "half-archived"
    DEAD_LINK = "dead-link"
    DEAD_INDEX_LINE = "dead-index-line"
    UNLISTED_NOTE = "unlisted-note"

    NEW_RULE = "new-rule"
    NEW_SKILL = "new-skill"
    NEW_STRUCTURE = "new-structure"
    TRAIT = "trait"
    UNUSED_RULE = "unused-rule"
    ABANDONED = "abandoned"


class Evidence(Value):
    path: str  # in the vault, or one that `World` gives to a mail or an event
    line: int  # counted from 1
    quote: str  # stands in that line, character for character

    @classmethod
    def of(cls, entry: Entry) -> "Evidence":
        return cls(path=entry.path, line=entry.line + 1, quote=entry.body.partition("\n")[0])

    @property
    def is_sensed(self) -> bool:
        return self.path.startswith((MAIL, CALENDAR))

    @property
    def digest(self) -> str:
        """The same wherever the words have moved to."""
        return _digest(self.quote)


class Proposal(Value):
    """`current` and `proposed` are whole lines, as they stand or would stand in the file.

    To `modify` replaces the one with the other. With no `current` it adds, under `section`, or
    starts the note; with no `proposed` it removes; with `moves_to` the whole note moves there.
    To `archive` puts the note away, or finishes that. To `flag` changes nothing.
    """

    check: Check
    action: Literal["modify", "archive", "flag"]
    path: str
    current: str = ""
    proposed: str = ""
    confidence: Literal["high", "medium", "low"]
    evidence: tuple[Evidence, ...]
    line: int = 0  # of `current`, counted from 1
    section: str = ""
    moves_to: str = ""
    mechanical: bool = False  # it takes no judgement, so it can be accepted with others

    @property
    def is_rot(self) -> bool:
        checks = list(Check)
        return checks.index(self.check) <= checks.index(Check.STALE_NEXT_STEP)

    @property
    def order(self) -> tuple[int, str, int]:
        return list(Check).index(self.check), self.path, self.line

    @property
    def adds_to_an_index(self) -> bool:
        return layout.is_index(self.path) or self.check is Check.UNLISTED_NOTE

    @property
    def evidence_beside(self) -> list[Evidence]:
        """Without any that only quotes the whole of `current` again."""
        whole = Entry(self.path, self.current).body.partition("\n")[0]
        return [
            one
            for one in self.evidence
            if one.path != self.path or one.quote not in (whole, self.current)
        ]

    @property
    def has_words(self) -> bool:
        """Whether there is a line or a text that the owner could word otherwise."""
        return (
            self.action != "archive" and not self.moves_to and bool(self.current or self.proposed)
        )

    @property
    def key(self) -> str:
        """The same each time that the same thing is found."""
        target = self.current or (self.proposed if self.action == "modify" else "")
        return _digest(f"{self.check} {layout.home_of(self.path)} {target}")


def _digest(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:10]
