"""Each dependency, failed."""

import shutil

import pytest

from bot.channel import ChannelError
from bot.channels.matrix.marks import PROBLEM
from bot.doctor.connections import connection_checks
from bot.doctor.finding import run_checks
from bot.settings import load_settings
from memory.errors import StorageError
from tests.process import eventually


async def test_a_message_without_its_key_is_told_of_and_filed_when_the_key_comes(matrix, owner):
    await matrix.meet(encrypted=True)
    client, held = owner.client, []
    send = client.send

    async def withholding(method, path, *rest):
        if "sendToDevice" in path:
            held.append((method, path, *rest))
            return await send(method, f"{path}x", '{"messages": {}}', *rest[1:])
        return await send(method, path, *rest)

    client.invalidate_outbound_session(owner.room)
    client.send = withholding
    sent = await owner.says("todo: rake")
    client.send = send
    async with matrix.serving():
        told = await owner.answer()
    assert "could not decrypt" in told.text
    assert told.relation == {"m.in_reply_to": {"event_id": sent}}
    async with matrix.serving():
        await send(*held[0])
        assert (await owner.answer()).text == "☐ Rake"


async def test_outages_and_lost_answers_repeat_nothing(matrix, owner, wire):
    await matrix.meet(encrypted=True)
    wire.faults["/sync"] = 502
    async with matrix.serving():
        await matrix.announces("cannot be reached")
        await owner.says("todo: rake")
        wire.faults = {"sendToDevice": 502}
        await wire.sees("sendToDevice", times=2)
        wire.faults = {"/send/": "lose answer"}
        await wire.sees("/send/m.room.encrypted", times=2)
        assert "cannot be reached" in await matrix.bot.marks.get(PROBLEM)
        wire.faults.clear()
        await owner.says("todo: dig")
        assert [one.text for one in await owner.next_messages(2)] == ["☐ Rake", "☐ Dig"]
        await matrix.announces("working again")


async def test_a_stalled_sync_is_given_up(matrix, owner, wire):
    await matrix.meet()
    wire.faults["/sync"] = "stall"
    async with matrix.serving(catching_up=2):
        await matrix.announces("stopped answering")
        wire.faults.clear()
        assert (await owner.asks("todo: rake")).text == "☐ Rake"


async def test_on_a_full_disk_the_message_stays_with_the_homeserver(matrix, owner, monkeypatch):
    async def full(*_, **__):
        raise StorageError("state.db", "the disk is full", full=True)

    await matrix.meet(encrypted=True)
    async with matrix.serving():
        monkeypatch.setattr(matrix.bot.inbox, "receive", full)
        assert (await owner.asks("todo: rake")).text == "Not saved: the disk is full"
    async with matrix.serving():
        assert (await owner.answer()).text == "☐ Rake"


async def test_signing_out_ends_the_run_and_the_next_logs_in(matrix, owner, synapse):
    await matrix.meet(encrypted=True)
    with pytest.raises(ChannelError, match="signed out"):  # noqa: PT012
        async with matrix.serving(long_poll=0.5):
            await owner.asks("todo: rake")
            synapse.sign_out(matrix.user)
            await eventually(matrix.task.done)
    async with matrix.serving():
        await owner.knows_devices(matrix.user, 2)
        assert (await owner.asks("todo: dig")).text == "☐ Dig"


async def test_a_token_works_until_its_keys_are_elsewhere(matrix, owner, synapse, monkeypatch):
    monkeypatch.delenv("MATRIX_PASSWORD")
    monkeypatch.setenv("MATRIX_ACCESS_TOKEN", synapse.token(matrix.user))
    await matrix.meet(encrypted=True)
    shutil.rmtree(matrix.home / "matrix")
    for token, cause in ((None, "keys are elsewhere"), ("syt_revoked", "rejects the token")):
        if token:
            monkeypatch.setenv("MATRIX_ACCESS_TOKEN", token)
        with pytest.raises(ChannelError, match=cause):
            async with matrix.serving():
                await eventually(matrix.task.done)


async def test_doctor_notices_a_misspelt_owner(matrix, monkeypatch):
    monkeypatch.setenv("MATRIX_OWNER_ID", "@alxe:localhost")
    _, note = await run_checks(connection_checks(load_settings(), "matrix"))
    assert "MATRIX_OWNER_ID" in note.advice


async def test_an_identity_from_elsewhere_is_kept_and_doctor_says_what_to_do(matrix, owner):
    await matrix.meet(encrypted=True)
    shutil.rmtree(matrix.home / "matrix")
    for file in matrix.home.glob("state.db*"):
        file.unlink()
    async with matrix.serving():
        assert "Text me anything" in (await owner.answer()).text
    _, note = await run_checks(connection_checks(load_settings(), "matrix"))
    assert "/verify JOTKEEP" in note.advice
