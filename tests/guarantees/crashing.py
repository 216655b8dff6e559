"""A kill -9 at a chosen step of the bot's work, without the cost of a process.

A step is anything that reaches the disk or the outside. The home is copied at that instant and put
back later, so nothing that the bot tidies up on its way out can help it.
"""

import itertools
import os
import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

import aiosqlite
import git
from hypothesis import strategies as st

from bot.channels.telegram.chat import OwnersChat
from bot.jobs.mail import smtp
from memory.state.database import Database
from tests.memory.killed_turn import awaited_then_step, then_step

_STEPS = {
    "transaction": (aiosqlite.Connection, "commit", awaited_then_step),
    "statement": (Database, "run", awaited_then_step),
    "fsync": (os, "fsync", then_step),
    "git": (git.Git, "execute", then_step),
    "reply": (OwnersChat, "_post", awaited_then_step),
    "mail": (smtp, "send", awaited_then_step),
}
_MOST_IN_A_TURN = {"transaction": 4, "statement": 9, "fsync": 4, "git": 4, "reply": 2, "mail": 1}


@dataclass(frozen=True)
class Crash:
    after: str  # a kind of step
    number: int = 1  # of that kind
    minutes_down: int = 0
    edited_meanwhile: bool = False  # by the owner, in an editor
    then: "Crash | None" = None  # while it recovers


@st.composite
def _crashes(draw):
    return Crash(
        after=(kind := draw(st.sampled_from(list(_STEPS)))),
        number=draw(st.integers(1, _MOST_IN_A_TURN[kind])),
        minutes_down=draw(st.sampled_from([0, 5, 120])),
        edited_meanwhile=draw(st.booleans()),
        then=draw(crashes),
    )


crashes = st.none() | _crashes()


class Killed(BaseException):
    """No `except Exception` of the bot's can take it."""


@contextmanager
def killed_at(crash, home):
    owner, name, with_a_step = _STEPS[crash.after]
    steps = itertools.count(1)

    def step():
        if next(steps) == crash.number:
            shutil.copytree(home, _wreck_of(home))
            raise Killed

    with patch.object(owner, name, with_a_step(getattr(owner, name), step)):
        yield


def put_back_what_the_kill_left(home):
    shutil.rmtree(home)
    _wreck_of(home).rename(home)


def _wreck_of(home):
    return home.with_name("wreck")
