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
    await chat.say("out of nappies wipes")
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
