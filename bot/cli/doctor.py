"""`jotkeep doctor`."""

import asyncio
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from bot.console import printable
from bot.doctor import databases, history, home, models, vault
from bot.doctor.connections import connection_checks
from bot.doctor.finding import Check, Finding, Fix, Note, Ok, Problem, run_checks
from bot.home import CONFIG, INDEX, STATE
from bot.pulse import is_running
from bot.settings import (
    HOME,
    Settings,
    SettingsError,
    faults_in,
    find_home,
    in_environment,
    load_settings,
)
from memory.errors import StorageError
from memory.plurals import counted

_MOST_ALIKE = 10
_SECONDS_TO_FIX = 120  # a running bot may hold the writer's lock
_OF_THE_SHELL = "Change or unset that variable in the environment."
_SIGNS = {"ok": "ok", "note": "note", "problem": "WRONG"}


async def doctor(
    fix: Annotated[bool, typer.Option("--fix", help="Make the repairs that are safe.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write one line of JSON.")] = False,
) -> None:
    try:
        findings, fixed = await _examine(find_home(), fix)
    except SettingsError as error:
        findings, fixed = [Problem(str(error), _OF_THE_SHELL, check="settings")], []
    is_well = all(finding.state != "problem" for finding in findings)
    if as_json:
        print(json.dumps({"ok": is_well, "findings": list(map(_json, findings)), "fixed": fixed}))
    else:
        print("\n".join(_report(findings, fixed)))
    if not is_well:
        raise typer.Exit(1)


async def _examine(folder: Path, fix: bool) -> tuple[list[Finding], list[str]]:
    settings, findings = _settings(folder)
    remote, local = await asyncio.gather(
        run_checks(connection_checks(settings) if settings else []), _look_here(folder, settings)
    )
    fixed: list[str] = []
    if fix and any(finding.fix for finding in local):
        fixed, failed = await _fix(local)
        # Looking again is what makes the report true.
        local = [*await _look_here(folder, settings), *failed]
    findings += [*remote, *local]
    order = list(dict.fromkeys(finding.check for finding in findings))
    findings.sort(key=lambda finding: order.index(finding.check))
    if settings:
        findings = [replace(one, text=settings.without_secrets(one.text)) for one in findings]
    return findings, fixed


def _settings(folder: Path) -> tuple[Settings | None, list[Finding]]:
    config = folder / CONFIG
    try:
        settings = load_settings()
    except SettingsError as error:
        faults = str(error).splitlines()
    else:
        text = f"{config} loads." if home.nearest(config) == config else f"There is no {config}."
        return settings, [Ok(text, check="settings")]
    of_the_shell = (*faults_in(in_environment()), HOME)
    of_the_file = f"Edit {config}, or let `jotkeep setup` mend it."
    findings = [
        Problem(
            one, _OF_THE_SHELL if one.startswith(of_the_shell) else of_the_file, check="settings"
        )
        for one in faults
    ]
    # With a guess at them, a key might go to the wrong server, or the wrong vault be repaired.
    text = "The connections and the vault were not checked, since they depend on the settings."
    advice = "Run `jotkeep doctor` again once they load."
    return None, [*findings, Note(text, advice, check="settings")]


async def _look_here(folder: Path, settings: Settings | None) -> list[Finding]:
    checks = [
        Check("permissions", home.permissions(folder)),
        Check("disk", home.disk(folder, settings.vault if settings else folder)),
        Check(STATE, databases.state(folder, settings, running=await is_running(folder))),
        Check(INDEX, databases.index(folder)),
        Check("git", history.history(settings)),
    ]
    if settings:
        checks += [
            *models.encoder_checks(settings),
            Check("permissions", vault.left_open(settings)),
            Check("vault", vault.files(settings)),
        ]
    return await run_checks(checks)


async def _fix(findings: list[Finding]) -> tuple[list[str], list[Finding]]:
    # What a newer jotkeep wrote is not for this one to write in.
    is_ours = not any(one.check == "vault" and "newer jotkeep" in one.text for one in findings)
    fixed, failed = [], []
    for finding in findings:
        if finding.fix and (is_ours or finding.check not in ("git", STATE)):
            if cause := await _failure_of(finding.fix):
                failed.append(Note(f"A repair failed: {cause}.", check=finding.check))
            else:
                fixed.append(finding.fix.done)
    return fixed, list(dict.fromkeys(failed))


async def _failure_of(fix: Fix) -> str | None:
    try:
        await asyncio.wait_for(fix.apply(), _SECONDS_TO_FIX)
    except TimeoutError:
        return "it took too long"
    except OSError as error:
        return str(StorageError.of(error.filename or "a file", error))
    except StorageError as error:
        return str(error)
    return None


def _json(finding: Finding) -> dict[str, object]:
    return {
        "check": finding.check,
        "state": finding.state,
        "text": finding.sentence,
        "advice": finding.advice or None,
        "fixable": finding.fix is not None,
        "path": finding.path and printable(finding.path),
        "line": finding.line,
    }


def _report(findings: list[Finding], fixed: list[str]) -> Iterator[str]:
    def row(sign: str, check: str, text: str) -> str:
        return f"{sign:<6}{check:<12} {text}"

    def kind(finding: Finding) -> tuple[str, str]:
        return finding.check, finding.advice

    # A thousand notes with one fault are one piece of advice, and must not hide another fault.
    kinds = list(dict.fromkeys(map(kind, findings)))
    for (check, advice), group in groupby(
        sorted(findings, key=lambda f: kinds.index(kind(f))), kind
    ):
        alike = list(group)
        yield from (row(_SIGNS[one.state], check, one.sentence) for one in alike[:_MOST_ALIKE])
        if len(alike) > _MOST_ALIKE:
            yield row("", "", f"… and {len(alike) - _MOST_ALIKE:,} more, which --json lists.")
        if advice:
            yield row("", "", f"→ {advice}{' (--fix)' if alike[0].fix else ''}")
    yield from (row("fixed", "", printable(done)) for done in fixed)
    problems = [finding for finding in findings if finding.state == "problem"]
    fixable = sum(finding.fix is not None for finding in problems)
    if not problems:
        yield "\nAll is well."
    else:
        offer = f" `jotkeep doctor --fix` mends {fixable}." if fixable else ""
        yield f"\n{counted(len(problems), 'problem')}.{offer}"
