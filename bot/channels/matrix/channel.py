"""The Matrix channel: its parts, wired together."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager
from typing import Self

from bot.channel import Outgoing
from bot.channels.health import Health
from bot.channels.matrix.buttons import Reactions, label_of
from bot.channels.matrix.chat import OwnersChat
from bot.channels.matrix.intake import Intake
from bot.channels.matrix.link import Link
from bot.channels.matrix.marks import CONTROLS, PROBLEM
from bot.channels.matrix.rooms import RoomKeeper
from bot.channels.matrix.session import Account
from bot.channels.matrix.sync_loop import Syncer
from bot.channels.matrix.timings import Timings
from bot.process import cancel
from bot.wiring import Bot
from handlers.commands import read_command
from handlers.conversation.buttons import Help
from handlers.conversation.incoming import Message
from handlers.skills.calls import read_call
from memory.errors import StorageError
from mind.scene import Scene


class MatrixChannel:
    name = "matrix"
    controls = CONTROLS

    def __init__(
        self,
        bot: Bot,
        *,
        announce: Callable[[str], None],
        cannot_store: Callable[[StorageError], str],
        timings: Timings | None = None,
    ) -> None:
        account, timings = Account.of(bot.settings), timings or Timings()
        self._bot = bot
        self._link = link = Link(account, bot.marks, Health(bot.marks, PROBLEM, announce), timings)
        self._seeding = Reactions(link.api, timings)
        self._chat = OwnersChat(
            link, self._seeding, actions_of=self._actions_of, speaking=self._speaking
        )
        self._syncer = Syncer(
            link,
            Intake(
                link,
                bot.inbox,
                is_command=self._is_command,
                as_label=self._as_label,
                without_secrets=bot.settings.without_secrets,
            ),
            bot.clock,
            introduce=lambda: announce(f"Listening on Matrix as {account.user}."),
            tend=RoomKeeper(link, self._chat, bot.clock, self._speaking).tend,
            warn_owner=lambda error: self._chat.tell(cannot_store(error)),
        )

    async def __aenter__(self) -> Self:
        self._seeder = asyncio.create_task(self._seeding.run())
        return self

    async def __aexit__(self, *_: object) -> None:
        await cancel([self._seeder])
        await self._link.close()

    async def listen(self) -> None:
        """Fill the inbox until cancelled. Only a wrong setting ends it, with ChannelError."""
        await self._syncer.run()

    def send(self, outgoing: Outgoing) -> AsyncIterator[str]:
        return self._chat.send(outgoing)

    async def show_typing(self) -> None:
        await self._chat.show_typing()

    def _speaking(self) -> AbstractContextManager[None]:
        return self._bot.speaking(self.name)

    async def _actions_of(self, token: int) -> Sequence[object]:
        offer = await self._bot.offers.tapped(token)
        return [button.action for button in offer.reply.flat_buttons] if offer else []

    async def _as_label(self, sign: Message) -> Message:
        """A button's emoji as its label, in a reply so that it cannot pass for a new message."""
        shown = sign.reply_to or await self._last_sent()
        if not (shown and (offer := await self._bot.outbox.sent_as(shown))):
            return sign
        label = label_of(sign.text.strip(), offer.reply.flat_buttons)
        return sign.model_copy(update={"text": label, "reply_to": shown}) if label else sign

    async def _last_sent(self) -> str | None:
        for offer in await self._bot.offers.recent(self.name):
            if parts := await self._bot.outbox.parts_of(offer.id):
                return parts[0]
        return None

    def _is_command(self, text: str) -> bool:
        """So that "!important: call mum" stays a message."""
        vault, now = self._bot.vault, self._bot.now
        command = read_command(
            text, Scene(now), vault, is_a_skill=bool(read_call(text, vault, now))
        )
        return not (isinstance(command, Help) and command.unknown)
