"""What receiving and sending share: one signed-in device on one homeserver."""

from bot.channels.health import Health
from bot.channels.matrix.api import Api
from bot.channels.matrix.events import Events
from bot.channels.matrix.keys import Keys, sign_device
from bot.channels.matrix.marks import OWNER, PROGRESS
from bot.channels.matrix.progress import Progress, is_private
from bot.channels.matrix.session import Account, sign_in
from bot.channels.timings import Timings
from bot.wiring import Bot
from handlers.wording.language import _


class Link:
    def __init__(self, bot: Bot, health: Health, timings: Timings) -> None:
        self.bot = bot
        self.account = account = Account.of(bot.settings)
        self.health = health
        self.timings = timings
        self.api = Api(account.url, timings)
        self.keys = Keys(self.api, account)
        self.events = Events(self.api, self.keys)
        self.is_open = False
        self.progress = Progress()
        self.last_room: str | None = None  # ahead of `progress`, which is saved after each sync
        self.last_message: str | None = None  # of the owner's, by its platform id
        self._mark = f"{PROGRESS}:{account.user}:{account.owner}"

    async def open(self) -> None:
        marks = self.bot.marks
        self.progress = Progress.model_validate_json(await marks.get(self._mark) or "{}")
        self.last_room = self.progress.last_room
        device = await sign_in(self.api, self.account)
        await self.keys.open(device)
        await sign_device(self.api, marks, self.account.user, device)
        await marks.update(OWNER, self.account.owner)
        self.is_open = True

    async def save(self, progress: Progress) -> None:
        await self.bot.marks.update(self._mark, progress.model_dump_json())
        self.progress = progress

    def private_rooms(self, progress: Progress) -> list[str]:
        rooms = progress.rooms
        return [name for name, room in rooms.items() if is_private(room.readers, self.account)]

    def word(self, notice: str) -> str:
        """In the owner's language."""
        with self.bot.speaking("matrix"):
            return _(notice)

    async def close(self) -> None:
        await self.api.close()
        self.keys.close()
