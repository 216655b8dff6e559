"""Seeing, ticking, dropping and changing tasks: by command, by button and in words."""

import pytest

SHOPPING = "user/lists/shopping.md"


async def test_done_in_words_ticks_the_task(chat):
    await chat.say("call the dentist tue at 3")
    assert await chat.say("done with the dentist") == "☑ Call the dentist"
    assert chat.entries() == [
        "[x] Call the dentist ⏰ 2027-01-05 15:00 📅 2027-01-05 ✅ 2027-01-04"
    ]


@pytest.mark.parametrize("typed", [False, True])
async def test_several_matches_are_asked_about(chat, typed):
    await chat.say("call the dentist. pay the dentist")
    question = await chat.say("done with the dentist")
    assert "Tick off which?" in question
    number = question.partition(". ☐ Pay")[0][-1]
    assert "[x]" not in chat.read("user/inbox.md")
    await (chat.say(number) if typed else chat.press("Pay the dentist"))
    assert chat.entries() == ["[ ] Call the dentist", "[x] Pay the dentist ✅ 2027-01-04"]


async def test_a_partial_match_is_offered_and_never_acted_on(chat):
    await chat.say("pay the gas bill")
    await chat.say("paid the phone bill")
    assert chat.entries() == ["[ ] Pay the gas bill"]
    assert "paid the phone bill" in chat.read("user/notes/2027-01.md")
    assert await chat.say("yes") == "☑ Pay the gas bill"


async def test_dropping_what_is_not_there_changes_nothing_and_offers_to_keep_it(chat):
    before = chat.notes()
    assert "nothing has changed" in await chat.say("delete the reminder about the boat")
    assert chat.notes() == before
    assert chat.buttons == ["Add as task", "Keep as note"]


async def test_an_item_is_taken_off_its_list(chat):
    await chat.say("out of rice and lemons")
    assert await chat.say("take rice off the list") == "🗑 Dropped: rice"
    assert chat.entries(SHOPPING) == ["[ ] lemons"]


async def test_clearing_a_list_is_confirmed_first(chat):
    await chat.say("out of rice and lemons. call the plumber")
    assert "Drop all 2?" in await chat.say("clear the shopping list")
    await chat.say("no")
    assert len(chat.entries(SHOPPING)) == 2
    await chat.say("clear the shopping list")
    await chat.say("yes")
    assert chat.entries(SHOPPING) == []
    assert chat.entries() == ["[ ] Call the plumber"]


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("push the tax form to friday", "Fri 8 Jan, 15:00"),
        ("move the tax form to 5pm", "Wed 6 Jan, 17:00"),
        ("push the tax form back by a week", "Wed 13 Jan, 15:00"),
        ("make it 8pm", "Wed 6 Jan, 20:00"),
        ("no, I meant 8pm", "Wed 6 Jan, 20:00"),
    ],
)
async def test_a_new_time_keeps_what_was_not_said(chat, change, shown):
    await chat.say("send the tax form wed at 3")
    assert await chat.say(change) == f"☐ Send the tax form · {shown}"
    assert len(chat.entries()) == 1


@pytest.mark.parametrize(
    ("was", "to", "now"),
    [("8:15am", "8:30", "08:30"), ("8pm", "9", "21:00"), ("3pm", "10", "10:00")],
)
async def test_a_bare_hour_stays_in_the_tasks_half_of_the_day(chat, was, to, now):
    await chat.wait_until("12:00")
    await chat.say(f"walk the dog tomorrow at {was}")
    assert await chat.say(f"move the dog to {to}") == f"☐ Walk the dog · Tue 5 Jan, {now}"


async def test_that_is_the_message_replied_to(chat):
    await chat.say("call the plumber")
    plumber = chat.last
    await chat.say("water the ferns")
    assert await chat.say("done", reply_to=plumber) == "☑ Call the plumber"


async def test_a_reply_to_the_owners_own_message_is_about_what_it_filed(chat):
    await chat.say("call the plumber", name="mine")
    await chat.say("water the ferns")
    await chat.session.say("done", reply_to="mine")
    assert chat.entries() == ["[x] Call the plumber ✅ 2027-01-04", "[ ] Water the ferns"]


async def test_a_correction_in_words_refiles_the_last_thing(chat):
    await chat.say("build a pizza oven")
    await chat.say("no, that's an idea")
    assert chat.entries() == []
    assert chat.entries("agent_brain/ideas/scratchpad.md") == ["2027-01-04 Build a pizza oven"]


async def test_a_misheard_name_moves_the_fact_and_leaves_no_empty_note(chat):
    await chat.say("Dan is vegetarian")
    await chat.say("I said Don not Dan")
    assert [note.name for note in (chat.vault / "agent_brain/people").iterdir()] == ["user.don.md"]
    assert chat.entries("agent_brain/people/user.don.md") == ["2027-01-04 Don is vegetarian"]


async def test_a_complaint_with_no_hint_gets_a_question(chat):
    await chat.say("call the plumber")
    assert "What should it have been?" in await chat.say("that's wrong")
    assert chat.buttons == ["Undo", "Move"]


@pytest.mark.parametrize("asking", ["/tasks", "what's on my list"])
async def test_tasks_are_listed_most_pressing_first(chat, asking):
    chat.write(
        "user/inbox.md",
        "- [ ] Plain\n- [ ] Cello #someday\n- [ ] Friday 📅 2027-01-08\n- [ ] Vital ⏫\n"
        "- [x] Finished\n- [ ] Late 📅 2027-01-01\n- [ ] Budget #waiting\n",
    )
    assert (await chat.say(asking)).splitlines() == [
        "Tasks",
        "1. ☐ Late · Fri 1 Jan (3 days late)",
        "2. ☐ Vital · important",
        "3. ☐ Friday · Fri 8 Jan",
        "4. ☐ Plain",
        "5. ☐ Budget · waiting",
    ]
    assert await chat.press("Someday") == "Someday\n1. ☐ Cello · someday"


async def test_today_has_what_is_due_and_late_and_another_day_has_its_repeats(chat):
    chat.write(
        "user/inbox.md",
        "- [ ] Late 📅 2027-01-01\n- [ ] Now 📅 2027-01-04\n- [ ] Undated\n"
        "- [ ] Bins 🔁 every day 📅 2027-01-05\n",
    )
    assert await chat.say("/today") == (
        "Mon 4 Jan\n1. ☐ Late · Fri 1 Jan (3 days late)\n2. ☐ Now · Mon 4 Jan"
    )
    assert await chat.say("what's on thursday?") == "Thu 7 Jan\n1. ☐ Bins · Thu 7 Jan · every day"


async def test_tasks_of_one_project(chat):
    await chat.say("order the tiles #kitchen. call the plumber")
    assert await chat.say("/tasks kitchen") == "Tasks #kitchen\n1. ☐ Order the tiles · #kitchen"


async def test_a_long_list_is_paged_and_ticked_in_place(chat):
    chat.write(SHOPPING, "# Shopping\n\n" + "".join(f"- [ ] thing{n}\n" for n in range(1, 24)))
    assert (await chat.say("/list shopping")).startswith("Shopping · 1/3\n1. ☐ thing1\n")
    first = chat.last
    assert (await chat.press("Next")).startswith("Shopping · 2/3\n1. ☐ thing11\n")
    assert chat.buttons[-2:] == ["Back", "Next"]

    assert "\n2. ☑ thing12\n3. ☐ thing13\n" in await chat.press("thing12")
    assert chat.last.message == first.message
    assert "Already done" in await chat.press("thing12")
    assert chat.read(SHOPPING).count("[x]") == 1


async def test_numbers_mean_what_the_list_showed_even_after_a_restart_and_a_change(chat):
    await chat.say("out of rice, lemons and tea")
    await chat.say("/list")
    chat.edit(SHOPPING, "# Shopping\n\n", "# Shopping\n\n- [ ] salt\n")
    await chat.restart()
    assert await chat.say("done 1 and 3") == "☑ rice\n☑ tea"
    assert await chat.say("drop 2") == "🗑 Dropped: lemons"


async def test_an_unknown_list_shows_the_ones_there_are(chat):
    await chat.say("out of rice")
    assert await chat.say("/list boats") == "You have no list called “boats”.\nShopping (1)"
    assert await chat.press("Shopping") == "Shopping\n1. ☐ rice"


async def test_an_unknown_command_is_named_and_its_words_are_not_lost(chat):
    assert "do not know that command" in await chat.say("/remember the gate sticks")
    assert "/remember the gate sticks" in chat.read("logs/2027-01-04.md")


async def test_words_after_a_command_that_takes_none_are_not_lost(chat):
    await chat.say("/today call mum at 5")
    assert "call mum at 5" in chat.read("logs/2027-01-04.md")
    assert chat.buttons == ["Commands", "Keep as note"]


async def test_calling_off_one_turn_of_a_repeat_leaves_the_others(chat):
    await chat.say("remind me to do yoga every thursday at 6pm")
    assert await chat.say("remove yoga on the 14th") == "⏭ Do yoga: not on Thu 14 Jan"
    await chat.wait_until("2027-01-22T12:00")
    assert [at for at in chat.times if at.endswith("18:00")] == ["01-07 18:00", "01-21 18:00"]


async def test_a_day_that_the_task_is_not_on_makes_it_ask(chat):
    await chat.say("dentist thursday at 3")
    assert "Drop this?" in await chat.say("delete tomorrow's dentist appointment")
    assert len(chat.entries()) == 1


async def test_deleting_a_note_never_drops_a_task_and_is_confirmed(chat):
    await chat.say("Marcus is vegetarian. call Marcus friday at 2")
    assert "1. 👤 Marcus is vegetarian" in await chat.say("delete the note about Marcus")
    assert await chat.say("the first one") == "🗑 Dropped: Marcus is vegetarian"
    assert len(chat.entries()) == 1


@pytest.mark.parametrize(
    ("task", "change", "shown"),
    [
        ("pay the fine on 20 feb", "make it the 22nd", "Mon 22 Feb"),
        ("pay the fine on thursday at 6pm", "move it to 7pm this week", "Thu 7 Jan, 19:00"),
    ],
)
async def test_a_new_day_keeps_the_month_or_the_day_that_was_not_said(chat, task, change, shown):
    await chat.say(task)
    assert await chat.say(change) == f"☐ Pay the fine · {shown}"


async def test_of_two_lines_that_read_alike_the_one_tapped_is_ticked_once(chat):
    chat.write("user/trips.md", "# Rome\n- [ ] Book hotel\n# Paris\n- [ ] Book hotel\n")
    await chat.say("/tasks")
    for _ in range(2):
        await chat.press("2. Book hotel")
    assert chat.entries("user/trips.md") == ["[ ] Book hotel", "[x] Book hotel ✅ 2027-01-04"]
