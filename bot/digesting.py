"""The job that digests documents dropped into the vault."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.wiring import Bot


async def digest_new_documents(bot: "Bot") -> None:
    return
