import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.channel import TryLaterError, UndeliverableError
from bot.channels.text import split, units
from bot.channels.timings import Pace
from handlers.conversation.incoming import Tap
from tests.effort import examples

LONG = "\n".join(f"{number} 🛒 oat milk & <rice>" for number in range(400))


@pytest.mark.pitfall("Punctuation in a note is taken for markup.")
async def test_text_stays_text_under_a_bold_title(home, channel, telegram):
    await home.send(channel, "<b>a</b> &amp; https://example.org \ud800", title="R&D <1>")
    [sent] = telegram.sent
    assert sent.text == "R&D <1>\n<b>a</b> &amp; https://example.org \ufffd"
    assert sent.source.startswith("<b>R&amp;D &lt;1&gt;</b>\n")
    assert telegram.calls_to("sendMessage")[0]["link_preview_options"] == {"is_disabled": True}


@pytest.mark.pitfall("A reply is lost to its own formatting.")
async def test_markup_that_telegram_cannot_parse_goes_plain(home, channel, telegram):
    telegram.fail("sendMessage", 400, "Bad Request: can't parse entities: at byte offset 3")
    await home.send(channel, "1 < 2", title="Sums")
    assert [sent.source for sent in telegram.sent] == ["Sums\n1 < 2"]


@pytest.mark.pitfall("A reply is too long for Telegram, and never arrives.")
async def test_a_long_message_is_split_at_line_ends_with_buttons_last(home, channel, telegram):
    ids = await home.send(channel, LONG, buttons=[["Undo"]])
    assert "\n".join(sent.text for sent in telegram.sent) == LONG
    assert [sent.buttons for sent in telegram.sent] == [[], [], ["Undo"]]
    assert ids == [f"424242:{sent.id}" for sent in telegram.sent]


@settings(max_examples=examples(40))
@given(st.lists(st.tuples(st.sampled_from(["a", "🛒", " ", "\n", "ab "]), st.integers(1, 5000))))
def test_splitting_loses_only_white_space(runs):
    text = "".join(piece * count for piece, count in runs)
    parts = [part.plain for part in split(text)]
    assert all(part.strip() and units(part) <= 4096 for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_a_paragraph_is_split_between_words_and_keeps_its_title():
    first, second = split("Title\n" + "words " * 1000, len("Title"))
    assert first.html.startswith("<b>Title</b>\nwords")
    assert set(second.html.split()) == {"words"}


async def test_an_interrupted_message_resumes(home, channel, telegram):
    await home.send(channel, LONG, parts_sent=2)
    assert [sent.text for sent in telegram.sent] == [split(LONG)[2].plain]


async def test_a_tap_names_the_offer_and_the_button_after_a_restart(home, telegram, owner):
    async with home.channel() as channel:
        await home.send(channel, "Filed", buttons=[["↩ Undo", "Move"], [], ["Snooze"]])
    query = owner.taps("snooze")
    async with home.listening():
        assert await home.settled() == [Tap(offer=7, button=2)]
        await telegram.until(lambda: telegram.answered == [query])


async def test_a_new_version_is_edited_in_place_and_may_be_the_same(home, channel, telegram):
    ids = await home.send(channel, "Filed", buttons=[["Undo"]])
    assert await home.send(channel, "Undone", replaces=ids) == ids
    assert await home.send(channel, "Undone", replaces=ids) == ids
    assert [(sent.text, sent.buttons, sent.edits) for sent in telegram.sent] == [("Undone", [], 1)]


async def test_a_version_can_grow_and_shrink(home, channel, telegram):
    one = await home.send(channel, "Short", buttons=[["More"]])
    three = await home.send(channel, LONG, buttons=[["Less"]], replaces=one)
    assert [sent.buttons for sent in telegram.sent] == [[], [], ["Less"]]
    assert await home.send(channel, "Short", replaces=three) == one
    assert [sent.text for sent in telegram.sent if not sent.deleted] == ["Short"]


async def test_a_message_that_cannot_be_edited_is_sent_anew(home, channel, telegram):
    ids = await home.send(channel, "Filed")
    telegram.sent[0].deleted = True
    assert await home.send(channel, "Undone", replaces=ids) != ids
    assert telegram.sent[-1].text == "Undone"


async def test_another_bots_messages_are_neither_edited_nor_quoted(home, channel, telegram):
    await home.send(channel, "Mine")
    await home.send(channel, "New", replaces=["99:1"], answers="99:1")
    assert [(sent.text, sent.reply_to) for sent in telegram.sent] == [("Mine", None), ("New", None)]


async def test_only_an_answer_to_an_older_message_quotes_it(home, channel, telegram, owner):
    older, deleted = owner.says("one"), owner.says("two")
    owner.says("three")
    del owner.messages[deleted]
    for message in await home.settled():
        await home.send(channel, "Filed", answers=message.platform_id)
    assert [sent.reply_to for sent in telegram.sent] == [older, None, None]


@pytest.mark.parametrize(("status", "seconds"), [(429, 31), (500, None), (502, None), (401, None)])
async def test_passing_failures_keep_the_message(home, channel, telegram, status, seconds):
    telegram.fail("sendMessage", status, retry_after=31)
    with pytest.raises(TryLaterError) as failure:
        await home.send(channel, "Filed")
    assert failure.value.seconds == seconds


async def test_a_failed_edit_is_not_sent_anew_while_it_may_yet_work(home, channel, telegram):
    ids = await home.send(channel, "Filed")
    with telegram.outage(), pytest.raises(TryLaterError):
        await home.send(channel, "Undone", replaces=ids)
    assert len(telegram.sent) == 1


async def test_being_blocked_is_said_once_and_so_is_its_end(home, telegram):
    async with home.channel() as channel:
        telegram.blocked = True
        for _ in range(2):
            with pytest.raises(TryLaterError):
                await home.send(channel, "Filed")
        assert "blocked" in await home.marks.get("telegram:problem")
        telegram.blocked = False
        await home.send(channel, "Filed")
    blocked, recovered = home.announced
    assert "blocked" in blocked
    assert "again" in recovered
    assert await home.marks.get("telegram:problem") is None


async def test_messages_wait_for_an_owner_who_has_not_started_the_bot(home, channel, telegram):
    telegram.known_chats.clear()
    with pytest.raises(TryLaterError):
        await home.send(channel, "Filed")
    await home.announcement("press Start")


@pytest.mark.parametrize(("text", "buttons"), [(" \n", []), ("Pick", [["x"]] * 101)])
async def test_what_telegram_will_never_take_is_undeliverable(home, channel, text, buttons):
    with pytest.raises(UndeliverableError):
        await home.send(channel, text, buttons=buttons)


async def test_typing_shows_and_never_fails(channel, telegram):
    telegram.fail("sendChatAction", 500)
    await channel.show_typing()
    await channel.show_typing()
    await telegram.until(lambda: len(telegram.calls_to("sendChatAction")) == 2)


def test_only_a_long_burst_is_paced():
    pace = Pace(burst=3, interval=1)
    later = 1e12
    assert [pace.reserve(later) for _ in range(5)] == [0, 0, 0, 1, 2]
    assert pace.reserve(later + 3) == 0


def test_what_went_without_waiting_leaves_no_debt():
    pace = Pace(burst=3, interval=1)
    pace.use(100, 1e12)
    assert pace.seconds_until(2, 1e12) == 2


def test_a_quick_conversation_is_never_paced():
    pace = Pace(burst=3, interval=1)
    for _ in range(50):
        pace.allow_one_more()
        assert pace.reserve(1e12) == 0


@pytest.mark.parametrize(("seconds_ago", "is_paced"), [(0, False), (3600, True)])
async def test_receipts_for_a_backlog_keep_to_the_limit(home, owner, seconds_ago, is_paced):
    async with home.listening(burst=2, between_messages=3600) as channel:
        for _ in range(2):
            await home.send(channel, "a receipt")
        owner.says("milk", date=int(home.clock.now().timestamp()) - seconds_ago)
        await home.settled()
        sending = asyncio.create_task(home.send(channel, "one more"))
        await asyncio.wait([sending], timeout=0.3 if is_paced else 30)
        assert sending.cancel() == is_paced
