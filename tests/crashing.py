"""The crash test, which every platform has to pass."""

import asyncio
import random
import re

from tests.dialogue import git
from tests.process import eventually


async def forty_messages_through_five_kills(bot, vault, say, replies):
    """Four a second. Each kill waits for the bot to be at work, where it can do most harm.

    Gives the numbers that were answered, repeats included.
    """
    chance = random.Random(4)

    async def text():
        for number in range(40):
            await say(f"remind me to fix gate {number}")
            await asyncio.sleep(0.25)

    def answered():
        return [int(n) for sent in replies for n in re.findall(r"☐ Fix gate (\d+)", sent.text)]

    texting = asyncio.create_task(text())
    for _ in range(5):
        before = min(len(answered()), 39)  # a slow start may find all forty waiting
        await eventually(lambda before=before: len(answered()) > before)
        await asyncio.sleep(chance.uniform(0, 0.12))
        await bot.kill()
        await bot.start()
    await texting
    await eventually(lambda: len(set(answered())) == 40)
    await eventually(lambda: git(vault, "--no-optional-locks", "status", "--porcelain") == "")
    bot.process.terminate()
    await bot.process.wait()

    inbox = (vault / "user/inbox.md").read_text(encoding="utf-8")
    assert re.findall(r"Fix gate (\d+)", inbox) == [str(number) for number in range(40)]
    logs = "".join(log.read_text() for log in sorted((vault / "logs").iterdir()))
    assert logs.count(" me: remind me") == 40
    assert git(vault, "status", "--porcelain") == ""
    return answered()
