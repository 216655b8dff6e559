"""Message to receipt: the real `jotkeep run`, through the Telegram stand-in on loopback.

python -m benchmarks.receipt
"""

import asyncio
import os
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.messages import MESSAGES
from tests.process import running
from tests.standins.telegram import TelegramStandIn

ROUNDS = 5
PAUSE_SECONDS = 0.25  # four messages a second
ENCODER_SECONDS = 4  # `run` loads it in the background; measuring without it would flatter


async def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["JOTKEEP_HOME"] = f"{folder}/home"
        async with TelegramStandIn() as telegram:
            started = time.monotonic()
            async with running(telegram, Path(folder), JOTKEEP_MODEL=""):
                await telegram.until(lambda: telegram.calls_to("getUpdates"), timeout=60)
                print(f"start to first poll, new home: {time.monotonic() - started:.2f} s")
                await asyncio.sleep(ENCODER_SECONDS)
                times = [
                    await timed(telegram, message.format(n=number))
                    for number in range(2, 2 + ROUNDS)
                    for message in MESSAGES
                ]
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"message to receipt: median {median:.0f} ms, p95 {p95:.0f} ms ({len(times)} messages)")


async def timed(telegram, text):
    already, sent_at = len(telegram.sent), time.monotonic()
    telegram.owner.says(text)
    await telegram.until(lambda: len(telegram.sent) > already)
    receipt = telegram.sent[already]
    assert "Undo" in receipt.buttons, f"“{text}” changed nothing: {receipt.text}"
    await asyncio.sleep(PAUSE_SECONDS)
    return 1000 * (receipt.arrived_at - sent_at)


if __name__ == "__main__":
    asyncio.run(main())
