"""What receiving and sending share: one signed-in device on one homeserver."""

from bot.channels.health import Health
from bot.channels.matrix.api import Api
from bot.channels.matrix.events import Events
from bot.channels.matrix.keys import Keys, sign_device
from bot.channels.matrix.marks import OWNER
from bot.channels.matrix.progress import Ledger
from bot.channels.matrix.session import Account, sign_in
from bot.channels.matrix.timings import Timings
from memory.state.marks import Marks


class Link:
    def __init__(self, account: Account, marks: Marks, health: Health, timings: Timings) -> None:
        self.account = account
        self.health = health
        self.timings = timings
        self.api = Api(account.url, timings)
        self.keys = Keys(self.api, account)
        self.events = Events(self.api, self.keys)
        self.ledger = Ledger(marks, account)
        self.is_open = False
        self.last_room: str | None = None  # ahead of the ledger, which is saved after each sync
        self.last_message: str | None = None  # of the owner's, by its platform id
        self._marks = marks

    async def open(self) -> None:
        await self.ledger.load()
        self.last_room = self.ledger.progress.last_room
        device = await sign_in(self.api, self.account)
        await self.keys.open(device)
        await sign_device(self.api, self._marks, self.account.user, device)
        await self._marks.update(OWNER, self.account.owner)
        self.is_open = True

    async def close(self) -> None:
        await self.api.close()
        self.keys.close()
