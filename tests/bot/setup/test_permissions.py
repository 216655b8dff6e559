"""What the bot makes is its owner's alone."""

import pytest

from bot.doctor import models


@pytest.fixture
def folder(home, tmp_path, monkeypatch, loaded_encoder):
    """The owner's own notes, and a home, that every user can enter."""
    monkeypatch.setattr(models, "Encoder", lambda _model: loaded_encoder)
    monkeypatch.setenv("JOTKEEP_VAULT", str(tmp_path / "notes"))
    home.mkdir()
    (tmp_path / "notes/user").mkdir(parents=True)
    (tmp_path / "notes/user/inbox.md").write_text("- [ ] Mine\n")
    return tmp_path / "notes"


def open_to_others(*folders):
    paths = (path for folder in folders for path in folder.rglob("*"))
    return {path.name for path in paths if path.stat().st_mode & 0o077}


async def test_in_an_open_folder_only_the_owners_own_files_stay_open(folder, home, chat):
    await chat.say("call the plumber")
    await chat.say("out of rice")
    await chat.say("what did I say about the plumber?")
    await chat.say("/export")
    assert open_to_others(folder, home) == {"user", "inbox.md"}


async def test_doctor_shuts_what_was_left_open_but_not_the_owners_files(folder, chat, command):
    await chat.say("out of rice")
    chat.write("user/lists/by-hand.md", "- [ ] Socks\n")
    await chat.bot.writer.keep_outside_edits()
    for path in [folder / ".git", *(p for p in folder.rglob("*") if ".git" not in p.parts)]:
        path.chmod(0o755 if path.is_dir() else 0o644)
    assert "Other users can read" in (await command("doctor")).stdout
    await command("doctor", "--fix")
    assert open_to_others(folder) == {"user", "inbox.md", "lists", "by-hand.md"}
    assert "Other users" not in (await command("doctor")).stdout
