import datetime as dt

from handlers.conversation.incoming import Contact, Place


def contents(message):
    return [attachment.file.read_bytes() for attachment in message.attachments]


async def test_each_album_is_one_message(home, owner):
    owner.sends_file("photo", b"1", album="pier", caption="the pier")
    owner.sends_file("video", b"2", album="pier")
    owner.sends_file("document", b"3", album="tax", caption="2025")
    owner.sends_file("document", b"4", album="tax", caption="2026")
    owner.sends_file("photo", b"5")
    assert [(message.text, contents(message)) for message in await home.catch_up()] == [
        ("the pier", [b"1", b"2"]),
        ("2025\n2026", [b"3", b"4"]),
        ("", [b"5"]),
    ]


async def test_half_an_album_stays_with_telegram_through_a_crash(home, telegram, owner):
    owner.sends_file("photo", b"1", album="pier")
    async with home.listening(paste_gap=3600):
        await home.polls(3)
    assert (await home.stored(), len(telegram.pending)) == ([], 1)
    owner.sends_file("photo", b"2", album="pier")
    delivered = list(telegram.pending)
    await home.catch_up()
    telegram.pending += delivered  # as if it had died before it confirmed them
    assert [contents(message) for message in await home.catch_up()] == [[b"1", b"2"]]


async def test_an_edit_of_any_caption_brings_the_whole_album_again(home, owner):
    owner.sends_file("photo", b"1", album="pier")
    second = owner.sends_file("photo", b"2", album="pier", caption="the peer")
    owner.edits(second, "the pier")
    album, edit = await home.catch_up()
    assert (edit.edited, edit.platform_id, edit.text) == (True, album.platform_id, "the pier")
    assert contents(edit) == [b"1", b"2"]
    assert len(list(home.spool.iterdir())) == 4


async def test_contacts_places_and_forwards_keep_their_particulars(home, owner):
    vcard = "BEGIN:VCARD\r\nitem1.EMAIL;type=INTERNET:sam@example.org\r\nEND:VCARD"
    owner.sends(contact={"first_name": "Sam", "phone_number": "+44 20", "vcard": vcard})
    owner.sends(location={"latitude": 1, "longitude": 2}, venue={"title": "Pier"})
    owner.forwards("hello")
    contact, place, forward = await home.catch_up()
    assert contact.attachment.contact == Contact(
        name="Sam", phone="+44 20", email="sam@example.org"
    )
    assert place.attachment.place == Place(name="Pier", latitude=1, longitude=2)
    assert forward.first_sent_at == dt.datetime.fromtimestamp(1, dt.UTC)
