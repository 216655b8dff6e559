"""Opening the platforms that the settings turn on. Each one's library loads only if it is."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial

from bot.channel import ChannelError, Platform
from bot.channels.matrix.marks import NO_EXTRA, has_extra
from bot.channels.receiver import Host
from bot.process import without
from bot.wiring import Bot
from handlers.commands import COMMANDS
from handlers.status import troubles
from handlers.wording.language import _, speaking
from memory.errors import StorageError


@asynccontextmanager
async def open_platforms(bot: Bot) -> AsyncIterator[list[Platform]]:
    """The preferred one comes first."""
    async with AsyncExitStack() as stack:
        names = bot.settings.platforms
        yield [await stack.enter_async_context(_OPENERS[name](bot)) for name in names]


def _telegram(bot: Bot) -> AbstractAsyncContextManager[Platform]:
    # These serve Telegram Passport and httpx's own command, and would cost 15 MB.
    with without("cryptography", "httpx._main"):
        from bot.channels.telegram.channel import TelegramChannel

    settings = bot.settings
    assert settings.telegram_token
    with speaking(bot.owner.locale):
        menu = [(name, _(purpose)) for name, purpose in COMMANDS.items()]
    return TelegramChannel(
        _host(bot),
        settings.telegram_token.get_secret_value(),
        api_url=settings.telegram_url,
        files=settings.path_of(settings.telegram_files) if settings.telegram_files else None,
        owner_id=settings.telegram_owner,
        commands=menu,
    )


def _matrix(bot: Bot) -> AbstractAsyncContextManager[Platform]:
    if not has_extra():
        raise ChannelError(NO_EXTRA)
    from bot.channels.matrix.channel import MatrixChannel

    return MatrixChannel(_host(bot), bot)


def _host(bot: Bot) -> Host:
    def cannot_store(error: StorageError) -> str:
        with speaking(bot.owner.locale):
            return troubles.cannot_store(error)

    return Host(bot.inbox, bot.marks, bot.clock, partial(print, flush=True), cannot_store)


_OPENERS: dict[str, Callable[[Bot], AbstractAsyncContextManager[Platform]]] = {
    "telegram": _telegram,
    "matrix": _matrix,
}
