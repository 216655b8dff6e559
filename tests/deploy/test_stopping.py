"""Being stopped, and being started with nothing to listen to. tests/install has the slow cases."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest

from bot.channels.terminal.chat import Chat
from bot.jobs import passes
from tests.process import JOTKEEP


def held_up(monkeypatch, owner, name, meanwhile, seconds=0.2):
    """Makes a coroutine slow, and calls `meanwhile` once it is under way."""
    real, begun = getattr(owner, name), asyncio.Event()

    async def slowly(*arguments):
        meanwhile()
        begun.set()
        await asyncio.sleep(seconds)
        return await real(*arguments)

    monkeypatch.setattr(owner, name, slowly)
    return begun


async def test_the_turn_is_finished_and_the_next_one_waits(serving, telegram, chat, monkeypatch):
    async with serving() as stop:
        begun = held_up(monkeypatch, chat.bot.mind, "understand", stop.set)
        telegram.owner.says("todo: oil the gate")
        telegram.owner.says("todo: mend the fence")
        await begun.wait()
    assert [message.text for message in telegram.sent] == ["☐ Oil the gate"]
    assert "Oil the gate" in chat.git("show", "HEAD:user/inbox.md")
    assert await chat.bot.inbox.count("waiting") + len(telegram.pending) >= 1


@pytest.mark.parametrize("is_endless", [False, True])
async def test_a_pass_is_finished_or_else_taken_up_again(
    serving, telegram, chat, monkeypatch, is_endless
):
    await chat.say("going with oak for the floor")
    with monkeypatch.context() as patch:
        if is_endless:
            patch.setattr("bot.process.GRACE_SECONDS", 0.1)
        async with serving() as stop:
            begun = held_up(patch, passes, "daily", stop.set, 600 if is_endless else 0.2)
            telegram.owner.says("/daily")
            await begun.wait()
    if is_endless:
        assert telegram.sent == []
        async with serving():
            await telegram.next_messages()
    assert len(telegram.sent) == 1
    assert chat.git("status", "--porcelain") == ""


async def test_sigterm_in_the_terminal_shows_the_receipt(chat, monkeypatch, capsys):
    theirs, ours = os.pipe()
    with os.fdopen(theirs) as stdin, os.fdopen(ours, "w") as typing:
        monkeypatch.setattr(sys, "stdin", stdin)
        held_up(
            monkeypatch, chat.bot.mind, "understand", lambda: signal.raise_signal(signal.SIGTERM)
        )
        print("todo: oil the gate", file=typing, flush=True)
        await asyncio.wait_for(Chat(chat.session).hold(), 30)
        # While the pipe is open: its reader could else take git's output, on the same descriptor.
        assert "Oil the gate" in chat.git("show", "HEAD:user/inbox.md")
    assert capsys.readouterr().out.startswith("☐ Oil the gate\n")


def test_without_a_token_or_a_terminal_it_says_what_is_missing(home):
    done = subprocess.run(
        [JOTKEEP, "run"], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr.count("\n")) == (0, 1)
    assert "there is no TELEGRAM_BOT_TOKEN or MATRIX_HOMESERVER, and no terminal" in done.stderr
