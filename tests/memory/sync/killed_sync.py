"""Sync in a process that dies at its Nth step that changes the vault, git or the database."""

import asyncio
import itertools
import os

import aiosqlite

from bot.jobs.sync import sync_now
from bot.settings import load_settings
from bot.wiring import open_bot
from heartbeat.clock import SystemClock
from memory.sync.remote import Remote
from memory.writer.files import VaultFile
from memory.writer.objects import Objects
from tests.memory.killed_turn import KILLED, awaited_then_step, processes, then_step


def killed_at(step):
    process = processes.Process(target=main, args=(step, dict(os.environ)))
    process.start()
    process.join()
    assert process.exitcode in (0, KILLED)
    return process.exitcode == KILLED


def main(last_step, environment):
    os.environ.clear()
    os.environ.update(environment)
    steps = itertools.count(1)
    asyncio.run(sync(lambda: next(steps) == last_step and os._exit(KILLED)))


async def sync(step):
    def git(objects, *arguments, run=Objects.git, **options):
        output = run(objects, *arguments, **options)
        if arguments[0] == "update-ref" or "--refresh" in arguments:
            step()
        return output

    settings = load_settings()
    async with open_bot(settings, SystemClock()) as bot:
        Objects.git = git
        VaultFile.stage = then_step(VaultFile.stage, step)
        VaultFile.publish = then_step(VaultFile.publish, step)
        aiosqlite.Connection.commit = awaited_then_step(aiosqlite.Connection.commit, step)
        Remote.push = awaited_then_step(Remote.push, step)
        await sync_now(bot, settings.remote_address)
