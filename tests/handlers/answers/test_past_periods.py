"""The journal, looking through what was noted, putting a figure right, and asking for help."""

from tests.standins.openai import says

JOURNAL = "user/journal/daily.journal.2027.01.04.md"


async def test_a_journal_entry_is_kept_whole_in_that_days_journal(chat):
    await chat.say("always put anything about running on the sport list")
    assert "start a message with “journal:”" in await chat.say("/journal")
    for opening, words in (
        ("journal: ", "A good day. Need to call mum more. Out of patience"),
        ("Dear diary, ", "Went running"),
        ("/journal ", "Slept 5h"),
    ):
        assert await chat.say(opening + words) == f"📝 {words} → Journal"
        assert words in chat.read(JOURNAL)
    assert await chat.say("journal - tired. Remind me to stretch at 6pm") == (
        "📝 Tired → Journal\n☐ Stretch · Mon 4 Jan, 18:00"
    )
    await chat.press("Undo")
    assert "Tired" not in chat.read(JOURNAL)
    assert "Journal" not in await chat.say("diary: dentist on friday at 3")
    await chat.wait_until("2027-01-12T09:00")
    for question in ("/journal last week", "what did I write in my journal last week?"):
        assert "Mon 4 Jan\n📝 Slept 5h\n📝 Went running" in await chat.say(question)


async def test_what_was_noted_is_listed_by_sort_and_days(chat):
    chat.write("user/notes/2026-12.md", "".join(f"- 2026-12-0{n} Old {n}\n" for n in range(1, 10)))
    await chat.say("lesson: fix the seed")
    await chat.say("always put books on the reading list")
    await chat.wait_until("2027-01-05T09:00")
    await chat.say("run 3: 74.8% in 2 h")
    await chat.wait_until("2027-01-11T09:00")
    for question, lines in {
        "what did I note last week?": "📝 Run 3: 74.8% in 2 h\n\nMon 4 Jan\n🎓 Fix the seed",
        "what lessons have I learned?": "Lessons\nMon 4 Jan\n🎓 Fix the seed",
        "what were my results last week?": "Jan\nTue 5 Jan\n📝 Run 3: 74.8% in 2 h",
        "show my ideas from yesterday": "Ideas, Sun 10 Jan: nothing.",
        "what were the readings this week?": "I checked and found nothing.",
        "what did I note about the seed?": "“Fix the seed” · Mon 4 Jan · Lessons",
    }.items():
        assert (await chat.say(question)).endswith(lines)
    assert "Old 1" not in await chat.say("show my notes")
    assert "Old 1" in await chat.press("Next")
    await chat.say("what did I get done last week?")
    assert "Fix the seed" in await chat.press("Notes")


async def test_a_model_names_the_journal_and_the_days_in_any_language(chat, model):
    model.will(
        says("note", "diario: un buen día", text="Un buen día", journal=True),
        says("ask", "qué escribí esta semana", query={"kinds": ["journal"], "period": "this week"}),
        says("ask", "y la semana pasada", query={"kinds": ["journal"], "period": "last week"}),
    )
    assert await chat.say("diario: un buen día") == "📝 Un buen día → Journal"
    assert "Un buen día" in await chat.say("qué escribí esta semana")
    assert "nothing" in await chat.say("y la semana pasada")
    assert len(model.requests) == 3


async def test_a_figure_told_again_is_put_right_where_it_stands(chat):
    await chat.say("result: the baseline got 71 points, and 71.5 with dropout")
    await chat.say("note: the baseline is slow")
    assert await chat.say("actually the baseline was 72 not 71") == (
        "📝 result: the baseline got 72 points, and 71.5 with dropout → Notes"
    )
    assert "got 72 points" in await chat.say("what did the baseline get?")
    assert await chat.say("the buffer was 7.4, not 72") == "📝 The buffer was 7.4, not 72 → Notes"


async def test_help_is_asked_for_in_words_and_a_slip_gets_the_nearest_command(chat):
    before = chat.notes()
    for words in ("help", "What can you do?"):
        assert "Text me anything" in await chat.say(words)
    assert "• undo" in await chat.say("how do I undo something?")
    assert await chat.say("/taks") == "I do not know that command.\n/tasks · All open tasks"
    assert "/export" in await chat.press("Commands")
    assert chat.notes() == before


async def test_a_correction_is_no_note_on_the_project_that_it_names(chat):
    await chat.say("new project: thesis")
    await chat.say("note: the margins are narrow")
    await chat.say("that's for the thesis project")
    assert (await chat.say("/project thesis")).lower().count("margins") == 1


async def test_someones_view_is_what_they_think(chat):
    await chat.say("Helen thinks the ablation matters most")
    assert "matters most" in await chat.say("what's Helen's view on the ablation?")


async def test_an_early_reminder_goes_to_the_first_stored_task_that_fits(chat):
    await chat.say("grant report due 29 Jan")
    await chat.say("grant budget due 22 Jan")
    assert await chat.say("remind me a week before the grant is due") == (
        "☐ Grant budget due · Fri 22 Jan · reminder 7 days before"
    )
    await chat.wait_until("2027-01-15T09:00")
    assert chat.last.kind == "reminder"
    assert "Grant budget" in chat.last.text


async def test_finishing_a_book_ticks_it_on_the_reading_list(chat):
    await chat.say("add Middlemarch to my reading list")
    assert await chat.say("finished reading Middlemarch") == "☑ Middlemarch"
