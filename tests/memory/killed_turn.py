"""Say one thing or press a "!Button" in a process that dies at its Nth step to reach the disk."""

import asyncio
import datetime as dt
import itertools
import os
import subprocess
import sys

import aiosqlite
import git

from bot.channels.terminal.session import Session
from bot.mail import smtp
from bot.settings import load_settings
from bot.wiring import open_bot
from heartbeat.clock import StandingClock
from memory.state.dispatches import Dispatches

KILLED = 9
steps = itertools.count(1)


def killed_at(step, text):
    done = subprocess.run([sys.executable, "-m", __name__, str(step), text])
    assert done.returncode in (0, KILLED)
    return done.returncode == KILLED


def step():
    if next(steps) == int(sys.argv[1]):
        os._exit(KILLED)


def then_step(function):
    def stepping(*arguments, **options):
        result = function(*arguments, **options)
        step()
        return result

    return stepping


def awaited_then_step(function):
    async def stepping(*arguments, **options):
        result = await function(*arguments, **options)
        step()
        return result

    return stepping


async def main():
    clock = StandingClock(dt.datetime(2027, 1, 4, 8, 30, tzinfo=dt.UTC))
    async with open_bot(load_settings(), clock) as bot:
        os.fsync = then_step(os.fsync)
        git.Git.execute = then_step(git.Git.execute)
        aiosqlite.Connection.commit = awaited_then_step(aiosqlite.Connection.commit)
        Dispatches.store = awaited_then_step(Dispatches.store)
        smtp.send = awaited_then_step(smtp.send)
        session, text = Session(bot), sys.argv[2]
        await (session.press(text[1:]) if text.startswith("!") else session.say(text))


if __name__ == "__main__":
    asyncio.run(main())
