"""SIGTERM and SIGSTOP for real processes: the cases that are too slow for `make test`."""

import asyncio
import os
import signal
import time

import pexpect
import pytest

from tests.dialogue import git
from tests.install.installed import settings_for
from tests.process import JOTKEEP, jotkeep, running
from tests.standins.openai import HANG, OpenAIStandIn, says
from tests.standins.telegram import TelegramStandIn

pytestmark = pytest.mark.usefixtures("loaded_encoder")


@pytest.fixture
async def telegram(home):
    async with TelegramStandIn() as telegram:
        yield telegram


@pytest.mark.parametrize("seconds", [0, 0.8, 1.2, 1.6, 2])
async def test_at_any_point_of_the_start_it_exits_cleanly(telegram, home, tmp_path, seconds):
    async with running(telegram, tmp_path) as bot:
        await telegram.until(home.exists, timeout=60)
        await asyncio.sleep(seconds)
        bot.process.terminate()
        assert await asyncio.wait_for(bot.process.wait(), 30) == 0
    assert all(line.startswith("Listening") for line in bot.output.splitlines())
    assert git(home / "vault", "log", "--format=%s") == "Start the vault"


async def test_a_turn_that_waits_on_a_silent_model_gets_its_receipt(telegram, home, tmp_path):
    async with OpenAIStandIn() as model:
        model.will(HANG)
        settings = settings_for(model) | {"JOTKEEP_MODEL_TIMEOUT": "8"}
        async with running(telegram, tmp_path, **settings) as bot:
            telegram.owner.says("todo: oil the gate")
            await telegram.until(lambda: model.requests, timeout=60)
            bot.process.terminate()
            assert await bot.process.wait() == 0
    assert telegram.sent[0].text == "☐ Oil the gate\n(read without the model)"
    assert "Oil the gate" in git(home / "vault", "show", "HEAD:user/inbox.md")


@pytest.mark.parametrize("command", ["run", "chat"])
async def test_in_a_terminal_a_turn_that_waits_on_a_model_is_finished(home, command):
    def terminate_and_then_answer(_request):
        terminal.kill(signal.SIGTERM)
        time.sleep(0.5)
        return says("item", "falta leche", text="leche")

    async with OpenAIStandIn() as model:
        model.will(terminate_and_then_answer)
        environment = os.environ | settings_for(model)
        environment |= {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        with pexpect.spawn(JOTKEEP, [command], env=environment, timeout=60) as terminal:
            terminal.expect(">")
            terminal.send("falta leche\r")
            await asyncio.to_thread(terminal.expect, pexpect.EOF)
            assert terminal.wait() == 0
    assert "leche → Shopping" in terminal.before.decode()
    assert "Traceback" not in terminal.before.decode()


async def test_the_check_fails_for_a_frozen_bot_and_passes_once_it_thaws(telegram, tmp_path):
    async def check():
        return await asyncio.to_thread(jotkeep, "status", "--check", "--within", "4")

    telegram.holds_polls = False
    async with running(telegram, tmp_path) as bot:
        await telegram.until(lambda: telegram.calls_to("getUpdates"), timeout=60)
        bot.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(4)
        frozen = await check()
        bot.process.send_signal(signal.SIGCONT)
        thawed = await check()
    assert (frozen.returncode, frozen.stderr.count("\n")) == (1, 1)
    assert "The bot is frozen" in frozen.stderr
    assert (thawed.returncode, thawed.stdout) == (0, "The bot is running.\n")
