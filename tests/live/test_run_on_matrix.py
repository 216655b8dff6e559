"""The real process, against a real Synapse."""

import asyncio
import json
import time

import pytest

from tests.crashing import forty_messages_through_five_kills
from tests.dialogue import git
from tests.live.synapse import PASSWORD
from tests.process import jotkeep, running
from tests.standins.files import pdf
from tests.standins.telegram import TelegramStandIn


@pytest.mark.parametrize("encrypted", [False, True], ids=["plain", "encrypted"])
async def test_forty_messages_through_five_kills(matrix, owner, synapse, tmp_path, encrypted):
    await matrix.meet(encrypted=encrypted)
    vault = matrix.home / "vault"
    async with running(None, tmp_path) as bot:
        answered = await forty_messages_through_five_kills(bot, vault, owner.says, owner.heard)

    assert answered == list(range(40)), "transaction ids leave not one reply repeated"
    assert git(vault, "rev-list", "--count", "--grep=^File:", "HEAD") == "40"
    assert {message.is_encrypted for message in owner.heard} == {encrypted}
    assert len(synapse.devices(matrix.user)) == 1
    assert set(bot.output.splitlines()) == {f"Listening on Matrix as {matrix.user}."}


@pytest.mark.parametrize("preferred", ["telegram", "matrix"])
async def test_two_platforms_answer_each_and_remind_on_one(
    matrix, owner, wire, tmp_path, preferred
):
    # Telegram's library is loaded without `cryptography`, which the room and the PDF must not miss.
    await matrix.meet(encrypted=True)
    async with (
        TelegramStandIn() as telegram,
        running(telegram, tmp_path, JOTKEEP_PLATFORM=preferred),
    ):
        with telegram.outage():
            assert (await owner.asks("todo: oil the gate")).text == "☐ Oil the gate"
        wire.faults["/"] = 502
        await owner.says("todo: sweep the yard")
        await wire.sees("/", times=2)
        telegram.owner.says("todo: mend the fence")
        await telegram.next_messages(timeout=60)
        wire.faults.clear()
        assert (await owner.answer()).text == "☐ Sweep the yard"

        telegram.owner.says("remind me to move the car in 10 minutes", date=int(time.time()) - 3600)
        await telegram.next_messages(timeout=60)
        await (owner.answer() if preferred == "matrix" else telegram.next_messages(timeout=60))
        # Each outbox keeps its order, so a reminder in the wrong place would come before these.
        await owner.asks("todo: rake")
        telegram.owner.says("todo: dig")
        await telegram.next_messages(timeout=60)
        await owner.sends_file(pdf("The boiler code is 4471", password=""), "boiler.pdf")
        assert "You can ask me about what it says" in (await owner.answer()).text

    heard = {"matrix": owner.heard[2:-1], "telegram": telegram.sent}
    texts = {name: [message.text[:9] for message in heard[name]] for name in heard}
    texts[preferred].remove("⏰ Move th")
    assert texts == {
        "matrix": ["☐ Oil the", "☐ Sweep t", "☐ Rake"],
        "telegram": ["☐ Mend th", "☐ Move th", "☐ Dig"],
    }


async def test_the_commands_around_run_and_a_restored_home(matrix, owner, synapse, tmp_path):
    async def command(*arguments, **settings):
        return await asyncio.to_thread(jotkeep, *arguments, **settings)

    refused = await command("run", MATRIX_PASSWORD="not-the-right-one")
    assert (refused.returncode, "MATRIX_PASSWORD" in refused.stderr) == (2, True)
    assert "not-the-right-one" not in refused.stderr

    await matrix.meet(encrypted=True)
    backup, status, doctor, rehearsal = await asyncio.gather(
        command("backup", str(tmp_path / "backup.tar.gz")),
        command("status", "--json"),
        command("doctor"),
        command("chat", "--clock", "2027-01-04T09:00"),
    )
    assert backup.returncode == 0
    assert json.loads(status.stdout)["matrix"] == "paired"
    assert f"lets {matrix.user} in" in doctor.stdout
    assert "not verified" not in doctor.stdout
    assert "paired with Matrix" in rehearsal.stderr
    for file in (matrix.home / "matrix").iterdir():
        assert file.stat().st_mode & 0o077 == 0
        assert PASSWORD.encode() not in file.read_bytes()

    async with matrix.serving():
        await owner.asks("todo: after the backup")
    matrix.home.rename(tmp_path / "lost")
    assert (await command("restore", str(tmp_path / "backup.tar.gz"))).returncode == 0
    async with matrix.serving():
        await owner.knows_devices(matrix.user, 2)
        assert (await owner.asks("todo: oil the gate")).text == "☐ Oil the gate"
    assert "backup" not in matrix.inbox
    assert "not verified" not in (await command("doctor")).stdout
