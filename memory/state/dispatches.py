"""Each approved mail, from the tap until the owner has been told what became of it."""

from typing import Literal

from pydantic import AwareDatetime

from memory.state.database import Database
from memory.state.sensed import Attendee
from mind.value import Value

Way = Literal["send", "save", "hand"]  # by SMTP, into the Drafts folder, or as a file
Step = Literal["approved", "under way", "ended", "told", "done"]
Fate = Literal["went", "failed", "unsure"]


class Mail(Value):
    message_id: str
    date: AwareDatetime
    sender: Attendee
    to: tuple[Attendee, ...]
    cc: tuple[Attendee, ...]
    subject: str
    body: str
    references: tuple[str, ...] = ()  # oldest first; the last is the mail that this answers


class Dispatch(Value):
    channel: str
    path: str
    version: str
    way: Way
    mail: Mail
    step: Step = "approved"
    fate: Fate = "unsure"
    cause: str = ""
    refused: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)


class Dispatches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def store(self, dispatch: Dispatch) -> None:
        """One that is done is kept only to be counted, and without its words."""
        await self._database.run(
            "INSERT OR REPLACE INTO dispatches VALUES (?, ?, ?, ?, ?)",
            dispatch.mail.message_id,
            dispatch.channel,
            dispatch.path,
            dispatch.fate != "failed",
            None if dispatch.step == "done" else dispatch.model_dump_json(),
        )

    async def count(self, path: str) -> int:
        """How often a draft has gone, or may have. A Send button holds only while this stands."""
        query = "SELECT count(*) FROM dispatches WHERE draft = ? AND counts"
        return int(await self._database.value(query, path))

    async def unfinished(self, channel: str | None = None) -> list[Dispatch]:
        rows = await self._database.rows(
            "SELECT dispatch FROM dispatches"
            " WHERE dispatch IS NOT NULL AND coalesce(?, channel) = channel ORDER BY rowid",
            channel,
        )
        return [Dispatch.model_validate_json(stored) for (stored,) in rows]
