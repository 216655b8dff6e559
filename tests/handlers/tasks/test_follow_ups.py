"""Things that are put right, or told in passing, in the middle of a busy day."""

import pytest


@pytest.mark.parametrize(
    "words",
    ["no wait the costume isn't done", "untick the costume", "I haven't done the costume yet"],
)
async def test_a_tick_is_taken_back_in_words(chat, words):
    await chat.say("todo: sew the costume")
    await chat.say("done with the costume")
    await chat.say("todo: call the vet")
    assert await chat.say(words) == "☐ Sew the costume"
    assert "Sew the costume" in await chat.say("/tasks")
    await chat.say("undo")
    assert "Sew the costume" not in await chat.say("/tasks")


async def test_it_is_not_done_means_what_was_just_ticked(chat):
    await chat.say("todo: sew the costume")
    await chat.say("done with the costume")
    assert await chat.say("oops it's not done") == "☐ Sew the costume"


async def test_what_follows_an_unticking_is_filed(chat):
    await chat.say("todo: sew the costume")
    await chat.say("done with the costume")
    assert await chat.say("the costume isn't done, we need more thread") == (
        "☐ Sew the costume\n🛒 thread → Shopping"
    )


async def test_not_done_reopens_nothing_beside_an_open_task_or_long_after(chat):
    await chat.say("todo: sew the costume")
    await chat.say("done with the costume")
    await chat.say("todo: wash the costume")
    assert "Sew" not in await chat.say("the costume isn't done")
    await chat.say("washed the costume")
    await chat.restart(at="2027-01-20T09:00")
    await chat.say("the costume isn't done")
    assert "Sew" not in await chat.say("/tasks")


async def test_two_things_on_one_line_are_ticked_once(chat):
    chat.write("user/lists/shopping.md", "- [ ] nappies wipes ^a00001\n")
    assert await chat.say("got the nappies and wipes") == "☑ nappies wipes"


async def test_a_question_puts_nothing_on_the_shopping_list(chat):
    said = await chat.say("what should I make for dinner with leeks, eggs and half a bag of rice")
    assert "🛒" not in said


@pytest.mark.parametrize(
    ("told", "news", "moved"),
    [
        ("noah dentist wed 3:40", "the dentist rang, moved to friday", "Fri 8 Jan, 15:40"),
        ("todo: harbor launch 26 march", "harbor launch slipped to 9 april", "Fri 9 Apr"),
        ("expenses due friday", "that's not friday, it's thursday", "Thu 7 Jan"),
    ],
)
async def test_news_of_another_day_moves_the_task(chat, told, news, moved):
    await chat.say(told)
    assert (await chat.say(news)).endswith(moved)
    [task] = (await chat.say("/tasks")).splitlines()[1:]
    assert task.endswith(moved)


async def test_handing_over_what_was_promised_ticks_it(chat):
    await chat.say("promised Ravi the headcount plan by thursday")
    assert "☑" not in await chat.say("sent Ravi the agenda")
    assert await chat.say("sent Ravi the headcount plan") == "☑ Get Ravi the headcount plan"


async def test_a_sort_of_thing_and_where_it_does_not_go_is_a_rule(chat):
    assert "📏" in await chat.say("put papers on the reading list, not in tasks")


async def test_forget_finds_a_verb_in_another_tense(chat):
    await chat.say("journal: felt stuck all morning")
    assert "Felt stuck" in await chat.say("forget what I said about feeling stuck")


async def test_a_figure_is_put_right_as_the_question_suggests(chat):
    await chat.say("note: the interval has shrunk from 27 to 6 years")
    assert "“25 not 27”" in await chat.say("that's wrong")
    assert "from 25 to 6 years" in await chat.say("25 not 27")


async def test_a_request_gives_a_draft_its_subject(chat):
    card = await chat.say("email ravi@corp.example asking if he can move our catch up to wednesday")
    assert "Subject: Move our catch up to Wednesday\n" in card


async def test_other_ways_of_taking_a_tick_back(chat):
    await chat.say("todo: wash the car")
    for words in (
        *("please untick the car", "untick car please", "reopen the car", "car not done"),
        *("I still haven't washed the car", "the car isn't washed yet", "mark the car as not done"),
    ):
        assert await chat.say("washed the car") == "☑ Wash the car"
        assert await chat.say(words) == "☐ Wash the car", words


async def test_several_items_are_put_back(chat):
    await chat.say("out of milk and rice")
    for words in ("untick milk and rice", "I didn't get milk and rice"):
        await chat.say("got milk and rice")
        assert await chat.say(words) == "☐ milk\n☐ rice"


async def test_what_follows_not_done_says_what_is_to_happen(chat):
    await chat.say("todo: mow the lawn\ntodo: trim the hedge")
    await chat.say("done with the lawn")
    assert await chat.say("that's not done, I meant the hedge") == (
        "☐ Mow the lawn\n☑ Trim the hedge"
    )
    assert "☐ Trim" not in await chat.say("I didn't trim the hedge, Sam did")
    assert await chat.say("I haven't trimmed the hedge yet, remind me tomorrow") == (
        "☐ Trim the hedge · Tue 5 Jan"
    )


async def test_a_repeat_that_has_moved_on_is_pointed_to_undo(chat):
    await chat.say("water the plants every day at 9am")
    await chat.say("watered the plants")
    assert "use Undo" in await chat.say("untick the plants")


async def test_not_done_swaps_no_words(chat):
    await chat.say("done with the taxes")
    assert "taxes with the taxes" not in await chat.say("taxes not done")


@pytest.mark.parametrize(
    ("words", "moved"),
    [
        ("an hour earlier", "Tue 5 Jan, 14:00"),
        ("to 4:30", "Tue 5 Jan, 16:30"),
        ("to friday", "Fri 8 Jan, 15:00"),
    ],
)
async def test_a_bare_time_moves_what_was_just_filed(chat, words, moved):
    await chat.say("call the dentist tue at 3")
    assert await chat.say(words) == f"☐ Call the dentist · {moved}"


async def test_rules_about_all_writing_need_no_always(chat):
    for words in (
        "keep answers to two sentences",
        'sign my emails "Best, Al"',
        'start emails to Priya with "Dear Priya"',
        "always answer in rhyme",
    ):
        assert "📏" in await chat.say(words), words


async def test_a_comma_does_not_part_a_rule_from_its_project(chat):
    chat.write("agent_brain/projects/proj.2027.atlas.md", "# Atlas\n")
    receipt = await chat.say("for atlas, always file anything about tests as a task")
    assert receipt.startswith("📏")
    assert "atlas" in receipt.lower()


async def test_a_wish_in_a_meeting_is_nothing_to_buy(chat):
    receipt = await chat.say("1:1 with Sam: he wants more ownership")
    assert "👤 He wants more ownership → Sam" in receipt


async def test_a_day_off_leaves_an_errand_alone(chat):
    await chat.say("todo: ring the school")
    assert (await chat.say("no school on the 18th")).startswith("📝 No school on the 18th")


async def test_a_number_after_notes_or_journal_is_of_days(chat):
    await chat.say("journal: a slow morning")
    for words in ("/notes 7", "/journal 7", "/journal 7 days"):
        assert "A slow morning" in await chat.say(words), words
