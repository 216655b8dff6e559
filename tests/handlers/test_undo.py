"""Undo, Move, and editing a sent message."""

import pytest

IDEAS = "agent_brain/ideas/scratchpad.md"


@pytest.mark.parametrize(
    "message",
    [
        "call the vet at 4. out of tea. going with postgres for atlas, we need concurrent writes",
        "Imran's birthday is 14 March",
        "I'm allergic to penicillin",
        "I'm in Tokyo until friday",
        "slept 5h",
        "done with the plumber",
        "push the plumber to friday",
        "take rice off the list",
    ],
)
async def test_undo_restores_every_byte_and_only_adds_to_the_log(chat, message):
    await chat.say("call the plumber. out of rice and lemons")
    before = chat.notes()
    await chat.say(message)
    after, log = chat.notes(), chat.read("logs/2027-01-04.md")
    assert after != before

    assert (await chat.press("Undo")).startswith("↩ Undone\n")
    assert chat.notes() == before
    assert chat.read("logs/2027-01-04.md").startswith(log)
    assert chat.git("status", "--porcelain") == ""

    await chat.press("Redo")
    assert chat.notes() == after


async def test_undo_is_still_right_after_later_changes_a_restart_and_a_second_press(chat):
    await chat.say("out of rice")
    rice = chat.last
    await chat.say("out of lemons")
    await chat.restart(at="2027-02-01T10:00")
    assert await chat.press("Undo", on=rice) == "↩ Undone\nRemoved: rice"
    assert await chat.press("Undo", on=rice) == "That has already been undone."
    assert chat.entries("user/lists/shopping.md") == ["[ ] lemons"]


async def test_the_undo_command_walks_back_past_questions_and_thanks(chat):
    for message in ("call the plumber", "water the ferns", "/tasks", "thanks"):
        await chat.say(message)
    assert await chat.say("/undo") == "↩ Undone\nRemoved: Water the ferns"
    assert await chat.say("undo") == "↩ Undone\nRemoved: Call the plumber"
    assert await chat.say("/undo") == "There is nothing to undo."


async def test_the_undo_command_as_a_reply_undoes_that_receipt(chat):
    await chat.say("call the plumber")
    plumber = chat.last
    await chat.say("water the ferns")
    await chat.say("/undo", reply_to=plumber)
    assert chat.entries() == ["[ ] Water the ferns"]


async def test_undo_follows_an_entry_that_was_moved_by_hand(chat):
    await chat.say("call the plumber")
    line = chat.read("user/inbox.md").splitlines()[-1]
    chat.edit("user/inbox.md", f"{line}\n", "")
    chat.write("user/house.md", f"- House\n    {line}\n- Garden\n")
    await chat.press("Undo")
    assert chat.read("user/house.md") == "- House\n- Garden\n"


async def test_undo_shows_an_entry_that_has_changed_and_asks(chat):
    await chat.say("call the plumber. out of rice")
    chat.edit("user/inbox.md", "the plumber", "the plumber about the tap")
    before = chat.notes()
    assert "☐ Call the plumber about the tap\nUndo it anyway?" in await chat.press("Undo")
    assert chat.notes() == before
    await chat.say("yes")
    assert chat.entries() == []


async def test_outside_edits_have_their_own_commit_and_survive_undo(chat):
    await chat.say("call the plumber")
    chat.write("user/inbox.md", chat.read("user/inbox.md") + "- [ ] typed by hand\n")
    await chat.say("water the ferns")
    assert "+- [ ] typed by hand" in chat.git("show", "HEAD~1")
    assert "+- [ ] typed by hand" not in chat.git("show", "HEAD")
    await chat.press("Undo")
    assert chat.entries() == ["[ ] Call the plumber", "[ ] typed by hand"]


async def test_move_offers_every_kind_and_can_be_thought_better_of(chat):
    await chat.say("build a pizza oven")
    await chat.press("Move")
    menu = chat.last
    kinds = ["Task", "Item", "Idea", "Note", "Decision", "Lesson", "Person", "Metric"]
    assert chat.buttons == kinds

    await chat.press("Note", on=menu)
    assert await chat.press("Idea", on=menu) == "💡 Build a pizza oven → Ideas"
    assert (await chat.press("Idea", on=menu)).startswith("Already there")
    assert chat.entries(IDEAS) == ["2027-01-04 Build a pizza oven"]
    assert chat.entries() == chat.entries("user/notes/2027-01.md") == []


async def test_move_picks_one_line_of_several_and_works_when_typed(chat):
    await chat.say("call the plumber. build a pizza oven")
    await chat.say("move")
    await chat.press("Build a pizza oven")
    await chat.say("idea")
    assert chat.entries() == ["[ ] Call the plumber"]
    await chat.press("Undo")
    assert chat.entries() == ["[ ] Call the plumber", "[ ] Build a pizza oven"]


async def test_a_note_moved_to_the_tasks_keeps_the_day_that_it_meant(chat):
    await chat.say("note: boiler man tomorrow at 3pm")
    receipt = chat.last
    await chat.wait_until("2027-01-05T09:00")
    await chat.press("Move", on=receipt)
    assert await chat.press("Task") == "☐ Boiler man · Tue 5 Jan, 15:00"


async def test_moving_to_a_person_asks_who(chat):
    await chat.say("note: likes old maps")
    await chat.press("Move")
    assert await chat.press("Person") == "Who is it about?"
    assert (await chat.say("imran")).endswith("→ Imran")


async def test_moving_a_decision_takes_the_projects_link_with_it(chat):
    await chat.say("going with postgres for atlas, we need concurrent writes")
    await chat.press("Move")
    await chat.press("Idea")
    assert "decisions/" not in chat.read("agent_brain/projects/proj.2027.atlas.md")
    assert "concurrent writes" in chat.read(IDEAS)


async def test_editing_a_message_refiles_it_from_when_it_was_sent(chat):
    await chat.say("call the vat in 3 hours. out of rice", name="a")
    await chat.wait_until("09:00")
    for text in ("call the vit in 3 hours", "call the vet in 3 hours"):
        assert (await chat.say(text, name="a", edited=True)).startswith("✎ Filed again:")
    assert chat.entries() == ["[ ] Call the vet ⏰ 2027-01-04 11:30 📅 2027-01-04"]
    assert "user/lists/shopping.md" not in chat.notes()
    assert "me: (edited) call the vet" in chat.read("logs/2027-01-04.md")

    await chat.press("Undo")
    assert chat.entries()[0].startswith("[ ] Call the vit")


async def test_editing_a_message_does_not_untick_what_is_done(chat):
    await chat.say("call the plumber. water the fenrs", name="a")
    await chat.say("done with the plumber")
    await chat.say("call the plumber. water the ferns", name="a", edited=True)
    assert chat.entries() == ["[x] Call the plumber ✅ 2027-01-04", "[ ] Water the ferns"]


@pytest.mark.parametrize(
    "note",
    [
        "---\ntags: x\n---\n- [ ] Oil the gate\n",
        "```\ncode\n```\n- [ ] Oil the gate\n",
        "- A\n  - first\n- B\n  - first\n  - [ ] Oil the gate\n- C\n",
        "- [ ] Oil the gate\n- [ ] Other\n",
    ],
)
async def test_a_dropped_line_comes_back_where_it_stood(chat, note):
    chat.write("user/house.md", note)
    assert (await chat.say("delete the gate task")).startswith("🗑")
    await chat.press("Undo")
    assert chat.read("user/house.md") == note


async def test_undo_after_a_snooze_asks_before_it_takes_back_the_task(chat):
    await chat.say("remind me to move the car at 9")
    await chat.wait_until("09:00")
    await chat.press("Snooze")
    assert "☐ Move the car · Mon 4 Jan, 09:00\nUndo it?" in await chat.say("undo")
    assert len(chat.entries()) == 1


async def test_editing_an_answer_answers_again_and_editing_an_undo_undoes_no_more(chat):
    await chat.say("call the plumber")
    await chat.say("remind me to ring gran when I get home")
    await chat.say("5pm", name="answer")
    assert (await chat.say("6pm", name="answer", edited=True)).endswith("Mon 4 Jan, 18:00")
    await chat.say("/undo", name="undo")
    before = chat.notes()
    await chat.say("undo", name="undo", edited=True)
    assert (chat.notes(), len(chat.entries())) == (before, 2)


async def test_an_edit_that_files_nothing_names_what_it_took_back(chat):
    await chat.say("call the plumber", name="a")
    assert await chat.say("", name="a", edited=True) == "Removed: Call the plumber"


async def test_undoing_a_task_leaves_an_earlier_one_of_its_name_done(chat):
    await chat.say("todo: water the ferns")
    await chat.say("done water the ferns")
    chat.write("user/inbox.md", "# Inbox\n")
    await chat.say("todo: water the ferns")
    await chat.press("Undo")
    await chat.say("what did I get done today?")
    assert "☑ Water the ferns" in chat.last.text


async def test_editing_a_tick_moves_what_counts_as_done(chat):
    await chat.say("call the plumber. water the ferns. book the dentist")
    await chat.say("done with the plumber", name="a")
    await chat.say("done with the ferns", name="a", edited=True)
    await chat.say("done with the dentist", name="a", edited=True)
    done = await chat.say("what did I get done today?")
    assert "☑ Book the dentist" in done
    assert done.count("☑") == 1
