"""Nothing is said twice, and nothing for the sake of it."""


async def test_a_missed_dose_lapses_when_the_next_is_due(chat):
    line = "- [ ] Take the pill ⏰ 2027-01-0{0} {1} 🔁 every day 📅 2027-01-0{0} ^a0000{0}\n"
    chat.write("user/inbox.md", line.format(4, "20:00") + line.format(5, "08:00"))
    await chat.wait_until("2027-01-05T08:10")
    assert chat.times == ["01-04 20:00", "01-04 20:30", "01-05 08:00"]
    assert chat.received[-1] == "⏰ Take the pill"
    await chat.restart(at="2027-01-07T08:01")
    assert chat.received == ["⏰ Take the pill"]


async def test_the_briefing_stands_in_for_the_days_list(lively):
    names = ("Pay rent", "Fix tap", "Post form")
    lively.write("user/inbox.md", "".join(f"- [ ] {name} 📅 2027-01-05\n" for name in names))
    await lively.wait_until("2027-01-05T08:10")
    assert lively.received == ["Tuesday 5 Jan\n1. Pay rent\n2. Fix tap\n3. Post form"]
    assert "3 reminders" in await lively.wait_until("17:10")


async def test_a_week_of_notes_alone_has_no_review(chat):
    chat.write("HEARTBEAT.md", "- Briefing: off\n- Heartbeat: off\n- Weekly review: Sunday 18:00\n")
    await chat.say("/note the shed roof leaks")
    assert await chat.wait_until("2027-01-10T20:00") == ""
    assert "user/journal/weekly/weekly.journal.2027.01.10.md" in chat.notes()
