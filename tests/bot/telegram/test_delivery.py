"""Nothing is lost, and nothing is stored twice."""

import datetime as dt

import pytest

from handlers.conversation.incoming import Gap
from tests.standins.telegram import TelegramStandIn

HOUR = dt.timedelta(hours=1)


@pytest.mark.pitfall("A backlog comes in part, or out of order.")
async def test_a_long_backlog_arrives_in_order(home, owner):
    texts = [f"note {number}" for number in range(105)]
    for text in texts:
        owner.says(text)
    assert [message.text for message in await home.catch_up()] == texts


@pytest.mark.pitfall("Starting again takes the same messages twice.")
async def test_what_was_stored_but_not_confirmed_is_not_stored_again(home, telegram, owner):
    owner.says("once")
    owner.pastes("x" * 5000)
    unconfirmed = list(telegram.pending)
    stored = await home.catch_up()
    telegram.pending = unconfirmed
    assert await home.catch_up() == stored


async def test_update_ids_may_start_afresh_lower(home, telegram, owner):
    async with home.listening(long_poll=0):
        owner.says("before the quiet week")
        await home.settled()
        await home.polls(2)
        telegram.next_update_id = 7000
        owner.says("after it")
        assert len(await home.settled()) == 2


@pytest.mark.pitfall("A new token is deaf, because of the last one's numbering.")
async def test_a_new_bots_numbers_are_not_taken_for_the_old_ones(home, owner):
    owner.says("to the old bot")
    await home.catch_up()
    async with TelegramStandIn("77:another-bot") as home.telegram:
        home.telegram.owner.says("to the new bot")
        old, new = await home.catch_up()
    assert (old.platform_id, new.platform_id) == ("424242:1", "77:1")


@pytest.mark.pitfall("Telegram is told that a message arrived before it is stored.")
async def test_a_full_disk_confirms_nothing_and_is_told_once(home, channel, telegram, owner):
    await telegram.until(lambda: home.marks.get("telegram:polled_at"))
    pages = await home.database.value("PRAGMA page_count")
    await home.database.value(f"PRAGMA max_page_count = {pages}")
    owner.sends_file("photo", b"jpeg", caption="🛒" * 500)
    owner.says("behind it")
    await home.polls(5)
    assert [sent.text for sent in telegram.sent] == ["Not saved: the disk is full"]
    assert len(telegram.pending) == 2
    await home.announcement("cannot be stored")

    await home.database.value("PRAGMA max_page_count = 1000000")
    photo, text = await home.settled()
    assert text.text == "behind it"
    assert list(home.spool.iterdir()) == [photo.attachment.file]
    await home.announcement("stored again")


async def test_a_file_that_cannot_be_spooled_waits(home, channel, telegram, owner):
    home.spool.write_text("in the way")
    owner.sends_file("voice", b"opus")
    await telegram.next_messages()
    assert len(telegram.pending) == 1
    home.spool.unlink()
    [message] = await home.settled()
    assert message.attachment.file.read_bytes() == b"opus"


@pytest.mark.pitfall("Nobody is told that Telegram has let messages expire.")
async def test_a_gap_of_over_a_day_comes_once_ahead_of_the_backlog(home, owner):
    left = home.clock.now()
    await home.marks.set("telegram:polled_at", left.isoformat())
    home.clock.instant += 30 * HOUR
    owner.says("still here")
    gap, _ = await home.catch_up()
    assert gap == Gap(since=left, until=left + 6 * HOUR)

    await home.marks.set("telegram:polled_at", left.isoformat())  # a crash before the mark
    owner.says("and again")
    assert [incoming.type for incoming in await home.catch_up()] == ["gap", "message", "message"]


async def test_a_gap_is_noticed_without_a_restart_and_only_after_a_day(home, telegram):
    async with home.listening(long_poll=0):
        await home.polls(2)
        for hours, gaps in ((23, 0), (23, 0), (25, 1)):
            with telegram.outage():
                await home.polls(1)
                home.clock.instant += hours * HOUR
            await home.polls(3)
            assert len(await home.stored()) == gaps


async def test_the_time_of_the_last_poll_is_written_once_a_minute(home):
    started = home.clock.now()
    async with home.listening(long_poll=0):
        for seconds, marked in ((0, 0), (59, 0), (61, 61)):
            home.clock.instant = started + dt.timedelta(seconds=seconds)
            await home.polls(3)
            expected = started + dt.timedelta(seconds=marked)
            assert await home.marks.get("telegram:polled_at") == expected.isoformat()
