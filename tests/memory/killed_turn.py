"""Say one thing or press a "!Button" in a process that dies at its Nth step to reach the disk."""

import asyncio
import datetime as dt
import itertools
import multiprocessing
import os

import aiosqlite
import git

from bot.channels.terminal.session import Session
from bot.jobs.mail import smtp
from bot.settings import load_settings
from bot.wiring import open_bot
from heartbeat.clock import StandingClock
from memory.state.dispatches import Dispatches

KILLED = 9

# Each process is forked from one that has done the imports, which are most of its time.
processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload([__name__])


def killed_at(step, text):
    process = processes.Process(target=main, args=(step, text, dict(os.environ)))
    process.start()
    process.join()
    assert process.exitcode in (0, KILLED)
    return process.exitcode == KILLED


def main(last_step, text, environment):
    os.environ.clear()
    os.environ.update(environment)
    steps = itertools.count(1)

    def step():
        if next(steps) == last_step:
            os._exit(KILLED)

    asyncio.run(take_turn(text, step))


def then_step(function, step):
    def stepping(*arguments, **options):
        result = function(*arguments, **options)
        step()
        return result

    return stepping


def awaited_then_step(function, step):
    async def stepping(*arguments, **options):
        result = await function(*arguments, **options)
        step()
        return result

    return stepping


async def take_turn(text, step):
    clock = StandingClock(dt.datetime(2027, 1, 4, 8, 30, tzinfo=dt.UTC))
    async with open_bot(load_settings(), clock) as bot:
        os.fsync = then_step(os.fsync, step)
        git.Git.execute = then_step(git.Git.execute, step)
        aiosqlite.Connection.commit = awaited_then_step(aiosqlite.Connection.commit, step)
        Dispatches.store = awaited_then_step(Dispatches.store, step)
        smtp.send = awaited_then_step(smtp.send, step)
        session = Session(bot)
        await (session.press(text[1:]) if text.startswith("!") else session.say(text))
