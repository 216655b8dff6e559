"""In a large vault not every note is looked at for every message, and nothing may be missed."""

import pytest

from memory.tasks.lookup import open_tasks
from memory.vault import cache, folder
from memory.vault.editor import Editor

OLD = "user/journal/old.md"


@pytest.fixture
async def large(chat, monkeypatch):
    monkeypatch.setattr(cache, "FEW", 0)
    monkeypatch.setattr(cache, "LOOKS_AGAIN_SECONDS", 3600)
    monkeypatch.setattr(folder, "_SETTLED_NANOSECONDS", -(10**9))
    chat.write(OLD, "# A day\n\n- [x] Fix the gate ^gate01\n")
    await chat.say("call the dentist")
    return chat


def tasks(vault):
    return sorted(task.text for task in open_tasks(vault))


def test_a_note_with_an_open_task_is_followed_at_once(large):
    large.edit("user/inbox.md", "[ ]", "[x] ")
    assert tasks(large.bot.vault) == []


def test_a_new_note_and_a_deleted_one_are_seen_at_once(large):
    large.write("user/journal/2019/new.md", "- [ ] Paint the shed\n")
    (large.vault / "user/inbox.md").unlink()
    assert tasks(large.bot.vault) == ["Paint the shed"]


def test_a_note_that_is_saved_by_renaming_is_seen_at_once(large):
    large.write("user/journal/.saving", "- [ ] Paint the shed\n")
    (large.vault / "user/journal/.saving").replace(large.vault / OLD)
    assert tasks(large.bot.vault) == ["Call the dentist", "Paint the shed"]


def test_a_quiet_note_that_is_edited_in_place_is_seen_at_the_next_look(large, monkeypatch):
    large.edit(OLD, "[x] Fix", "[ ] Mend")
    assert tasks(large.bot.vault) == ["Call the dentist"]
    monkeypatch.setattr(cache, "LOOKS_AGAIN_SECONDS", 0)
    assert tasks(large.bot.vault) == ["Call the dentist", "Mend the gate"]


def test_a_change_that_is_dropped_leaves_no_trace(large):
    draft = Editor(large.bot.vault)
    draft.add(OLD, "[ ] Paint the shed")
    draft.remove(open_tasks(large.bot.vault)[0].entry)
    draft.write("user/new.md", b"- [ ] Oil the hinge\n")
    assert tasks(draft) == ["Oil the hinge", "Paint the shed"]
    assert tasks(large.bot.vault) == ["Call the dentist"]


async def test_a_person_is_known_by_an_alias_that_is_added_by_hand(large):
    large.write("Contacts/Margaret Hill.md", "---\ntype: person\n---\n")
    await large.say("Margaret Hill has two cats")
    large.edit("Contacts/Margaret Hill.md", "type: person", "type: person\naliases: [Peggy]")
    await large.say("Peggy is allergic to nuts")
    assert len(large.entries("Contacts/Margaret Hill.md")) == 2
