"""`jotkeep doctor`."""

import asyncio
import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from bot.console import printable
from bot.doctor import addresses, connections, databases, history, home, models, vault
from bot.doctor.connections import remote_checks
from bot.doctor.finding import Check, Finding, Fix, on_a_thread, run_checks
from bot.home import CONFIG
from bot.settings import (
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
        findings, fixed = [Finding("settings", "problem", str(error), _OF_THE_SHELL)], []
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
        run_checks(_connections(settings) if settings else []), _look_here(folder, settings)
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
    finding, config = partial(Finding, "settings"), folder / CONFIG
    try:
        settings = load_settings()
    except SettingsError as error:
        faults = str(error).splitlines()
    else:
        exists = home.nearest(config) == config
        return settings, [finding("ok", f"{config} loads." if exists else f"There is no {config}.")]
    of_the_shell = (*faults_in(in_environment()), "JOTKEEP_HOME")
    findings = [
        finding(
            "problem",
            fault,
            _OF_THE_SHELL
            if fault.startswith(of_the_shell)
            else f"Edit {config}, or let `jotkeep setup` mend it.",
        )
        for fault in faults
    ]
    # With a guess at them, a key might go to the wrong server, or the wrong vault be repaired.
    text = "The connections and the vault were not checked, since they depend on the settings."
    return None, [*findings, finding("note", text, "Run `jotkeep doctor` again once they load.")]


def _connections(settings: Settings) -> list[Check]:
    return [
        *connections.telegram_checks(settings),
        *connections.matrix_checks(settings),
        *models.model_checks(settings),
        *connections.mail_checks(settings),
        *connections.calendar_checks(settings),
        *connections.screenpipe_checks(settings),
        *connections.repository_checks(settings),
        *remote_checks(settings),
        *addresses.docker_checks(settings),
    ]


async def _look_here(folder: Path, settings: Settings | None) -> list[Finding]:
    running = await home.is_running(folder)
    folders = [folder, settings.vault] if settings else [folder]
    checks = [
        on_a_thread("permissions", partial(home.permissions, folder)),
        on_a_thread("disk", partial(home.disk, *folders)),
        on_a_thread(home.STATE, partial(databases.state, folder, settings, running=running)),
        on_a_thread(home.INDEX, partial(databases.index, folder)),
        on_a_thread("git", partial(history.history, settings)),
    ]
    if settings:
        checks += [
            *models.encoder_checks(settings),
            on_a_thread("permissions", partial(vault.left_open, settings)),
            on_a_thread("vault", partial(vault.files, settings)),
        ]
    return await run_checks(checks)


async def _fix(findings: list[Finding]) -> tuple[list[str], list[Finding]]:
    # What a newer jotkeep wrote is not for this one to write in.
    is_ours = not any(one.check == "vault" and "newer jotkeep" in one.text for one in findings)
    fixed, failed = [], []
    for finding in findings:
        if finding.fix and (is_ours or finding.check not in ("git", home.STATE)):
            if cause := await _failure_of(finding.fix):
                failed.append(Finding(finding.check, "note", f"A repair failed: {cause}."))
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
