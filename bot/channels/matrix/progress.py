"""How far the channel has got, and who was in each room by then. It is stored as one mark."""

from collections.abc import Iterable

from pydantic import BaseModel

from bot.channels.matrix.api import Json, object_at
from bot.channels.matrix.marks import PROGRESS
from bot.channels.matrix.session import Account
from memory.state.marks import Marks

Readers = dict[str, str]  # "join" or "invite", by user
_ANYONE = "*"


class Room(BaseModel):
    readers: Readers = {}
    is_warned: bool = False  # the owner knows that it is not private


class Locked(BaseModel):
    """A message whose key has not come."""

    room: str
    event: Json
    since: float
    is_told: bool = False


class Progress(BaseModel):
    since: str | None = None
    rooms: dict[str, Room] = {}
    last_room: str | None = None  # that the owner used
    invitations: list[str] = []  # of the owner's, still to be accepted
    may_invite: bool = True
    locked: list[Locked] = []


class Ledger:
    """Only the sync loop writes it."""

    def __init__(self, marks: Marks, account: Account) -> None:
        self.progress = Progress()
        self._marks = marks
        self._name = f"{PROGRESS}:{account.user}:{account.owner}"

    async def load(self) -> None:
        self.progress = Progress.model_validate_json(await self._marks.get(self._name) or "{}")

    async def save(self, progress: Progress) -> None:
        await self._marks.update(self._name, progress.model_dump_json())
        self.progress = progress


def after(readers: Readers, events: Iterable[Json], *, undoing: bool = False) -> Readers:
    """Who can read a room once these events have happened, or have been taken back."""
    readers = dict(readers)
    for event in (one for one in events if "state_key" in one):
        content = object_at(event, *(("unsigned", "prev_content") if undoing else ("content",)))
        if event.get("type") == "m.room.member":
            readers[event["state_key"]] = str(content.get("membership"))
        elif event.get("type") == "m.room.history_visibility":
            is_open = content.get("history_visibility") == "world_readable"
            readers[_ANYONE] = "join" if is_open else "leave"
    return {user: state for user, state in readers.items() if state in ("join", "invite")}


def has_others(readers: Readers, account: Account) -> bool:
    return bool(readers.keys() - {account.user, account.owner})


def is_private(readers: Readers, account: Account) -> bool:
    return readers == {account.user: "join", account.owner: "join"}
