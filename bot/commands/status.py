"""`jotkeep status`."""

from bot.channels.matrix import marks as matrix
from bot.channels.telegram.marks import OWNER, PROBLEM
from bot.channels.terminal.lines import Json, write_json
from bot.pulse import RUNNING
from bot.settings import Settings
from bot.wiring import Bot, open_bot
from bot.worker.status import status_of
from heartbeat.clock import SystemClock
from heartbeat.senses.runner import Health


async def status(settings: Settings, *, as_json: bool) -> None:
    async with open_bot(settings, SystemClock()) as bot:
        facts = await _facts(bot)
    if as_json:
        write_json(facts)
        return
    for name, value in facts.items():
        shown = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
        print(f"{name.replace('_', ' ').capitalize():<20}{'none' if value is None else shown}")


async def _facts(bot: Bot) -> Json:
    status = await status_of(bot)
    return {
        "running": await bot.lock(RUNNING).is_held(),
        "home": str(bot.settings.home),
        "vault": str(bot.settings.vault),
        "time_zone": str(bot.now.tzinfo),
        "telegram": await _telegram(bot),
        "matrix": await _matrix(bot),
        "sync": await _sync(bot),
        **{f"sense_{one.name.replace(' ', '_')}": _sense(one) for one in status.senses},
        **status.model_dump(exclude={"senses"}),
        "next_reminder": status.next_reminder and f"{status.next_reminder:%Y-%m-%dT%H:%M}",
    }


async def _sync(bot: Bot) -> str:
    if (address := bot.settings.remote_address) is None:
        return "off"
    from bot.jobs.sync import sync_status

    return await sync_status(bot, address)


def _sense(health: Health) -> str:
    synced = f"read {health.synced:%Y-%m-%dT%H:%M}" if health.synced else "not read yet"
    return f"{synced}; {health.problem}" if health.problem else synced


async def _matrix(bot: Bot) -> str:
    if bot.settings.matrix_url is None:
        return "off"
    if not matrix.has_extra():
        return matrix.NO_EXTRA
    paired = await bot.marks.get(matrix.OWNER) == bot.settings.matrix_owner
    problem = await bot.marks.get(matrix.PROBLEM)
    return problem or ("paired" if paired else "not paired yet: `jotkeep run` invites you")


async def _telegram(bot: Bot) -> str:
    if bot.settings.telegram_token is None:
        return "off"
    paired = bot.settings.telegram_owner or await bot.marks.get(OWNER)
    problem = await bot.marks.get(PROBLEM)
    return problem or ("paired" if paired else "not paired yet: `jotkeep run` prints the link")
