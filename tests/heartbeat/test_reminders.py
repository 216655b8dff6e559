"""Reminders: on time, on the wall clock, once."""

import pytest


async def test_a_reminder_rings_at_its_time_and_done_ends_it(chat):
    await chat.say("remind me to move the car at 9")
    assert await chat.wait_until("08:59") == ""
    assert await chat.wait_until("09:00") == "⏰ Move the car"
    assert (chat.last.kind, chat.buttons) == ("reminder", ["Done", "Snooze"])
    assert await chat.press("Done") == "☑ Move the car"
    assert await chat.press("Done") == "Already done: Move the car"
    assert await chat.wait_until("2027-01-20T09:00") == ""


@pytest.mark.pitfall("A reminder that was overlooked is gone for good.")
async def test_an_unanswered_reminder_comes_back_twice(chat):
    await chat.say("remind me to move the car at 9")
    await chat.wait_until("2027-01-20T09:00")
    assert chat.times == ["01-04 09:00", "01-04 09:30", "01-04 12:30"]


async def test_quiet_hours_hold_back_a_comeback_but_never_the_reminder(chat):
    await chat.say("remind me to lock up at 11pm")
    await chat.wait_until("2027-01-05T09:00")
    assert chat.times == ["01-04 23:00", "01-05 08:00"]


@pytest.mark.pitfall("Downtime swallows a reminder.")
async def test_a_reminder_missed_while_down_arrives_once_marked_late(chat):
    await chat.say("remind me to move the car at 9")
    await chat.restart(at="11:30")
    assert chat.received == ["⏰ Move the car (was due 09:00)"]
    assert await chat.restart(at="11:35") == ""


@pytest.mark.pitfall("Waking up rings a repeat once for each time that it was missed.")
async def test_missed_repeats_never_stack(chat):
    await chat.say("remind me to take the pills every day at 9am")
    await chat.restart(at="2027-01-11T10:00")
    assert chat.received == ["⏰ Take the pills (was due 09:00)"]
    assert await chat.press("Done") == "☑ Take the pills · next Tue 12 Jan, 09:00"
    assert (await chat.press("Done")).startswith("Already done")
    assert chat.entries() == ["[ ] Take the pills ⏰ 2027-01-12 09:00 🔁 every day 📅 2027-01-12"]


async def test_a_pile_of_missed_reminders_is_one_message(chat):
    for hour in range(1, 8):
        await chat.say(f"remind me to water bed {hour} at {hour}pm")
    await chat.restart(at="2027-01-06T10:00")
    assert len(chat.received) == 1
    assert chat.received[0].startswith("7 reminders\n1. ⏰ Water bed 1 (was due Mon 4 Jan, 13:00)")
    assert await chat.say("done 2") == "☑ Water bed 2"


async def test_last_nights_repeat_ticked_in_the_morning_does_not_skip_tonight(chat):
    await chat.say("remind me to take the pills every day at 9pm")
    await chat.wait_until("21:00")
    reminder = chat.last
    await chat.wait_until("2027-01-05T12:00")
    assert (await chat.press("Done", on=reminder)).endswith("next Tue 5 Jan, 21:00")


async def test_a_repeat_on_the_31st_is_not_dragged_back_by_february(chat):
    chat.write("user/inbox.md", "- [ ] Rent 🔁 every month 📅 2027-01-31\n")
    await chat.wait_until("2027-01-31T09:00")
    assert (await chat.say("done with the rent")).endswith("next Sun 28 Feb")
    await chat.wait_until("2027-02-28T09:00")
    assert (await chat.say("done with the rent")).endswith("next Wed 31 Mar")


async def test_an_appointment_is_announced_ahead_and_at_its_start(chat):
    await chat.say("dentist at 3")
    await chat.wait_until("2027-01-06T09:00")
    assert chat.received == ["⏰ Dentist · 15:00", "⏰ Dentist"]
    assert chat.times == ["01-04 14:30", "01-04 15:00"]


async def test_an_appointment_too_close_for_notice_rings_at_its_time(chat):
    await chat.say("dentist at 8:45am")
    await chat.wait_until("12:00")
    assert chat.times == ["01-04 08:45"]


async def test_a_task_with_only_a_date_rings_that_morning_but_not_as_it_is_filed(chat):
    await chat.say("post the parcel today. send the tax form on wednesday")
    await chat.wait_until("2027-01-06T12:00")
    assert chat.received == ["⏰ Send the tax form · today"]
    assert chat.times == ["01-06 08:00"]


async def test_a_birthday_rings_that_morning_every_year(chat):
    await chat.say("Imran's birthday is 14 March")
    assert await chat.say("/tasks") == "Tasks: nothing."
    for year in (2027, 2028):
        await chat.wait_until(f"{year}-03-13T12:00")
        assert await chat.wait_until(f"{year}-03-14T09:00") == "🎂 Imran's birthday · today"


@pytest.mark.parametrize(
    ("answer", "again"),
    [("snooze", "10:00"), ("snooze 2h", "11:00"), ("in 20", "09:20"), ("at 4pm", "16:00")],
)
async def test_snooze(chat, answer, again):
    await chat.say("remind me to move the car at 9")
    await chat.wait_until("09:00")
    if answer.startswith("snooze"):
        await chat.say("out of rice")
    assert await chat.say(answer) == f"💤 Move the car · again {again}"
    await chat.restart()
    await chat.wait_until(again)
    assert chat.times == [f"01-04 {again}"]


@pytest.mark.parametrize(
    ("start", "time", "rings"),
    [
        ("2027-03-26T12:00", "9am", ["03-27 09:00", "03-28 09:00", "03-29 09:00"]),
        ("2027-10-29T12:00", "9am", ["10-30 09:00", "10-31 09:00", "11-01 09:00"]),
        ("2027-03-26T12:00", "1:30am", ["03-27 01:30", "03-28 02:30", "03-29 01:30"]),
        ("2027-10-29T12:00", "1:30am", ["10-30 01:30", "10-31 01:30", "11-01 01:30"]),
    ],
)
@pytest.mark.pitfall("Summer time shifts a daily reminder.")
async def test_a_repeat_keeps_its_wall_clock_time_when_the_clocks_change(chat, start, time, rings):
    await chat.restart(at=start)
    await chat.say(f"remind me to feed the cat every day at {time}")
    rung = []
    for day in rings:
        await chat.wait_until(f"2027-{day[:5]}T12:00")
        on_time = zip(chat.times, chat.received, strict=True)
        rung += [at for at, text in on_time if text == "⏰ Feed the cat"]
    assert rung == rings


async def test_a_wait_across_the_hour_that_repeats_is_a_real_wait(chat):
    await chat.restart(at="2027-10-31T01:40+01:00")
    await chat.say("remind me to check the oven in 40 minutes")
    assert await chat.wait_until("2027-10-31T01:19+00:00") == ""
    assert (await chat.wait_until("2027-10-31T01:20+00:00")).startswith("⏰ Check the oven")


async def test_reminders_follow_the_owner_abroad_and_home_again(chat):
    await chat.say("remind me to take the pills every day at 7pm")
    assert "Asia/Tokyo time through Tue 5 Jan" in await chat.say("I'm in Tokyo until tuesday")
    await chat.wait_until("2027-01-07T12:00")
    rung = [m.at.isoformat() for m in chat.messages if m.text == "⏰ Take the pills"]
    assert rung == [
        "2027-01-04T19:00:00+09:00",
        "2027-01-05T19:00:00+09:00",
        "2027-01-06T19:00:00+00:00",
    ]


async def test_a_trip_without_an_end_lasts_until_the_owner_is_back(chat):
    await chat.say("I'm in New York")
    assert (await chat.say("remind me to eat in 2 hours")).endswith("05:30")
    assert "Europe/London" in await chat.say("I'm back home")
    assert "Away" not in chat.read("agent_brain/identity/USER.md")


async def test_editing_the_line_moves_the_reminder_and_ticking_it_stops_it(chat):
    await chat.say("remind me to move the car at 9")
    chat.edit("user/inbox.md", "09:00", "10:15")
    await chat.wait_until("10:20")
    assert chat.times == ["01-04 10:15"]
    chat.edit("user/inbox.md", "[ ]", "[X]")
    assert await chat.wait_until("20:00") == ""


async def test_a_task_typed_by_hand_rings_unless_it_was_overdue_before_the_bot_came(chat):
    chat.write("user/a/b.md", "* [ ] Old 📅 2026-05-01\n* [ ] Feed the fish ⏰ 2027-01-04 9am\n")
    assert await chat.wait_until("09:00") == "⏰ Feed the fish"


async def test_the_times_in_heartbeat_md_are_followed_and_a_bad_one_is_named_once(chat):
    chat.write("HEARTBEAT.md", "* **morning**: 6.30\n* Appointment notice: whenever\n")
    assert "“Appointment notice: whenever” in HEARTBEAT.md" in await chat.say(
        "pay the rent tomorrow"
    )
    assert "HEARTBEAT" not in await chat.say("thanks")
    await chat.wait_until("2027-01-05T07:00")
    assert chat.times == ["01-05 06:30"]


async def test_a_late_tick_in_words_is_last_nights_and_an_early_one_is_tonights(chat):
    await chat.say("remind me to feed the cat every day at 6pm")
    await chat.wait_until("2027-01-05T07:00")
    assert (await chat.say("fed the cat")).endswith("next Tue 5 Jan, 18:00")
    await chat.wait_until("2027-01-06T17:30")
    assert (await chat.say("fed the cat")).endswith("next Thu 7 Jan, 18:00")
    assert "Tick this off?" in await chat.say("fed the cat")


async def test_a_repeat_that_counts_from_completion_does_so(chat):
    chat.write("user/inbox.md", "- [ ] Descale 🔁 every 2 weeks when done 📅 2027-01-01\n")
    await chat.say("done with the descale")
    assert chat.entries() == ["[ ] Descale 🔁 every 2 weeks when done 📅 2027-01-18"]


async def test_a_wait_is_real_time_wherever_the_owner_goes(chat):
    await chat.say("remind me to take the pill in 2 hours")
    assert "⏰" not in await chat.say("I'm in Tokyo until friday")
    assert await chat.wait_until("2027-01-04T10:29+00:00") == ""
    assert await chat.wait_until("2027-01-04T10:30+00:00") == "⏰ Take the pill"


async def test_notice_that_was_asked_for_comes_as_well(chat):
    assert "reminder 1 day before" in await chat.say(
        "haircut on the 12th at 11am, remind me the day before"
    )
    await chat.wait_until("2027-01-13T12:00")
    assert chat.times == ["01-11 11:00", "01-12 10:30", "01-12 11:00"]


async def test_saying_a_task_again_keeps_its_snooze(chat):
    await chat.say("remind me to call the bank at 9")
    await chat.wait_until("09:00")
    await chat.press("Snooze")
    await chat.say("urgent: call the bank")
    assert await chat.wait_until("10:00") == "⏰ Call the bank"


async def test_mending_a_typo_does_not_ring_a_reminder_again(chat):
    await chat.say("remind me to call the bnak at 9", name="a")
    await chat.wait_until("09:05")
    await chat.say("remind me to call the bank at 9", name="a", edited=True)
    await chat.wait_until("09:40")
    assert chat.times == ["01-04 09:30"]


async def test_every_line_rings_however_it_starts_and_whatever_it_was_copied_from(chat):
    texts = ("(A) Call mum", "Party &#xD83C;&#xDF89;", "Call dad")
    chat.write("user/inbox.md", "".join(f"- [ ] {t} ⏰ 2027-01-04 09:00 ^same\n" for t in texts))
    await chat.wait_until("09:10")
    assert chat.received == [f"⏰ {text}" for text in texts]


async def test_an_appointment_whose_day_is_edited_takes_its_time_along(chat):
    await chat.say("dentist tomorrow at 3")
    chat.edit("user/inbox.md", "📅 2027-01-05", "📅 2027-01-07")
    await chat.wait_until("2027-01-08T12:00")
    assert chat.times == ["01-07 14:30", "01-07 15:00"]
