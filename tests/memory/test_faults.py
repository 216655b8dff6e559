"""Nothing is lost, and nothing happens twice, whatever breaks."""

import asyncio
import errno
import itertools
import os
import shutil
import sqlite3
import subprocess
import time

import pytest

from bot.channel import WaitingError
from bot.worker.queue import MOST_ATTEMPTS
from handlers.conversation.incoming import Message
from memory.errors import StorageError
from memory.writer.files import VaultFile
from tests.memory.killed_turn import killed_at

LOG = "logs/2027-01-04.md"


async def test_a_kill_at_each_step_of_a_turn_files_it_once_and_answers_it(chat):
    await chat.say("remind me to start")
    for step in itertools.count(1):
        text = f"remind me to fix gate {step}"
        if not killed_at(step, text):
            break
        await chat.restart()
        assert len(chat.received) == 1
        assert chat.received[0].startswith(f"☐ Fix gate {step}")
        assert chat.entries().count(f"[ ] Fix gate {step}") == 1
        assert chat.entries(LOG).count(f"08:30 me: {text}") == 1
        assert chat.git("status", "--porcelain") == ""
        assert chat.git("rev-list", "--count", "HEAD") == str(3 + step)
    assert step > 10


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.pitfall("A file is replaced from a stale copy.")
async def test_an_edit_made_while_a_turn_was_half_written_is_kept(chat, monkeypatch, published):
    def publish_and_fail(file, publish=VaultFile.publish):
        if file._path == "user/inbox.md":
            if published:
                publish(file)
            raise StorageError("user/inbox.md", "input/output error")
        publish(file)

    with monkeypatch.context() as broken:
        broken.setattr(VaultFile, "publish", publish_and_fail)
        with pytest.raises(WaitingError):
            await chat.say("call the plumber")
        await chat.bot.outbox.deliver(chat.session._terminal)
        assert chat.session.take_unread() == []
    chat.write("user/inbox.md", chat.read("user/inbox.md") + "- [ ] by hand\n")

    assert await chat.restart() == "☐ Call the plumber"
    assert sorted(chat.entries()) == ["[ ] Call the plumber", "[ ] by hand"]


async def test_a_full_disk_is_named_and_the_message_is_filed_once_there_is_room(chat, monkeypatch):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = chat.notes()
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", no_room)
        for _ in range(MOST_ATTEMPTS + 1):
            with pytest.raises(WaitingError, match="the disk is full"):
                await chat.say("call the plumber")
    assert chat.notes() == before
    await chat.say("water the ferns")
    assert chat.entries() == ["[ ] Call the plumber", "[ ] Water the ferns"]


async def test_a_full_database_says_that_the_message_was_not_taken(chat):
    await chat.bot.database.value("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="the disk is full"):
        await chat.say("word " * 5000)


async def test_a_note_that_cannot_be_written_parks_its_message_and_no_other(chat):
    (chat.vault / "user/lists/shopping.md").mkdir(parents=True)
    assert "user/lists/shopping.md: is a directory" in await chat.say("out of rice")
    parked = chat.last
    assert await chat.say("call the plumber") == "☐ Call the plumber"

    (chat.vault / "user/lists/shopping.md").rmdir()
    assert "🛒 rice → Shopping" in await chat.press("Retry", on=parked)
    assert await chat.press("Retry", on=parked) == "That has been dealt with."
    assert chat.entries(LOG).count("08:30 me: out of rice") == 1


async def test_a_message_that_crashes_its_handler_is_logged_parked_and_reported(chat, monkeypatch):
    with monkeypatch.context() as buggy:
        buggy.setattr("handlers.capture.notes.add_task", lambda turn, intent: 1 / 0)
        told = await chat.say("out of rice. call the plumber")
    assert told.startswith("I could not file “out of rice. call the plumber”")
    assert "ZeroDivision" not in told
    assert chat.entries(LOG) == ["08:30 me: out of rice. call the plumber"]
    assert "user/lists/shopping.md" not in chat.notes()


async def test_a_message_that_keeps_killing_the_process_is_parked(chat):
    inbox = chat.bot.inbox
    await inbox.receive("terminal", Message(sent_at=chat.clock.now(), text="call the plumber"))
    await inbox.count_attempts(await inbox.next_waiting("terminal"), MOST_ATTEMPTS)
    assert (await chat.restart()).startswith("I could not file")
    assert await chat.bot.inbox.count("parked") == 1


async def test_a_leftover_index_lock_is_named_once_and_cleared_when_stale(chat):
    lock = chat.vault / ".git/index.lock"
    lock.touch()
    await chat.say("call the plumber")
    assert chat.received[0] == "☐ Call the plumber"
    assert "index.lock" in chat.received[1]
    assert await chat.say("water the ferns") == "☐ Water the ferns"

    os.utime(lock, (time.time() - 120,) * 2)
    await chat.wait_until("08:31")
    assert chat.git("status", "--porcelain") == ""
    assert "Water the ferns" in chat.git("show", "HEAD:user/inbox.md")


async def test_a_merge_under_way_is_named_and_not_concluded(chat):
    head = chat.git("rev-parse", "HEAD")
    (chat.vault / ".git/MERGE_HEAD").write_text(f"{head}\n")
    assert "middle of a merge" in await chat.say("call the plumber")
    assert (chat.git("rev-parse", "HEAD"), chat.entries()) == (head, ["[ ] Call the plumber"])


async def test_without_git_notes_are_saved_and_the_cause_is_named(chat, monkeypatch):
    monkeypatch.setenv("PATH", "")
    await chat.restart()
    assert "git is not installed" in await chat.say("call the plumber")
    assert chat.entries() == ["[ ] Call the plumber"]


async def test_commits_are_the_owners_when_git_knows_them_and_jotkeeps_when_not(chat):
    assert chat.git("log", "-1", "--format=%an") == "jotkeep"
    chat.git("config", "user.name", "The Owner")
    chat.git("config", "user.email", "owner@example.org")
    chat.git("config", "commit.gpgSign", "true")
    await chat.restart()
    await chat.say("call the plumber")
    assert chat.git("log", "-1", "--format=%an") == "The Owner"


async def test_what_the_owner_has_staged_stays_out_of_the_bots_commit(chat):
    chat.write("script.py", "print()\n")
    chat.git("add", "script.py")
    await chat.say("call the plumber")
    assert chat.git("status", "--porcelain") == "A  script.py"


async def test_a_deleted_git_folder_is_made_again_and_never_mistaken_for_the_one_above(chat):
    subprocess.run(["git", "init", "-q", chat.vault.parent], check=True)
    shutil.rmtree(chat.vault / ".git")
    await chat.say("call the plumber")
    await chat.say("water the ferns")
    assert (chat.vault / ".git").is_dir()
    assert "Water the ferns" in chat.git("show", "HEAD:user/inbox.md")


async def test_losing_the_state_database_loses_no_task_or_reminder(chat):
    await chat.say("remind me to move the car at 9")
    await chat.close()
    (chat.bot.settings.home / "state.db").unlink()
    assert await chat.restart(at="09:00") == "⏰ Move the car"


async def test_what_a_newer_version_wrote_is_refused_and_left_alone(chat):
    chat.write(".jotkeep-format", "2\n")
    with pytest.raises(StorageError, match="newer jotkeep wrote this vault"):
        await chat.restart()
    await chat.close()
    database = sqlite3.connect(chat.bot.settings.home / "state.db")
    database.execute("PRAGMA user_version = 99")
    database.close()
    with pytest.raises(StorageError, match="newer jotkeep wrote it"):
        await chat.restart()


async def test_processes_writing_at_once_lose_nothing(chat):
    texts = [f"remind me to fix gate {number}" for number in range(4)]
    await asyncio.gather(*(asyncio.to_thread(killed_at, 0, text) for text in texts))
    assert sorted(chat.entries()) == [f"[ ] Fix gate {number}" for number in range(4)]
    assert chat.git("rev-list", "--count", "HEAD") == "6"


async def test_the_words_reach_a_log_even_when_the_days_own_is_unusable(chat):
    (chat.vault / LOG).mkdir(parents=True)
    assert await chat.say("call the plumber") == "☐ Call the plumber"
    assert "me: call the plumber" in chat.read("logs/2027-01-04.more.md")


async def test_a_folder_that_is_a_link_is_used_and_a_circle_of_links_is_not(chat, tmp_path):
    (tmp_path / "shared").mkdir()
    (chat.vault / "user/lists").symlink_to(tmp_path / "shared")
    (tmp_path / "shared/again").symlink_to(tmp_path / "shared")
    (chat.vault / "user/up").symlink_to(chat.vault)
    receipt, warning = (await chat.say("out of rice")).splitlines()
    assert (receipt, "is not kept in" in warning) == ("🛒 rice → Shopping", True)
    assert await chat.say("/list") == "Shopping\n1. ☐ rice"


async def test_a_vault_that_is_gone_is_not_replaced_by_an_empty_one(chat):
    chat.vault.rename(chat.vault.with_name("moved"))
    with pytest.raises(StorageError, match="the vault that was here is gone"):
        await chat.restart()
    assert not chat.vault.exists()
    chat.vault.mkdir()
    await chat.restart()
    assert await chat.say("buy milk") == "🛒 milk → Shopping"
