"""Say one thing, and die at the Nth step that reaches the disk. Run as a script."""

import asyncio
import datetime as dt
import itertools
import os
import sys

import aiosqlite
import git

from bot.channels.terminal.session import Session
from bot.settings import load_settings
from bot.wiring import open_bot
from heartbeat.clock import StandingClock

KILLED = 9
steps = itertools.count(1)


def step():
    if next(steps) == int(sys.argv[1]):
        os._exit(KILLED)


def then_step(function):
    def stepping(*arguments, **options):
        result = function(*arguments, **options)
        step()
        return result

    return stepping


async def commit_then_step(connection, commit=aiosqlite.Connection.commit):
    await commit(connection)
    step()


async def main():
    clock = StandingClock(dt.datetime(2027, 1, 4, 8, 30, tzinfo=dt.UTC))
    async with open_bot(load_settings(), clock) as bot:
        os.fsync = then_step(os.fsync)
        git.Git.execute = then_step(git.Git.execute)
        aiosqlite.Connection.commit = commit_then_step
        await Session(bot).say(sys.argv[2])


if __name__ == "__main__":
    asyncio.run(main())
