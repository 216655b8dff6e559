"""Conflict copies, and notes that git does not keep."""

import zipfile

import pytest

from tests.bot.mcp.agent import beside
from tests.dialogue import git

COPIES = [
    "inbox.sync-conflict-20270104-091500-ABCDEFG.md",
    "inbox (conflicted copy).md",
    "inbox (Sam's conflicted copy 2027-01-04) (1).md",
    "inbox (In Konflikt stehende Kopie von Sam 2027-01-04).md",
    "inbox (Conflicted copy Pixel (2) 202701040915).md",
    "inbox (conflicted copy 2027-01-04 091500).md",
    "inbox_conflict-20270104-091500.md",
    "inbox 2.md",
    "inbox-LAPTOP-4F2K.md",
    "inbox-Sam’s MacBook Air.md",
    "inbox-thinkpad-2.md",
]


async def test_a_conflict_copy_is_no_note_anywhere(chat):
    await chat.say("remind me to call the bank at 10:00")
    for name in COPIES:
        chat.write(f"user/{name}", chat.read("user/inbox.md") + "- [ ] Wax the skis\n")
    await chat.say("done with call the bank")
    assert chat.entries()[0].startswith("[x] Call the bank")
    assert "⏰" not in await chat.wait_until("10:15")
    async with beside(chat) as agent:
        assert (await agent.call("list_tasks"))["tasks"] == []
        assert "skis" not in str(await agent.call("search", query="wax the skis"))
        assert "conflict copy" in await agent.refused("read", path="user/inbox 2.md")
    assert chat.git("ls-files", "user") == "user/inbox.md"
    await chat.say("/export zip")
    [sent] = (one.file for one in chat.messages if one.file)
    assert [name for name in zipfile.ZipFile(sent).namelist() if "inbox" in name] == [
        "user/inbox.md"
    ]


async def test_the_owner_is_told_once_and_offered_the_extra_lines(chat):
    await chat.say("call the bank")
    await chat.say("post the form")
    before = chat.read("user/inbox.md")
    chat.write("user/inbox 2.md", before.replace("[ ] Post", "[x] Post") + "- [ ] Wax the skis\n")
    await chat.say("/tasks")
    assert chat.last.text.endswith(
        "you:\n• Post the form\nOnly the copy has these:\n• Wax the skis"
    )
    offer = chat.last
    assert await chat.restart() + await chat.wait_until("09:00") == ""
    assert await chat.press("Add them", on=offer) == "Added to user/inbox.md:\n• Wax the skis"
    added = chat.last
    await chat.press("Add them", on=offer)
    assert chat.read("user/inbox.md") == before + "- [ ] Wax the skis\n"
    await chat.press("Undo", on=added)
    assert chat.read("user/inbox.md") == before


async def test_a_name_that_may_be_honest_is_judged_by_what_the_notes_share(chat):
    for task in ("call the bank", "post the form"):
        await chat.say(task)
    pasted = chat.read("user/inbox.md").splitlines()[-1]
    form = "# Meeting\n\nPresent:\n\n## Agenda\n- Minutes\n- {}\n- {}\n"
    trip = "# Trip\n\nWe leave on Friday.\nThe ferry is at nine.\n- Book the cabin\n"
    honest = {
        "user/Chapter.md": "# Chapter\n\nIt was dark.\n",
        "user/Chapter 2.md": "# Chapter\n\nThen it was light.\n",
        "user/Meeting.md": form.format("Roof", "Budget"),
        "user/Meeting 2.md": form.format("Garden", "Party"),
        "user/inbox-WORK.md": f"# Work\n\n{pasted}\n- [ ] File expenses\n",
        "user/What is a conflicted copy.md": "Dropbox makes them.\n",
        "user/Act two (conflict).md": "They quarrel.\n",
        "user/Trip.md": trip,
    }
    for path, text in (honest | {"user/Trip 2.md": f"{trip}- Pack\n"}).items():
        chat.write(path, text)
    told = await chat.wait_until("08:45")
    assert (told.count("conflict copy"), told.startswith("user/Trip 2.md")) == (1, True)
    assert set(chat.git("ls-files", "user").split("\n")) == {*honest, "user/inbox.md"}
    chat.write("user/Trip 2.md", "# Another trip\n\n- [ ] Rent a car\n")
    assert "Rent a car" in await chat.say("/tasks")


@pytest.mark.parametrize("cause", ["is a link", "repository of its own", ".gitignore hides"])
async def test_notes_that_git_does_not_keep_are_told_of_once(chat, tmp_path, cause):
    lists = chat.vault / "user/lists"
    chat.write(".gitignore", "lists/\n" * ("ignore" in cause))
    chat.write("user/diary.local/.gitignore", "*\n")
    chat.write("user/diary.local/monday.md", "- a word\n")
    if "link" in cause:
        (tmp_path / "lists").mkdir()
        lists.symlink_to(tmp_path / "lists")
    elif "repository" in cause:
        git(chat.vault, "init", "user/lists")
    told = await chat.say("out of rice") + await chat.wait_until("08:45")
    assert (told.count("is not kept in"), "user/lists" in told, cause in told) == (1, True, True)
    assert await chat.restart() + await chat.say("out of milk") == "🛒 milk → Shopping"
    assert await chat.wait_until("09:15") == ""
    assert chat.git("status", "--porcelain", "logs") == ""
