"""The briefing, and answering it by number."""

import re

import pytest

from tests.standins.files import meeting

FOUR = "".join(
    f"- [ ] {text} 📅 2027-01-04\n" for text in ("Pay rent", "Fix tap", "Post form", "Wash car")
)


def briefings(chat):
    return [message for message in chat.messages if message.kind == "briefing"]


@pytest.fixture
async def briefed(chat):
    chat.write("user/inbox.md", FOUR)
    await chat.say("/brief")
    return chat.last


async def test_it_has_each_section_in_order_of_importance(chat, with_calendar):
    await chat.say("Priya Sharma is my manager")
    await chat.say("I promised Priya the budget")
    await chat.say("waiting for Sam to answer about the venue")
    await chat.say("clear out the garage. send the tax form on 15 jan")
    await chat.say("call the dentist 18 jan at 3pm")
    await chat.say("new project: Kitchen")
    await chat.say("the kitchen deadline is 22 jan")
    await with_calendar(meeting("1:1", "2027-01-18T10:00", "Priya Sharma"))
    await chat.restart(at="2027-01-18T08:00")
    assert await chat.say("/brief") == (
        "Monday 18 Jan\n"
        "10:00 1:1. You promised on Mon 4 Jan: Get Priya the budget\n\n"
        "1. Call the dentist, 15:00\n"
        "2. Send the tax form (3 days late)\n"
        "3. Get Priya the budget (promised Mon 4 Jan)\n"
        "4. Waiting for Sam to answer about the venue (no answer for 14 days)\n"
        "5. Clear out the garage (untouched for 14 days: keep it?)\n\n"
        "📁 Kitchen: stalled for 14 days, deadline Fri 22 Jan\n\n"
        "Focus: Kitchen, because its deadline is close and it has stalled."
    )


async def test_it_comes_at_the_time_asked_for_and_not_with_nothing_to_say(lively):
    assert "07:00 weekdays" in await lively.say("brief me at 7 on weekdays")
    await lively.say("I promised to fix the gate by saturday")
    await lively.restart(at="2027-01-07T21:00")
    await lively.wait_until("2027-01-11T07:10")
    assert [f"{one.at:%a %H:%M}" for one in briefings(lively)] == ["Fri 07:00", "Mon 07:00"]
    await lively.say("1 done")
    assert await lively.wait_until("2027-01-12T09:00") == ""


@pytest.mark.pitfall("Waking up delivers every briefing that was slept through.")
async def test_after_downtime_one_current_briefing_comes_and_never_at_night(lively):
    await lively.say("send the form on tuesday")
    await lively.restart(at="2027-01-08T13:00")
    [briefing] = briefings(lively)
    assert briefing.plain.startswith("Friday 8 Jan\n1. Send the form (3 days late)")
    await lively.restart(at="2027-01-08T14:00")
    assert not briefings(lively)
    await lively.restart(at="2027-01-10T23:00")
    assert not briefings(lively)


async def test_a_pile_of_late_tasks_rotates_and_moves_with_one_tap(chat):
    chat.write("user/inbox.md", "".join(f"- [ ] Job {n}. 📅 2027-01-01\n" for n in range(12)))
    first = await chat.say("/brief")
    await chat.restart(at="2027-01-05T09:00")
    second = await chat.say("/brief")
    assert all(text.count("late)") == 7 and "5 more late" in text for text in (first, second))
    assert all(f"Job {n}. (" in first + second for n in range(12))
    await chat.press("Move all late to tomorrow")
    assert chat.read("user/inbox.md").count("📅 2027-01-06") == 12


async def test_what_merely_lies_still_is_mentioned_once_a_week(chat):
    await chat.say("clear out the garage")
    await chat.say("new project: Novel")
    shown = []
    for day in (18, 19, 25):
        await chat.restart(at=f"2027-01-{day}T09:00")
        text = await chat.say("/brief")
        shown.append(("garage" in text, "Novel: stalled" in text))
    assert shown == [(True, True), (False, False), (True, True)]


async def test_a_paused_project_and_a_name_that_came_up_once_have_no_momentum(chat):
    await chat.say("new project: Novel")
    assert "paused" in await chat.say("pause the novel project")
    await chat.say("going with octopus for energy, cheapest fix")
    await chat.restart(at="2027-01-20T09:00")
    assert (await chat.say("/brief")).endswith("Nothing needs you today.")


async def test_several_answers_and_a_new_task_give_one_receipt_with_one_undo(chat, briefed):
    assert await chat.say("1 done, 2 to thursday, drop 4, also call mum") == (
        "☑ Pay rent\n☐ Fix tap · Thu 7 Jan\n🗑 Dropped: Wash car\n☐ Call mum"
    )
    await chat.press("Undo")
    assert chat.read("user/inbox.md") == FOUR


async def test_a_model_is_shown_the_numbers(chat, model, briefed):
    def answer(request):
        named = re.findall(r"(e\d+) \(no\. [13]\)", request.texts[1])
        done = {"kind": "done", "said": "done 1 and 3", "target": named}
        return {"plan": [done, {"kind": "task", "said": "call mum", "text": "Call mum"}]}

    model.will(answer)
    assert await chat.say("done 1 and 3, also call mum") == "☑ Pay rent\n☑ Post form\n☐ Call mum"
    assert chat.outcome.model_calls == 1


async def test_all_tomorrow(chat, briefed):
    await chat.say("all tomorrow")
    assert chat.read("user/inbox.md").count("📅 2027-01-05") == 4


async def test_more_on_a_number_says_where_it_came_from(chat):
    await chat.say("gotta send the tax form today")
    await chat.say("/brief")
    assert "gotta send the tax form today" in await chat.say("more on 1")


async def test_numbers_mean_what_was_shown_days_and_edits_later(chat, briefed):
    chat.edit("user/inbox.md", "- [ ] Pay rent", "- [ ] Something new\n- [ ] Pay rent")
    await chat.restart(at="2027-01-09T12:00")
    await chat.say("/brief")
    assert (
        await chat.say("3 done, 9 done", reply_to=briefed) == "☑ Post form\nThere is no number 9."
    )


async def test_a_rule_leaves_a_section_out(chat):
    await chat.say("new project: Atlas")
    assert "Atlas" in await chat.say("/brief")
    await chat.say("never show projects in my briefing")
    assert "Atlas" not in await chat.say("/brief")


async def test_the_wrap_up_comes_only_when_asked_for(chat, briefed):
    await chat.say("1 done")
    await chat.say("send me a wrap-up at 9pm")
    await chat.wait_until("21:30")
    assert "Done: Pay rent\nStill open:\n1. Fix tap" in briefings(chat)[0].plain


@pytest.mark.pitfall("Doing nothing runs up a bill.")
async def test_an_idle_week_with_a_standing_check_makes_no_model_call(lively, model):
    lively.edit("HEARTBEAT.md", "## Checks\n", "## Checks\n\n- Warn me if I seem overworked\n")
    lively.edit("HEARTBEAT.md", "30 minutes\n- Heartbeat hours", "3 hours\n- Heartbeat hours")
    lively.write("user/inbox.md", FOUR)
    await lively.wait_until("2027-01-11T08:30")
    assert len(briefings(lively)) == 7
    assert model.requests == []


@pytest.mark.parametrize(
    ("typed", "fates"),
    [
        ("1 done 2 tomorrow 3 drop", "x5-4"),
        ("2 tmrw 3 fri", "4584"),
        ("2 to friday drop 4", "484-"),
        ("1 drop 2 done", "-x44"),
        ("did 1 n 2", "xx44"),
        ("1&3 done", "x4x4"),
        ("1 dome", "x444"),
        ("all done except 3", "xx4x"),
        ("all but 1 tomorrow", "4555"),
        ("first one done", "x444"),
        ("1 done yesterday, 2 will be done friday", "x844"),
        ("keep 1 bin 2", "4-44"),
        ("3 done. 4 no", "44x4"),
        ("snooze 1 for 2 days", "6444"),
        ("didnt do 1", "4444"),
        ("dont drop 2", "4444"),
        ("1 not done yet", "4444"),
        ("1 still waiting", "4444"),
        ("will do 1 later", "4444"),
        ("1 done?", "4444"),
    ],
)
async def test_numbers_as_people_type_them(chat, briefed, typed, fates):
    """Each of the four is done (x), dropped (-), or due on that day of January."""

    def fate_of(text):
        line = next((line for line in chat.entries() if text in line), "[-]")
        return line[1] if line[1] != " " else line.partition("📅 2027-01-0")[2][0]

    before = set(chat.notes())
    await chat.say(typed)
    assert "".join(map(fate_of, ("rent", "tap", "form", "car"))) == fates
    assert set(chat.notes()) == before
    assert len(chat.entries()) <= 4


async def test_a_promise_with_no_day_rests_between_briefings(chat):
    await chat.say("I promised Sam the slides")
    shown = []
    for day in (5, 6, 8):
        await chat.restart(at=f"2027-01-0{day}T09:00")
        shown.append("the slides" in await chat.say("/brief"))
    assert shown == [True, False, True]


async def test_notes_on_a_meeting_join_those_from_the_calendar(chat, with_calendar):
    await chat.say("Priya Sharma is my manager")
    await with_calendar(meeting("Priya / Alex 1:1", "2027-01-04T10:00", "Priya Sharma"))
    await chat.restart(at="2027-01-04T11:30")
    await chat.wait_until("11:40")
    await chat.say("1:1 with Priya: she wants to go for staff")
    assert (await chat.say("/who Priya")).endswith(
        "• She wants to go for staff · Mon 4 Jan\n"
        "• Priya Sharma is my manager · Mon 4 Jan\n\n"
        "History\n• Priya / Alex 1:1 · Mon 4 Jan"
    )
