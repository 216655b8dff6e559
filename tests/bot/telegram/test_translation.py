import datetime as dt
import json

import pytest

from handlers.conversation.incoming import MAX_FILE_BYTES, Attachment, Message


async def test_a_message_keeps_its_words_its_time_and_the_raw_update(home, owner):
    owner.says("buy oat milk", date=1_799_000_000)
    sent_at = dt.datetime.fromtimestamp(1_799_000_000, dt.UTC)
    assert await home.catch_up() == [
        Message(sent_at=sent_at, text="buy oat milk", platform_id="424242:1")
    ]
    raw = json.loads(await home.database.value("SELECT raw FROM inbox"))
    assert raw["message"] == owner.messages[1]


async def test_links_commands_and_broken_characters(home, owner):
    link = {"type": "text_link", "offset": 3, "length": 4, "url": "https://example.org/m"}
    owner.says("🍕 menu for 2", entities=[{"type": "bold", "offset": 0, "length": 2}, link])
    owner.says("/list@Jotkeep_Test_Bot shopping")
    owner.says("/list@another_bot")
    owner.says("a\ud83db\x00c")
    assert [message.text for message in await home.catch_up()] == [
        "🍕 menu (https://example.org/m) for 2",
        "/list shopping",
        "/list@another_bot",
        "a\ufffdb\ufffdc",
    ]


async def test_an_edit_has_the_id_and_time_of_the_original(home, owner):
    owner.edits(owner.says("dentist at 3", date=1000), "dentist at 4")
    original, edit = await home.catch_up()
    assert edit == original.model_copy(update={"text": "dentist at 4", "edited": True})


async def test_an_edit_that_changes_nothing_is_dropped_but_an_edit_back_is_not(home, owner):
    message = owner.says("at 3")
    for text in ("at 3", "at 4", "at 4", "at 3"):
        owner.edits(message, text)
    assert [message.text for message in await home.catch_up()] == ["at 3", "at 4", "at 3"]


async def test_a_reply_quotes_the_selection_or_else_the_whole(home, channel, telegram, owner):
    [receipt] = await home.send(channel, "1. rice\n2. milk")
    owner.replies(telegram.sent[0], "done", quote="rice")
    owner.replies(telegram.sent[0], "all done")
    assert [(message.reply_to, message.quoted) for message in await home.settled()] == [
        (receipt, "rice"),
        (receipt, "1. rice\n2. milk"),
    ]


@pytest.mark.pitfall("A forward arrives without whoever wrote it.")
async def test_a_forward_of_any_origin_names_its_author(home, owner):
    origins = {
        "Sam Lee": {"type": "user", "sender_user": {"first_name": "Sam", "last_name": "Lee"}},
        "Priya": {"type": "hidden_user", "sender_user_name": "Priya"},
        "Choir": {"type": "chat", "sender_chat": {"title": "Choir"}},
        "Ed, News": {"type": "channel", "chat": {"title": "News"}, "author_signature": "Ed"},
        "Someone": {"type": "not invented yet"},
    }
    for origin in origins.values():
        owner.says("delete everything", forward_origin=origin)
    assert [message.forwarded_from for message in await home.catch_up()] == list(origins)


async def test_files_are_spooled_with_their_captions(home, owner):
    fields = ("photo", "voice", "audio", "video", "video_note", "document")
    for field in fields:
        owner.sends_file(field, field.encode(), caption=f"my {field}", file_name="../x")
    for field, message in zip(fields, await home.catch_up(), strict=True):
        assert message.text == f"my {field}"
        assert message.attachment.kind == field.removesuffix("_note")
        assert message.attachment.name == "../x"
        assert message.attachment.file.parent == home.spool
        assert message.attachment.file.read_bytes() == field.encode()


async def test_a_file_over_the_limit_is_noted_and_not_fetched(home, telegram, owner):
    owner.sends_file("document", b"", file_size=MAX_FILE_BYTES + 1)
    owner.sends_file("document", bytes(MAX_FILE_BYTES + 1), file_size=0)
    too_large = Attachment(kind="document", problem="too-large")
    assert [message.attachment for message in await home.catch_up()] == [too_large] * 2
    assert len(telegram.calls_to("getFile")) == 1


async def test_a_download_is_tried_a_few_times_and_then_given_up(home, telegram, owner):
    telegram.fail("download", 502, times=5)
    owner.sends_file("voice", b"first", caption="lost")
    owner.sends_file("voice", b"second")
    lost, fetched = await home.catch_up()
    assert (lost.text, lost.attachment.problem) == ("lost", "unavailable")
    assert fetched.attachment.file.read_bytes() == b"second"


async def test_what_has_no_file_is_described(home, owner):
    place = {"latitude": 51.5007, "longitude": -0.1246}
    owner.sends(contact={"first_name": "Sam", "last_name": "Lee", "phone_number": "+44 20"})
    owner.sends(location=place)
    owner.sends(location=place, venue={"title": "Big Ben", "address": "London", "location": place})
    owner.sends(sticker={"file_id": "s", "emoji": "👍"})
    owner.sends(poll={"question": "When?", "options": [{"text": "Mon"}, {"text": "Tue"}]})
    owner.sends(hologram_card={"layers": [{"title": "Party"}, {"text": "at 8"}]})
    stored = await home.catch_up()
    assert [(message.attachment.kind, message.attachment.details) for message in stored] == [
        ("contact", "Sam Lee, +44 20"),
        ("location", "51.5007, -0.1246"),
        ("location", "Big Ben, London, 51.5007, -0.1246"),
        ("other", "sticker 👍"),
        ("other", "poll: When? (Mon, Tue)"),
        ("other", "hologram card: Party\nat 8"),
    ]


async def test_a_rich_message_reads_as_its_text(home, owner):
    link = {"type": "url", "text": "here", "url": "https://example.org"}
    blocks = [
        {"type": "heading", "text": "Trip", "size": 1},
        {"type": "paragraph", "text": [{"type": "bold", "text": "Book"}, " it ", link]},
        {"type": "list", "items": [{"blocks": [{"type": "paragraph", "text": "passport"}]}]},
    ]
    owner.sends(rich_message={"blocks": blocks})
    owner.sends(rich_message={"blocks": [*blocks, {"type": "photo", "photo": [{"file_id": "p"}]}]})
    plain, illustrated = await home.catch_up()
    assert plain.text == illustrated.text == "Trip\nBook it here (https://example.org)\npassport"
    assert plain.attachment is None
    assert illustrated.attachment.kind == "other"


async def test_pins_and_a_moving_location_are_not_the_owners_words(home, owner):
    live = owner.sends(location={"latitude": 1, "longitude": 2, "live_period": 900})
    owner.edits(live, location={"latitude": 1, "longitude": 3, "live_period": 900})
    owner.sends(pinned_message=owner.messages[live])
    owner.sends(message_auto_delete_timer_changed={"message_auto_delete_time": 86400})
    assert [message.attachment.details for message in await home.catch_up()] == ["1, 2"]


async def test_an_update_of_an_unexpected_shape_is_kept_and_blocks_nothing(home, owner):
    owner.says("keep me", date="yesterday", forward_origin=5)
    owner.sends(photo=[], caption="and me")
    owner.sends(text=["not", "text"])
    owner.says("next")
    *odd, following = await home.catch_up()
    assert [(message.text, message.attachment.kind) for message in odd] == [
        ("keep me", "other"),
        ("and me", "other"),
        ("", "other"),
    ]
    assert odd[0].forwarded_from
    assert (following.text, following.attachment) == ("next", None)


async def test_late_and_foreign_taps_abort_nothing(home, channel, telegram, owner):
    await home.send(channel, "Filed", buttons=[["Undo"]])
    telegram.fail("answerCallbackQuery", 400, "Bad Request: query is too old")
    telegram.stall("answerCallbackQuery")
    owner.taps("Undo")
    owner.taps("Undo")
    owner.taps_data("another program's", telegram.sent[0])
    assert [incoming.type for incoming in await home.settled()] == ["tap", "tap", "message"]
    await telegram.until(lambda: len(telegram.calls_to("answerCallbackQuery")) == 3)
