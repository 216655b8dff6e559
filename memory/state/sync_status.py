"""When the last sync was, why it failed, and the conflicts yet to be reported."""

import datetime as dt
from collections.abc import Sequence
from enum import StrEnum
from typing import Literal

from pydantic import TypeAdapter, field_validator

from memory.state.database import Database
from memory.state.marks import Marks
from memory.vault.markdown.encoding import readable
from mind.value import Value

_STATUS, _CLASHES = "sync:standing", "sync:clashes"


class Cause(StrEnum):
    OFFLINE = "offline"
    RACE = "race"
    KEY = "key"
    HOST_KEY = "host-key"
    NO_REPOSITORY = "no-repository"
    CHECKED_OUT = "checked-out"
    DECLINED = "declined"
    FORMAT = "format"
    UNSAFE_PATH = "unsafe-path"
    IN_THE_WAY = "in-the-way"
    MERGING = "merging"
    FAILED = "failed"

    @property
    def passes(self) -> bool:
        """Whether it ends by itself, so that the owner need not be told."""
        return self in (Cause.OFFLINE, Cause.RACE)


class SyncError(Exception):
    """`detail` is a path or git's own words, and holds no secret."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(detail or cause)
        self.cause = cause
        self.detail = "".join(c if c.isprintable() else " " for c in detail)[:300]


class Clash(Value):
    """Something that both sides changed, or that was not written here."""

    kind: Literal["line", "ticked", "repeat", "header", "deleted", "file", "unwritten"]
    path: str
    here: str = ""
    there: str = ""  # for a file, the path of its copy

    @field_validator("path", "here", "there", mode="before")
    @classmethod
    def _storable(cls, text: str) -> str:
        return readable(text)


class SyncStatus(Value):
    remote: str = ""
    synced: dt.datetime | None = None  # on the wall clock
    cause: Cause | None = None
    detail: str = ""


_LISTED = TypeAdapter(list[Clash])


async def last_status(marks: Marks) -> SyncStatus:
    return SyncStatus.model_validate_json(await marks.get(_STATUS) or "{}")


async def status_for(marks: Marks, remote: str) -> SyncStatus:
    stored = await last_status(marks)
    return stored if stored.remote == remote else SyncStatus(remote=remote)


async def save_status(marks: Marks, status: SyncStatus) -> None:
    await marks.set(_STATUS, status.model_dump_json())


async def untold_clashes(marks: Marks) -> list[Clash]:
    return _LISTED.validate_json(await marks.get(_CLASHES) or "[]")


async def keep_clashes(database: Database, clashes: Sequence[Clash]) -> None:
    if clashes:
        async with database.transaction():
            marks = Marks(database)
            every = dict.fromkeys([*await untold_clashes(marks), *clashes])
            await marks.set(_CLASHES, _LISTED.dump_json(list(every)).decode())


async def take_clashes(marks: Marks) -> list[Clash]:
    """Call it in the transaction that tells of them."""
    clashes = await untold_clashes(marks)
    await marks.clear(_CLASHES)
    return clashes
