"""Reminders ring on a full disk, once each."""

import resource
from contextlib import contextmanager, suppress

from bot.channel import WaitingError
from memory.errors import StorageError


@contextmanager
def nothing_can_be_written():
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))


async def test_reminders_ring_once_though_not_even_that_can_be_noted(chat, home):
    await chat.say("remind me to call the bank at 9:00")
    await chat.say("remind me to post the form at 9:10")
    assert (home / "reserve").exists()
    with nothing_can_be_written():
        with suppress(StorageError, WaitingError):
            await chat.say("buy stamps")
        await chat.wait_until("09:15")
    assert [text.split("\n")[0] for text in chat.received] == [
        "⏰ Call the bank",
        "⏰ Post the form",
    ]
    assert all("The disk is full" in text for text in chat.received)
    assert await chat.wait_until("09:20") + await chat.restart() == ""
    assert await chat.wait_until("09:30") == "⏰ Call the bank (was due 09:00)"
    assert (home / "reserve").exists()


async def test_a_secret_in_such_a_reminder_is_shown(chat):
    assert "🔒" in await chat.say("remind me at 9:00 that the gate code is 83917")
    with nothing_can_be_written():
        await chat.wait_until("09:05")
    assert "83917" in chat.received[0]
