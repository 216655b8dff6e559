"""How far the channel has got, who was in each room by then, and what is new since."""

from collections.abc import Callable, Iterable

from pydantic import BaseModel

from bot import pulse
from bot.channels.matrix.api import Api, path
from bot.channels.matrix.events import MESSAGE
from bot.channels.matrix.keys import ENCRYPTED
from bot.channels.matrix.session import Account
from bot.channels.text import Json, object_at

Readers = dict[str, str]  # "join" or "invite", by user
_ANYONE = "*"
_PAGE = 200
_UNANSWERED_FOR = 24 * 3600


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
    """It is stored as one mark."""

    since: str | None = None
    rooms: dict[str, Room] = {}
    last_room: str | None = None  # that the owner used
    invitations: list[str] = []  # of the owner's, still to be accepted
    may_invite: bool = True
    locked: list[Locked] = []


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


async def news_of(
    api: Api, room: str, update: Json, progress: Progress, bot: str, now: float
) -> list[Json]:
    """Oldest first."""
    timeline = object_at(update, "timeline")
    is_known = bool(progress.since) and room in progress.rooms
    is_old = _where_news_ends(progress, is_known, bot, now)
    page, token = timeline.get("events", [])[::-1], timeline.get("prev_batch")
    # What was said between the invitation and the join may lie before the last sync.
    if is_known and not timeline.get("limited"):
        token = None
    news: list[Json] = []
    while True:
        for event in page:
            if is_old(event):
                return news[::-1]
            news.append(event)
        if not token:
            return news[::-1]
        query = {
            "dir": "b",
            "from": token,
            "limit": _PAGE,
            "to": progress.since if is_known else None,
        }
        answer = await api.get(path("rooms", room, "messages"), **query)
        pulse.alive("Syncing with Matrix")
        page, token = answer["chunk"], answer.get("end") if answer.get("end") != token else None


def is_invitation(event: Json, bot: str) -> bool:
    is_about_the_bot = event.get("type") == "m.room.member" and event.get("state_key") == bot
    return is_about_the_bot and object_at(event, "content").get("membership") == "invite"


def _where_news_ends(
    progress: Progress, is_known: bool, bot: str, now: float
) -> Callable[[Json], bool]:
    def was_dealt_with(event: Json) -> bool:
        """With no record of what was filed, only a day's unanswered messages count as new."""
        is_an_answer = event.get("sender") == bot and event.get("type") in (MESSAGE, ENCRYPTED)
        is_stale = event.get("origin_server_ts", 0) / 1000 < now - _UNANSWERED_FOR
        return is_an_answer or is_stale or is_invitation(event, bot)

    if progress.since is None:
        return was_dealt_with
    return lambda event: not is_known and is_invitation(event, bot)
