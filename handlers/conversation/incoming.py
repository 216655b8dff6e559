"""What reaches the bot from its owner, the same on every platform."""

import datetime as dt
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field

from handlers.conversation.agent_calls import AgentCall
from mind.value import Value

MAX_MESSAGE_CHARACTERS = 1_000_000
MAX_FILE_BYTES = 20 * 1024 * 1024

NotFetched = Literal["too-large", "unavailable", "not-served"]


class Contact(Value):
    name: str
    phone: str = ""
    email: str = ""


class Place(Value):
    name: str = ""  # with its address, if the sender picked a venue
    latitude: float
    longitude: float


class AlbumPart(Value):
    """What it takes to put an album together again when one of its captions is edited."""

    platform_id: str
    handle: str  # by which the platform gives the file
    caption: str = ""


class Attachment(Value):
    """Anything that is not text. Without `file`, `details` is all that could be kept."""

    kind: Literal["photo", "voice", "audio", "video", "document", "contact", "location", "other"]
    name: str = ""  # as the sender called it, so never to be trusted as a path
    file: Path | None = None  # a copy in the inbox's spool
    details: str = ""  # "Sam Lee, +44 20 7946 0000", "51.5007, -0.1246", "sticker 👍"
    problem: NotFetched | None = None
    seconds: float | None = None  # of a recording, where the platform says
    contact: Contact | None = None
    place: Place | None = None
    part: AlbumPart | None = None


class InChat(Value):
    topic: int | None = None  # where the chat is divided: the part in which to answer


class Message(InChat):
    type: Literal["message"] = "message"
    sent_at: dt.datetime  # for an edit, when the original was sent
    text: str = ""
    platform_id: str | None = None  # an edit has the id of the message it edits
    edited: bool = False
    reply_to: str | None = None  # a platform id
    quoted: str | None = None  # the words replied to, or the part of them that was selected
    forwarded_from: str | None = None
    first_sent_at: dt.datetime | None = None  # of a forward, when its author sent it
    attachment: Attachment | None = None
    album: tuple[Attachment, ...] = ()  # the files after the first

    @property
    def attachments(self) -> tuple[Attachment, ...]:
        return (self.attachment, *self.album) if self.attachment else ()

    def with_attachments(self, attachments: Sequence[Attachment]) -> Self:
        first, *rest = attachments
        return self.model_copy(update={"attachment": first, "album": tuple(rest)})


class Tap(InChat):
    type: Literal["tap"] = "tap"
    offer: int
    button: int  # counted from 0, across the rows


class Paired(InChat):
    """The owner has just claimed the bot."""

    type: Literal["paired"] = "paired"


class Gap(Value):
    """The bot was away for longer than the platform keeps messages."""

    type: Literal["gap"] = "gap"
    since: dt.datetime
    until: dt.datetime  # what was sent between the two may be missing


Incoming = Annotated[Message | Tap | Paired | Gap | AgentCall, Field(discriminator="type")]
