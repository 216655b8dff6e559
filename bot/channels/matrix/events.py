"""Events, by the ids that jotkeep gives them, and looking up one that another refers to."""

from typing import NamedTuple, Self

from bot.channels.matrix.api import Api, MatrixError, path
from bot.channels.matrix.keys import Keys
from bot.channels.text import Json, object_at

MESSAGE, REACTION = "m.room.message", "m.reaction"
_REMEMBERED = 500


class Ref(NamedTuple):
    room: str
    event: str

    @property
    def platform_id(self) -> str:
        return f"{self.room} {self.event}"

    @classmethod
    def of(cls, platform_id: str) -> Self:
        room, _, event = platform_id.partition(" ")
        return cls(room, event)


def relation_of(event: Json) -> Json:
    return object_at(event, "content", "m.relates_to")


def related(event: Json, kind: str) -> str | None:
    """The id of the event that this one edits, reacts to, or is in the thread of."""
    relation = relation_of(event)
    target = relation.get("event_id")
    return target if relation.get("rel_type") == kind and isinstance(target, str) else None


class Events:
    def __init__(self, api: Api, keys: Keys) -> None:
        self._api = api
        self._keys = keys
        self._recent: dict[Ref, Json] = {}

    def remember(self, room: str, event: Json) -> None:
        self._recent[Ref(room, event["event_id"])] = event
        if len(self._recent) > _REMEMBERED:
            del self._recent[next(iter(self._recent))]

    async def get(self, ref: Ref) -> Json:
        """As it was first sent, and decrypted if it can be. Empty if there is no such event."""
        if (event := self._recent.get(ref)) is None:
            try:
                event = object_at(await self._api.get(path("rooms", ref.room, "event", ref.event)))
            except MatrixError as error:
                if not error.is_final:
                    raise
                return {}
        return self._keys.decrypt(ref.room, event) or event
