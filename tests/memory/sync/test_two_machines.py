"""The bot, a bare repository, and a laptop that edits the same files."""

import codecs
import re

import pytest

from bot.jobs.sync import sync_now
from bot.settings import load_settings
from bot.wiring import open_bot
from memory.state.sync_status import untold_clashes
from memory.sync.remote import Remote
from tests.dialogue import git

INBOX, LOG, USER = "user/inbox.md", "logs/2027-01-04.md", "agent_brain/identity/USER.md"


async def heard(chat, *times):
    return [text for at in times if (text := await chat.wait_until(at))]


async def test_a_task_ticked_on_the_laptop_stops_reminding_while_the_next_is_added(chat, clone):
    await chat.say("remind me to move the car at 9")
    laptop = await clone()
    laptop.edit(INBOX, "[ ] Move", "[x] Move")
    laptop.write("user/notes/boat.md", "# Boat\n\nThe mooring code is zanzibar.\n")
    laptop.push()
    await chat.say("remind me to water the ferns at 9:10")
    pushed = laptop.git("rev-parse", "HEAD")

    await chat.restart()

    assert await heard(chat, "09:05") == []
    assert "Water the ferns" in await chat.wait_until("09:10")
    assert "zanzibar" in await chat.say("what is the mooring code?")
    assert git(laptop.remote, "rev-parse", "HEAD") == pushed  # a rehearsal only pulls


async def test_a_task_ticked_while_the_bot_was_down_does_not_ring_late(chat, clone):
    await chat.say("remind me to move the car at 9")
    await chat.say("remind me to water the ferns at 9:10")
    laptop = await clone()
    laptop.edit(INBOX, "[ ] Move", "[x] Move")
    laptop.push()

    assert await chat.restart(at="11:30") == "⏰ Water the ferns (was due 09:10)"


async def test_lines_added_on_both_sides_survive_and_undo_still_works(chat, clone, sync):
    laptop = await clone()
    laptop.write(INBOX, "# Inbox\n\n- [ ] Oil the gate\n")
    laptop.write(LOG, "# 2027-01-04\n\n- 07:00 me: early\n- 11:00 me: late\n")
    laptop.push()
    await chat.say("call the plumber")
    chat.write(INBOX, chat.read(INBOX) + "- [ ] Oil the gate\n- [ ] By hand\n")

    outcome = await sync()

    assert (outcome.clashes, outcome.error) == ([], None)
    assert sorted(chat.entries()) == ["[ ] By hand", "[ ] Call the plumber", "[ ] Oil the gate"]
    assert [line[:5] for line in chat.entries(LOG)] == ["07:00", "08:30", "08:30", "11:00"]
    assert chat.read(LOG).startswith("# 2027-01-04\n\n- 07:00")
    assert chat.git("status", "--porcelain") == ""
    await chat.say("undo")
    await sync()
    laptop.pull()
    assert laptop.read(INBOX) == "# Inbox\n\n- [ ] Oil the gate\n- [ ] By hand\n"


@pytest.mark.pitfall("In a conflict, one machine's edit wins in silence.")
async def test_a_line_changed_on_both_sides_is_kept_twice_and_told_once(chat, clone, sync):
    await chat.say("call the plumber")
    laptop = await clone()
    laptop.edit(INBOX, "plumber", "roofer")
    laptop.push()
    chat.edit(INBOX, "plumber", "glazier")
    await sync()
    await chat.restart()

    assert await heard(chat, "08:31", "08:40", "08:50") == [
        "Both sides changed a line in user/inbox.md. I kept both.\n"
        "Here: [ ] Call the glazier\nRemote: [ ] Call the roofer"
    ]
    assert len(set(re.findall(r"\^\w+", chat.read(INBOX)))) == 2


async def test_edits_follow_what_the_other_side_moved_and_deleted_lines_stay_gone(
    chat, clone, sync
):
    chat.write(INBOX, "# Inbox\n\n- [ ] Pay the rent ^rent01\n")
    chat.write("agent_brain/people/user.sam.md", "# Sam\n\n- Likes tea\n- Owes money\n")
    chat.write("agent_brain/ideas/kite.md", "# Kite\n\n- Red\n")
    laptop = await clone()
    laptop.edit(INBOX, "[ ]", "[x]")
    laptop.edit("agent_brain/people/user.sam.md", "tea", "green tea")
    laptop.edit("agent_brain/ideas/kite.md", "Red", "Blue")
    laptop.push()
    chat.write(INBOX, "# Inbox\n")
    chat.write("user/home.md", "# Home\n\n- [ ] Pay the rent ^rent01\n")
    chat.write("agent_brain/archive/ideas/kite.md", "# Kite\n\nArchived on 2027-01-04.\n\n- Red\n")
    (chat.vault / "agent_brain/ideas/kite.md").unlink()
    (chat.vault / "agent_brain/people/user.sam.md").unlink()

    outcome = await sync()

    assert (chat.entries(), chat.entries("user/home.md")) == ([], ["[x] Pay the rent"])
    assert chat.entries("agent_brain/archive/ideas/kite.md") == ["Blue"]
    assert not (chat.vault / "agent_brain/ideas/kite.md").exists()
    assert chat.entries("agent_brain/people/user.sam.md") == ["Likes green tea"]
    assert [clash.kind for clash in outcome.clashes] == ["deleted"]


async def test_a_new_home_becomes_the_vault_that_the_remote_holds(chat, clone, monkeypatch, home):
    chat.edit(USER, "- Name:", "- Name: Alex")
    await chat.say("call the plumber")
    await clone()
    monkeypatch.setenv("JOTKEEP_HOME", f"{home}2")
    settings = load_settings()
    async with open_bot(settings, chat.clock) as second:
        outcome = await sync_now(second, settings.remote_address)

    assert (outcome.error, outcome.clashes) == (None, [])
    assert git(settings.vault, "rev-parse", "HEAD^{tree}") == chat.git("rev-parse", "HEAD^{tree}")
    assert git(settings.vault, "status", "--porcelain") == ""


async def test_files_of_other_kinds_are_never_lost(chat, clone, sync, tmp_path):
    laptop = await clone()
    laptop.write("user/files/a.png", b"\0base")
    laptop.push()
    await sync()
    laptop.write("user/files/a.png", b"\0laptop")
    laptop.write(".env", "theirs")
    laptop.write(".obsidian/workspace.json", "theirs")
    laptop.write("outside/planted.md", "- planted\n")
    (laptop.folder / "user/link.md").symlink_to(tmp_path / "secret")
    laptop.push()
    chat.write("user/files/a.png", b"\0here")
    chat.git("-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-am", "Retouch")
    chat.write(".env", "mine")
    chat.write(".obsidian/workspace.json", "mine")
    (tmp_path / "elsewhere").mkdir()
    (chat.vault / "outside").symlink_to(tmp_path / "elsewhere")

    outcome = await sync()
    await sync()

    assert {f.read_bytes() for f in chat.vault.glob("user/files/*")} == {b"\0here", b"\0laptop"}
    assert chat.read(".env") == chat.read(".obsidian/workspace.json") == "mine"
    assert all(path.startswith("user/files/") for path in outcome.pulled)
    assert not list((tmp_path / "elsewhere").iterdir())
    assert not (chat.vault / "user/link.md").is_symlink()
    told = {"user/link.md", "user/files/a.png", "outside/planted.md", ".env"}
    assert {clash.path for clash in outcome.clashes} == told
    assert {clash.path for clash in await untold_clashes(chat.bot.marks)} == told
    laptop.pull()
    assert (laptop.folder / "user/link.md").is_symlink()
    assert (laptop.read(".env"), laptop.read("outside/planted.md")) == ("theirs", "- planted\n")


async def test_a_push_that_loses_a_race_tries_again_and_holds_no_lock(
    chat, clone, sync, monkeypatch
):
    chat.write("user/a.md", codecs.BOM_UTF16_LE + "- one\r\n".encode("utf-16-le"))
    laptop = await clone()
    laptop.write("user/a.md", codecs.BOM_UTF16_LE + "- one\r\n- two\r\n".encode("utf-16-le"))
    chat.write("user/a.md", codecs.BOM_UTF16_LE + "- uno\r\n".encode("utf-16-le"))

    async def overtaken(remote, *arguments, push=Remote.push):
        assert not await chat.bot.lock("writer").is_held()
        if laptop.git("status", "--porcelain"):
            laptop.push()
        await push(remote, *arguments)

    monkeypatch.setattr(Remote, "push", overtaken)
    assert (await sync()).error is None
    laptop.pull()
    assert (laptop.folder / "user/a.md").read_bytes().decode("utf-16") == "- uno\r\n- two\r\n"
