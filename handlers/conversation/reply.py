"""What the bot says, with everything that an answer to it could mean."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from math import ceil
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from handlers.conversation.buttons import (
    Address,
    Find,
    GiveReason,
    Nudged,
    Open,
    Operation,
    Rules,
    Settle,
    Use,
)
from handlers.wording.entries import (
    text_of,
)
from handlers.wording.language import _, later
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import short as short
from mind.plan import Ask, Change, Correct, Filing, Introduce, Revise, Snooze
from mind.value import Value

T = TypeVar("T")
Kind = Literal["receipt", "answer", "reminder", "briefing", "nudge", "draft", "proposal", "notice"]
Awaiting = Change | Correct | Snooze | GiveReason | Address | Revise | Settle | Introduce
_NUMBERED_LABEL = re.compile(r"(?:✓ )?([1-9][0-9]?)(?:\. .*)?", re.DOTALL)


class Button(Value):
    label: str
    action: Operation
    then: tuple[Operation, ...] = ()
    english: str = ""  # a fixed label answers to this in every language
    yes: bool = False  # "yes" presses it
    line: int | None = None  # the numbered line that it stands for

    @property
    def plan(self) -> list[Operation]:
        return [self.action, *self.then]


Rows = tuple[tuple[Button, ...], ...]


class Provenance(Value):
    """The words and rules that an entry was made from. A correction learns from them."""

    entry: str  # its block id
    said: str
    at: dt.datetime  # on the wall clock
    project: str | None = None
    rules: tuple[str, ...] = ()  # those that had a hand in it
    unruled: Annotated[Filing, Field(discriminator="kind")] | None = None  # it, without them
    correction: str | None = None  # the latest one of it


class Reply(Value):
    kind: Kind
    text: str
    title: str = ""
    buttons: Rows = ()
    about: tuple[Entry, ...] = ()  # what "that" means
    numbered: tuple[Entry, ...] = ()  # what "2" means; the first buttons are theirs, in order
    is_final: bool = False  # "that" reaches no further back than this
    is_list: bool = False  # a tap on it updates it in place
    # What a bare time, a name, a place, a reason, an address or new words complete.
    asks: Annotated[Awaiting, Field(discriminator="kind")] | None = None
    then: Use | None = None  # what follows, once that has been answered in words
    grounds: tuple[Provenance, ...] = ()
    rules: tuple[str, ...] = ()  # those that it tells of, or that shaped its wording
    nudge: Nudged | None = None
    draft: str | None = None  # the path of the one that it is about
    file: str | None = None  # to be sent along: by its path in the vault, or its whole path
    why: str = ""  # of what was not asked for
    replaces: int | None = None  # the message that it is a new version of

    @property
    def flat_buttons(self) -> list[Button]:
        return [button for row in self.buttons for button in row]

    @property
    def roles(self) -> list[int | str]:
        """What each button is, in any language: its line's number, or its fixed English name."""
        return [one.line or self._line_in(one.label) or one.english for one in self.flat_buttons]

    def _line_in(self, label: str) -> int | None:
        """Earlier versions stored no `line`. Their labels start with its number."""
        found = _NUMBERED_LABEL.fullmatch(label)
        return int(found[1]) if found and f"\n{found[1]}. " in f"\n{self.text}" else None


def button(english: str, action: Operation, *, yes: bool = False) -> Button:
    return Button(label=_(english), english=english, action=action, yes=yes)


def page_of(
    action: Ask | Find | Open | Rules, things: Sequence[T], size: int
) -> tuple[Sequence[T], tuple[Button, ...], str]:
    """The things on the page asked for, its Back and Next buttons, and " · 2/3" for its title."""
    pages = ceil(len(things) / size) or 1
    page = min(action.page, pages - 1)
    buttons = tuple(
        button(label, action.model_copy(update={"page": to}))
        for label, to in ((later("Back"), page - 1), (later("Next"), page + 1))
        if 0 <= to < pages
    )
    count = f" · {page + 1}/{pages}" if pages > 1 else ""
    return things[page * size : (page + 1) * size], buttons, count


def menu(title: str, lines: Iterable[str], buttons: Iterable[Button] = ()) -> Reply:
    """An answer of several lines, with each button in a row of its own."""
    rows = tuple((one,) for one in buttons)
    return Reply(kind="answer", title=title, text="\n".join(lines).strip(), buttons=rows)


def answer(text: str, *buttons: Button, about: tuple[Entry, ...] = ()) -> Reply:
    return Reply(kind="answer", text=text, buttons=(buttons,) if buttons else (), about=about)


def notice(text: str, *buttons: Button) -> Reply:
    return Reply(kind="notice", text=text, buttons=(buttons,) if buttons else ())


def receipt(text: str, *about: Entry, buttons: Rows = (), asks: Change | None = None) -> Reply:
    """One part of a turn's receipt."""
    return Reply(kind="receipt", text=text, about=about, buttons=buttons, asks=asks)


def gone(what: Entry | str) -> Reply:
    text = text_of(what) if isinstance(what, Entry) else what
    return answer(_("“{text}” is no longer there.").format(text=short(text, 80)))
