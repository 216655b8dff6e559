"""`jotkeep index` and `jotkeep search`."""

from bot.settings import Settings


async def index(settings: Settings) -> None:
    return


async def search(settings: Settings, query: str | None, *, most: int, as_json: bool) -> None:
    return
