"""`jotkeep backup` and `jotkeep restore`."""

import asyncio
import gzip
import io
import json
import os
import shutil
import sqlite3
import tarfile
from contextlib import closing

import pytest

from bot.cli.backup import backup, restore
from bot.console import CommandError
from bot.pulse import run_lock
from bot.settings import load_settings
from bot.wiring import open_bot
from handlers.conversation.incoming import Message
from heartbeat.clock import SystemClock
from memory.state.database import Database
from tests.standins.phone import Phone


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    def move_to(name):
        monkeypatch.setenv("JOTKEEP_HOME", str(tmp_path / name))
        return tmp_path / name

    return move_to


@pytest.fixture
async def small(home, tmp_path):
    """The backup of a home that holds one note."""
    (home / "vault").mkdir(parents=True)
    (home / "vault/note.md").write_text("Rice\n")
    async with Database.open(home / "state.db"):
        await backup(load_settings(), tmp_path / "small.tar.gz")
    return tmp_path / "small.tar.gz"


async def test_after_a_round_trip_buttons_undo_and_reminders_work(
    chat, home, tmp_path, move_to, monkeypatch
):
    await chat.close()
    shutil.move(home / "vault", tmp_path / "notes")
    (home / "config.toml").write_text(f'# Mine\nVAULT = "{tmp_path}/notes"\nlocale = "en_GB"\n')
    await chat.restart()
    await chat.say("remind me to move the car at 9")
    await chat.say("remind me to feed the cat at 11")
    await chat.say("out of rice")
    rice = chat.last
    await chat.wait_until("09:00")
    reminder = chat.last
    waiting = Message(sent_at=chat.clock.now())
    photo = Phone(chat).file("photo", b"jpeg")
    await chat.bot.inbox.receive("terminal", waiting.with_attachments([photo]))
    chat.write("user/Café ☕.md", "Not committed yet\n")
    history = chat.git("log", "--format=%H")

    await backup(load_settings(), tmp_path / "all.tar.gz")
    await chat.close()
    shutil.rmtree(home)
    shutil.rmtree(tmp_path / "notes")
    new_home = move_to("new home")
    with monkeypatch.context() as patch:
        patch.setenv("JOTKEEP_VAULT", str(tmp_path / "new notes"))
        await restore(load_settings(), tmp_path / "all.tar.gz")

    private = [tmp_path / "all.tar.gz", new_home, *new_home.glob("*.*"), tmp_path / "new notes"]
    assert {path.stat().st_mode & 0o077 for path in private} == {0}
    assert (new_home / "config.toml").read_text().startswith('# Mine\nlocale = "en_GB"\n')
    assert await chat.restart(at="09:05") == "📝 Photo → Notes", "and no reminder rings twice"
    assert chat.vault == tmp_path / "new notes"
    assert list(Phone(chat).kept.values()) == [b"jpeg"]
    assert chat.git("log", "--format=%H").endswith(history)
    assert chat.git("fsck", "--no-dangling") == ""
    assert chat.read("user/Café ☕.md") == "Not committed yet\n"
    assert await chat.press("Done", on=reminder) == "☑ Move the car"
    assert (await chat.press("Undo", on=rice)).startswith("↩ Undone")
    assert await chat.wait_until("11:00") == "⏰ Feed the cat"


async def test_a_backup_waits_for_the_change_under_way(chat, tmp_path):
    async with chat.bot.lock("writer"):
        saving = asyncio.create_task(backup(load_settings(), tmp_path / "all.tar.gz"))
        await asyncio.sleep(0.1)
        chat.write("user/late.md", "The second half of a change\n")
    await saving
    with tarfile.open(tmp_path / "all.tar.gz") as tar:
        assert "vault/user/late.md" in tar.getnames()


async def test_links_are_saved_as_copies_and_the_rest_is_named(small, home, tmp_path, capsys):
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/far.md").write_text("Far\n")
    for name, target in (("shared", tmp_path / "shared"), ("loop", "."), ("broken", "nowhere")):
        (home / "vault" / name).symlink_to(target)
    os.mkfifo(home / "vault/pipe")
    await backup(load_settings(), tmp_path / "links.tar.gz")
    with tarfile.open(tmp_path / "links.tar.gz") as tar:
        assert tar.getnames()[2:] == ["vault/note.md", "vault/shared", "vault/shared/far.md"]
    assert capsys.readouterr().err.count("Left out") == 3


async def test_a_backup_overwrites_nothing_and_stays_out_of_the_vault(small, home, move_to):
    before = small.read_bytes()
    for file, cause in ((small, "exists already"), (home / "vault/b.tgz", "inside the vault")):
        with pytest.raises(CommandError, match=cause):
            await backup(load_settings(), file)
    assert small.read_bytes() == before
    nowhere = move_to("mistyped")
    with pytest.raises(CommandError, match="Is JOTKEEP_HOME right"):
        await backup(load_settings(), small.with_name("other.tgz"))
    assert not nowhere.exists()


async def test_a_restore_overwrites_nothing_and_keeps_off_a_bot(small, home, move_to, monkeypatch):
    (home / "vault/note.md").write_text("Newer\n")
    with pytest.raises(CommandError, match="is in the way"):
        await restore(load_settings(), small)
    async with run_lock(move_to("new")):
        with pytest.raises(CommandError, match="is running"):
            await restore(load_settings(), small)
    monkeypatch.setenv("JOTKEEP_VAULT", str(home / "vault"))
    with pytest.raises(CommandError, match="vault is in the way"):
        await restore(load_settings(), small)
    assert (home / "vault/note.md").read_text() == "Newer\n"


@pytest.mark.parametrize("use", [None, "user/inbox.md", "user/scan.pdf", "a message"])
async def test_a_restore_replaces_a_home_that_was_only_looked_at(small, move_to, use):
    new = move_to("new")
    async with open_bot(load_settings(), SystemClock()) as bot:  # as `status` does
        if use == "a message":
            await bot.inbox.receive("terminal", Message(sent_at=bot.now, text="rice"))
        elif use:
            (new / "vault" / use).write_text("Mine\n")
    if use:
        with pytest.raises(CommandError, match="is in the way"):
            await restore(load_settings(), small)
    else:
        await restore(load_settings(), small)
        assert [file.name for file in (new / "vault").iterdir()] == ["note.md"]


async def test_mail_that_was_about_to_go_is_not_sent_from_a_backup(small, home, tmp_path, move_to):
    async with Database.open(home / "state.db") as database:
        await database.run(
            "INSERT INTO dispatches VALUES ('1', 'terminal', 'a.md', 1, ?)", '{"step": "approved"}'
        )
    await backup(load_settings(), tmp_path / "mail.tar.gz")
    new_home = move_to("new")
    await restore(load_settings(), tmp_path / "mail.tar.gz")
    with closing(sqlite3.connect(new_home / "state.db")) as database:
        (stored,) = database.execute("SELECT dispatch FROM dispatches").fetchone()
    assert json.loads(stored) == {"step": "under way"}


def swapping(old, name=None, content=b"", **fields):
    """Gives a function that packs a backup again, with one member replaced."""

    def repacked(archive):
        packed = io.BytesIO()
        with (
            tarfile.open(fileobj=io.BytesIO(archive)) as source,
            tarfile.open(fileobj=packed, mode="w:gz") as tar,
        ):
            for member in source:
                data = source.extractfile(member)
                if member.name == old:
                    member, data = tarfile.TarInfo(name or old), io.BytesIO(content)
                    for field, value in {"size": len(content), **fields}.items():
                        setattr(member, field, value)
                tar.addfile(member, data)
        return packed.getvalue()

    return repacked


NOTE, MANIFEST = "vault/note.md", "jotkeep-backup.json"
BAD_ARCHIVES = {
    "empty": (lambda _: b"", "not a backup"),
    "text": (lambda _: b"Dear diary", "not a backup"),
    "another tar": (swapping(MANIFEST, "README"), "not a backup"),
    "cut short": (lambda archive: archive[:-6], "damaged"),
    "wrong checksum": (lambda archive: archive[:-8] + bytes(4) + archive[-4:], "damaged"),
    "cut at a member": (
        lambda archive: gzip.compress(gzip.decompress(archive).rpartition(NOTE.encode())[0]),
        "damaged",
    ),
    "newer": (swapping(MANIFEST, content=b'{"format":2,"vault":"","members":2}'), "newer"),
    "bad database": (swapping("home/state.db", content=b"x" * 999), "state.db is damaged"),
    "bad settings": (swapping(NOTE, "home/config.toml", b"= ="), "config.toml is damaged"),
    "climbing": (swapping(NOTE, "vault/../../../outside"), "no backup of"),
    "stray": (swapping(NOTE, "home/locks/run"), "no backup of"),
    "twice": (swapping(NOTE, "home/state.db"), "twice"),
    "link": (swapping(NOTE, type=tarfile.SYMTYPE, linkname="../.."), "no backup of"),
    "hard link": (swapping(NOTE, type=tarfile.LNKTYPE, linkname="home/state.db"), "no backup of"),
    "pipe": (swapping(NOTE, type=tarfile.FIFOTYPE), "no backup of"),
}


async def test_a_damaged_or_strange_archive_leaves_nothing_behind(small, tmp_path, move_to):
    sound, new_home = small.read_bytes(), move_to("new")
    absolute = (swapping(NOTE, str(tmp_path / "outside")), "no backup of")
    for name, (spoil, cause) in (BAD_ARCHIVES | {"absolute": absolute}).items():
        small.write_bytes(spoil(sound))
        with pytest.raises(CommandError) as refusal:
            await restore(load_settings(), small)
        assert cause in str(refusal.value), name
        assert [path.name for path in new_home.iterdir()] == ["locks"], name
    assert {path.name for path in tmp_path.iterdir()} == {"home", "new", small.name}


async def test_the_archive_does_not_choose_where_the_vault_goes(small, tmp_path, move_to):
    config = f'[jotkeep]\nvault = "{tmp_path}/chosen"\n'.encode()
    small.write_bytes(swapping(NOTE, "home/config.toml", config)(small.read_bytes()))
    new_home = move_to("new")
    await restore(load_settings(), small)
    assert load_settings().vault == new_home / "vault"
    assert not (tmp_path / "chosen").exists()
