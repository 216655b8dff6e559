"""All that a coding agent can ask for. No tap, answer or command can be put in these terms."""

import datetime as dt
from typing import Literal

from pydantic import Field

from mind.times.when import When
from mind.value import Value

CapturedKind = Literal["task", "item", "idea", "decision", "lesson", "note"]
# Opens the subject of each commit that an agent caused.
BY_AN_AGENT = "Agent: "


class Capture(Value):
    type: Literal["capture"] = "capture"
    text: str
    kind: CapturedKind | None = None
    when: When | None = None
    project: str | None = None
    list: str | None = None
    reason: str | None = None


class Complete(Value):
    type: Literal["complete"] = "complete"
    task: str


class Corrected(Value):
    type: Literal["corrected"] = "corrected"
    text: str  # what was wanted
    said: str = ""
    did: str = ""
    reason: str = ""
    project: str | None = None


class Instructed(Value):
    type: Literal["instructed"] = "instructed"
    text: str
    reason: str = ""
    project: str | None = None


class TakeBack(Value):
    type: Literal["take-back"] = "take-back"
    turn: int


Wish = Capture | Complete | Corrected | Instructed | TakeBack


class AgentCall(Value):
    type: Literal["errand"] = "errand"
    sent_at: dt.datetime
    agent: str  # as its program calls itself, in letters, digits and hyphens
    wish: Wish = Field(discriminator="type")

    @property
    def author(self) -> str:
        return f"agent {self.agent}"
