"""JOTKEEP_VAULT pointed at a folder that another program has kept."""

import time
from pathlib import Path

import pytest

from memory.notes import subjects
from memory.vault.folder import Vault
from tests.dialogue import Dialogue, git
from tests.memory.transfer.folders import BUDDY, DENDRON, OBSIDIAN, contents, lay_out


def start_repository(folder):
    git(folder, "init", "--quiet")
    lay_out(folder, {".gitignore": "private/\n", "private/Diary.md": "Mine\n", "run.sh": "a\n"})
    git(folder, "add", ".")
    git(folder, "-c", "user.name=Ana", "-c", "user.email=a@example.com", "commit", "-m", "Mine")
    lay_out(folder, {"run.sh": "b\n", "staged.txt": "c\n", "Draft.md": "Half a thought\n"})
    git(folder, "add", "staged.txt")


@pytest.mark.parametrize(
    ("files", "has_git"),
    [(OBSIDIAN, True), (DENDRON, False), (BUDDY, True)],
    ids=["obsidian", "dendron", "buddy"],
)
async def test_a_month_in_an_existing_folder_rewrites_nothing(
    files, has_git, home, source, loaded_encoder, monkeypatch
):
    monkeypatch.setenv("JOTKEEP_VAULT", str(lay_out(source, files)))
    if has_git:
        start_repository(source)
    before, chat = contents(source), Dialogue(loaded_encoder)
    try:
        said = await chat.restart(at="2027-01-04T08:30")
        chat.edit("HEARTBEAT.md", "Heartbeat: 30 minutes", "Heartbeat: off")
        await chat.say("call the dentist tomorrow at 3pm. we're out of oat milk")
        await chat.say("measure the kitchen on friday")
        assert "Facts\n• Runs the finance team" in await chat.say("who is Priya?")
        rules = await chat.say("/rules")
        assert ("credit" in rules) == ("Kitchen" in rules)
        assert "oak" in await chat.say("/project kitchen")
        assert "rye" in await chat.say("what is the starter fed with?")
        said += await chat.wait_until("2027-01-05T08:05")
        assert "dentist" in said
        said += await chat.restart(at="2027-02-05T08:00")
        assert "gate" not in said
        assert "Renew" not in said
        await chat.bot.writer.keep_outside_edits()
    finally:
        await chat.close()
    assert "Monthly: 2027-01" in chat.git("log", "--format=%s")
    assert {path: contents(source).get(path) for path in before} == before
    if has_git:
        assert chat.git("status", "--porcelain").splitlines() == ["M run.sh", "A  staged.txt"]
        assert chat.git("ls-files", "private") == ""


def test_a_type_is_read_once_and_again_when_its_note_has_changed(source, monkeypatch):
    vault = Vault(lay_out(source, OBSIDIAN))
    assert subjects.named(vault, subjects.PERSON) == ["People/Priya Sharma.md"]
    with monkeypatch.context() as patched:
        patched.setattr(Path, "open", None)
        assert subjects.is_a(vault, "Projects/Kitchen.md", subjects.PROJECT)
    lay_out(source, {"Home.md": "---\ntype: project\n---\n"})
    later = time.monotonic() + 61
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert subjects.named(vault, subjects.PROJECT) == ["Home.md", "Projects/Kitchen.md"]
