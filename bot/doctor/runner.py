"""Checks run side by side, each within a time limit. One that fails holds up no other."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

from bot.doctor.finding import Finding


@dataclass(frozen=True)
class Check:
    name: str
    look: Callable[[], Awaitable[list[Finding]]]
    seconds: float | None = None


def on_a_thread(name: str, look: Callable[[], Iterable[Finding]]) -> Check:
    return Check(name, lambda: asyncio.to_thread(lambda: list(look())))


async def run_checks(checks: Iterable[Check]) -> list[Finding]:
    return [one for found in await asyncio.gather(*map(_run, checks)) for one in found]


async def _run(check: Check) -> list[Finding]:
    try:
        async with asyncio.timeout(check.seconds):
            return await check.look()
    except TimeoutError:
        text, advice = "It did not answer in time.", "Check its address, and the network."
    except OSError as error:
        text = f"It could not be checked: {(error.strerror or 'a system error').lower()}."
        advice = f"Check {error.filename or 'the network, and any proxy or certificate settings'}."
    except Exception as error:  # its own text might hold a secret
        text = f"It could not be checked ({type(error).__name__})."
        advice = "Check its settings. If they are right, this is a bug in jotkeep."
    return [Finding(check.name, "problem", text, advice)]
