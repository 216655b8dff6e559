"""What is measured in this process, with a clock that can be moved."""

import asyncio
import datetime as dt
import statistics
import time

from bot.jobs.routine import Routine

TICKS = 50


async def idle_tick_milliseconds(chat):
    times = []
    await asyncio.sleep(1)  # a file that has only just been written is read each time
    for _ in range(TICKS):
        chat.clock.instant += dt.timedelta(seconds=2)
        times.append(1000 * await _timed(chat.session.tick()))
    return statistics.median(times)


async def night_and_briefing_seconds(chat):
    """Of the second night and morning: the first has five years to catch up on."""
    routine, times = Routine(chat.bot, ["terminal"]), []
    for _ in range(2):
        await chat.say("Imran is moving the kitchen project to next week. call Noor tomorrow")
        tomorrow = chat.bot.now.date() + dt.timedelta(1)
        chat.clock.instant = chat.instant(f"{tomorrow}T06:00")
        night = await _timed(routine.passes.tick())
        assert f"Counted through: {tomorrow - dt.timedelta(1)}" in chat.read("agent_brain/usage.md")
        await chat.wait_until("06:01")
        chat.clock.instant = chat.instant("08:00")
        briefing = await _timed(routine.sense_and_speak())
        await chat.wait_until("10:00")
        assert "briefing" in [message.kind for message in chat.messages]
        times.append((night, briefing))
    return times


async def _timed(work):
    started = time.perf_counter()
    await work
    return time.perf_counter() - started
