"""Checks, and what they find. They run side by side, and one that fails holds up no other."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from dataclasses import dataclass, replace

from bot.console import printable


@dataclass(frozen=True)
class Fix:
    """A repair that loses nothing."""

    done: str
    apply: Callable[[], Awaitable[object]]


@dataclass(frozen=True)
class Finding:
    text: str
    advice: str = ""  # how to mend it
    fix: Fix | None = None
    path: str | None = None  # in the vault
    line: int | None = None  # from 1
    check: str = ""  # by default, the name of the check that found it

    @property
    def state(self) -> str:
        return type(self).__name__.lower()

    @property
    def sentence(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part)
        return printable(f"{place}: {self.text}" if place else self.text)


class Ok(Finding):
    """Nothing is wrong."""


class Note(Finding):
    """Worth knowing, but no fault."""


class Problem(Finding):
    """It makes the command fail."""

    @classmethod
    def of(cls, sentences: str, check: str = "") -> "Problem":
        """The first sentence is the fault, and the rest is advice."""
        text, _, advice = sentences.partition(". ")
        return cls(f"{text}.", advice, check=check)


@dataclass(frozen=True)
class Check:
    name: str
    findings: Iterable[Finding] | AsyncIterator[Finding]  # a plain generator is run on a thread
    seconds: float | None = None


async def run_checks(checks: Iterable[Check]) -> list[Finding]:
    return [one for found in await asyncio.gather(*map(_run, checks)) for one in found]


async def _run(check: Check) -> list[Finding]:
    try:
        async with asyncio.timeout(check.seconds):
            if isinstance(check.findings, AsyncIterator):
                found = [one async for one in check.findings]
            else:
                found = await asyncio.to_thread(list, check.findings)
        return [replace(one, check=one.check or check.name) for one in found]
    except TimeoutError:
        text, advice = "It did not answer in time.", "Check its address, and the network."
    except OSError as error:
        text = f"It could not be checked: {(error.strerror or 'a system error').lower()}."
        advice = f"Check {error.filename or 'the network, and any proxy or certificate settings'}."
    except Exception as error:  # its own text might hold a secret
        text = f"It could not be checked ({type(error).__name__})."
        advice = "Check its settings. If they are right, this is a bug in jotkeep."
    return [Problem(text, advice, check=check.name)]
