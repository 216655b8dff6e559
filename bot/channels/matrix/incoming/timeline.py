"""What is new in a room: the part that a sync brings, and the gap before it."""

from collections.abc import Callable

from bot import pulse
from bot.channels.matrix.api import Api, Json, object_at, path
from bot.channels.matrix.encryption.keys import ENCRYPTED
from bot.channels.matrix.events import MESSAGE
from bot.channels.matrix.progress import Progress

_PAGE = 200
_UNANSWERED_FOR = 24 * 3600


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
