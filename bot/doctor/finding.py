"""Checks, and what they find. They run side by side, and one that fails holds up no other."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from bot.console import printable

# A note is worth knowing and is no fault, so it does not fail the command.
State = Literal["ok", "note", "problem"]
_LONGEST_QUOTE = 80


@dataclass(frozen=True)
class Fix:
    """A repair that loses nothing."""

    done: str
    apply: Callable[[], Awaitable[object]]


@dataclass(frozen=True)
class Finding:
    check: str
    state: State
    text: str
    advice: str = ""  # how to mend it
    fix: Fix | None = None
    path: str | None = None  # in the vault
    line: int | None = None  # from 1

    @property
    def sentence(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part)
        return printable(f"{place}: {self.text}" if place else self.text)


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}”"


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
