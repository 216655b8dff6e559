"""A household's week: fixtures, the shop, and answers typed with one thumb."""

import pytest

from tests.standins.openai import says


@pytest.mark.parametrize("words", ["cant now, 9pm", "not now. 9pm", "driving, try 9pm"])
async def test_putting_off_a_reminder_leaves_its_repeat_alone(chat, words):
    await chat.say("bins out every monday at 8pm")
    await chat.wait_until("20:01")
    assert await chat.say(words) == "💤 Bins out · again 21:00"


async def test_a_whole_shop_is_ticked_but_for_what_was_not_there(chat):
    await chat.say("out of milk, bananas and rice. call the vet")
    assert "☑" not in await chat.say("got everything except the saffron")
    assert await chat.say("got everything except bananas") == "☑ milk\n☑ rice"
    assert await chat.say("got everything") == "☑ bananas"


async def test_a_childs_fixture_is_skipped_without_a_question(chat):
    await chat.say("Leo is allergic to nuts")
    await chat.say("leo football saturdays 9am")
    assert await chat.say("skip leo football this week") == "⏭ Leo football: not on Sat 9 Jan"


async def test_a_week_is_shown_in_order_with_what_was_noted_for_it(chat):
    await chat.say("bins out every wednesday at 8pm")
    await chat.say("order the cake on 12 jan")
    await chat.say("note: no school on the 15th")
    assert (await chat.say("what's on next week")).splitlines()[1:] == [
        "📌 Fri 15 Jan, No school on the 15th",
        "1. ☐ Order the cake · Tue 12 Jan",
        "2. ☐ Bins out · Wed 13 Jan, 20:00 · every week (Wed)",
    ]


async def test_an_appointment_that_is_over_does_not_head_the_tasks(chat):
    await chat.say("dentist today at 3. renew the passport")
    await chat.wait_until("2027-01-05T09:00")
    assert (await chat.say("/tasks")).splitlines()[1] == "1. ☐ Renew the passport"


async def test_a_days_errands_ring_as_one_list(chat):
    await chat.say("tomorrow: packed lunches, return library books, dinner money")
    await chat.wait_until("2027-01-05T09:00")
    assert [message.partition("\n")[0] for message in chat.received] == ["3 reminders"]


async def test_a_cut_off_rings_while_there_is_still_time(chat):
    await chat.say("text the office before 11")
    assert await chat.wait_until("10:30") == "⏰ Text the office · 11:00"


async def test_a_childs_temperature_is_not_the_owners(chat):
    assert await chat.say("leo temp 38.4") == "📈 leo-temperature: 38.4"


async def test_the_briefing_has_what_was_noted_for_its_day(lively):
    await lively.say("note: no school tomorrow")
    assert "📌 No school tomorrow" in await lively.wait_until("2027-01-05T08:30")


async def test_a_run_of_days_keeps_its_last(chat):
    assert await chat.say("half term 15-19 feb") == "☐ Half term (until 2027-02-19) · Mon 15 Feb"


async def test_a_habit_that_was_dropped_has_not_lapsed(lively):
    lively.edit("HEARTBEAT.md", "Heartbeat: 30 minutes", "Heartbeat: 3 hours")
    await lively.say("call dad every day at 9am")
    for day in range(4, 8):
        await lively.wait_until(f"2027-01-0{day}T09:01")
        await lively.press("Done")
    await lively.say("stop reminding me to call dad")
    assert "Put one down" not in await lively.wait_until("2027-01-13T12:00")


async def test_a_model_may_see_that_three_weekdays_are_every_week(chat, model):
    when = {
        "words": "tue thu sat at 10",
        "repeat": "every tuesday, thursday and saturday",
        "hour": 10,
    }
    model.will(says("task", "carer comes tue thu sat at 10", text="Carer comes", when=when))
    assert await chat.say("carer comes tue thu sat at 10") == (
        "☐ Carer comes · Tue 5 Jan, 10:00 · every week (Tue, Thu, Sat)"
    )
