"""The operations that only a button or a command can hold, and the union of all.

Each is stored with its offer, and is safe to do twice. No mind can word one of these.
"""

import datetime as dt
from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from handlers.conversation.agent_calls import Corrected, Instructed
from heartbeat.nudges.candidate import Kind
from memory.proposals.proposal import Proposal
from memory.skills.shipped_packs import Pack
from memory.state.dispatches import Way
from memory.state.raised import Response
from memory.state.sensed import Attendee
from memory.vault.change import Edit
from memory.vault.markdown.entry import Entry
from mind.plan import Compose, Edits, Intent, Revise, Target, Targeted
from mind.value import Value

Aimed = TypeVar("Aimed", bound=Targeted)
Chore = Literal["reflect", "daily", "weekly", "monthly", "rot", "lint", "dream", "export", "zip"]
Tool = Literal[
    "board", "standup", "next", "triage", "contexts", "plan", "style", "check", "write", "ideas"
]


def on(operation: Aimed, entries: Iterable[Entry]) -> Aimed:
    """For a button: whoever taps it has chosen these."""
    target = Target(entries=tuple(entry.handle for entry in entries), by="owner")
    return operation.model_copy(update={"target": target})


def entries_of(operation: Targeted) -> list[Entry]:
    return [Entry.of(handle) for handle in operation.target.entries]


class Move(Value):
    """Ask where one of these belongs."""

    kind: Literal["move"] = "move"
    entries: tuple[Entry, ...]
    chosen: int = 0


class Expose(Value):
    """What was taken for a secret in this entry is none."""

    kind: Literal["expose"] = "expose"
    entry: Entry


class Link(Value):
    """Say which of two people a name in these entries means."""

    kind: Literal["link"] = "link"
    entries: tuple[Entry, ...]
    path: str
    met_on: dt.date | None = None


class Undo(Value):
    kind: Literal["undo"] = "undo"
    turn: int | None = None  # the latest, if none is named
    force: bool = False
    redoing: int | None = None  # `turn` is the undoing of this one


class Redo(Value):
    """Make these edits where their notes lack them: for what an outside save took away."""

    kind: Literal["redo"] = "redo"
    edits: tuple[Edit, ...]


class TakeLines(Value):
    """Add to a note the lines that only its conflict copy has."""

    kind: Literal["take-lines"] = "take-lines"
    copy_path: str
    original: str


class CountBoxes(Value):
    """Have the checkboxes outside user/ count as tasks."""

    kind: Literal["count_boxes"] = "count_boxes"


class Retry(Value):
    kind: Literal["retry"] = "retry"
    turn: int


class Help(Value):
    kind: Literal["help"] = "help"
    unknown: str | None = None  # a command that does not exist
    topic: str | None = None


class Leave(Value):
    """The answer "no"."""

    kind: Literal["leave"] = "leave"


class Open(Value):
    kind: Literal["open"] = "open"
    path: str
    page: int = 0


class Find(Value):
    kind: Literal["find"] = "find"
    pattern: str
    page: int = 0


class Card(Value):
    """What is known of a person or a project."""

    kind: Literal["card"] = "card"
    path: str
    last_contact: bool = False  # only that


class Erase(Value):
    """The tap on Forget."""

    kind: Literal["erase"] = "erase"
    entries: tuple[Entry, ...]
    request: str = ""
    words: str = ""  # what was logged, sensed or once written goes too, if it holds them all
    files: tuple[str, ...] = ()  # notes and received files that go whole


class Always(Value):
    """Make a rule of one correction now, or vouch for a rule that is on trial."""

    kind: Literal["always"] = "always"
    correction: str | None = None
    rule: str | None = None


class Object(Value):
    """File these as if there were no rule."""

    kind: Literal["object"] = "object"
    entries: tuple[Entry, ...]


class DropRule(Value):
    kind: Literal["drop-rule"] = "drop-rule"
    rule: str
    in_favour_of: str | None = None


class GiveReason(Value):
    kind: Literal["reason"] = "reason"
    rule: str
    reason: str = ""  # none asks for it


class Rules(Value):
    kind: Literal["rules"] = "rules"
    about: str = ""  # only those with these words, if any have them
    page: int = 0


class Why(Value):
    kind: Literal["why"] = "why"


class AcceptTeaching(Value):
    """Let a rule or a correction count that a coding agent has passed on."""

    kind: Literal["accept-teaching"] = "accept-teaching"
    wish: Corrected | Instructed = Field(discriminator="type")
    author: str
    turn: int  # the agent's


class Choose(Value):
    """Ask which of these it is to be done to."""

    kind: Literal["choose"] = "choose"
    intent: Annotated[Edits, Field(discriminator="kind")]
    entries: tuple[Entry, ...]


class Brief(Value):
    kind: Literal["brief"] = "brief"


class Nudged(Value):
    kind: Kind
    key: str
    subject: str
    project: str | None = None
    check: Entry | None = None  # the owner's own, which it came of


class Judge(Value):
    kind: Literal["judge"] = "judge"
    nudge: Nudged
    verdict: Response


class Address(Value):
    """Say whom a name in a draft means."""

    kind: Literal["address"] = "address"
    path: str
    name: str
    chosen: Attendee | None = None
    is_a_choice: bool = False  # among several who go by that name


class Approve(Value):
    """It holds for one version of a draft, and for one attempt."""

    kind: Literal["approve"] = "approve"
    path: str
    version: str
    attempt: int
    way: Way


class Discard(Value):
    kind: Literal["discard"] = "discard"
    path: str


class ShowDraft(Value):
    kind: Literal["show-draft"] = "show-draft"
    path: str


class Run(Value):
    """Ask for a pass or an export. It runs after the turn, so that it holds up no message."""

    kind: Literal["run"] = "run"
    chore: Chore


class Review(Value):
    kind: Literal["review"] = "review"
    after: str | None = None  # the key of the proposal that is passed over


class Settle(Value):
    kind: Literal["settle"] = "settle"
    proposal: Proposal
    verdict: Literal["accept", "edit", "reject"]
    words: str = ""  # of an edit; none asks for them
    goes_on: bool = True  # to the next card


class AcceptFixes(Value):
    kind: Literal["accept-fixes"] = "accept-fixes"
    keys: tuple[str, ...]


class Use(Value):
    """One of the tools that the packs' skills are made of."""

    kind: Literal["use"] = "use"
    tool: Tool
    subject: str = ""
    passed: tuple[Entry, ...] = ()  # those that it has shown already, or the idea to write up


class Start(Value):
    kind: Literal["start"] = "start"
    entry: Entry


class Skills(Value):
    kind: Literal["skills"] = "skills"


class Learn(Value):
    kind: Literal["learn"] = "learn"
    title: str
    trigger: str
    steps: tuple[str, ...]


class Unlearn(Value):
    kind: Literal["unlearn"] = "unlearn"
    name: str


class Packs(Value):
    kind: Literal["packs"] = "packs"
    pack: Pack | None = None
    is_wanted: bool | None = None  # None only offers it


class Checklist(Value):
    kind: Literal["checklist"] = "checklist"
    title: str
    steps: tuple[str, ...]


class Welcome(Value):
    kind: Literal["welcome"] = "welcome"
    language: str = ""
    is_first: bool = False


class Status(Value):
    kind: Literal["status"] = "status"


Rewording = Compose | Address | Revise  # a mind writes first
Operation = Annotated[
    Intent
    | (Move | Expose | Link | Undo | Redo | TakeLines | CountBoxes | Retry | Choose | Leave)
    | (Open | Find | Card | Erase | Brief | Judge | Help | Welcome | Status)
    | (Always | Object | DropRule | GiveReason | Rules | Why | AcceptTeaching)
    | (Address | Approve | Discard | ShowDraft | Run | Review | Settle | AcceptFixes)
    | (Use | Start | Skills | Learn | Unlearn | Packs | Checklist),
    Field(discriminator="kind"),
]
