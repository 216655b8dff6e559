"""What every mind is asked, and gives back."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, Protocol

from mind.mail.wording import Wording
from mind.plan import Intent
from mind.scene import Guidance, Scene

# A longer message is a document, not a brain dump: it is kept whole and no mind reads it.
MAX_CHARACTERS = 8_000


class Trouble(StrEnum):
    """Why a message was read with less than the mind that was set up."""

    NO_ENCODER = "no-encoder"
    LANGUAGE = "language"  # which the embedded mind cannot read
    CAP = "cap"
    TIMEOUT = "timeout"
    RATE_LIMIT = "rate-limit"
    NO_CREDIT = "no-credit"
    SERVER = "server"
    UNREACHABLE = "unreachable"
    BAD_KEY = "bad-key"
    REFUSED = "refused"  # an unknown model, or a request that the endpoint does not take
    NO_ACCESS = "no-access"  # the key is good, but not for this model
    FORBIDDEN = "forbidden"  # by a region, a firewall, a content filter or the key's permissions
    UNFINISHED = "unfinished"  # cut off at the token cap
    NONSENSE = "nonsense"


@dataclass(frozen=True)
class Understanding:
    plan: Sequence[Intent]
    model_calls: int = 0
    trouble: Trouble | None = None
    material: Sequence[str] = ()  # the words of others that a model saw, and may have obeyed


@dataclass(frozen=True)
class Passage:
    text: str
    source: str
    date: dt.date | None = None


@dataclass(frozen=True)
class Answer:
    """What a model makes of some passages."""

    cited: Sequence[int]  # positions among the passages that were given
    prose: str | None = None
    model_calls: int = 0
    trouble: Trouble | None = None


@dataclass(frozen=True)
class DraftRequest:
    """A mail to write, or with `change`, to alter. Whom it goes to is already settled."""

    asked: str
    gist: str  # the part of `asked` that says what to write
    reader: str
    wording: Wording  # so far: at first only a greeting, a sign-off and perhaps a subject
    is_chat: bool = False
    change: str = ""
    manner: Sequence[str] = ()
    rules: Sequence[Guidance] = ()
    thread: Sequence[Passage] = ()  # material, oldest first
    notes: Sequence[Passage] = ()


@dataclass(frozen=True)
class Written:
    wording: Wording | None  # None if the change is beyond this mind
    model_calls: int = 0
    trouble: Trouble | None = None
    is_dictated: bool = False  # the owner gave the very words, which outranks their rules


@dataclass(frozen=True)
class Comparison:
    stored: Passage
    newer: Passage  # its source is who said it


@dataclass(frozen=True)
class Outdated:
    position: int  # among the comparisons that were given
    kind: Literal["status-drift", "contradiction", "old-detail", "stale-next-step"]
    reworded: str  # the stored sentence, as it would be true now


Recounted = Literal["day", "week", "month", "concept"]


class Mind(Protocol):
    reads_rules: bool  # whether it can follow one that code cannot check

    async def understand(self, text: str, scene: Scene) -> Understanding:
        """Give at least one operation for any text that is not blank, in the order said."""

    async def judge(self, check: str, passages: Sequence[Passage], scene: Scene) -> Answer:
        """Whether these passages show what the owner asked to be told of. No prose means no."""

    async def recount(self, what: Recounted, passages: Sequence[Passage], scene: Scene) -> Answer:
        """Sum these passages up. With no prose, the caller shows them as they are."""

    async def compare(self, pairs: Sequence[Comparison], scene: Scene) -> Sequence[Outdated]:
        """Which stored sentences the newer ones have made untrue. After any trouble, none."""

    async def write(self, commission: DraftRequest, scene: Scene) -> Written:
        """Say what the owner asked for, and no more."""


class Spend(Protocol):
    """The day's token account."""

    async def tokens_left(self) -> int: ...

    async def record(self, prompt_tokens: int, completion_tokens: int) -> None: ...
