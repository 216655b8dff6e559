"""`jotkeep status --check`. It opens neither the database nor the vault, so it is quick."""

import json

from bot.commands.failure import CommandError
from bot.pulse import find_problem
from bot.settings import Settings


async def check(settings: Settings, *, within: float, as_json: bool) -> None:
    problem = await find_problem(settings.home, within)
    if as_json:
        print(json.dumps({"ok": problem is None, "problem": problem}))
    if problem:
        raise CommandError(problem)
    if not as_json:
        print("The bot is running.")
