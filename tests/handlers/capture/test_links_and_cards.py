import datetime as dt

from handlers.conversation.incoming import Attachment, Contact, Place

NOTES = "user/notes/2027-01.md"
LINKS = "user/lists/links.md"
SAM = Attachment(
    kind="contact",
    details="Sam Lee, +44 20 7946 0000",
    contact=Contact(name="Sam Lee", phone="+44 20 7946 0000", email="sam@example.org"),
)


async def test_links_go_on_a_list_without_a_call(chat, model):
    said = [
        "https://example.org/v?id=aB_c&t=1#x",
        "https://example.org/v?id=Ab_c&t=1#x",
        "read later: www.example.org/tomorrow",
    ]
    assert await chat.say(said[0]) == f"📋 {said[0]} → Links"
    await chat.say("\n".join(said[1:]))
    assert "Already there" in await chat.say(said[0])
    assert (chat.entries(LINKS), model.requests) == ([f"[ ] {text}" for text in said], [])
    await chat.say("/undo")
    assert len(chat.entries(LINKS)) == 1


async def test_a_title_goes_with_its_link_and_a_link_stays_in_its_task(chat):
    assert (await chat.say("Great article on sourdough https://example.org/a")).endswith("Links")
    await chat.say("pay the invoice https://example.org/pay?id=7 by friday")
    assert chat.entries() == ["[ ] Pay the invoice https://example.org/pay?id=7 📅 2027-01-08"]


async def test_a_name_inside_an_address_is_left_alone(chat, phone):
    await phone.send(SAM)
    await chat.say("https://example.org/Sam?by=Sam")
    assert chat.entries(LINKS) == ["[ ] https://example.org/Sam?by=Sam"]


async def test_a_link_that_the_model_drops_is_put_back(chat, model):
    said = "pay the invoice https://example.org/pay"
    model.will({"plan": [{"kind": "task", "said": said, "text": "Pay the invoice"}]})
    assert await chat.say(said) == "☐ Pay the invoice https://example.org/pay"


async def test_a_forward_keeps_its_author_and_its_date(chat, phone):
    sent = dt.datetime(2026, 7, 20, 23, 30, tzinfo=dt.UTC)
    await phone.send(text="the gate sticks", forwarded_from="Sam", first_sent_at=sent)
    assert chat.entries(NOTES) == ["2027-01-04 Sam (forwarded): the gate sticks (sent 2026-07-21)"]


async def test_a_contact_goes_to_the_persons_note(chat, phone):
    before = chat.notes()
    assert await phone.send(SAM) == (
        "👤 Phone: +44 20 7946 0000 → Sam Lee\n👤 Email: sam@example.org → Sam Lee"
    )
    assert "sam@example.org" in chat.read("agent_brain/people/user.sam-lee.md")
    assert "Already there" in await phone.send(SAM)
    await chat.say("/undo")
    assert chat.notes() == before


async def test_a_contacts_new_number_is_told_as_a_change(chat, phone):
    await phone.send(SAM)
    moved = SAM.model_copy(update={"contact": Contact(name="Sam Lee", phone="+34 600 000 000")})
    assert await phone.send(moved) == "Updated: 👤 Phone: +34 600 000 000 → Sam Lee"
    await chat.press("Undo")
    assert "+44 20 7946 0000" in chat.read("agent_brain/people/user.sam-lee.md")


async def test_a_forwarded_contact_changes_nobodys_details(chat, phone):
    await phone.send(SAM, forwarded_from="Eve")
    assert chat.entries(NOTES) == [
        "2027-01-04 Eve (forwarded): Contact · Sam Lee, +44 20 7946 0000"
    ]
    assert not (chat.vault / "agent_brain/people").exists()


async def test_a_location_is_a_note_with_a_map(phone):
    place = Place(name="Big Ben, London", latitude=51.5007, longitude=-0.1246)
    assert await phone.send(Attachment(kind="location", place=place)) == (
        "📝 Big Ben, London · https://osm.org/?mlat=51.50070&mlon=-0.12460 → Notes"
    )
