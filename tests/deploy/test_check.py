"""`jotkeep status --check`, with each part really stalled."""

import asyncio
import json
import os
import signal
import time

import pytest

from bot import pulse
from tests.process import jotkeep, running


async def reports(telegram, home, words):
    async def is_reported():
        return words in (await pulse.find_problem(home, 0.6) or "")

    return await telegram.until(is_reported, timeout=30)


async def recovery(telegram, home):
    async def is_well():
        return await pulse.find_problem(home, 0.6) is None

    return await telegram.until(is_well, timeout=30)


def test_without_a_bot_it_fails_in_one_line_and_makes_no_home(home):
    done = jotkeep("status", "--check", "--json")
    assert (done.returncode, done.stderr) == (1, f"jotkeep: No bot is running on {home}.\n")
    assert json.loads(done.stdout)["ok"] is False
    assert not home.exists()


async def test_polling_stalls_when_telegram_is_down_or_stops_answering(serving, telegram, home):
    async with serving():
        assert await recovery(telegram, home)
        with telegram.outage():
            assert await reports(telegram, home, "Telegram cannot be reached")
        assert await recovery(telegram, home)
        telegram.stall()
        assert await reports(telegram, home, "Polling has stalled for ")
    assert await pulse.find_problem(home, 60) == f"No bot is running on {home}."


async def test_the_tick_stalls_behind_a_stuck_writer(serving, telegram, chat, home):
    async with serving():
        async with chat.bot.lock("writer"):
            assert await reports(telegram, home, "The tick has stalled for ")
        assert await recovery(telegram, home)


async def test_a_long_turn_is_no_stall(serving, telegram, chat, home, monkeypatch):
    thinking, thought, understand = asyncio.Event(), asyncio.Event(), chat.bot.mind.understand

    async def slowly(*arguments):
        thinking.set()
        await thought.wait()
        return await understand(*arguments)

    def tick():
        return json.loads((home / "locks/pulse").read_bytes())["parts"].get("The tick", {})

    monkeypatch.setattr(chat.bot.mind, "understand", slowly)
    async with serving():
        telegram.owner.says("out of rice")
        await thinking.wait()
        try:
            await telegram.until(lambda: tick().get("silent", 0) > 0.8)
            assert await recovery(telegram, home)
        finally:
            thought.set()


async def test_a_night_asleep_is_no_stall(home, monkeypatch):
    monkeypatch.setattr(pulse, "BEAT_SECONDS", 0.05)
    async with pulse.run_lock(home), pulse.beating(home):
        pulse.alive("Polling")
        morning = time.time() + 8 * 3600
        monkeypatch.setattr(time, "time", lambda: morning)
        assert await pulse.find_problem(home, 120) is None


@pytest.mark.usefixtures("loaded_encoder")
async def test_a_starting_process_passes_and_a_frozen_one_fails(telegram, home, tmp_path):
    async with running(telegram, tmp_path) as bot:
        await telegram.until((home / "locks/pulse").exists, timeout=60)
        assert await pulse.find_problem(home, 120) is None
        os.kill(bot.process.pid, signal.SIGSTOP)
        assert await reports(telegram, home, "The bot is frozen")
        os.kill(bot.process.pid, signal.SIGCONT)
        bot.process.terminate()  # it is still loading
        assert await bot.process.wait() == 0
    assert "Traceback" not in bot.output
