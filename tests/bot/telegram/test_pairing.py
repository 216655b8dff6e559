import datetime as dt
import re

import pytest

from bot.channel import TryLaterError
from handlers.conversation.incoming import Paired


async def pairing_code(home):
    """Start once, and read the link as the operator would."""
    home.announced.clear()
    async with home.listening(paired=False):
        line = await home.announcement("https://t.me/")
    return re.search(r"https://t\.me/jotkeep_test_bot\?start=([\w-]{20,64})$", line)[1]


async def test_the_link_outlives_a_restart_and_works_once(home, telegram, owner):
    code = await pairing_code(home)
    assert await pairing_code(home) == code
    telegram.stranger().says("/start wröng")
    telegram.group(telegram.stranger()).says(f"/start {code}")
    owner.says(f"/start {code}")
    telegram.stranger().says(f"/start {code}")
    owner.says("hello")
    owner.says(f"/start {code}")
    paired, *messages = await home.catch_up(paired=False)
    assert paired == Paired()
    assert [message.text for message in messages] == ["hello", "/start"]
    assert await home.marks.get("telegram:owner") == str(owner.id)
    assert await home.marks.get("telegram:pairing_code") is None


@pytest.mark.parametrize("hours", [24, -24 * 30])
async def test_a_link_lapses_under_a_running_bot_which_shows_a_new_one(
    home, telegram, owner, hours
):
    old = await pairing_code(home)
    home.clock.instant += dt.timedelta(hours=23)
    assert await pairing_code(home) == old
    async with home.listening(paired=False):
        await home.polls(2)
        home.clock.instant += dt.timedelta(hours=hours - 23)
        telegram.stranger().says(f"/start {old}")
        new = (await home.announcement("has lapsed")).partition("?start=")[2]
        owner.says(f"/start {new}")
        assert await home.settled() == [Paired()]
    assert await home.marks.get("telegram:owner") == str(owner.id)


async def test_a_code_that_was_stored_without_a_date_has_lapsed(home, telegram):
    await home.marks.set("telegram:pairing_code", old := "a" * 24)
    telegram.stranger().says(f"/start {old}")
    assert await home.catch_up(paired=False) == []
    assert await pairing_code(home) != old


async def test_a_pairing_cut_short_is_finished_for_the_same_person(home, telegram, owner):
    code = await pairing_code(home)
    await home.marks.set("telegram:owner", str(owner.id))
    telegram.stranger().says(f"/start {code}")
    owner.says(f"/start {code}")
    assert await home.catch_up(paired=False) == [Paired()]
    assert await home.marks.get("telegram:owner") == str(owner.id)


async def test_nothing_is_sent_until_there_is_an_owner(home, telegram, owner):
    code = await pairing_code(home)
    async with home.listening(paired=False) as channel:
        await channel.show_typing()
        with pytest.raises(TryLaterError):
            await home.send(channel, "Welcome")
        owner.says(f"/start {code}")
        await home.settled()
        await home.send(channel, "Welcome")
    assert [sent.chat for sent in telegram.sent] == [owner.id]


async def test_the_setting_wins_over_an_earlier_pairing(home, telegram, owner):
    await home.marks.set("telegram:owner", "2002")
    telegram.stranger(2002).says("still me?")
    owner.says("mine")
    assert [message.text for message in await home.catch_up()] == ["mine"]
    assert await home.marks.get("telegram:owner") == str(owner.id)


async def test_strangers_groups_and_channels_cost_nothing(home, channel, telegram):
    await home.send(channel, "Filed", buttons=[["Undo"]])
    await telegram.until(lambda: telegram.commands)
    telegram.calls.clear()
    for outsider in (telegram.stranger(), telegram.group()):
        outsider.edits(outsider.says("hello"), "hello?")
        outsider.sends_file("document", b"big")
        outsider.taps("Undo")
    post = {"message_id": 1, "date": 1, "chat": {"id": -1, "type": "channel"}, "text": "news"}
    telegram.pending.append({"update_id": telegram.next_update_id, "channel_post": post})
    assert await home.settled() == []
    assert {call.method for call in telegram.calls} == {"getUpdates"}
    assert await home.database.value("SELECT count(*) FROM seen") == 0
