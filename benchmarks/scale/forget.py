"""python -m benchmarks.scale.forget [KILLS]

Forget, on the real `jotkeep run`, of a task that has stood in the inbox for 5,000 commits.
With KILLS, the bot is killed so many times while it rewrites them.
"""

import asyncio
import datetime as dt
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.scale.__main__ import build
from benchmarks.scale.live import answer
from memory.forget.state import waiting_rewrites
from tests.dialogue import git
from tests.process import eventually, jotkeep, running
from tests.standins.telegram import TelegramStandIn

COMMITS, A_DAY, IN_THE_INBOX = 5000, 20, 200


def live_on(vault):
    """Each commit adds a task and two lines of a log."""
    inbox, stream = (vault / "user/inbox.md").read_text(), []
    parent, tasks, log = f"from {git(vault, 'rev-parse', 'HEAD')}\n", [], ""
    for number in range(COMMITS):
        day = dt.date(2015, 1, 1) + dt.timedelta(number // A_DAY)
        tasks = [*tasks[-IN_THE_INBOX:], f"- [x] Sort crate {number} in the shed ^c{number:05}\n"]
        log = log if number % A_DAY else f"# {day}\n\n"
        log += f"- 09:00 me: sort crate {number}\n- 09:00 bot: filed [[user/inbox#^c{number:05}]]\n"
        stream.append(f"commit refs/heads/main\ncommitter A <a@b> {number} +0000\ndata 5\nFile\n")
        stream.append("" if number else parent)
        for path, text in (("user/inbox.md", inbox + "".join(tasks)), (f"logs/{day}.md", log)):
            stream.append(f"M 100644 inline {path}\ndata {len(text.encode())}\n{text}\n")
    feed = "".join(stream).encode()
    subprocess.run(["git", "fast-import", "--quiet"], cwd=vault, input=feed, check=True)
    git(vault, "reset", "--hard")
    git(vault, "repack", "-adf")


async def main(folder, kills):
    vault = folder / "home/vault"
    await build(folder / "home", 1000)
    jotkeep("say", "call the Quokka clinic").check_returncode()
    live_on(vault)
    async with TelegramStandIn() as telegram, running(telegram, folder) as bot:
        await answer(telegram, "out of rice")
        question, took = await answer(telegram, "/forget Quokka")
        print(f"the question: {took:.1f} s")
        tapped = time.monotonic()
        telegram.owner.taps("Forget", question)
        await telegram.until(lambda: any("Forgotten" in s.text for s in telegram.sent), timeout=300)
        print(f"the receipt: {time.monotonic() - tapped:.1f} s")
        await eventually(lambda: waiting_rewrites(vault))
        waits = []
        while waiting_rewrites(vault):
            waits.append((await answer(telegram, f"note: shelf {len(waits)} is full"))[1])
            await asyncio.sleep(random.uniform(0, 30) if kills else 1)
            if kills and waiting_rewrites(vault):
                kills -= 1
                await bot.kill()
                git(vault, "fsck", "--strict")
                await bot.start()
        print(f"out of the history: {time.monotonic() - tapped:.0f} s")
        print(f"the longest wait of {len(waits)} messages meanwhile: {max(waits):.1f} s")
    every = ["git", "cat-file", "--batch-all-objects", "--batch"]
    assert b"uokka" not in subprocess.check_output(every, cwd=vault)
    git(vault, "fsck", "--strict")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 0))
