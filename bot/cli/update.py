"""`jotkeep update`."""

import sys
from typing import Annotated

import typer

from bot.cli import DryRun
from bot.settings import Settings
from bot.wiring import open_bot
from memory.skills import updates
from memory.skills.updates import Step
from memory.vault.editor import Editor


async def update(
    settings: Settings,
    dry_run: DryRun = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    async with open_bot(settings) as bot:
        plan = updates.update(Editor(bot.vault))
        for step in plan:
            print(_line(step))
        if all(step.does == "leave" for step in plan):
            print("There is nothing to update.")
        elif dry_run or (not yes and sys.stdin.isatty() and not typer.confirm("Go ahead?", True)):
            print("Nothing was changed.")
        else:
            async with bot.committing("Update shipped skills and templates") as vault:
                updates.update(vault)
            print("Updated, in one commit.")


def _line(step: Step) -> str:
    place = f"{step.path}, “{step.section}”" if step.section else step.path
    return f"{step.does:<8}{place}{': you have edited it' if step.does == 'leave' else ''}"
