"""Silence is the default: what breaks it, and what keeps it."""

import datetime as dt

import pytest

from tests.standins.files import meeting

SLEPT_BADLY = "Sleep was 3 h on Mon 4 Jan, against your usual 7–7.5 h. Anything behind it?"


def usually(chat, name, latest, usual=(7, 7.5)):
    """Ten days of a metric in a file, and today's."""
    rows = [f"2026-12-{day},{usual[day % 2]}" for day in range(20, 30)] + [f"2027-01-04,{latest}"]
    chat.write(f"user/metrics/{name[:5]}.csv", "\n".join([f"Date,{name}", *rows]))


@pytest.fixture
def bad_night(chat):
    usually(chat, "Sleep (h)", 3)


async def test_an_anomaly_is_raised_once_and_why_names_its_ground(chat, nudges, bad_night):
    assert await nudges("09:30") == [SLEPT_BADLY]
    assert chat.buttons == ["Useful", "Not now", "Stop these"]
    assert "unusual measurements" in await chat.say("/why", reply_to=chat.last)
    await chat.restart()
    assert await nudges("21:00") == []
    assert "I had already said it" in await chat.say("/why")


async def test_what_is_within_the_owners_range_is_not(chat, nudges):
    usually(chat, "Sleep (h)", 6.5)
    assert await nudges("10:00") == []


@pytest.mark.parametrize(
    ("file", "line", "reason"),
    [
        ("agent_brain/identity/USER.md", "- Don't disturb me before 11am", "USER.md"),
        ("HEARTBEAT.md", "- Quiet hours: 22:00-11:00", "quiet hours"),
        ("HEARTBEAT.md", "- Quiet until: 2027-01-04 11:00", "asked for quiet"),
    ],
)
async def test_it_waits_for_the_owners_hours(chat, nudges, bad_night, file, line, reason):
    chat.write(file, f"{chat.read(file)}\n## Mine\n\n{line}\n")
    assert await nudges("10:45") == []
    assert reason in await chat.say("/why")
    assert await nudges("11:00") == [SLEPT_BADLY]


async def test_it_waits_out_a_meeting(chat, nudges, bad_night, with_calendar):
    await with_calendar(meeting("Workshop", "2027-01-04T08:45", minutes=120))
    assert await nudges("10:45") == []
    assert await nudges("11:00") == [SLEPT_BADLY]


async def test_it_waits_out_deep_work(chat, screenpipe, nudges, bad_night):
    screenpipe.worked("Code", "a.py - Code", dt.datetime(2027, 1, 4, 8, tzinfo=dt.UTC), 130)
    assert await nudges("10:00") == []
    assert "deep in work" in await chat.say("/why")
    assert await nudges("11:00") == [SLEPT_BADLY]


async def test_it_does_not_raise_what_was_just_discussed(chat, nudges, bad_night):
    await chat.say("my sleep was awful")
    assert await nudges("10:15") == []


async def test_a_live_metric_over_two_hours_old_is_not_raised(chat, nudges):
    days = "".join(f"2026-12-{day} 07:00,60\n" for day in range(20, 30))
    chat.write("user/metrics/pulse.csv", f"Time,Heart rate\n{days}2027-01-04 06:00,95\n")
    assert await nudges("09:30") == []
    chat.edit("user/metrics/pulse.csv", "06:00,95", "09:20,101")
    assert "Heart rate was 101" in (await nudges("10:00"))[0]


async def test_one_at_a_time_and_three_a_day(chat, nudges):
    for name in ("Sleep", "Mood", "Energy", "Focus"):
        usually(chat, name, 2)
    await chat.say("always nudge me about unusual measurements")
    assert len(await nudges("21:45")) == 3
    assert chat.times == ["01-04 09:00", "01-04 10:00", "01-04 11:00"]


async def test_quiet_ends_by_itself(chat, nudges, bad_night):
    assert "until Mon 11 Jan" in await chat.say("/quiet until monday")
    await chat.say("/quiet 3h")
    assert await nudges("11:15") == []
    assert await nudges("11:30") == [SLEPT_BADLY]


async def test_stop_these_is_a_rule_that_can_be_lifted(chat, nudges, bad_night):
    await nudges("09:00")
    await chat.press("Stop these")
    usually(chat, "Mood", 2)
    assert await nudges("13:00") == []
    assert "Never nudge me about unusual measurements" in await chat.say("/rules")
    await chat.press("Forget")
    assert len(await nudges("14:00")) == 1


async def test_two_dismissals_teach_a_rule(chat, nudges, bad_night):
    usually(chat, "Mood", 2)
    for hour in ("09:00", "10:00"):
        await nudges(hour)
        told = await chat.press("Not now")
    assert "Never nudge me about unusual measurements" in told


async def test_a_kind_that_is_ignored_backs_off(chat, nudges, bad_night):
    usually(chat, "Mood", 2)
    assert len(await nudges("21:00")) == 2
    chat.write("user/metrics/e.csv", chat.read("user/metrics/Mood.csv").replace("Mood", "Energy"))
    assert await nudges("2027-01-05T10:00") == []
    assert "passed over" in await chat.say("/why")


async def test_a_subject_muted_in_the_file_is_not_raised(chat, nudges, bad_night):
    chat.edit("HEARTBEAT.md", "## Checks", "- sleep\n\n## Checks")
    assert await nudges("10:00") == []
    assert "muted" in await chat.say("/why")


async def test_an_answer_is_filed_with_what_it_answers(chat, nudges, bad_night):
    await nudges("09:00")
    assert "Sleep: the baby was up" in await chat.say("the baby was up", reply_to=chat.last)


@pytest.mark.pitfall("The bot asks something, and cannot place the answer.")
async def test_a_promise_is_raised_before_the_meeting_and_yes_ticks_it(chat, nudges, with_calendar):
    await chat.say("Priya Sharma is my manager")
    await chat.say("I promised Priya the budget")
    await with_calendar(meeting("1:1", "2027-01-04T14:00", "Priya Sharma"))
    assert await nudges("12:10") == [
        "1:1 is at 14:00. On Mon 4 Jan you promised: Get Priya the budget. Is it done?"
    ]
    assert await chat.say("yes") == "☑ Get Priya the budget"


async def test_what_was_briefed_is_not_nudged(chat, nudges, with_calendar):
    await chat.say("Priya Sharma is my manager")
    await chat.say("I promised Priya the budget")
    await with_calendar(meeting("1:1", "2027-01-04T14:00", "Priya Sharma"))
    await chat.say("/brief")
    assert await nudges("14:00") == []


@pytest.mark.parametrize("said", ["ran 5k", "went for a run", "I went running at lunch"])
async def test_the_owners_own_check_counts_from_the_last_time(chat, nudges, said):
    await chat.say("tell me if I haven't run in 4 days")
    await chat.restart(at="2027-01-06T12:00")
    await chat.say(said)
    await chat.restart(at="2027-01-09T21:00")
    assert chat.received == []
    assert await nudges("2027-01-10T12:00") == [
        "You asked: “Tell me if I haven't run in 4 days”. The last time was Wed 6 Jan, 4 days ago."
    ]


async def test_a_free_form_check_is_judged_only_when_its_lines_change(chat, model, nudges):
    chat.edit("HEARTBEAT.md", "## Checks\n", "## Checks\n\n- Warn me if my knee keeps hurting\n")
    chat.write("logs/2027-01-02.md", "- 09:00 me: knee hurts on the stairs\n")
    model.will({"answer": "", "cites": []})
    assert await nudges("12:00") == []
    chat.write("logs/2027-01-03.md", "- 09:00 me: knee hurts again\n")
    model.will({"answer": "Your knee hurts again. Worth seeing someone?", "cites": [1, 2]})
    assert await nudges("18:00") == ["Your knee hurts again. Worth seeing someone?"]
    assert len(model.requests) == 2


async def test_a_decision_is_raised_when_its_condition_is_said_to_hold(chat, nudges):
    await chat.say("going with sqlite for atlas. revisit if we need concurrent writes")
    await chat.restart(at="2027-01-20T09:00")
    await chat.say("we don't need concurrent writes yet")
    assert await nudges("12:00") == []
    await chat.say("the sync service means we need concurrent writes")
    assert "Time to look again?" in (await nudges("15:00"))[0]


async def test_a_choice_put_off_is_raised_and_a_decision_settles_one(chat, nudges):
    await chat.say("need to decide whether to lease or buy the car")
    await chat.say("need to decide between blue or green for the hallway")
    await chat.say("decided on green for the hallway, not blue")
    assert (await chat.press("Settles")).startswith("☑ Decide between blue")
    await chat.restart(at="2027-01-10T22:00")
    [nudge] = await nudges("2027-01-11T12:00")
    assert "lease or buy the car”. Have you decided?" in nudge


async def test_only_the_owners_own_moods_add_up(chat, nudges):
    lines = ["Jo is so stressed. went home tired", "not stressed at all. so tired", "knackered"]
    for day, line in enumerate(lines, 1):
        chat.write(f"logs/2027-01-0{day}.md", f"- 20:00 me: {line}\n- 21:00 me: he's stressed\n")
    assert await nudges("12:00") == [
        "You have said “tired”, “knackered” on 3 of the last seven days. What is behind it?"
    ]


@pytest.fixture
async def asked_about_running(chat, nudges):
    await chat.say("tell me if I haven't run in 4 days")
    await chat.restart(at="2027-01-06T09:00")
    await chat.say("ran out of milk")
    await chat.restart(at="2027-01-07T21:00")
    assert len(await nudges("2027-01-08T10:00")) == 1


async def test_having_done_it_starts_the_count_again(chat, nudges, asked_about_running):
    await chat.say("did it yesterday")
    assert await nudges("2027-01-10T22:00") == []
    assert "Thu 7 Jan" in "".join(await nudges("2027-01-11T10:00"))


async def test_an_answer_that_was_undone_counts_only_when_redone(chat, asked_about_running):
    await chat.say("did it yesterday")
    await chat.press("Undo")
    undone = chat.last
    await chat.say("what did I get done yesterday?")
    assert "found nothing done" in chat.last.text
    await chat.press("Redo", on=undone)
    await chat.say("what did I get done yesterday?")
    assert "Thu 7 Jan" in chat.last.text
    assert chat.last.text.count("☑") == 1


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("will go tomorrow", "☐ Run · Sat 9 Jan"),
        ("stop asking", "I have stopped watching"),
        ("stop checking on my running", "I have stopped watching"),
        ("remove the weight check", "I found nothing like “weight”"),
        ("what checks do i have", "👀 Watching: Tell me if I haven't run"),
    ],
)
async def test_a_check_is_answered_and_ended_in_words(chat, asked_about_running, words, told):
    assert (await chat.say(words)).startswith(told)


async def test_a_live_reading_that_was_only_sent_is_raised_while_it_is_fresh(chat, nudges):
    await chat.say("warn me if my heart rate goes over 100")
    await chat.wait_until("12:10")
    await chat.say("heart rate 130")
    assert "130" in "".join(await nudges("14:00"))


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("dont message me after 9pm", "Quiet hours: 21:00-08:00"),
        ("no nudges before 10", "Quiet hours: 22:00-10:00"),
        ("turn the briefing back on", "Briefing: 08:00"),
        ("briefing at half 7 instead", "Briefing: 07:30"),
    ],
)
async def test_hours_are_set_in_everyday_words(chat, words, line):
    await chat.say(words)
    assert line in chat.read("HEARTBEAT.md")


async def test_not_now_puts_a_nudge_off_for_days_and_not_for_good(chat, nudges):
    await chat.say("waiting on Dana for the headcount")
    await chat.restart(at="2027-01-12T07:30")
    [nudge] = await nudges("08:30")
    assert "for a few days" in await chat.press("Not now")
    await chat.restart(at="2027-01-13T07:30")
    assert await nudges("08:30") == []
    await chat.restart(at="2027-01-16T07:30")
    assert await nudges("08:30") == [nudge.replace("8 days", "12 days")]
