"""What a check has to say."""

from collections.abc import Awaitable, Callable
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
