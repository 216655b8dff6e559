"""The Telegram channel: its parts, wired together."""

from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import Self

from bot.channel import Outgoing
from bot.channels.health import Health
from bot.channels.telegram.absence import Absence
from bot.channels.telegram.api import Api
from bot.channels.telegram.chat import OwnersChat
from bot.channels.telegram.intake import Intake
from bot.channels.telegram.marks import PROBLEM
from bot.channels.telegram.pairing import Pairing
from bot.channels.telegram.poll_loop import Poller
from bot.channels.telegram.timings import Timings
from bot.inbox import Inbox
from handlers.wording.language import Controls
from heartbeat.clock import Clock
from memory.errors import StorageError
from memory.state.marks import Marks


class TelegramChannel:
    name = "telegram"
    controls = Controls()

    def __init__(
        self,
        token: str,
        *,
        api_url: str | None,
        owner_id: int | None,
        inbox: Inbox,
        marks: Marks,
        clock: Clock,
        commands: Sequence[tuple[str, str]],
        announce: Callable[[str], None],
        cannot_store: Callable[[StorageError], str],
        files: Path | None = None,
        timings: Timings | None = None,
    ) -> None:
        timings = timings or Timings()
        health = Health(marks, PROBLEM, announce)
        self._commands = [(name.removeprefix("/"), meaning) for name, meaning in commands]
        self._announce = announce
        self._api = Api(token, api_url, timings, files)
        self._pairing = Pairing(marks, owner_id, clock)
        self._link: str | None = None  # as last shown
        self._chat = OwnersChat(self._api, self._pairing, health, timings)
        self._poller = Poller(
            self._api,
            Intake(self._api, inbox, self._pairing, self._chat, clock, timings),
            Absence(self._api.ids, inbox, marks, self._pairing, clock),
            health,
            timings,
            introduce=self._introduce,
            renew_link=self._renew_link,
            warn_owner=lambda error: self._chat.tell(cannot_store(error)),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._api.close()

    async def listen(self) -> None:
        """Fill the inbox until cancelled. Only a wrong setting ends it, with ChannelError."""
        await self._poller.run()

    def send(self, outgoing: Outgoing) -> AsyncIterator[str]:
        return self._chat.send(outgoing)

    async def show_typing(self) -> None:
        await self._chat.show_typing()

    async def _introduce(self) -> None:
        username = await self._api.username()
        await self._show_link(username)
        if self._link is None:
            self._announce(f"Listening on Telegram as @{username}.")
        self._api.in_passing(self._api.bot.set_my_commands(self._commands))

    async def _renew_link(self) -> None:
        if await self._pairing.owner() is None:
            await self._show_link(self._api.bot.username)

    async def _show_link(self, username: str) -> None:
        link = await self._pairing.begin(username)
        if link and link != self._link:
            lapsed = "That link has lapsed, as each does after a day. " if self._link else ""
            self._announce(
                f"{lapsed}To make @{username} yours, open this link and press Start: {link}"
            )
        self._link = link
