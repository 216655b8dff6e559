"""`jotkeep import`."""

import asyncio
import os
import shutil
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.channels.terminal.lines import write_json
from bot.cli import DryRun
from bot.console import CommandError, printable
from bot.settings import Settings
from bot.wiring import Bot, open_bot
from heartbeat.clock import Clock, SystemClock
from memory.errors import StorageError
from memory.owner import read_owner
from memory.plurals import counted
from memory.transfer.importer import draft_import
from memory.transfer.source import Action, Plan, Step
from memory.vault import new_vault
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.encoding import readable

_ATTEMPTS = 3
_WORTH_INDEXING = 200  # notes
_MOST_NAMED = 10
_TOTALS: dict[Action, str] = {
    "add": "added",
    "update": "updated",
    "merge": "merged",
    "attach": "attached",
    "keep": "unchanged",
    "skip": "skipped",
}


async def import_folder(
    settings: Settings,
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A folder of markdown. It is only read.")
    ],
    dry_run: DryRun = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write the plan as JSON.")] = False,
) -> None:
    folder, clock = _checked(folder, settings.vault), SystemClock()
    try:
        plan = await _import(settings, folder, clock, dry_run=dry_run)
    except (asyncio.CancelledError, KeyboardInterrupt):  # Ctrl-C comes as either
        then = "Nothing has changed." if dry_run else "Run it again to finish it."
        print(f"jotkeep: the import was stopped. {then}", file=sys.stderr)
        raise
    if as_json:
        totals = {name: plan.count(action) for action, name in _TOTALS.items()}
        write_json({"dry_run": dry_run, **totals, **asdict(plan)})
    else:
        shown = [_line(step) for step in plan.steps if step.action != "keep"]
        print("\n".join([*shown, *[""] * bool(shown), *_summary(plan, dry_run=dry_run)]))


async def _import(settings: Settings, folder: Path, clock: Clock, *, dry_run: bool) -> Plan:
    if dry_run:  # which does not even make the home
        return (await asyncio.to_thread(_draft, settings, folder, clock))[1]
    async with open_bot(settings, clock) as bot:
        plan = await _write(bot, folder)
        if error := bot.writer.history_error:
            notice = f"jotkeep: the notes are saved, but git has yet to commit them ({error})."
            print(notice, file=sys.stderr)
        return plan


def _checked(given: Path, vault: Path) -> Path:
    folder, vault = Path(os.path.realpath(given)), vault.resolve()
    if not os.path.isdir(folder):  # noqa: PTH112 (it never raises)
        is_a_file = os.path.isfile(folder)  # noqa: PTH113
        problem = "is a file. Put it in a folder, or unpack it" if is_a_file else "is not a folder"
        raise CommandError(f"{readable(str(given))} {problem}.", 2)
    if folder.is_relative_to(vault):
        raise CommandError(f"{folder} is in the vault already, so its notes are in use.", 2)
    if vault.is_relative_to(folder):
        raise CommandError(
            f"{folder} holds the vault itself ({vault}). Import a folder that does not.", 2
        )
    return folder


def _draft(settings: Settings, folder: Path, clock: Clock) -> tuple[Editor, Plan, dict[str, Path]]:
    draft = Editor(Vault(settings.vault, keeps_all=True))
    if not new_vault.is_created(draft):
        new_vault.create(draft)
    now = read_owner(draft, settings.defaults).wall(clock.now())
    plan, files = draft_import(draft, folder, now)
    if all(step.action == "skip" for step in plan.steps):
        causes = "".join(f"\n{_line(step)}" for step in plan.steps[:20])
        raise CommandError(f"{readable(str(folder))} has no markdown notes to import.{causes}")
    for path in (*draft.originals, *files):
        if Path(os.path.realpath(draft.root / path)).is_relative_to(folder):
            raise CommandError(f"The vault links to {folder}, so {path} would be written there.", 2)
    return draft, plan, files


async def _write(bot: Bot, folder: Path) -> Plan:
    """Drafted without the lock, so that a running bot waits only for the writing."""
    for _ in range(_ATTEMPTS):
        await bot.writer.catch_up()
        draft, plan, files = await asyncio.to_thread(_draft, bot.settings, folder, bot.clock)
        if not draft.edits:
            return plan
        try:
            with tempfile.TemporaryDirectory(prefix="import-", dir=bot.settings.home) as spool:
                # The writer uses up the file that it is given, so it gets a copy.
                copies = {
                    path: shutil.copyfile(file, Path(spool) / str(number))
                    for number, (path, file) in enumerate(files.items())
                }
                async with bot.writer.changing() as vault:
                    is_taken = vault.take_over(draft)
                    vault.summary = f"Import {printable(readable(folder.name))}"
                    for path, copy in copies.items() if is_taken else ():
                        vault.keep_file(path, copy)
        except OSError as error:
            raise StorageError.of(error.filename or bot.settings.home, error) from error
        if is_taken:
            await bot.writer.catch_up()
            return plan
    raise StorageError(bot.vault.root, "its files kept changing, so nothing was imported")


def _line(step: Step) -> str:
    lines = f"+{counted(step.lines, 'line')}" if step.action == "merge" and step.lines else ""
    details = "; ".join(filter(None, (lines, step.remark)))
    place = f" → {step.path}" if step.path else ""
    return printable(f"{step.action:<7}{step.source}{place}{details and f' ({details})'}")


def _summary(plan: Plan, *, dry_run: bool) -> list[str]:
    totals = (f"{plan.count(one)} {name}" for one, name in _TOTALS.items() if plan.count(one))
    brought = len(plan.steps) - plan.count("keep") - plan.count("skip")
    lines = (
        f"{', '.join(totals)}.",
        plan.left_behind and _left_behind(plan.left_behind),
        plan.silent_tasks
        and f"{counted(plan.silent_tasks, 'open task')} with a date will not remind you: outside"
        " user/ a checkbox is only text. Send /tasks in chat, and tap Count them.",
        plan.old_tasks and f"{counted(plan.old_tasks, 'old task')} set aside as #someday.",
        brought >= _WORTH_INDEXING and "`jotkeep index` readies them for search in one go.",
        not brought and "Nothing new to import.",
        dry_run and "This was a dry run: nothing has changed.",
    )
    return [str(line) for line in lines if line]


def _left_behind(paths: list[str]) -> str:
    rest = len(paths) - _MOST_NAMED
    names = ", ".join(paths[:_MOST_NAMED]) + f" and {rest} more" * (rest > 0)
    return printable(
        f"Left behind: {counted(len(paths), 'other file')} that no note links to: {names}."
    )
