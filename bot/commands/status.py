"""`jotkeep status`."""

from bot.channels.telegram.marks import OWNER, PROBLEM
from bot.channels.terminal.lines import Json, write_json
from bot.channels.terminal.session import RUNNING
from bot.settings import Settings
from bot.wiring import Bot, open_bot
from heartbeat.clock import SystemClock
from heartbeat.senses.sensing import Health
from memory.tasks.finding import open_tasks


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
    tasks, used = open_tasks(bot.vault), await bot.spend.used()
    reminder = await bot.reminders.next_due(bot.vault, bot.owner, bot.clock.now())
    journal = bot.writer.journal
    return {
        "running": await bot.lock(RUNNING).is_held(),
        "home": str(bot.settings.home),
        "vault": str(bot.settings.vault),
        "time_zone": str(bot.now.tzinfo),
        "mind": bot.settings.model or "embedded",
        "telegram": await _telegram(bot),
        **{f"sense_{one.name.replace(' ', '_')}": _sense(one) for one in await bot.senses.health()},
        "notes": len(bot.vault.paths()),
        "open_tasks": sum(not task.list_name for task in tasks),
        "list_items": sum(bool(task.list_name) for task in tasks),
        "next_reminder": reminder and f"{bot.owner.wall(reminder):%Y-%m-%dT%H:%M}",
        "messages_waiting": await bot.inbox.count("waiting"),
        "messages_parked": await bot.inbox.count("parked"),
        "replies_waiting": await bot.outbox.count(),
        "commits_waiting": await journal.count("planned") + await journal.count("written"),
        "model_calls_today": used.calls,
        "tokens_today": used.tokens,
        "daily_tokens": bot.spend.cap,
    }


def _sense(health: Health) -> str:
    synced = f"read {health.synced:%Y-%m-%dT%H:%M}" if health.synced else "not read yet"
    return f"{synced}; {health.problem}" if health.problem else synced


async def _telegram(bot: Bot) -> str:
    if bot.settings.telegram_token is None:
        return "off"
    paired = bot.settings.telegram_owner or await bot.marks.get(OWNER)
    problem = await bot.marks.get(PROBLEM)
    return problem or ("paired" if paired else "not paired yet: `jotkeep run` prints the link")
