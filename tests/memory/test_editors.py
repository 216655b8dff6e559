"""An editor beside the bot costs neither its own lines nor the bot's, however it saves."""

import ctypes
import os

import pytest

from benchmarks.editors import SAVES, beside_an_editor
from memory.writer.overwrites import Overwrites

INBOX = "user/inbox.md"


@pytest.fixture
async def two_tasks(chat):
    await chat.say("remind me to oil the gate at 11")
    await chat.say("remind me to wash the car")
    return chat.read(INBOX)


def headlines(chat):
    return sorted(line.partition(" ⏰")[0] for line in chat.entries())


@pytest.mark.pitfall("A file is read while an editor has emptied it.")
@pytest.mark.parametrize("written_first", [0, 9, 25, 36, 70])
@pytest.mark.parametrize("can_swap", [True, False])
async def test_a_save_that_is_open_across_a_message_and_a_restart_keeps_all_four_lines(
    chat, two_tasks, written_first, can_swap, monkeypatch
):
    if not can_swap:
        monkeypatch.setattr(ctypes, "CDLL", lambda name: None)
    text = f"{two_tasks}- [ ] By hand\n".encode()
    with (chat.vault / INBOX).open("wb", buffering=0) as file:
        file.write(text[:written_first])
        await chat.say("remind me to feed the cat")
        await chat.restart()
        file.write(text[written_first:])
    assert "Oil the gate" in await chat.wait_until("11:00")
    wanted = ["[ ] By hand", "[ ] Feed the cat", "[ ] Oil the gate", "[ ] Wash the car"]
    assert headlines(chat) == wanted
    assert chat.read(INBOX).count("# Inbox") == 1
    assert not list(chat.vault.rglob("*jotkeep-displaced"))


async def test_a_program_that_holds_the_note_open_to_append_loses_nothing(chat, two_tasks):
    with (chat.vault / INBOX).open("a") as file:
        await chat.say("remind me to feed the cat")
        file.write("- [ ] By hand\n")
    await chat.restart()
    assert {"[ ] By hand", "[ ] Feed the cat"} < set(chat.entries())


async def test_what_an_older_copy_saved_over_is_put_back_and_can_be_taken_out(chat, two_tasks):
    await chat.say("remind me to feed the cat")
    await chat.say("done with wash the car")
    chat.write(INBOX, f"{two_tasks}- [ ] By hand\n")
    told = await chat.restart()
    assert "so I put it back:\n• Feed the cat\n• Wash the car" in told
    assert {"[ ] By hand", "[ ] Feed the cat", "[x] Wash the car ✅ 2027-01-04"} < {*chat.entries()}
    assert chat.git("status", "--porcelain") == ""

    await chat.press("Take it out")
    assert await chat.restart() == ""
    assert headlines(chat) == ["[ ] By hand", "[ ] Oil the gate", "[ ] Wash the car"]


async def test_a_further_save_while_lines_are_put_back_loses_none(chat, two_tasks, monkeypatch):
    await chat.say("remind me to feed the cat")
    put_back = Overwrites.put_back

    async def after_a_save(self, vault):
        monkeypatch.setattr(Overwrites, "put_back", put_back)
        chat.write(INBOX, f"{two_tasks}- [ ] One\n- [ ] Two\n")
        await put_back(self, vault)

    monkeypatch.setattr(Overwrites, "put_back", after_a_save)
    chat.write(INBOX, f"{two_tasks}- [ ] One\n")
    await chat.restart()
    chat.write(INBOX, f"{two_tasks}- [ ] One\n- [ ] Two\n- [ ] Three\n")
    await chat.restart()
    assert {"[ ] Three", "[ ] Feed the cat"} < set(chat.entries())


async def test_a_note_that_vim_takes_away_in_mid_turn_parks_nothing(chat, two_tasks, monkeypatch):
    file, fsync = chat.vault / INBOX, os.fsync

    def take_away(descriptor):
        if file.with_name(".inbox.md.jotkeep-new").exists():
            monkeypatch.setattr(os, "fsync", fsync)
            file.replace(f"{file}~")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", take_away)
    assert "☐ Feed the cat" in await chat.say("remind me to feed the cat")
    chat.write(INBOX, f"{two_tasks}- [ ] By hand\n")
    await chat.restart()
    assert {"[ ] By hand", "[ ] Feed the cat", "[ ] Wash the car"} < set(chat.entries())


async def test_a_save_that_only_removes_the_newest_line_is_asked_about_once(chat, two_tasks):
    await chat.say("remind me to feed the cat")
    chat.write(INBOX, two_tasks)
    assert "Shall I put it back?\n• Feed the cat" in await chat.restart()
    assert await chat.restart() == ""
    assert chat.read(INBOX) == two_tasks
    assert await chat.say("yes") == "☐ Feed the cat"
    assert "[ ] Feed the cat" in chat.entries()


async def test_a_copy_that_was_open_for_hours_is_asked_about(chat, two_tasks):
    await chat.say("remind me to feed the cat")
    await chat.wait_until("10:30")
    chat.write(INBOX, f"{two_tasks}- [ ] By hand\n")
    assert "Shall I put it back?\n• Feed the cat" in await chat.restart()


@pytest.mark.parametrize("how", ["an earlier line", "later", "moved", "reworded", "undone"])
async def test_what_the_owner_meant_to_change_stays_so_without_a_word(chat, two_tasks, how):
    *_, gate, car = two_tasks.splitlines(keepends=True)
    if how == "later":
        await chat.wait_until("10:30")
    if how == "undone":
        await chat.say("/undo")
        car = "# Inbox\n"
    if how == "moved":
        chat.write("user/garage.md", car)
    new = {"reworded": "- [ ] Wash the van" + car[-9:], "undone": "# To do\n"}.get(how, "")
    chat.edit(INBOX, gate if how == "an earlier line" else car, new)
    saved = chat.read(INBOX)
    assert await chat.restart() == ""
    assert chat.read(INBOX) == saved


@pytest.mark.parametrize("rereads", [True, False], ids=["rereading", "from-its-buffer"])
@pytest.mark.parametrize("save", SAVES)
async def test_messages_beside_a_busy_editor_lose_no_line_of_either(chat, save, rereads):
    found = await beside_an_editor(chat, SAVES[save], rereads=rereads, messages=12)
    assert found.saves > 0
    assert (found.lost, found.doubled) == ([], [])
