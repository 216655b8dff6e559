"""What can be said and tapped, in plain rooms and encrypted ones."""

import pytest

from handlers.conversation.reply import notice
from tests.process import eventually
from tests.standins.mail import SmtpServer

both_kinds = pytest.mark.parametrize("encrypted", [False, True], ids=["plain", "encrypted"])


@both_kinds
async def test_edits_replies_threads_and_reactions(matrix, owner, encrypted):
    await matrix.meet(encrypted=encrypted)
    async with matrix.serving():
        sent = await owner.says("note: the <b>tap</b> & sink are in @room")
        receipt = await owner.answer()
        assert receipt.body.endswith("\n↩️ Undo · 📂 Move")
        assert "&lt;b&gt;tap&lt;/b&gt; &amp;" in receipt.content["formatted_body"]
        assert receipt.content["m.mentions"] == {}
        await eventually(lambda: {(receipt.id, "↩️"), (receipt.id, "📂")} <= set(owner.reactions))

        await owner.edits(sent, "todo: fix the tap")
        refiled = await owner.answer()
        assert refiled.text == "✎ Filed again:\n☐ Fix the tap"
        await owner.client.room_redact(owner.room, sent)
        await owner.sends({"msgtype": "m.notice", "body": "todo: said by a program"})

    async with matrix.serving():
        await owner.replies(refiled, "done")
        ticked = await owner.answer()
        assert ticked.text == "☑ Fix the tap"
        await owner.reacts("👍", on=ticked)
        reaction = await owner.reacts("↩", on=ticked)
        assert (await owner.answer()).text.startswith("↩")
        await owner.client.room_redact(owner.room, reaction)
        await owner.reacts("↩", on=ticked)
        assert (await owner.answer()).text == "That has already been undone."

        answer = await owner.asks("todo: oil the gate", rel_type="m.thread", event_id=ticked.id)
        assert (answer.text, answer.relation["event_id"]) == ("☐ Oil the gate", ticked.id)
        assert "!today !brief" in (await owner.asks("!help")).body
        await owner.asks("!important the boiler code is 4711")
    assert "me: !important" in matrix.log
    assert "program" not in matrix.log
    assert {message.is_encrypted for message in owner.heard} == {encrypted}


@both_kinds
async def test_files_both_ways(matrix, owner, encrypted):
    await matrix.meet(encrypted=encrypted)
    async with matrix.serving():
        await owner.sends_file(b"jpeg", "the boiler plate", "m.image", filename="IMG_1.jpg")
        await owner.sends_file(b"x", "huge.bin", info={"size": 30_000_000})
        await owner.sends({"msgtype": "m.location", "body": "x", "geo_uri": "geo:51.5,-0.12;u=9"})
        items = [
            {"itemtype": "m.image", "body": "a.png"} | await owner.uploads(one)
            for one in (b"front", b"back")
        ]
        await owner.sends({"msgtype": "dm.filament.gallery", "body": "", "itemtypes": items})
        _, huge, *_ = await owner.next_messages(4)
        await owner.says("!export")
        _, file = await owner.next_messages(2)
        assert b"the boiler plate" in await owner.downloads(file)
    assert ("file" in file.content) == encrypted
    assert "20 MB" in huge.body
    assert "51.5" in matrix.log
    assert [one.read_bytes() for one in matrix.home.glob("vault/user/files/*.jpg")] == [b"jpeg"]
    gallery = matrix.home.glob("vault/user/files/*.png")
    assert {one.read_bytes() for one in gallery} == {b"front", b"back"}


async def test_a_reaction_never_changes_its_meaning(matrix, owner):
    await matrix.meet(encrypted=True)
    tasks = "".join(f"- [ ] Job {number:02}\n" for number in range(1, 13))
    (matrix.home / "vault/user/inbox.md").write_text(tasks)
    async with matrix.serving():
        first = await owner.asks("!tasks")
        await owner.reacts("2️⃣", on=first)
        edit = await owner.answer()
        assert edit.relation == {"rel_type": "m.replace", "event_id": first.id}
        assert "2. ☑ Job 02" in edit.body
        assert edit.body.endswith("“Undo”")
        assert (await owner.asks("Undo")).text.startswith("↩")
        assert (await owner.asks("🔵")).text.startswith("↪ Redone")
        await owner.replies(owner.heard[-1], "↩")
        assert (await owner.answer()).text.startswith("↩ Undone")

        await owner.reacts("➡️", on=first)
        second = await owner.answer()
        assert "1. ☐ Job 11" in second.body
        assert "m.new_content" not in second.content
        await owner.reacts("1️⃣", on=first)
        await owner.answer()
    assert [line[6:12] for line in matrix.inbox.splitlines() if "[x]" in line] == ["Job 01"]


async def test_only_a_reaction_on_the_present_card_approves_a_draft(matrix, owner):
    await matrix.meet(encrypted=True)
    async with matrix.serving():
        old = await owner.asks("email sam@venue.example that the hall is booked")
        assert old.body.endswith("🔵 Get as file · ✏️ Edit · 🗑️ Discard")
        await owner.replies(old, "subject: The hall")
        assert "Subject: The hall" in (await owner.answer()).body
        await owner.reacts("🔵", on=old)
        remark, card = await owner.next_messages(2)
        assert remark.text.startswith("Nothing was sent")
        assert not list(matrix.home.glob("vault/**/*.eml"))
        await owner.reacts("🔵", on=card)
        await eventually(lambda: any(message.body.endswith(".eml") for message in owner.heard))


async def test_a_reaction_sends_a_mail_once_and_nothing_typed_does(matrix, owner, monkeypatch):
    with SmtpServer() as smtp:
        monkeypatch.setenv("JOTKEEP_MAIL_FROM", smtp.user)
        monkeypatch.setenv("JOTKEEP_SMTP_URL", smtp.url)
        monkeypatch.setenv("JOTKEEP_MAIL_PASSWORD", smtp.password)
        await matrix.meet(encrypted=True)
        async with matrix.serving():
            first = await owner.asks("email sam@venue.example that the hall is booked")
            for typed in ("send", "📤"):
                await owner.says(typed)
                remark, card = await owner.next_messages(2)
                assert "only reacting to the draft with 📤" in remark.text
            assert not smtp.messages
            await owner.reacts("📤", on=card)
            assert (await owner.answer()).text.startswith("✉ Sent to sam@venue.example")
            await owner.reacts("📤", on=first)
            assert "already been sent" in (await owner.answer()).text
        [mail] = smtp.messages
    assert "The hall is booked." in mail.get_content()


async def test_the_widest_text_is_split_under_the_event_limit(matrix, owner):
    await matrix.meet(encrypted=True)
    text = "é" * 8000 + "🙂" * 4000 + "&" * 4000
    async with matrix.serving():
        await matrix.bot.tell("matrix", [notice(text)])
        await eventually(lambda: "".join(one.body for one in owner.heard[2:]) == text)


@pytest.mark.parametrize("matrix", ["limited"], indirect=True)
async def test_reactions_leave_the_default_rate_limit_to_receipts(matrix, owner):
    await owner.opens_room(matrix.user)
    async with matrix.serving(between_messages=5, lull=0):
        await owner.answer()
        for text in ("Skip all", "todo: rake", "todo: dig", "todo: sow"):
            await owner.asks(text)
        assert owner.reactions
        assert not any("slow down" in line for line in matrix.announced)
        for number in range(6):
            await owner.says(f"todo: fix gate {number}")
        receipts = await owner.next_messages(6)
    assert [one.text for one in receipts] == [f"☐ Fix gate {number}" for number in range(6)]
