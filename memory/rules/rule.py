"""A rule: one readable entry. Its sentence is the rule, so editing the sentence changes it."""

import datetime as dt
import re
from dataclasses import dataclass
from enum import IntEnum
from typing import cast, get_args

from memory.rules.fields import Fields
from memory.vault import layout
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.links import blocks_in
from memory.vault.markdown.text import link, plain
from mind.rules.demands import Demand
from mind.rules.instructions import LONGEST_RULE, Area, area_of, demand_in, recipient_in
from mind.rules.places import Names
from mind.scene import Guidance
from mind.times.written import read_day

_INFERRED = " (inferred)"
_FIELDS = Fields("Why", "Reason", "Scope", "Confidence", "Count", "Evidence", "Against")
_UNKNOWN_FIELD = re.compile(r"·\s*(\w+):")
_SCOPE = re.compile(rf"(?i)({'|'.join(get_args(Area))})|to (.+)|(?:project |#)(.+)")


class Confidence(IntEnum):
    """Each is the number of related corrections that it takes."""

    LOW = 2
    MEDIUM = 5
    HIGH = 10

    @classmethod
    def after(cls, corrections: int) -> "Confidence":
        return max((level for level in cls if level <= corrections), default=cls.LOW)

    @property
    def below(self) -> "Confidence | None":
        return max((level for level in Confidence if level < self), default=None)


class MalformedError(ValueError):
    """Holds the part that could not be read."""


@dataclass(frozen=True)
class Rule:
    text: str
    demand: Demand | None  # what code can check of it
    area: Area
    recipient: str | None = None
    project: str | None = None
    reason: str = ""
    confidence: Confidence = Confidence.MEDIUM
    count: int = 1
    inferred: bool = False  # from corrections, and not said outright
    since: dt.date | None = None
    evidence: tuple[str, ...] = ()  # the block ids of corrections
    against: tuple[str, ...] = ()
    entry: Entry | None = None  # once it is written

    @property
    def key(self) -> str:
        """One typed by hand has no block id."""
        return (self.entry and self.entry.id) or self.text

    @property
    def is_applied_by_code(self) -> bool:
        """To the owner's messages, so that each use of it shows on a receipt."""
        return self.demand is not None and self.area in ("filing", "times")

    @property
    def guidance(self) -> Guidance:
        reason = f" (because {self.reason})" if self.reason else ""
        return Guidance(
            text=f"{self.text}{reason}",
            always=self.confidence is Confidence.HIGH,
            is_enforced=self.demand is not None,
            is_on_prose=self.area in ("replies", "drafts"),
        )

    @property
    def body(self) -> str:
        scope = (
            self.area,
            self.recipient and f"to {self.recipient}",
            self.project and f"project {self.project}",
        )
        head = f"{self.since or ''} {_FIELDS.escape(self.text)}{_INFERRED * self.inferred}"
        parts = {
            "Why": _FIELDS.escape(self.reason),
            "Scope": _FIELDS.escape(", ".join(filter(None, scope))),
            "Confidence": self.confidence.name.lower(),
            "Count": self.count,
            "Evidence": _links(self.evidence),
            "Against": _links(self.against),
        }
        return _FIELDS.write(head.strip(), parts)


def rule_saying(text: str, names: Names) -> Rule:
    demand = demand_in(text, names)
    area = area_of(text, demand)
    return Rule(text, demand, area, recipient_in(text) if area == "drafts" else None)


def read_rule(entry: Entry, names: Names) -> Rule:
    """A bare sentence is a rule too, at medium confidence."""
    head, parts = _FIELDS.read(entry.body.removeprefix(entry.stamp))
    parts = {name: " ".join(value.split()) for name, value in parts.items()}
    since, head = entry.date, " ".join(head.split())
    if parts and not entry.stamp:  # in a bare sentence, a date is one of its words
        since, head = read_day(head)
        if re.match(r"\d+[-/.]\d+[-/.]\d+ ", head):
            raise MalformedError(head.split()[0])
    for words in (head, *parts.values()):  # each alone: one may end in a dot of its own
        if unknown := _UNKNOWN_FIELD.search(words):
            raise MalformedError(unknown[0].lstrip("· "))
    text = " ".join(plain(re.sub(r"\*\*|`", "", head.removesuffix(_INFERRED))).split())
    confidence = parts.get("confidence", "medium").upper().rstrip(".")
    count = parts.get("count", "1").rstrip(".")
    if not 0 < len(text) <= LONGEST_RULE:
        raise MalformedError("")
    if confidence not in Confidence.__members__:
        raise MalformedError(f"Confidence: {parts['confidence']}")
    if not re.fullmatch(r"[0-9]{1,6}", count):
        raise MalformedError(f"Count: {count}")
    said = rule_saying(text, names)
    area, recipient, project = _read_scope(plain(parts.get("scope", "")))
    return Rule(
        text=text,
        demand=said.demand,
        area=area or said.area,
        recipient=recipient or said.recipient,
        project=project and (names.project(project) or project),
        reason=plain(parts.get("why") or parts.get("reason", "")),
        confidence=Confidence[confidence],
        count=int(count),
        inferred=head.endswith(_INFERRED),
        since=since,
        evidence=blocks_in(parts.get("evidence", "")),
        against=blocks_in(parts.get("against", "")),
        entry=entry,
    )


def sentence_in(entry: Entry) -> str | None:
    """The rule alone, if this entry is one as the bot writes them."""
    if " · Confidence: " not in entry.markdown or layout.within(entry.path, layout.DESK):
        return None
    head, parts = _FIELDS.read(entry.body.removeprefix(entry.stamp))
    return plain(head.removesuffix(_INFERRED)) if "scope" in parts else None


def _read_scope(scope: str) -> tuple[Area | None, str | None, str | None]:
    area = recipient = project = None
    for part in filter(None, map(str.strip, scope.rstrip(".").split(","))):
        if (found := _SCOPE.fullmatch(part)) is None:
            raise MalformedError(f"Scope: {scope}")
        area, recipient, project = found[1] or area, found[2] or recipient, found[3] or project
    return cast("Area | None", area and area.lower()), recipient, project


def _links(corrections: tuple[str, ...]) -> str:
    return " ".join(link(f"CORRECTIONS#^{one}", str(n)) for n, one in enumerate(corrections, 1))
