import asyncio
import logging
import traceback

import pytest

from bot.channel import ChannelError, TryLaterError, UndeliverableError
from bot.channels import receiver


async def recovers(home, problem):
    """The next message gets through, and the operator heard of the trouble once, and of its end."""
    await home.announcement(problem)
    home.telegram.owner.says("hello")
    assert len(await home.settled()) == 1
    told = [line for line in home.announced if not line.startswith("Listening")]
    assert len(told) == 2
    assert problem in told[0]
    assert await home.marks.get("telegram:problem") is None


@pytest.fixture
def sleeps(monkeypatch):
    """The waits that the polling loop asks for. None is really waited out."""
    asked = []

    class Impatient:
        @staticmethod
        async def sleep(seconds):
            asked.append(seconds)
            await asyncio.sleep(0)

    monkeypatch.setattr(receiver, "asyncio", Impatient)
    return asked


async def test_entering_calls_nobody_and_listening_sets_the_menu(home, telegram):
    async with home.channel():
        assert telegram.calls == []
    async with home.listening():
        await telegram.until(lambda: telegram.commands)
    assert [entry["command"] for entry in telegram.commands] == ["today", "undo"]


async def test_a_refused_menu_and_an_old_problem_do_no_harm(home, telegram, owner):
    await home.marks.set("telegram:problem", "From the last run.")
    telegram.fail("setMyCommands", 500)
    owner.says("hello")
    assert len(await home.catch_up()) == 1
    assert await home.marks.get("telegram:problem") is None


@pytest.mark.parametrize(
    ("status", "problem"),
    [(502, "cannot be reached"), (404, "cannot be reached"), (403, "refuses")],
)
async def test_refused_polls(home, telegram, status, problem):
    telegram.fail("getUpdates", status, "Said by a proxy", times=3)
    async with home.listening():
        await recovers(home, problem)


async def test_a_429_is_waited_out_as_asked(home, telegram, sleeps):
    telegram.fail("getUpdates", 429, times=2, retry_after=40)
    async with home.listening():
        await recovers(home, "slow down")
    assert sleeps[:2] == [40, 40]


async def test_no_network_at_the_start(home, telegram):
    async with home.listening():
        with telegram.outage():
            await telegram.until(lambda: len(telegram.calls_to("getMe")) >= 3)
            assert "cannot be reached" in await home.marks.get("telegram:problem")
        await recovers(home, "cannot be reached")


async def test_one_outage_is_one_announcement_for_polling_and_sending(home, channel, telegram):
    await telegram.until(lambda: telegram.calls_to("getUpdates"))
    with telegram.outage():
        await home.polls(3)
        with pytest.raises(TryLaterError):
            await home.send(channel, "Filed")
    await home.send(channel, "Filed")
    await recovers(home, "cannot be reached")


@pytest.mark.pitfall("A dead connection leaves a running bot deaf.")
async def test_a_stalled_poll_is_given_up(home, telegram):
    telegram.stall()
    async with home.listening(answer=0.5):
        await recovers(home, "stopped answering")


async def test_a_webhook_is_removed_and_its_backlog_kept(home, telegram, owner):
    telegram.webhook = True
    owner.says("waiting")
    assert len(await home.catch_up()) == 1
    await home.announcement("webhook")


async def test_another_poller_is_named_once_while_the_two_take_turns(home, telegram, owner):
    async with home.listening():
        for number in range(3):
            telegram.fail("getUpdates", 409)
            owner.says(f"note {number}")
            await home.settled()
        assert "Another program" in await home.marks.get("telegram:problem")
    assert len(home.announced) == 2


async def test_another_poller_leaving_is_announced(home, telegram):
    telegram.fail("getUpdates", 409, times=2)
    async with home.listening(rival_gone=0):
        await recovers(home, "Another program")


async def test_two_pollers_conflict_but_a_stopped_one_does_not(home):
    for _ in range(2):
        async with home.listening():
            await home.polls(2)
    assert all(line.startswith("Listening") for line in home.announced)
    async with home.listening(), home.listening():
        await home.telegram.until(lambda: any("Another" in line for line in home.announced))


async def test_back_off_is_short_at_first_and_bounded(home, telegram, sleeps):
    telegram.fail("getUpdates", 500, times=20)
    async with home.listening(shortest_retry=0.0001, longest_retry=0.0005):
        await home.polls(21)
    assert (sleeps[0], max(sleeps[:20])) == (0.0001, 0.0005)


async def test_a_server_that_does_not_hold_polls_is_not_hammered(home, telegram, sleeps):
    telegram.holds_polls = False
    async with home.listening(shortest_poll=1000):
        await home.polls(5)
    assert len(sleeps) >= 3
    assert min(sleeps) > 900


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ({"token": ""}, "TELEGRAM_BOT_TOKEN"),
        ({"token": "bot1:SECRET with spaces"}, "TELEGRAM_BOT_TOKEN"),
        ({"token": "1:SECRET-but-revoked"}, "rejects the token"),
        ({"url": "127.0.0.1"}, "TELEGRAM_API_URL"),
        ({"url": "http://127.0.0.1:port"}, "TELEGRAM_API_URL"),
    ],
)
async def test_a_wrong_setting_is_named(home, setting, named):
    async with home.channel(**setting) as channel:
        await channel.show_typing()
        with pytest.raises(TryLaterError):
            await home.send(channel, "Filed")
        with pytest.raises(ChannelError, match=named) as failure:
            await channel.listen()
    assert "SECRET" not in str(failure.value)


async def test_a_token_revoked_while_running_ends_listening(home, telegram):
    telegram.fail("getUpdates", 401)
    async with home.channel() as channel:
        with pytest.raises(ChannelError, match="rejects the token"):
            await channel.listen()


async def test_the_token_appears_nowhere(home, telegram, owner, caplog):
    caplog.set_level(logging.NOTSET)
    echo = f"Cannot POST /bot{telegram.token}/method"
    telegram.fail("getUpdates", 502, echo)
    telegram.fail("sendMessage", 502, echo)
    telegram.fail("sendMessage", 400, echo)
    owner.sends_file("photo", b"jpeg")
    owner.forwards(f"Use this token: {telegram.token}", author="BotFather")
    tracebacks = []
    async with home.listening() as channel:
        await home.settled()
        for expected in (TryLaterError, UndeliverableError):
            with pytest.raises(expected) as failure:
                await home.send(channel, "Filed")
            tracebacks += traceback.format_exception(failure.value)
    rows = [
        await home.database.rows(f"SELECT * FROM {name}") for name in ("inbox", "marks", "seen")
    ]
    assert "/getUpdates" in caplog.text
    assert "SECRET" not in repr([caplog.text, tracebacks, rows, home.announced])
