"""The ids that jotkeep gives to Telegram's messages and buttons."""

import re
from dataclasses import dataclass

from handlers.conversation.incoming import Tap


@dataclass(frozen=True)
class Ids:
    """Each bot numbers from scratch, so one bot's numbers must never pass for another's."""

    bot: str

    def platform_id(self, message_id: int) -> str:
        return f"{self.bot}:{message_id}"

    def message_id(self, platform_id: str | None) -> int | None:
        """None for a message in another bot's chat."""
        match = re.match(rf"{re.escape(self.bot)}:(\d+)", platform_id or "")
        return int(match[1]) if match else None

    def key(self, *names: object) -> str:
        """What the inbox knows a redelivery by."""
        return ":".join(map(str, ("telegram", self.bot, *names)))


def callback_data(offer: int, button: int) -> str:
    return f"{offer}:{button}"


def tap_of(data: str) -> Tap:
    match = re.fullmatch(r"(\d{1,18}):(\d{1,4})", data)
    if not match:
        raise ValueError("not one of jotkeep's buttons")
    return Tap(offer=int(match[1]), button=int(match[2]))
