"""Where the bot listens and speaks, and what it takes for new."""

import asyncio
import re

from tests.live.person import signed_in
from tests.process import eventually


async def test_it_invites_its_owner_to_an_encrypted_room_and_heeds_nobody_else(
    matrix, owner, stranger
):
    await stranger.opens_room(matrix.user)
    await stranger.says("todo: let me in")
    async with matrix.serving():
        await matrix.announces("accept the bot's invitation")
        await owner.accepts()
        welcome = await owner.answer()
    assert ("Text me anything" in welcome.text, welcome.is_encrypted) == (True, True)
    assert stranger.client.rooms[stranger.room].users[matrix.user].invited
    assert "let me in" not in matrix.log


async def test_what_is_said_before_the_join_is_filed_and_answered_in_its_room(matrix, owner):
    await matrix.meet()
    first, second = owner.room, await owner.opens_room(matrix.user)
    for number in range(3):
        await owner.says(f"todo: fix gate {number}")
    async with matrix.serving():
        assert [one.room for one in await owner.next_messages(3)] == [second] * 3
        await owner.says("todo: rake", room=first)
        await owner.says("todo: dig", room=second)
        assert {(one.room, one.text) for one in await owner.next_messages(2)} == {
            (first, "☐ Rake"),
            (second, "☐ Dig"),
        }


async def test_with_a_third_member_it_says_why_and_moves(matrix, owner, stranger):
    await matrix.meet()
    shared = owner.room
    await owner.says("todo: said in private")
    await owner.client.room_invite(shared, stranger.id)
    await stranger.accepts()
    await owner.says("todo: said in company")
    await stranger.says("todo: said by another")
    await owner.answer()
    async with matrix.serving():
        assert "Others can read this room" in (await owner.answer()).text
        private = await owner.accepts()
        receipt = await owner.answer()
    assert (receipt.room, receipt.text) == (private, "☐ Said in private")
    assert not any("Said in" in message.body for message in stranger.heard)
    assert matrix.log.count("todo:") == 1


async def test_an_owner_who_leaves_is_waited_for(matrix, owner):
    await matrix.meet()
    await owner.says("todo: rake")
    await owner.client.room_leave(owner.room)
    async with matrix.serving():
        await matrix.announces("start a direct chat")
        assert not owner.client.invited_rooms
        await owner.opens_room(matrix.user)
        assert (await owner.answer()).text == "☐ Rake"


async def test_a_backlog_of_hundreds_is_stored_in_order_with_its_times(matrix, owner):
    await matrix.meet()
    sent = [await owner.says(f"gate {number}") for number in range(260)]
    first = (await owner.client.room_get_event(owner.room, sent[0])).event
    async with matrix.serving():
        while not await matrix.bot.inbox.has_seen(f"matrix:{matrix.user}:{sent[-1]}"):
            await asyncio.sleep(0.05)
        rows = await matrix.bot.database.rows("SELECT incoming FROM inbox")
        stored = await matrix.bot.inbox.latest_version("matrix", f"{owner.room} {sent[0]}")
    assert re.findall(r"gate (\d+)", str(rows)) == [str(number) for number in range(260)]
    assert round(stored.sent_at.timestamp() * 1000) == first.server_timestamp


async def test_without_state_db_only_what_was_not_answered_is_filed(matrix, owner):
    await matrix.meet(encrypted=True)
    async with matrix.serving():
        await owner.asks("todo: rake")
    await owner.says("todo: dig")
    for file in matrix.home.glob("state.db*"):
        file.unlink()
    async with matrix.serving():
        assert (await owner.next_messages(2))[0].text == "☐ Dig"
    assert re.findall("Rake|Dig", matrix.inbox) == ["Rake", "Dig"]


async def test_encryption_that_is_turned_on_and_a_new_phone_are_followed(matrix, owner, synapse):
    await matrix.meet()
    async with matrix.serving():
        algorithm = {"algorithm": "m.megolm.v1.aes-sha2"}
        await owner.client.room_put_state(owner.room, "m.room.encryption", algorithm)
        await eventually(lambda: owner.client.rooms[owner.room].encrypted)
        assert (await owner.asks("todo: rake")).is_encrypted
        async with signed_in(synapse, owner.id) as phone:
            await eventually(lambda: owner.room in phone.client.rooms)
            await phone.says("todo: dig", room=owner.room)
            await eventually(lambda: any(one.text == "☐ Dig" for one in phone.heard))
        assert (await owner.answer()).text == "☐ Dig"
