"""`jotkeep status`. With --check it loads neither the bot nor its database, so it is quick."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from bot.channels.matrix import marks as matrix
from bot.channels.telegram import marks as telegram
from bot.cli import AsJson
from bot.console import CommandError
from bot.pulse import RUNNING, find_problem
from bot.settings import Settings

if TYPE_CHECKING:
    from bot.wiring import Bot
    from heartbeat.senses.sense import Health


async def status(
    settings: Settings,
    as_json: AsJson = False,
    check: Annotated[
        bool, typer.Option("--check", help="Only fail if no bot is running, or it has stalled.")
    ] = False,
    within: Annotated[
        int,
        typer.Option(metavar="SECONDS", min=2, help="For --check: the silence that is a stall."),
    ] = 120,
) -> None:
    if check:
        problem = await find_problem(settings.home, within)
        if as_json:
            print(json.dumps({"ok": problem is None, "problem": problem}))
        elif problem is None:
            print("The bot is running.")
        if problem:
            raise CommandError(problem)
    elif as_json:
        print(json.dumps(await _facts(settings)))
    else:
        for name, value in (await _facts(settings)).items():
            shown = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
            print(f"{name.replace('_', ' ').capitalize():<20}{'none' if value is None else shown}")


async def _facts(settings: Settings) -> dict[str, object]:
    from bot.jobs.sync import sync_status
    from bot.wiring import open_bot
    from bot.worker.status import status_of

    async with open_bot(settings) as bot:
        status, remote = await status_of(bot), settings.remote_address
        return {
            "running": await bot.lock(RUNNING).is_held(),
            "home": str(settings.home),
            "vault": str(settings.vault),
            "time_zone": str(bot.now.tzinfo),
            "telegram": await _telegram(bot),
            "matrix": await _matrix(bot),
            "sync": await sync_status(bot, remote) if remote else "off",
            **{f"sense_{one.name.replace(' ', '_')}": _sense(one) for one in status.senses},
            **status.model_dump(exclude={"senses"}),
            "next_reminder": status.next_reminder and f"{status.next_reminder:%Y-%m-%dT%H:%M}",
        }


def _sense(health: "Health") -> str:
    synced = f"read {health.synced:%Y-%m-%dT%H:%M}" if health.synced else "not read yet"
    return f"{synced}; {health.problem}" if health.problem else synced


async def _matrix(bot: "Bot") -> str:
    if bot.settings.matrix_url is None:
        return "off"
    if not matrix.has_extra():
        return matrix.NO_EXTRA
    paired = await bot.marks.get(matrix.OWNER) == bot.settings.matrix_owner
    problem = await bot.marks.get(matrix.PROBLEM)
    return problem or ("paired" if paired else "not paired yet: `jotkeep run` invites you")


async def _telegram(bot: "Bot") -> str:
    if bot.settings.telegram_token is None:
        return "off"
    paired = bot.settings.telegram_owner or await bot.marks.get(telegram.OWNER)
    problem = await bot.marks.get(telegram.PROBLEM)
    return problem or ("paired" if paired else "not paired yet: `jotkeep run` prints the link")
