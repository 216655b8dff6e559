"""What the bot needs from a platform."""

import datetime as dt
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from handlers.wording.language import Controls


@dataclass(frozen=True)
class Outgoing:
    """One version of one message. `title` and `text` are plain text, whatever they hold."""

    offer: int  # a Tap names this, with the button's number
    message: int  # the same for every version
    kind: str
    at: dt.datetime  # on the owner's wall clock
    text: str
    title: str = ""
    buttons: Sequence[Sequence[str]] = ()  # rows of labels
    roles: Sequence[int | str] = ()  # as in `Reply.roles`
    answers: str | None = None  # the platform id of the owner's message that led to it
    topic: int | None = None  # of the message or tap that led to it
    replaces: Sequence[str] = ()  # the platform ids of the version to edit, part by part
    file: Path | None = None  # sent after the text, where the platform can
    parts_sent: int = 0  # by an earlier try

    @property
    def plain(self) -> str:
        return "\n".join(part for part in (self.title, self.text) if part)


class BadInputError(Exception):
    """Nothing was taken in. The text says why."""


class WaitingError(Exception):
    """The message is safe in the inbox, but cannot be filed yet. The text says why."""


class TryLaterError(Exception):
    """The message cannot go now. It stays in the outbox, ahead of all later ones."""

    def __init__(self, seconds: float | None = None) -> None:
        super().__init__()
        self.seconds = seconds  # when the platform names a wait


class UndeliverableError(Exception):
    """The platform will never take this message."""


class Channel(Protocol):
    name: str

    def send(self, outgoing: Outgoing) -> AsyncIterator[str]:
        """Send a message in as many parts as it takes, yielding the platform id of each."""

    async def show_typing(self) -> None:
        """Show for a few seconds that an answer is coming. Never fails."""


class Platform(Channel, Protocol):
    """A channel that `jotkeep run` keeps open."""

    controls: Controls

    async def listen(self) -> None:
        """Fill the inbox until cancelled. Only a wrong setting ends it, with ChannelError."""


class ChannelError(Exception):
    """A platform cannot be used until the owner mends a setting. The text says which."""


@dataclass
class Terminal:
    """The terminal's channel. It only collects what is sent, for a session to show."""

    unread: list[Outgoing]
    name: str = "terminal"

    async def send(self, outgoing: Outgoing) -> AsyncIterator[str]:
        self.unread.append(outgoing)
        yield message_id(outgoing.message)

    async def show_typing(self) -> None:
        return


def message_id(message: int) -> str:
    return f"m{message}"
